import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import type { Saved } from '@core/contract/channel';
import type { PackOrder, SampleOf, SentPackInfo } from '@core/contract/packs';
import { isCurrent } from '@core/data/current-cases';
import { cellValue } from '@core/data/dataset';
import { strayRemover } from '@core/data/disclosure';
import { caseNames } from '@core/data/identity';
import { InputError } from '@core/errors';
import { groupBy } from '@core/group-by';
import { isOpen, type LoggedRead } from '@core/labelling/opinions';
import type { OfferedColumn } from '@core/labelling/packs/blind-columns';
import {
  caseCodes,
  freeName,
  ONLY_OVERVIEWS,
  PACK_EXTENSION,
  type PackColumn,
  type PackImage,
  type ReadingPack,
} from '@core/labelling/packs/pack';
import { newPassphrase } from '@core/labelling/packs/passphrase';
import { range } from '@core/numbers';
import { pickFields } from '@core/pick';
import { createRandom, shuffled } from '@core/random';
import { classNamesNow, listClasses } from '../../store/classes';
import { datasetRecord, loadDataset, tableOf } from '../../store/datasets';
import { fairOrders, useFairOrder } from '../../store/fair-orders';
import { imageCopy, imageFinder } from '../../store/images';
import { appendStep } from '../../store/label-log';
import { insertSentPack, keepPassphrase, packReturns, passphraseOf, sentPacks } from '../../store/packs';
import { readerNames, requireReader } from '../../store/readers';
import { caseReads } from '../../store/reads';
import { openRound, visibleEntries } from '../labelling/marking';
import type { Session } from '../session';

export const columnsToOffer = ({ db, pool }: Session, datasetId: number) =>
  pool.run('packs/columns', loadDataset(db, datasetId), { urgent: true });

/** One fixed order, so that it cannot be drawn again to taste. Cases that have been in a pack come last. */
export function sampleCases(db: Database, datasetId: number, among: SampleOf, count: number): number[] {
  const labelOf = visibleEntries(db, datasetId, 1);
  const sent = new Set(sentPacks(db, datasetId).flatMap(({ cases }) => cases.map(({ row }) => row)));
  const { rows } = datasetRecord(db, datasetId);
  // New labels join the fair sample if they are drawn in its order. Among labelled cases, that order favours its own.
  const order =
    among === 'labelled'
      ? shuffled(range(rows), createRandom(1, 'reading pack'))
      : (fairOrders(db, datasetId).at(-1) ?? []);
  const fitting = order.filter((row) => {
    const label = labelOf(row);
    if (among === 'all') return label.state !== 'excluded';
    return among === 'unlabelled'
      ? label.state === 'unlabelled'
      : label.state === 'labelled' && !isOpen(label);
  });
  return fitting.sort((a, b) => Number(sent.has(a)) - Number(sent.has(b))).slice(0, count);
}

function packColumns(
  db: Database,
  order: PackOrder,
  offered: readonly OfferedColumn[],
  rows: readonly number[],
  hasImages: boolean,
): PackColumn[] {
  const { datasetId, blind } = order;

  const table = tableOf(db, datasetId);
  const ticked = table.columns.filter(({ name }) => order.columns.includes(name)).map(strayRemover(table));
  const columns = ticked.map((column): PackColumn => {
    const own = offered.find(({ name }) => name === column.name);
    const reason = own ? (blind ? own.giveaway : own.withheld) : 'is not offered';
    if (reason)
      throw new InputError(
        `Column "${column.name}" ${reason}, so it cannot go into a ${blind ? 'blind ' : ''}pack.`,
      );
    return {
      name: column.name,
      type: column.type,
      shownAs: column.role === 'feature' && !hasImages ? 'value' : 'detail',
      cells: rows.map((row) => cellValue(column, row)),
    };
  });
  if (!hasImages && columns.length === 0)
    throw new InputError('Tick at least one column for the reader to go by.');
  if (blind) return columns;

  const labels = rows.map(visibleEntries(db, datasetId, 1));
  const className = classNamesNow(db, datasetId);
  const detail = (name: string, cells: PackColumn['cells']): PackColumn => ({
    name: freeName(name, columns),
    type: 'text',
    shownAs: 'detail',
    cells,
  });
  const verdictOf = (label: LoggedRead) => (isOpen(label) ? null : (className(label.classId) ?? label.state));
  const notes = labels.map(({ note }) => note);
  return [
    detail('Sender’s case', rows.map(caseNames(table))),
    detail('Sender’s label', labels.map(verdictOf)),
    detail('Sender’s note', notes),
    ...columns,
  ];
}

async function packImages(db: Database, imageIds: readonly (number | null)[], signal: AbortSignal) {
  const images: PackImage[] = [];
  for (const imageId of imageIds) {
    await setImmediate();
    signal.throwIfAborted();
    const view = imageCopy(db, imageId ?? 0, 'view');
    const thumbnail = imageCopy(db, imageId ?? 0, 'thumbnail');
    if (!view || !thumbnail) throw new InputError('One of the cases has no image. Choose the cases again.');
    images.push({ view, thumbnail });
  }
  return images;
}

export async function savePack(session: Session, order: PackOrder): Promise<Saved> {
  const { db, files, jobs, pool } = session;
  const { datasetId, title, blind } = order;
  const isOfSlides = tableOf(db, datasetId).origin.extractor?.tiling;
  const instructions = isOfSlides ? `${order.instructions}\n${ONLY_OVERVIEWS}`.trim() : order.instructions;
  const { readerId } = requireReader(db);
  const classes = listClasses(db, datasetId);
  if (classes.length < 2)
    throw new InputError('Add at least two classes first, for the reader to choose from.');
  // The order of a table or a queue can tell the classes, so it is shuffled by a seed that is not kept.
  const cases = shuffled(
    new Map(order.cases.map((one) => [one.row, one])).values(),
    createRandom(1, randomUUID()),
  );
  const rows = cases.map(({ row }) => row);
  openRound(db, datasetId, rows);
  const imageIds = rows.map(imageFinder(db, datasetId));
  const hasImages = imageIds.some((imageId) => imageId !== null);
  const [id, passphrase] = [randomUUID(), newPassphrase()];
  const offered = await columnsToOffer(session, datasetId);
  const { tableId } = datasetRecord(db, datasetId);
  const columns = tableOf(db, datasetId).columns.flatMap(({ name }, j) =>
    order.columns.includes(name) ? j : [],
  );
  const pack: ReadingPack = {
    ...{ id, title, instructions, blind, hasImages },
    classes: classes.map(({ name, colour }) => ({ name, colour })),
    codes: caseCodes(id, rows.length),
    columns: packColumns(db, order, offered, rows, hasImages),
  };
  const saved = await files.save(title, PACK_EXTENSION, () =>
    jobs.run({ title: `Packing ${title}` }, async ({ signal }) => {
      const images = await packImages(db, hasImages ? imageIds : [], signal);
      return pool.run('packs/write', { pack, images, passphrase }, { signal, urgent: true });
    }),
  );
  if (saved === null) return null;
  db.transaction(() => {
    useFairOrder(db, datasetId);
    const stepId = appendStep(db, datasetId, { kind: 'pack', readerId }, []);
    const named = classes.map((one) => pickFields(one, ['id', 'name']));
    insertSentPack(db, stepId, { id, title, blind, tableId, columns, cases, classes: named });
    keepPassphrase(db, id, passphrase);
  })();
  return saved;
}

/** The latest first, each with the reads that have come back. */
export function listSentPacks(db: Database, datasetId: number): SentPackInfo[] {
  const reads = caseReads(db, datasetId);
  const isHere = isCurrent(datasetRecord(db, datasetId));
  const nameOf = readerNames(db);
  return sentPacks(db, datasetId)
    .map(({ id, title, blind, time, cases }) => {
      const returns = packReturns(db, id);
      const own = cases
        .flatMap(({ row }) => reads.get(row)?.standing ?? [])
        .filter(({ givenIn }) => returns.has(givenIn ?? 0));
      const returned = [...groupBy(own, ({ readerId }) => nameOf(readerId))].map(([reader, { length }]) => ({
        reader,
        reads: length,
      }));
      return {
        id,
        title,
        blind,
        time,
        cases: cases.filter(({ row }) => isHere(row)),
        returned,
        passphrase: passphraseOf(db, id) ?? null,
      };
    })
    .reverse();
}
