// What a colleague's reads would change. The preview shows this plan, and the import carries it out.
import type { Database } from 'better-sqlite3';
import type { ImportCounts, OverlapRule } from '@core/contract/review';
import { isCurrent } from '@core/data/current-cases';
import { caseNames } from '@core/data/identity';
import { isOpen, saysSomething, type LoggedRead } from '@core/labelling/opinions';
import {
  isReferenceBasis,
  NO_READER,
  readerKey,
  type QueueName,
  type ReadState,
} from '@core/labelling/sources';
import type { Pausable } from '../../files/turns';
import { classNamesNow, withClassChanges } from '../../store/classes';
import { tableOf } from '../../store/datasets';
import { appendStep, loggedSteps, type LabelEntry, type NewEntry } from '../../store/label-log';
import { ensureReader, readerNames, requireReader } from '../../store/readers';
import { caseReads, insertReadTimes, readTimes } from '../../store/reads';
import { ensureClass } from './classes';
import { lastingNotes, visibleEntries } from './marking';

const MOST_CONFLICTS_LISTED = 200;

export interface IncomingRead extends Pick<LoggedRead, 'basis' | 'note'> {
  readonly row: number;
  readonly reader: string;
  /** Unlabelled, with no note, withdraws an earlier read. */
  readonly state: ReadState;
  /** Null for a class that is new here. */
  readonly classId: number | null;
  readonly className: string | null;
  readonly time: string | null;
  readonly sighted: boolean;
  /** It becomes the label of a case that has none. */
  readonly adopt: boolean;
  /** How the case came to be read, for a read that becomes its label. */
  readonly queue: QueueName | null;
}

export interface ImportRules {
  readonly overlap: OverlapRule;
  /** As in `LoggedRead`. The file corrects only the reads that belong to it. */
  readonly reading: number;
  /** Whether this is one of our own labels coming back, and no read of the colleague's. */
  readonly isEcho?: (read: IncomingRead, label: LoggedRead, agrees: boolean) => boolean;
  /** Whether this came from an earlier file of the same pack. Even an older read replaces it, as after the reader's own undo. */
  readonly supersedes?: (earlier: LoggedRead) => boolean;
}

export interface ImportPlan {
  readonly counts: ImportCounts;
  readonly reading: number;
  readonly reads: IncomingRead[];
  readonly labels: Map<number, IncomingRead>;
  /** Readers' labels that a reference standard replaces. They stay as reads, to be scored against it. */
  readonly displaced: LabelEntry[];
}

export function* planImport(
  db: Database,
  datasetId: number,
  offered: readonly IncomingRead[],
  { overlap, reading, isEcho, supersedes }: ImportRules,
): Pausable<ImportPlan> {
  const isHere = isCurrent(tableOf(db, datasetId));
  const incoming = offered.filter(({ row }) => isHere(row));
  const labelOf = visibleEntries(db, datasetId, 1);
  const lastingNote = lastingNotes(db, datasetId);
  const cases = caseReads(db, datasetId);
  const className = classNamesNow(db, datasetId);
  const readerName = readerNames(db);
  const caseName = caseNames(tableOf(db, datasetId));
  const timeOf = readTimes(db);
  const imports = new Set(
    loggedSteps(db, datasetId).flatMap(({ id, kind }) => (kind === 'import' ? id : [])),
  );
  const counts: ImportCounts = {
    ...{ fresh: 0, agreeing: 0, conflicting: 0, doubting: 0, corrected: 0, withdrawn: 0, aside: 0 },
    ...{ unchanged: 0, echoes: 0, outdated: 0, overSuggestions: 0, repeated: 0, changes: 0, conflicts: [] },
    removed: offered.length - incoming.length,
  };
  const plan: ImportPlan = { counts, reading, reads: [], labels: new Map(), displaced: [] };

  type Verdict = Pick<LoggedRead, 'state' | 'classId'> & { className?: string | null };
  const verdictOf = (one: Verdict) => className(one.classId) ?? one.className ?? `(${one.state})`;
  const isBy = (entry: LoggedRead, { reader }: IncomingRead) =>
    readerKey(readerName(entry.readerId)) === readerKey(reader);
  const repeats = (entry: LoggedRead, read: IncomingRead) =>
    verdictOf(entry) === verdictOf(read) &&
    (entry.basis === read.basis || read.basis === 'imported') &&
    (entry.note === read.note || (entry.round === 1 && read.note === null)) &&
    (entry.round === 1 || (entry.queue === 'sighted') === read.sighted) &&
    (read.time === null || timeOf(read.row, entry) === read.time);

  function giveLabel(read: IncomingRead, note: string | null): void {
    plan.labels.set(read.row, read.state === 'excluded' || note === read.note ? read : { ...read, note });
  }

  function addConflict(read: IncomingRead, ours: string, reader: string): void {
    if (++counts.conflicting <= MOST_CONFLICTS_LISTED)
      counts.conflicts.push({ name: caseName(read.row), ours, reader, theirs: verdictOf(read) });
  }

  /** The same reader has spoken of the case before: in a read, in a label that came from a file of theirs, or both. */
  function planCorrection(
    read: IncomingRead,
    label: LoggedRead,
    earlier: LoggedRead,
    ownsLabel: boolean,
  ): void {
    if (repeats(earlier, read)) counts.unchanged++;
    else if (read.time !== null && read.time < timeOf(read.row, earlier) && !supersedes?.(earlier))
      counts.outdated++;
    else {
      counts[saysSomething(read) ? 'corrected' : 'withdrawn']++;
      if (overlap === 'second' || earlier.round === 2) plan.reads.push(read);
      const ourNote =
        earlier.round === 2 && label.note === earlier.note ? null : lastingNote(read.row, label);
      const takesOver = isOpen(label) && read.adopt && read.state !== 'unlabelled';
      if (ownsLabel || takesOver) giveLabel(read, read.note ?? ourNote);
    }
  }

  function planOpenCase(read: IncomingRead, label: LoggedRead): void {
    const rival = plan.labels.get(read.row);
    if (overlap === 'second' && read.reader !== NO_READER) plan.reads.push(read);
    if (!read.adopt || read.state === 'unlabelled') counts.aside++;
    else if (!rival) {
      counts.fresh++;
      counts.overSuggestions += label.accepted;
      giveLabel(read, label.note ?? read.note);
    } else if (verdictOf(rival) === verdictOf(read)) counts.agreeing++;
    else if (read.state === 'unsure') counts.doubting++;
    else addConflict(read, verdictOf(rival), rival.reader);
  }

  function planHeldCase(read: IncomingRead, label: LoggedRead): void {
    const agrees = verdictOf(label) === verdictOf(read);
    if (isEcho?.(read, label, agrees)) return void counts.echoes++;
    if (read.state === 'unlabelled') counts.aside++;
    else if (agrees) counts.agreeing++;
    else if (read.state === 'unsure' && overlap === 'second') counts.doubting++;
    else addConflict(read, verdictOf(label), readerName(label.readerId));

    const isReference = isReferenceBasis(read.basis) && read.basis !== label.basis;
    if (overlap === 'second') plan.reads.push(read);
    else if (overlap === 'replace' && (!agrees || (isReference && label.basis !== 'histopathology'))) {
      giveLabel(read, read.note ?? lastingNote(read.row, label));
      const isOnlyOpinion = !cases.get(read.row)?.standing.length && label.readerId !== null;
      if (isReference && isOnlyOpinion && !isReferenceBasis(label.basis))
        plan.displaced.push({ ...label, row: read.row });
    }
  }

  for (const read of incoming) {
    const label = labelOf(read.row);
    const own = cases.get(read.row)?.standing.filter((entry) => isBy(entry, read)) ?? [];
    const isImported = supersedes?.(label) ?? imports.has(label.givenIn ?? 0);
    const ownsLabel = !isOpen(label) && isImported && isBy(label, read);
    // A spreadsheet may also repeat what is here from elsewhere, which is no new read.
    const same =
      own.find((entry) => entry.reading === reading) ??
      (supersedes ? undefined : own.find((entry) => repeats(entry, read)));
    const earlier = overlap === 'second' || ownsLabel ? same : undefined;
    if (overlap === 'second' && !same && own.length > 0) counts.repeated++;
    if (earlier || (ownsLabel && own.length === 0)) planCorrection(read, label, earlier ?? label, ownsLabel);
    else if (isOpen(label)) planOpenCase(read, label);
    else planHeldCase(read, label);
    yield;
  }
  counts.changes = plan.reads.length + plan.labels.size;
  return plan;
}

/** One step, which can be undone. Gives its id, or null if the plan changes nothing. */
export function carryOut(
  db: Database,
  datasetId: number,
  { reading, reads, labels, displaced }: ImportPlan,
): number | null {
  if (reads.length + labels.size === 0) return null;
  const actor = requireReader(db).readerId;
  const all = [...reads, ...labels.values()];
  return withClassChanges(db, datasetId, () => {
    const names = new Set(all.map(({ reader }) => reader));
    const readerIds = new Map(
      [...names].map((name) => [name, name === NO_READER ? null : ensureReader(db, name)]),
    );
    const newNames = new Set(all.flatMap(({ classId, className }) => (classId === null && className) || []));
    const newIds = new Map([...newNames].map((name) => [name, ensureClass(db, datasetId, name)]));
    const entryOf = (read: IncomingRead, round: 1 | 2): NewEntry => ({
      row: read.row,
      round,
      state: read.state,
      classId: read.classId ?? newIds.get(read.className ?? '') ?? null,
      readerId: readerIds.get(read.reader) ?? null,
      basis: read.basis,
      note: read.note,
      reading: round === 2 ? reading : null,
      queue: round === 1 ? read.queue : read.sighted ? 'sighted' : 'second',
    });
    // Reads go first, so that each is set beside the label that stood before this step.
    const stepId = appendStep(db, datasetId, { kind: 'import', readerId: actor }, [
      ...displaced.map((label): NewEntry => ({ ...label, round: 2 })),
      ...reads.map((read) => entryOf(read, 2)),
      ...[...labels.values()].map((read) => entryOf(read, 1)),
    ]);
    const times = all.flatMap(({ row, reader, time }) =>
      time ? { row, readerId: readerIds.get(reader) ?? null, time } : [],
    );
    insertReadTimes(db, stepId, times);
    return stepId;
  });
}
