import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import type { Saved } from '@core/contract/channel';
import type { OfferedColumn, PackOrder, SampleOf, SentPackInfo } from '@core/contract/packs';
import { isCurrent } from '@core/data/current-cases';
import { cellValue, rowsWhere, type Column } from '@core/data/dataset';
import { caseNames } from '@core/data/identity';
import { InputError } from '@core/errors';
import { groupBy } from '@core/group-by';
import { isOpen } from '@core/labelling/opinions';
import {
  caseCodes,
  freeName,
  giveaway,
  PACK_EXTENSION,
  type PackColumn,
  type PackImage,
  type ReadingPack,
} from '@core/labelling/packs/pack';
import { range } from '@core/numbers';
import { pickFields } from '@core/pick';
import { createRandom, shuffled } from '@core/random';
import { classNamesNow, listClasses } from '../../store/classes';
import { currentLabels, datasetRecord, tableOf } from '../../store/datasets';
import { fairOrders, useFairOrder } from '../../store/fair-orders';
import { imageCopy, imageFinder } from '../../store/images';
import { appendStep, type LabelEntry } from '../../store/label-log';
import { insertSentPack, packReturns, sentPacks } from '../../store/packs';
import { readerNames, requireReader } from '../../store/readers';
import { caseReads } from '../../store/reads';
import { openRound, visibleEntries } from '../labelling/marking';
import type { Session } from '../session';

const MOST_OFFERED = 500;
const LABELS_COMPARED = 500;

function giveawayTest(db: Database, datasetId: number): (column: Column) => string | null {
  const { labels, classes } = currentLabels(db, datasetId);
  const labelled = rowsWhere({ labels }, (label) => label >= 0);
  const stride = Math.ceil(labelled.length / LABELS_COMPARED);
  const sample = labelled
    .filter((_, i) => i % stride === 0)
    .map((row) => ({ row, className: classes[labels[row]] }));
  return (column) => giveaway(column, sample);
}

/** Details first. What was measured from an image is not offered: the image itself goes. */
export function offeredColumns(db: Database, datasetId: number): OfferedColumn[] {
  const givesAway = giveawayTest(db, datasetId);
  return tableOf(db, datasetId)
    .columns.filter(({ role, info }) => role !== 'id' && !info)
    .sort((a, b) => Number(a.role === 'feature') - Number(b.role === 'feature'))
    .slice(0, MOST_OFFERED)
    .map((column) => ({
      name: column.name,
      isFeature: column.role === 'feature',
      giveaway: givesAway(column),
    }));
}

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
  rows: readonly number[],
  hasImages: boolean,
): PackColumn[] {
  const { datasetId, blind } = order;
  const givesAway = giveawayTest(db, datasetId);
  const ticked = tableOf(db, datasetId).columns.filter(({ name }) => order.columns.includes(name));
  const columns = ticked.map((column): PackColumn => {
    const reason = blind && givesAway(column);
    if (reason) throw new InputError(`Column "${column.name}" ${reason}, so it cannot go into a blind pack.`);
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
  const verdictOf = (label: LabelEntry) => (isOpen(label) ? null : (className(label.classId) ?? label.state));
  const notes = labels.map(({ note }) => note);
  return [
    detail('Sender’s case', rows.map(caseNames(tableOf(db, datasetId)))),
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

export async function savePack({ db, files, jobs, pool }: Session, order: PackOrder): Promise<Saved> {
  const { datasetId, title, instructions, blind } = order;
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
  const id = randomUUID();
  const pack: ReadingPack = {
    ...{ id, title, instructions, blind, hasImages },
    classes: classes.map(({ name, colour }) => ({ name, colour })),
    codes: caseCodes(id, rows.length),
    columns: packColumns(db, order, rows, hasImages),
  };
  const saved = await files.save(title, PACK_EXTENSION, () =>
    jobs.run({ title: `Packing ${title}` }, async ({ signal }) => {
      const images = await packImages(db, hasImages ? imageIds : [], signal);
      return pool.run('packs/write', { pack, images }, { signal, urgent: true });
    }),
  );
  if (saved === null) return null;
  db.transaction(() => {
    useFairOrder(db, datasetId);
    const stepId = appendStep(db, datasetId, { kind: 'pack', readerId }, []);
    const named = classes.map((one) => pickFields(one, ['id', 'name']));
    insertSentPack(db, stepId, { id, title, blind, cases, classes: named });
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
      return { id, title, blind, time, cases: cases.filter(({ row }) => isHere(row)), returned };
    })
    .reverse();
}
