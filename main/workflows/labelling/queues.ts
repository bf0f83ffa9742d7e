// What a reader is offered: the cases of each queue, and a model's suggestions for them.

const CASES_AT_A_TIME = 100;
const NEXT_IN_ORDER = 20;
const MOST_QUEUED = 2000;
const CONFIDENT_MARGIN = 1;
import type { Database } from 'better-sqlite3';
import type { Parsed } from '@core/contract';
import { UNLABELLED, type Dataset } from '@core/data/dataset';
import { InputError } from '@core/errors';
import { describeOpinions, isDisputed, isInBulk, isOpen, unsureReaders } from '@core/labelling/opinions';
import { FAIR_REASON, overruledQueue, type ModelQueue, type QueuedCase } from '@core/labelling/queues';
import { indicesWhere, tabulated } from '@core/numbers';
import { nextTurn } from '../../files/turns';
import { classNames, listClasses } from '../../store/classes';
import { currentLabels, datasetRecord, loadDataset } from '../../store/datasets';
import { latestFinishedRun } from '../../store/experiments';
import { useFairOrder } from '../../store/fair-orders';
import { latestEntries } from '../../store/label-log';
import { readerNames } from '../../store/readers';
import { readStoredResult } from '../experiments/history';
import type { Session } from '../session';
import { BLIND_REFUSAL, blindRead, blindRowsLeft } from './blind-read';
import { openRound, visibleEntries } from './marking';
import { queueByModel } from './model-queue';
import { readCases } from './provenance';
import { learnableCases, lockedTestSet, refuseTestCases, withheldTest } from './test-lock';

/** Whether a queue may bring the case up for its first label. */
export function unlabelledTest(db: Database, datasetId: number): (row: number) => boolean {
  const entryOf = visibleEntries(db, datasetId, openRound(db, datasetId, []));
  const isWithheld = withheldTest(db, datasetId);
  return (row) => entryOf(row).state === 'unlabelled' && !isWithheld(row);
}

/** The same for the fair sample, which also waits for a case that was labelled only in bulk. */
function unreadTest(db: Database, datasetId: number): (row: number) => boolean {
  const [isUnlabelled, isWithheld] = [unlabelledTest(db, datasetId), withheldTest(db, datasetId)];
  const entries = latestEntries(db, datasetId);
  return tabulated(
    datasetRecord(db, datasetId).rows,
    (row) => isUnlabelled(row) || (isInBulk(entries[row]) && !isWithheld(row)),
  );
}

function test({ db }: Session, datasetId: number): QueuedCase[] {
  const { labels } = currentLabels(db, datasetId);
  const entries = latestEntries(db, datasetId);
  return (lockedTestSet(db, datasetId)?.test ?? [])
    .filter(
      (row) => isInBulk(entries[row]) || (labels[row] === UNLABELLED && entries[row]?.state !== 'unsure'),
    )
    .map((row) => ({ row, reason: 'It is in the locked test set, so the model has no say.' }));
}

/** A queue that may hold every case gives their one reason once. */
interface PlainQueue {
  readonly rows: readonly number[];
  readonly reason: string;
}

function random({ db }: Session, datasetId: number): PlainQueue {
  return { rows: useFairOrder(db, datasetId).filter(unreadTest(db, datasetId)), reason: FAIR_REASON };
}

/** Cases marked as unsure, then those that a second reader was unsure of. */
function unsure({ db }: Session, datasetId: number): QueuedCase[] {
  const nameOf = readerNames(db);
  const readers = new Map<number, string[]>();
  const round = openRound(db, datasetId, []);
  const entryOf = visibleEntries(db, datasetId, round);
  const marked = indicesWhere(datasetRecord(db, datasetId).rows, (row) => entryOf(row).state === 'unsure');
  const stepOf = (row: number) => (round === 1 && entryOf(row).givenIn) || 0;
  for (const row of marked.sort((a, b) => stepOf(a) - stepOf(b)))
    readers.set(row, [nameOf(entryOf(row).readerId)]);
  for (const readCase of round === 1 ? readCases(db, datasetId) : []) {
    const doubters = unsureReaders(readCase);
    if (doubters.length > 0)
      readers.set(readCase.row, [...new Set([...(readers.get(readCase.row) ?? []), ...doubters])]);
  }
  return [...readers].map(([row, names]) => ({
    row,
    reason: `${names.join(' and ')} ${names.length > 1 ? 'were' : 'was'} unsure about it.`,
  }));
}

function adjudication({ db }: Session, datasetId: number): QueuedCase[] {
  const className = classNames(db, datasetId);
  return readCases(db, datasetId)
    .filter(isDisputed)
    .map((readCase) => ({ row: readCase.row, reason: describeOpinions(readCase, className) }));
}

function pack({ db }: Session, datasetId: number): PlainQueue {
  const rows = indicesWhere(datasetRecord(db, datasetId).rows, unlabelledTest(db, datasetId));
  return { rows, reason: 'It is the next case of the pack.' };
}

function second({ db }: Session): PlainQueue {
  return { rows: blindRowsLeft(db), reason: 'It was drawn at random for a second opinion.' };
}

export async function overruledCases(session: Session, datasetId: number): Promise<QueuedCase[]> {
  const run = latestFinishedRun(session.db, datasetId);
  const cases = run ? overruledQueue(await readStoredResult(session, run.id), run.name) : [];
  const isUnlabelled = unlabelledTest(session.db, datasetId);
  return cases.filter(({ row }) => isUnlabelled(row));
}

async function suspect({ db, pool, jobs }: Session, datasetId: number): Promise<QueuedCase[]> {
  const dataset = learnableCases(db, datasetId);
  const whole = { ...loadDataset(db, datasetId), labels: dataset.labels };
  const cases = await jobs.run({ title: 'Checking the labels' }, async ({ signal }) => {
    await pool.run('labelling/refuseToDoubt', whole, { signal, urgent: true });
    return queueByModel(pool, { dataset, queue: 'suspect', count: dataset.rows, seed: 1 }, signal);
  });
  const entries = latestEntries(db, datasetId);
  return cases.filter(({ row }) => entries[row]?.queue !== 'suspect');
}

/** The next stretch of a queue that is worked out as the reader goes. */
async function nextCases(
  { db, pool }: Session,
  datasetId: number,
  queue: ModelQueue,
  seen: ReadonlySet<number>,
) {
  const waitingTest = () => {
    const isUnread = unreadTest(db, datasetId);
    return (row: number) => isUnread(row) && !seen.has(row);
  };
  const order = useFairOrder(db, datasetId);
  const [dataset, isWaiting] = [learnableCases(db, datasetId), waitingTest()];
  // A queue offers only cases without a label, so those next in the fair order go to it without their bulk labels.
  let next = 0;
  for (const row of order) {
    if (!isWaiting(row)) continue;
    dataset.labels[row] = UNLABELLED;
    if (++next === NEXT_IN_ORDER) break;
  }
  const request = { dataset, count: CASES_AT_A_TIME, seed: 1, order, isWaiting };
  const cases = await queueByModel(pool, { ...request, queue });
  await nextTurn();
  const stillWaiting = waitingTest();
  return {
    cases: cases.filter(({ row }) => stillWaiting(row)),
    total: indicesWhere(dataset.rows, stillWaiting).length,
  };
}

const WHOLE_QUEUES = { random, unsure, adjudication, second, pack, test, suspect, overruled: overruledCases };

export async function queuedCases(session: Session, { datasetId, queue, shown }: Parsed<'labels/queue'>) {
  if (queue !== 'second' && blindRead.read(session.db)) throw new InputError(BLIND_REFUSAL);
  const seen = new Set(shown);
  if (queue === 'informative' || queue === 'typical') return nextCases(session, datasetId, queue, seen);
  const whole = await WHOLE_QUEUES[queue](session, datasetId);
  if (Array.isArray(whole)) {
    const cases = whole.filter(({ row }) => !seen.has(row));
    return { cases: cases.slice(0, MOST_QUEUED), total: cases.length };
  }
  const rows = whole.rows.filter((row) => !seen.has(row));
  return {
    cases: rows.slice(0, MOST_QUEUED).map((row) => ({ row, reason: whole.reason })),
    total: rows.length,
  };
}

export function suggestibleRows(db: Database, datasetId: number, rows: readonly number[]) {
  const labelOf = visibleEntries(db, datasetId, 1);
  const isWithheld = withheldTest(db, datasetId);
  const open = rows.filter((row) => isOpen(labelOf(row)));
  return { open: open.filter((row) => !isWithheld(row)), locked: open.filter(isWithheld).length };
}

export async function suggestions({ db, pool }: Session, datasetId: number, rows: readonly number[]) {
  openRound(db, datasetId, rows);
  refuseTestCases(db, datasetId, rows);
  const classes = listClasses(db, datasetId);
  const dataset = learnableCases(db, datasetId);
  const found = await pool.run('labelling/suggest', { dataset, rows }, { urgent: true });
  const classesIn = ({ labels }: Pick<Dataset, 'labels'>) =>
    new Set(labels.filter((label) => label >= 0)).size;
  if (classesIn(dataset) < 2 && classesIn(currentLabels(db, datasetId)) >= 2)
    throw new InputError(
      'The model may not learn from the locked test set. It needs labels of two classes outside it.',
    );
  return found.map(({ row, label, margin, similar }) => ({
    row,
    classId: classes[label].id,
    confident: margin >= CONFIDENT_MARGIN,
    similar,
  }));
}
