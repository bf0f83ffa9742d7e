// What handlers work out from a whole table when they first need it. Of a large table, it is made ready before they start.
import type { Channel } from '@core/contract';
import { namesCases } from '@core/data/dataset';
import { rememberIdCodes } from '@core/data/identity';
import { nextTurn } from '../files/turns';
import { datasetRecord } from '../store/datasets';
import { experimentRecord } from '../store/experiments';
import { fairOrders } from '../store/fair-orders';
import { loggedBatches } from '../store/label-log';
import { loadTable, readAhead, tableOutline, type DataTable } from '../store/tables';
import { findUnits } from '../workflows/labelling/test-lock';
import type { Session } from '../workflows/session';

/** With fewer rows or cells, the work takes less time than starting a worker. */
const FEWEST = { rows: 20_000, cells: 500_000 };

/** These wait only for one another, and so keep their order. The screen that sends one has asked for its cases before. */
export const LABEL_CHANGES = /^(labels|map)\/(mark|note|accept|revert)$/;
const NEEDS_NOTHING = /^(classes\/|datasets\/(get|columns|notes|changes|rename|delete|check)$)/;
const OF_A_RUN = /^(reports\/|cases\/|experiments\/subgroup|history\/export)/;
const READS_FEW_COLUMNS =
  /^(datasets\/(cells|rowsInView|correct|undo)|testSets\/.*|labels\/(counts|search))$/;
const OF_THE_GRID = /^datasets\/(cells|rowsInView)$/;
const NEEDS_UNITS =
  /^(labels|map|studies|review|packs|cases)\/|^experiments\/(check|start|followUp)$|^datasets\/questions$/;
const NEEDS_FAIR_ORDER = /^(labels\/(queue|curve)|experiments\/(check|start))$/;

const begun = new WeakMap<object, Promise<unknown>>();

/** Requests that need the same thing share one wait, and so go on in the order in which they came. */
function once(subject: object, begin: () => Promise<unknown>): Promise<unknown> {
  const work = begun.get(subject) ?? begin();
  begun.set(subject, work);
  work.catch(() => begun.delete(subject));
  return work;
}

async function findIdCodes({ pool }: Session, { rows, columns }: DataTable): Promise<void> {
  for (const column of rows < FEWEST.rows ? [] : columns.filter(({ role }) => namesCases(role)))
    await once(column, async () =>
      rememberIdCodes(
        column,
        await pool.run('tables/idCodes', { rows, columns: [column] }, { urgent: true }),
      ),
    );
}

export async function prepareFor(session: Session, channel: Channel, input: unknown): Promise<void> {
  const { db } = session;
  const { datasetId, experimentId } = Object(input) as Partial<Record<'datasetId' | 'experimentId', number>>;
  if (NEEDS_NOTHING.test(channel)) return;
  const run = experimentId && OF_A_RUN.test(channel) ? experimentRecord(db, experimentId) : undefined;
  const id = run?.datasetId ?? datasetId;
  if (!id) return;
  const { tableId } = run ?? datasetRecord(db, id);
  const { rows, columns } = tableOutline(db, tableId);
  if (rows < FEWEST.rows && rows * columns.length < FEWEST.cells) return;
  const table = loadTable(db, tableId);
  const isOfGrid = OF_THE_GRID.test(channel);
  if (!isOfGrid) await findIdCodes(session, table);
  if (!READS_FEW_COLUMNS.test(channel)) await once(table, () => readAhead(table.columns));
  // The grid hides a suggestion that was accepted for a test case.
  const hides = isOfGrid && loggedBatches(db, id).some(({ entry }) => entry.accepted);
  if (hides || NEEDS_UNITS.test(channel)) await findUnits(session, id);
  // A screen sends several requests at once, and those that waited for the same thing would all go on in one turn.
  await nextTurn();
  if (!NEEDS_FAIR_ORDER.test(channel)) return;
  fairOrders(db, id);
  await nextTurn();
}
