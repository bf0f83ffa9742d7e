// The queues that need no model to be trained.
import type { Database } from 'better-sqlite3';
import { UNLABELLED } from '@core/data/dataset';
import { describeOpinions, isDisputed, unsureReaders } from '@core/labelling/opinions';
import { FAIR_REASON, overruledQueue, type QueuedCase } from '@core/labelling/queues';
import { range } from '@core/numbers';
import { classNames } from '../../store/classes';
import { currentLabels, datasetRecord } from '../../store/datasets';
import { latestFinishedRun } from '../../store/experiments';
import { useFairOrder } from '../../store/fair-orders';
import { latestEntries } from '../../store/label-log';
import { readerNames } from '../../store/readers';
import { openResult } from '../experiments/history';
import type { Session } from '../session';
import { blindRowsLeft } from './blind-read';
import { readCases } from './provenance';
import { lockedTestSet, withheldTest } from './test-lock';

/** Whether a queue may bring the case up for its first label. */
export function unlabelledTest(db: Database, datasetId: number): (row: number) => boolean {
  const entries = latestEntries(db, datasetId);
  const isWithheld = withheldTest(db, datasetId);
  return (row) => (entries.get(row)?.state ?? 'unlabelled') === 'unlabelled' && !isWithheld(row);
}

function test(db: Database, datasetId: number): QueuedCase[] {
  const { labels } = currentLabels(db, datasetId);
  const entries = latestEntries(db, datasetId);
  return (lockedTestSet(db, datasetId)?.test ?? [])
    .filter((row) => labels[row] === UNLABELLED && entries.get(row)?.state !== 'unsure')
    .map((row) => ({ row, reason: 'It is in the locked test set, so the model has no say.' }));
}

function random(db: Database, datasetId: number): QueuedCase[] {
  return useFairOrder(db, datasetId)
    .filter(unlabelledTest(db, datasetId))
    .map((row) => ({ row, reason: FAIR_REASON }));
}

/** Cases marked as unsure, then those that a second reader was unsure of. */
function unsure(db: Database, datasetId: number): QueuedCase[] {
  const nameOf = readerNames(db);
  const readers = new Map<number, string[]>();
  for (const { row, state, readerId } of latestEntries(db, datasetId).values())
    if (state === 'unsure') readers.set(row, [nameOf(readerId)]);
  for (const readCase of readCases(db, datasetId)) {
    const doubters = unsureReaders(readCase);
    if (doubters.length > 0)
      readers.set(readCase.row, [...new Set([...(readers.get(readCase.row) ?? []), ...doubters])]);
  }
  return [...readers].map(([row, names]) => ({
    row,
    reason: `${names.join(' and ')} ${names.length > 1 ? 'were' : 'was'} unsure about it.`,
  }));
}

function adjudication(db: Database, datasetId: number): QueuedCase[] {
  const className = classNames(db, datasetId);
  return readCases(db, datasetId)
    .filter(isDisputed)
    .map((readCase) => ({ row: readCase.row, reason: describeOpinions(readCase, className) }));
}

function pack(db: Database, datasetId: number): QueuedCase[] {
  return range(datasetRecord(db, datasetId).rows)
    .filter(unlabelledTest(db, datasetId))
    .map((row) => ({ row, reason: 'It is the next case of the pack.' }));
}

function second(db: Database): QueuedCase[] {
  return blindRowsLeft(db).map((row) => ({ row, reason: 'It was drawn at random for a second opinion.' }));
}

export const storedQueues = { random, unsure, adjudication, second, pack, test };

export async function overruledCases(session: Session, datasetId: number): Promise<QueuedCase[]> {
  const run = latestFinishedRun(session.db, datasetId);
  const cases = run ? overruledQueue(await openResult(session, run.id), run.name) : [];
  const isUnlabelled = unlabelledTest(session.db, datasetId);
  return cases.filter(({ row }) => isUnlabelled(row));
}
