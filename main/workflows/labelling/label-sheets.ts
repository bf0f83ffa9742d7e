import type { Database } from 'better-sqlite3';
import { currentRows, isCurrent } from '@core/data/current-cases';
import { rowNumber } from '@core/data/dataset';
import { caseIds } from '@core/data/identity';
import type { Cell } from '@core/formats/csv';
import { groupBy } from '@core/group-by';
import { isRepeated, type LoggedRead } from '@core/labelling/opinions';
import { QUEUE_TITLES, STEP_TITLES } from '@core/labelling/sources';
import { describeClassChange } from '@core/labelling/undo';
import { counted } from '@core/wording';
import { classChanges, classNamesAt, classNamesNow, classStates } from '../../store/classes';
import { tableOf } from '../../store/datasets';
import { batchesByStep, loggedSteps, stepLog, type LoggedEntry } from '../../store/label-log';
import { sentPacks } from '../../store/packs';
import { readerNames } from '../../store/readers';
import { caseReads, readTimes } from '../../store/reads';
import { staleTest } from '../packs/changed-values';
import { trailWriter } from './cases';
import { visibleEntries } from './marking';

// Every step of the log as rows of a sheet. Replayed in order, they give the labels as they stand.

const HEADINGS = [
  ...['step', 'time', 'action', 'by', 'case_id', 'row', 'read', 'state', 'class', 'reader', 'basis', 'queue'],
  ...['note', 'suggestion_visible', 'accepted_suggestion', 'read_at', 'class_id', 'merged_into_id', 'detail'],
  'reading',
] as const;
type Line = Partial<Record<(typeof HEADINGS)[number], Cell>> & { step: number };

const yesNo = (flag: boolean) => (flag ? 'yes' : 'no');

function caseLiner(db: Database, datasetId: number): (entry: LoggedEntry) => Line {
  const idOf = caseIds(tableOf(db, datasetId));
  const describe = trailWriter(db, datasetId);
  return (entry) => {
    const { step, second, state, className, reader, basis, queue, note, ...item } = describe(entry);
    return {
      step,
      state,
      basis,
      note,
      case_id: idOf(entry.row),
      row: rowNumber(entry.row),
      read: second ? 'second' : 'first',
      class: className,
      class_id: entry.classId,
      reading: entry.reading,
      reader: state === 'unlabelled' && !second ? null : reader,
      queue: queue && QUEUE_TITLES[queue],
      suggestion_visible: yesNo(item.suggestionVisible),
      accepted_suggestion: yesNo(item.accepted),
      read_at: state === 'unlabelled' ? null : item.readAt,
    };
  };
}

/** Step 0 holds the merges of the first release, which did not log them. */
function classLines(db: Database, datasetId: number): Line[] {
  const changes = classChanges(db, datasetId);
  const nameAt = classNamesAt(db, datasetId);
  const unlogged = [...classStates(db, datasetId)].flatMap(([classId, now]) => {
    const after = changes.find((change) => change.classId === classId)?.before ?? now;
    return after.mergedInto === null
      ? []
      : { step: 0, classId, before: { ...after, mergedInto: null }, after };
  });
  return [...unlogged, ...changes].map((change) => ({
    step: change.step,
    class: change.after.name,
    class_id: change.classId,
    merged_into_id: change.after.mergedInto,
    detail: describeClassChange(change, (classId) => nameAt(classId, change.step)),
  }));
}

function packLines(db: Database, datasetId: number): Line[] {
  return sentPacks(db, datasetId).map(({ step, title, blind, cases }) => ({
    step,
    detail: `"${title}": ${counted(cases.length, 'case')}, ${blind ? 'blind' : 'with our labels'}`,
  }));
}

function* auditTrail(db: Database, datasetId: number): Generator<Cell[]> {
  const [readerName, lineOf] = [readerNames(db), caseLiner(db, datasetId)];
  const [steps, batches] = [loggedSteps(db, datasetId), batchesByStep(db, datasetId)];
  const others = groupBy([...classLines(db, datasetId), ...packLines(db, datasetId)], ({ step }) => step);
  const cellsOf = (line: Line, shared: Partial<Line>) =>
    HEADINGS.map((name) => shared[name] ?? line[name] ?? null);
  yield [...HEADINGS];
  for (const line of others.get(0) ?? []) yield cellsOf(line, { action: STEP_TITLES.classes });
  for (const { id, kind, time, actorId } of steps) {
    const by = actorId === null && kind !== 'source' ? null : readerName(actorId);
    const shared = { time, by, action: STEP_TITLES[kind] };
    for (const line of others.get(id) ?? (kind === 'source' || batches.has(id) ? [] : [{ step: id }]))
      yield cellsOf(line, shared);
    for (const entry of stepLog(batches.get(id) ?? [])) yield cellsOf(lineOf(entry), shared);
  }
}

function naming(db: Database, datasetId: number) {
  return {
    idOf: caseIds(tableOf(db, datasetId)),
    readerName: readerNames(db),
    timeOf: readTimes(db),
    nameNow: classNamesNow(db, datasetId),
  };
}

/** An accepted suggestion has a column of its own, so that nothing that reads `label` takes it for truth. */
function* labels(db: Database, datasetId: number): Generator<Cell[]> {
  const { idOf, readerName, timeOf, nameNow } = naming(db, datasetId);
  const rows = currentRows(tableOf(db, datasetId));
  // Taken at once, as labelling may go on while the sheet is written.
  const entries = rows.map(visibleEntries(db, datasetId, 1));
  const standing = new Map(Array.from(caseReads(db, datasetId), ([row, own]) => [row, own.standing]));
  const headings =
    'case_id row label accepted_suggestion state reader time basis queue note second_read second_reader';
  yield headings.split(' ');
  for (const [at, row] of rows.entries()) {
    const entry = entries[at];
    const { state, classId, accepted, readerId, basis, queue, note } = entry;
    const further = standing.get(row)?.filter((read) => read.state !== 'unlabelled') ?? [];
    yield [
      ...[idOf(row), rowNumber(row), accepted ? null : nameNow(classId), accepted ? nameNow(classId) : null],
      accepted ? 'accepted suggestion' : state,
      ...(state === 'unlabelled' ? [null, null] : [readerName(readerId), timeOf(row, entry)]),
      ...[basis, queue && QUEUE_TITLES[queue], note],
      further.map((read) => nameNow(read.classId) ?? read.state).join('; ') || null,
      further.map((read) => readerName(read.readerId)).join('; ') || null,
    ];
  }
}

/** A row for each further read, and for the label that stood before them: all that the agreement figures are made from. */
function reads(db: Database, datasetId: number): Cell[][] {
  const { idOf, readerName, timeOf, nameNow } = naming(db, datasetId);
  const isHere = isCurrent(tableOf(db, datasetId));
  const isStale = staleTest(db, datasetId);
  const kindOf = ({ round, queue }: LoggedRead, repeated: boolean) =>
    round === 1
      ? 'first label'
      : queue === 'sighted'
        ? 'saw other labels'
        : repeated
          ? 'read again'
          : 'blind';
  const lines = [...caseReads(db, datasetId)]
    .filter(([row]) => isHere(row))
    .sort(([a], [b]) => a - b)
    .flatMap(([row, reread]) =>
      reread
        .opinions(readerName)
        .map((read, place, all) => [
          ...[idOf(row), rowNumber(row), readerName(read.readerId), nameNow(read.classId), read.state],
          ...[timeOf(row, read), read.basis, read.note, kindOf(read, isRepeated(all, place, readerName))],
          yesNo(isStale(row, read.reading)),
        ]),
    );
  return ['case_id row reader label state time basis note read values_changed'.split(' '), ...lines];
}

export const labelSheets = { labels, reads, 'audit trail': auditTrail };

/** Without identifiers, a case goes by its row's number, and has no note. */
export function* labelSheet(
  db: Database,
  datasetId: number,
  sheet: keyof typeof labelSheets,
  withIdentifiers: boolean,
): Generator<Cell[]> {
  let isKept: boolean[] | undefined;
  for (const cells of labelSheets[sheet](db, datasetId)) {
    const kept = (isKept ??= cells.map(
      (heading) => withIdentifiers || (heading !== 'case_id' && heading !== 'note'),
    ));
    yield cells.filter((_, j) => kept[j]);
  }
}
