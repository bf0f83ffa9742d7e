// A reader's changes to labels. Each call is one step of the log, and is on disk when it returns.
import type { Database } from 'better-sqlite3';
import type { Request } from '@core/contract';
import type { Reverted } from '@core/contract/labels';
import { isCurrent } from '@core/data/current-cases';
import { InputError } from '@core/errors';
import { isOpen } from '@core/labelling/opinions';
import type { QueueName } from '@core/labelling/sources';
import { describeClassChange, undoStacks } from '@core/labelling/undo';
import { classChanges, classesNow, classNames, setClassState, withClassChanges } from '../../store/classes';
import { datasetRecord } from '../../store/datasets';
import {
  appendStep,
  BLANK_ENTRY,
  blankRead,
  entriesBefore,
  entryFor,
  latestEntries,
  loggedSteps,
  stepEntries,
  type LabelEntry,
  type NewEntry,
} from '../../store/label-log';
import { activeReader, requireReader } from '../../store/readers';
import { caseReads, insertReadTimes, readTimes } from '../../store/reads';
import { blindRead } from './blind-read';
import { requireClass } from './classes';
import { refuseTestCases } from './test-lock';

/** Refuses cases that are not there, or are outside the blind read. Gives the round that is being read. */
export function openRound(db: Database, datasetId: number, rows: readonly number[]): LabelEntry['round'] {
  const record = datasetRecord(db, datasetId);
  const isHere = isCurrent(record);
  const blind = blindRead.read(db);
  if (rows.some((row) => !isHere(row))) throw new InputError('That case is not in the dataset.');
  if (!blind) return 1;
  const drawn = new Set(blind.datasetId === datasetId ? blind.rows : []);
  if (!rows.every((row) => drawn.has(row))) throw new InputError('That case is not part of the blind read.');
  return 2;
}

/** What the reader may see of each case's label: in a blind read, only an answer of their own. */
export function visibleEntries(
  db: Database,
  datasetId: number,
  round: LabelEntry['round'],
): (row: number) => LabelEntry {
  if (round === 1) {
    const labels = latestEntries(db, datasetId);
    return (row) => labels.get(row) ?? entryFor(BLANK_ENTRY, row);
  }
  const cases = caseReads(db, datasetId);
  const { readerId } = requireReader(db);
  return (row) => entryFor(cases.get(row)?.latest.get(readerId) ?? blankRead(readerId), row);
}

/** An excluded case's note is its reason, which goes when it is taken back in. */
export const lastingNote = ({ state, note }: LabelEntry) => (state === 'excluded' ? null : note);

const REVIEWS: readonly QueueName[] = ['suspect', 'unsure', 'adjudication'];

export function markCases(
  db: Database,
  datasetId: number,
  { rows, verdict, queue, suggestionVisible }: Omit<Request<'labels/mark'>, 'datasetId'>,
): void {
  const round = openRound(db, datasetId, rows);
  const { readerId, basis: stated } = requireReader(db);
  const classId = verdict.state === 'labelled' ? verdict.classId : null;
  if (classId !== null) requireClass(db, datasetId, classId);
  const before = visibleEntries(db, datasetId, round);
  const basis = queue === 'adjudication' && stated === 'clinical' ? 'consensus' : stated;
  const merged = classesNow(db, datasetId);

  /** To agree with a label that rests on more than a clinical read leaves it its basis, reader and time. */
  function confirms(label: LabelEntry): boolean {
    const isStronger =
      label.basis === 'consensus' || (label.basis === 'histopathology' && REVIEWS.includes(queue));
    return isStronger && round === 1 && stated === 'clinical' && merged.get(label.classId ?? 0) === classId;
  }

  const confirmed: LabelEntry[] = [];
  const entries = rows.map((row): NewEntry => {
    const label = before(row);
    const kept = confirms(label);
    if (kept) confirmed.push(label);
    return {
      row,
      round,
      readerId: kept ? label.readerId : readerId,
      classId,
      state: verdict.state,
      basis: classId === null ? null : kept ? label.basis : basis,
      note: verdict.state === 'excluded' ? verdict.reason : lastingNote(label),
      queue: round === 2 ? 'second' : queue,
      // The reason that a label is suspect names the model's class.
      suggestionVisible: suggestionVisible || queue === 'suspect' ? 1 : 0,
    };
  });
  const timeOf = readTimes(db);
  const times = confirmed.map((label) => ({
    row: label.row,
    readerId: label.readerId,
    time: timeOf(label.row, label),
  }));
  db.transaction(() =>
    insertReadTimes(db, appendStep(db, datasetId, { kind: 'label', readerId }, entries), times),
  )();
}

/** The label keeps its own reader and time. */
export function noteCase(db: Database, datasetId: number, row: number, note: string): void {
  const { readerId } = requireReader(db);
  const entry = visibleEntries(db, datasetId, openRound(db, datasetId, [row]))(row);
  if (entry.state === 'excluded' && !note)
    throw new InputError('The note of an excluded case is its reason, so it cannot be empty.');
  const owner = entry.state === 'unlabelled' ? readerId : entry.readerId;
  appendStep(db, datasetId, { kind: 'note', readerId }, [{ ...entry, readerId: owner, note: note || null }]);
}

export function acceptSuggestions(db: Database, { datasetId, suggestions, queue }: Request<'labels/accept'>) {
  const rows = suggestions.map(({ row }) => row);
  refuseTestCases(db, datasetId, rows);
  const { readerId } = requireReader(db);
  const before = visibleEntries(db, datasetId, openRound(db, datasetId, rows));
  if (!suggestions.every(({ row }) => isOpen(before(row))))
    throw new InputError(
      'A suggestion cannot replace what a person has said of a case. Give the class yourself, or clear the case first.',
    );
  for (const classId of new Set(suggestions.map((one) => one.classId))) requireClass(db, datasetId, classId);
  const entries = suggestions.map(({ row, classId }): NewEntry => ({
    ...{ row, classId, readerId, queue, note: lastingNote(before(row)) },
    ...{ state: 'labelled', suggestionVisible: 1, accepted: 1 },
  }));
  appendStep(db, datasetId, { kind: 'accept', readerId }, entries);
}

/** Appends a step that puts back what the reader's last step replaced, or that gives an undone step again. */
export function revertStep(db: Database, datasetId: number, kind: 'undo' | 'redo'): Reverted | null {
  const readerId = activeReader.read(db)?.readerId;
  const reverts = undoStacks(loggedSteps(db, datasetId), readerId ?? null)[kind].at(-1);
  if (!reverts) return null;
  const made = stepEntries(db, datasetId, reverts);
  const entries = kind === 'redo' ? made : made.map(entriesBefore(db, datasetId, reverts));
  const changes = classChanges(db, datasetId).filter(({ step }) => step === reverts);
  withClassChanges(db, datasetId, () => {
    for (const { classId, before, after } of changes)
      setClassState(db, classId, kind === 'redo' ? after : before);
    return appendStep(db, datasetId, { kind, reverts, readerId }, entries);
  });
  const first = made.at(0);
  if (!first) return { classChange: describeClassChange(changes[0], classNames(db, datasetId)) };
  return { cases: new Set(made.map(({ row }) => row)).size, row: first.row, queue: first.queue };
}
