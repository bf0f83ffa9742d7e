// A reader's changes to labels. Each call is one step of the log, and is on disk when it returns.
import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { Parsed, Request } from '@core/contract';
import type { Reverted } from '@core/contract/labels';
import { isCurrent } from '@core/data/current-cases';
import { InputError } from '@core/errors';
import { isOpen, slotOf } from '@core/labelling/opinions';
import { isStronger, type QueueName } from '@core/labelling/sources';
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
  loggedBatches,
  loggedSteps,
  stepEntries,
  type LabelEntry,
  type NewEntry,
} from '../../store/label-log';
import { receivedPack } from '../../store/packs';
import { activeReader, requireReader } from '../../store/readers';
import { caseReads, insertReadTimes, readTimes } from '../../store/reads';
import { workspaceSetting } from '../../store/settings';
import { blindRead } from './blind-read';
import { requireClass } from './classes';
import { refuseTestCases, withheldTest } from './test-lock';

/** Refuses cases that are not there, or are outside the blind read. Gives the round that is being read: 2 in a pack too. */
export function openRound(db: Database, datasetId: number, rows: readonly number[]): LabelEntry['round'] {
  const record = datasetRecord(db, datasetId);
  const isHere = isCurrent(record);
  const blind = blindRead.read(db);
  if (rows.some((row) => !isHere(row))) throw new InputError('That case is not in the dataset.');
  if (!blind) return receivedPack(db, datasetId) ? 2 : 1;
  const drawn = new Set(blind.datasetId === datasetId ? blind.rows : []);
  if (!rows.every((row) => drawn.has(row))) throw new InputError('That case is not part of the blind read.');
  return 2;
}

/** What the reader may see of each case's label: in round 2 only an answer of their own, and in a locked test set no suggestion. */
export function visibleEntries(
  db: Database,
  datasetId: number,
  round: LabelEntry['round'],
): (row: number) => LabelEntry {
  if (round === 1) {
    const labels = latestEntries(db, datasetId);
    const isWithheld = withheldTest(db, datasetId);
    return (row) => {
      const label = labels.get(row) ?? entryFor(BLANK_ENTRY, row);
      return label.accepted && isWithheld(row) ? entryFor({ ...BLANK_ENTRY, note: label.note }, row) : label;
    };
  }
  const cases = caseReads(db, datasetId);
  const readerId = activeReader.read(db)?.readerId ?? null;
  return (row) => entryFor(cases.get(row)?.answerOf(readerId) ?? blankRead(readerId), row);
}

/** An excluded case's entry holds the reason. Its note is the one that it had before, and comes back with it. */
export function lastingNotes(db: Database, datasetId: number): (entry: LabelEntry) => string | null {
  const bySlot = new Map<string, Map<number, string | null>>();
  function notesIn(slot: string): Map<number, string | null> {
    const notes = new Map<number, string | null>();
    for (const { entry, rows } of loggedBatches(db, datasetId))
      if (entry.state !== 'excluded' && slotOf(entry) === slot)
        for (const row of rows) if (entry.note !== null || notes.has(row)) notes.set(row, entry.note);
    return notes;
  }
  return (entry) => {
    if (entry.state !== 'excluded') return entry.note;
    const slot = slotOf(entry);
    if (!bySlot.has(slot)) bySlot.set(slot, notesIn(slot));
    return bySlot.get(slot)?.get(entry.row) ?? null;
  };
}

/** The cases that a reader has had coloured by suggestion on the map. Null until they agree to that. */
export const suggestionsSeen = (datasetId: number, readerId: number) =>
  workspaceSetting(`suggestionsSeen ${datasetId} ${readerId}`, z.array(z.int()));

/** The cases whose suggestion a reader has had in view before, or finds in their history because it was once accepted. */
function promptedBefore(db: Database, datasetId: number, readerId: number): number[] {
  const isWithheld = withheldTest(db, datasetId);
  const logged = loggedBatches(db, datasetId).flatMap(({ kind, actorId, entry, rows }) => {
    if (kind === 'accept') return [...rows].filter((row) => !isWithheld(row));
    return kind === 'label' && entry.suggestionVisible && actorId === readerId ? [...rows] : [];
  });
  return logged.concat(suggestionsSeen(datasetId, readerId).read(db) ?? []);
}

export function markCases(
  db: Database,
  datasetId: number,
  { rows, verdict, queue, prompted }: Omit<Parsed<'map/mark'>, 'datasetId'> & { queue: QueueName },
): void {
  const round = openRound(db, datasetId, rows);
  const { readerId, basis: stated } = requireReader(db);
  const classId = verdict.state === 'labelled' ? verdict.classId : null;
  if (classId !== null) requireClass(db, datasetId, classId);
  const before = visibleEntries(db, datasetId, round);
  const basis = queue === 'adjudication' && stated === 'clinical' ? 'consensus' : stated;
  const merged = classesNow(db, datasetId);
  const lastingNote = lastingNotes(db, datasetId);
  const seen = new Set(round === 1 ? promptedBefore(db, datasetId, readerId).concat(prompted) : []);
  const ownQueue = receivedPack(db, datasetId) ? 'pack' : 'second';

  const confirmed: LabelEntry[] = [];
  const entries = rows.map((row): NewEntry => {
    const label = before(row);
    const agrees = round === 1 && !label.accepted && merged.get(label.classId ?? 0) === classId;
    // To agree with a label that rests on more leaves it its basis, reader and time.
    const kept = agrees && isStronger(label.basis, stated) && !isStronger(basis, label.basis ?? basis);
    if (kept) confirmed.push(label);
    return {
      row,
      round,
      readerId: kept ? label.readerId : readerId,
      classId,
      state: verdict.state,
      basis: classId === null ? null : kept ? label.basis : basis,
      note: verdict.state === 'excluded' ? verdict.reason : lastingNote(label),
      queue: round === 1 ? queue : label.queue === 'sighted' ? label.queue : ownQueue,
      // The reason that a label is suspect names the model's class.
      suggestionVisible: seen.has(row) || queue === 'suspect' ? 1 : agrees ? label.suggestionVisible : 0,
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
    ...{ row, classId, readerId, queue, note: before(row).note },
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
