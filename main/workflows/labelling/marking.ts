// A reader's changes to labels. Each is one step of the log, and is on disk once it is written.
import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { Parsed, Request } from '@core/contract';
import type { Reverted } from '@core/contract/labels';
import { isCurrent } from '@core/data/current-cases';
import { InputError } from '@core/errors';
import { groupBy } from '@core/group-by';
import { isOpen, slotOf, type LoggedRead } from '@core/labelling/opinions';
import { isStronger, type QueueName } from '@core/labelling/sources';
import { describeClassChange, undoStacks } from '@core/labelling/undo';
import { sum } from '@core/numbers';
import { classChanges, classesNow, classNames, setClassState, withClassChanges } from '../../store/classes';
import { datasetRecord } from '../../store/datasets';
import {
  appendStep,
  BLANK_ENTRY,
  blankRead,
  entriesBefore,
  entriesByRow,
  latestEntries,
  loggedBatches,
  loggedSteps,
  type EntriesByRow,
  type NewEntry,
} from '../../store/label-log';
import { receivedPack } from '../../store/packs';
import { activeReader, requireReader } from '../../store/readers';
import {
  caseReads,
  hasTimesByCase,
  insertReadTimes,
  OTHER_ROWS,
  readTimes,
  type ReadTime,
} from '../../store/reads';
import { workspaceSetting } from '../../store/settings';
import { blindRead } from './blind-read';
import { requireClass } from './classes';
import type { Draft } from './drafts';
import { refuseTestCases, withheldTest } from './test-lock';

/** Refuses cases that are not there, or are outside the blind read. Gives the round that is being read: 2 in a pack too. */
export function openRound(db: Database, datasetId: number, rows: readonly number[]): LoggedRead['round'] {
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
  round: LoggedRead['round'],
): (row: number) => LoggedRead {
  if (round === 1) {
    const labels = latestEntries(db, datasetId);
    const isWithheld = withheldTest(db, datasetId);
    return (row) => {
      const label = labels[row] ?? BLANK_ENTRY;
      return label.accepted && isWithheld(row) ? { ...BLANK_ENTRY, note: label.note } : label;
    };
  }
  const cases = caseReads(db, datasetId);
  const readerId = activeReader.read(db)?.readerId ?? null;
  const blank = blankRead(readerId);
  return (row) => cases.get(row)?.answerOf(readerId) ?? blank;
}

/** An excluded case's entry holds the reason. Its note is the one that it had before, and comes back with it. */
export function lastingNotes(
  db: Database,
  datasetId: number,
): (row: number, entry: LoggedRead) => string | null {
  const bySlot = new Map<string, EntriesByRow>();
  const keptIn = (slot: string) =>
    entriesByRow(
      loggedBatches(db, datasetId).filter(
        ({ entry }) => entry.state !== 'excluded' && slotOf(entry) === slot,
      ),
    );
  return (row, entry) => {
    if (entry.state !== 'excluded') return entry.note;
    const slot = slotOf(entry);
    if (!bySlot.has(slot)) bySlot.set(slot, keptIn(slot));
    return bySlot.get(slot)?.[row]?.note ?? null;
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

/** Parts the cases into sets that agree in `key`, so that a set is dealt with once. */
const parted = (rows: readonly number[], key: (row: number) => unknown) => [...groupBy(rows, key).values()];

const MOST_TIMES_BY_CASE = 1000;

/** A time that very many of another reader's labels have is stored once. The acting reader's cannot be, as their new labels would take it too. */
function timesToKeep(confirmed: readonly ConfirmedCases[], actorId: number): ReadTime[] {
  const largestFirst = confirmed.toSorted((a, b) => b.rows.length - a.rows.length);
  return [...groupBy(largestFirst, ({ readerId }) => readerId)].flatMap(([readerId, sets]) =>
    sets.flatMap(({ rows, time }, place) =>
      (place === 0 && readerId !== actorId && rows.length > MOST_TIMES_BY_CASE ? [OTHER_ROWS] : rows).map(
        (row) => ({ row, readerId, time }),
      ),
    ),
  );
}

type ConfirmedCases = Omit<ReadTime, 'row'> & { readonly rows: readonly number[] };

type Marking = Omit<Parsed<'map/mark'>, 'datasetId'> & { queue: QueueName };

export function draftMarking(
  db: Database,
  datasetId: number,
  { rows, verdict, queue, prompted }: Marking,
): Draft<void> {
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
  const timeOf = readTimes(db);

  const confirmed: ConfirmedCases[] = [];
  const noteOf = (row: number) => lastingNote(row, before(row));
  const sets = parted(rows, before)
    .flatMap((set) => (before(set[0]).state === 'excluded' ? parted(set, noteOf) : [set]))
    .flatMap((set) => (seen.size > 0 ? parted(set, (row) => seen.has(row)) : [set]));
  const entries = sets.map((alike): NewEntry => {
    const [row] = alike;
    const label = before(row);
    const agrees = round === 1 && !label.accepted && merged.get(label.classId ?? 0) === classId;
    // To agree with a label that rests on more leaves it its basis, reader and time.
    const kept = agrees && isStronger(label.basis, stated) && !isStronger(basis, label.basis ?? basis);
    const timeAt = (one: number) => timeOf(one, label);
    if (kept)
      for (const own of hasTimesByCase(db, label.givenIn) ? parted(alike, timeAt) : [alike])
        confirmed.push({ rows: own, readerId: label.readerId, time: timeAt(own[0]) });
    return {
      rows: alike,
      round,
      readerId: kept ? label.readerId : readerId,
      classId,
      state: verdict.state,
      basis: classId === null ? null : kept ? label.basis : basis,
      note: verdict.state === 'excluded' ? verdict.reason : noteOf(row),
      queue: round === 1 ? queue : label.queue === 'sighted' ? label.queue : ownQueue,
      // The reason that a label is suspect names the model's class.
      suggestionVisible: seen.has(row) || queue === 'suspect' ? 1 : agrees ? label.suggestionVisible : 0,
    };
  });
  const times = timesToKeep(confirmed, readerId);
  const write = db.transaction(() =>
    insertReadTimes(db, appendStep(db, datasetId, { kind: 'label', readerId }, entries), times),
  );
  return { cases: rows.length, write };
}

export const markCases = (db: Database, datasetId: number, marking: Marking) =>
  draftMarking(db, datasetId, marking).write();

/** The label keeps its own reader and time. */
export function noteCase(db: Database, datasetId: number, row: number, note: string): void {
  const { readerId } = requireReader(db);
  const entry = visibleEntries(db, datasetId, openRound(db, datasetId, [row]))(row);
  if (entry.state === 'excluded' && !note)
    throw new InputError('The note of an excluded case is its reason, so it cannot be empty.');
  const owner = entry.state === 'unlabelled' ? readerId : entry.readerId;
  appendStep(db, datasetId, { kind: 'note', readerId }, [
    { ...entry, row, readerId: owner, note: note || null },
  ]);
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

/** A step that puts back what the reader's last step replaced, or that gives an undone step again. */
export function draftRevert(db: Database, datasetId: number, kind: 'undo' | 'redo'): Draft<Reverted | null> {
  const readerId = activeReader.read(db)?.readerId;
  const reverts = undoStacks(loggedSteps(db, datasetId), readerId ?? null)[kind].at(-1);
  if (!reverts) return { cases: 0, write: () => null };
  const made = loggedBatches(db, datasetId).filter(({ step }) => step === reverts);
  const entries =
    kind === 'redo'
      ? made.map(({ entry, rows }) => ({ ...entry, rows }))
      : entriesBefore(db, datasetId, made);
  const changes = classChanges(db, datasetId).filter(({ step }) => step === reverts);
  const first = made.toSorted((a, b) => a.entry.round - b.entry.round || a.rows[0] - b.rows[0]).at(0);
  const isAmong = new Uint8Array(datasetRecord(db, datasetId).rows);
  for (const { rows } of made) rows.forEach((row) => (isAmong[row] = 1));
  const cases = sum(isAmong);
  function write(): Reverted {
    withClassChanges(db, datasetId, () => {
      for (const { classId, before, after } of changes)
        setClassState(db, classId, kind === 'redo' ? after : before);
      return appendStep(db, datasetId, { kind, reverts, readerId }, entries);
    });
    if (!first) return { classChange: describeClassChange(changes[0], classNames(db, datasetId)) };
    return { cases, row: first.rows[0], queue: first.entry.queue };
  }
  return { cases, write };
}
