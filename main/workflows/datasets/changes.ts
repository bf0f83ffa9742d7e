import { setImmediate } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import type { ChangeDetails } from '@core/changes/change-details';
import type { Correction } from '@core/changes/correction';
import { planCorrection } from '@core/changes/plan-correction';
import type { ChangeLine, Corrected } from '@core/contract/datasets';
import { REMOVED } from '@core/data/current-cases';
import { cellValue, rowsWhere } from '@core/data/dataset';
import { withCells } from '@core/data/edit-column';
import { caseNames } from '@core/data/identity';
import { InputError } from '@core/errors';
import { isOfImage } from '@core/folders/update-images';
import type { LoggedRead } from '@core/labelling/opinions';
import type { StepKind } from '@core/labelling/sources';
import { range } from '@core/numbers';
import type { Labels } from '@core/tables/labels';
import { classesNow, classNamesNow, classStates, listClasses, setClassState } from '../../store/classes';
import { logChange, loggedChanges, standingChanges } from '../../store/dataset-changes';
import {
  currentLabels,
  datasetRecord,
  nameLabel,
  replaceTable,
  type DatasetRecord,
} from '../../store/datasets';
import { hasImages, setOutline } from '../../store/images';
import {
  appendStep,
  BLANK_ENTRY,
  entriesByRow,
  inRoundOne,
  loggedBatches,
  sharedEntries,
  type Batch,
  type NewEntry,
} from '../../store/label-log';
import { sentPacks } from '../../store/packs';
import { activeReader, readerNames } from '../../store/readers';
import { columnReader, loadTable, tableOutline, type TableToStore } from '../../store/tables';
import { ensureClass } from '../labelling/classes';

// A removed case keeps its row, and is logged as excluded, so that no queue, count of labels or run meets it.

/** Gives the entry that a case has, or had before a step, leaving its removals aside. */
export function keptEntries(
  db: Database,
  datasetId: number,
  beforeStep = Infinity,
): (row: number) => LoggedRead {
  const isKept = (batch: Batch) => batch.step < beforeStep && batch.kind !== 'remove' && inRoundOne(batch);
  const latest = entriesByRow(loggedBatches(db, datasetId).filter(isKept));
  return (row) => latest[row] ?? BLANK_ENTRY;
}

/** Each of the entries that the cases have, leaving removals aside. */
const distinctKept = (db: Database, datasetId: number) => [
  ...new Set(range(datasetRecord(db, datasetId).rows).map(keptEntries(db, datasetId))),
];

export function logStep(db: Database, datasetId: number, kind: StepKind, entries: readonly NewEntry[]) {
  if (entries.length === 0) return undefined;
  return appendStep(db, datasetId, { kind, readerId: activeReader.read(db)?.readerId }, entries);
}

export function logRemoval(
  db: Database,
  datasetId: number,
  rows: readonly number[],
  kind: StepKind = 'remove',
): void {
  if (rows.length > 0) logStep(db, datasetId, kind, [{ rows, state: 'excluded', note: REMOVED }]);
}

function setDeleted(
  db: Database,
  datasetId: number,
  classIds: readonly (number | null)[],
  deleted: boolean,
): void {
  for (const [classId, state] of classStates(db, datasetId))
    if (state.deleted !== deleted && classIds.includes(classId))
      setClassState(db, classId, { ...state, deleted });
}

/** A class that was deleted while its cases were away comes back with them. */
export function logRestored(
  db: Database,
  datasetId: number,
  rows: readonly number[],
  entryOf: (row: number) => LoggedRead,
): void {
  const entries = sharedEntries(rows, entryOf);
  setDeleted(
    db,
    datasetId,
    entries.map(({ classId }) => classId),
    false,
  );
  logStep(db, datasetId, 'restore', entries);
}

function logUnlabelling(db: Database, datasetId: number, names: readonly string[]): number | undefined {
  if (names.length === 0) return undefined;
  const now = currentLabels(db, datasetId);
  const rows = rowsWhere(now, (label) => names.includes(now.classes[label]));
  return logStep(db, datasetId, 'update', rows.length > 0 ? [{ rows, state: 'unlabelled' }] : []);
}

/** Every case but an excluded one gets the new column's label, or none. */
function logRelabelling(
  db: Database,
  { id, rows, removed, labelName }: DatasetRecord,
  { name, classes, labels }: Labels & { name: string },
): Partial<ChangeDetails> {
  if (sentPacks(db, id).length > 0 || loggedBatches(db, id).some(({ entry }) => entry.round !== 1))
    throw new InputError(
      `Colleagues have been asked about the present label, and their reads would be compared with another. Export the dataset, and import it with "${name}" as the label.`,
    );
  const [known, former, kept] = [
    classStates(db, id),
    listClasses(db, id).map((info) => info.id),
    keptEntries(db, id),
  ];
  setDeleted(db, id, former, true);
  const classIds = classes.map((one) => ensureClass(db, id, one));
  const entries = range(rows).flatMap((row): NewEntry | [] => {
    const [{ state, note }, classId] = [kept(row), classIds[labels[row]]];
    if (state === 'excluded' || (state === 'unlabelled' && classId === undefined)) return [];
    return classId === undefined
      ? { row, state: 'unlabelled', note }
      : { row, state: 'labelled', classId, basis: 'imported', note };
  });
  const labelStep = logStep(db, id, 'update', entries);
  logRemoval(db, id, removed);
  nameLabel(db, id, name);
  return {
    labelStep,
    addedClasses: classIds.filter((one) => !known.has(one)),
    formerLabel: { name: labelName, classIds: former },
  };
}

/** One step, which can be undone. It reads and stores no column but those that it changes. */
export async function correctDataset(
  db: Database,
  datasetId: number,
  correction: Correction,
): Promise<Corrected> {
  const before = datasetRecord(db, datasetId);
  const outline = tableOutline(db, before.tableId);
  const read = columnReader(db, before.tableId);
  const ids = outline.columns.filter(({ role }) => role === 'id');
  const plan = planCorrection(
    {
      ...outline,
      read,
      labelName: before.labelName,
      labels() {
        const [kept, nameOf] = [keptEntries(db, datasetId), classNamesNow(db, datasetId)];
        return range(before.rows)
          .map(kept)
          .map(({ classId, accepted }) => (accepted ? null : nameOf(classId)));
      },
      caseName: (row) => caseNames({ columns: ids.map(read) })(row),
      isMeasured: hasImages(db, datasetId) ? isOfImage : () => false,
    },
    correction,
  );
  if (plan === null || 'question' in plan) return plan;
  const { table, summary, edits, removed = [], unlabelled = [], relabelled } = plan;
  let changeId = 0;
  await replaceTable(db, before, table, {
    alongside() {
      logRemoval(db, datasetId, removed);
      const labelStep = logUnlabelling(db, datasetId, unlabelled);
      changeId = logChange(db, datasetId, before.tableId, {
        summary,
        details: { edits, removed, labelStep, ...(relabelled && logRelabelling(db, before, relabelled)) },
      });
    },
  });
  return { summary, changeId };
}

/** In a longer table, the window is served between columns. */
const ROWS_AT_ONCE = 1000;

/** The latest first. */
export function listChanges(db: Database, datasetId: number): ChangeLine[] {
  const readerName = readerNames(db);
  const changes = loggedChanges(db, datasetId);
  const undone = new Set(changes.map(({ reverts }) => reverts));
  const last = changes.findLast(({ id, tableBefore }) => tableBefore !== null && !undone.has(id));
  return changes.reverse().map(({ id, summary, time, readerId, details: { account } }) => ({
    ...{ id, summary, time },
    reader: readerId !== null ? readerName(readerId) : account ? `${account} (computer account)` : null,
    undone: undone.has(id),
    canUndo: id === last?.id,
  }));
}

/** Cases that came later stay as removed rows, so that they find their row and history if they come again. */
async function earlierTable(db: Database, now: DatasetRecord, tableId: number): Promise<TableToStore> {
  const outline = tableOutline(db, tableId);
  if (outline.rows === now.rows) return outline;
  const later = range(now.rows).slice(outline.rows);
  const current = loadTable(db, now.tableId).columns;
  const columns = [];
  for (const [position, column] of loadTable(db, tableId).columns.entries()) {
    const cells = later.map((row) => [row, cellValue(current[position], row)] as const);
    const fitting = cells.filter(([, cell]) => column.type !== 'numeric' || typeof cell === 'number');
    columns.push(withCells(column, now.rows, new Map(fitting)));
    if (now.rows > ROWS_AT_ONCE) await setImmediate();
  }
  return { ...outline, rows: now.rows, columns, removed: [...(outline.removed ?? []), ...later] };
}

/** A label that a reader has given since then stays. */
function revertLabels(
  db: Database,
  now: DatasetRecord,
  table: TableToStore,
  { labelStep }: ChangeDetails,
): void {
  const kept = keptEntries(db, now.id);
  const earlier = keptEntries(db, now.id, labelStep);
  const wasRemoved = new Set(now.removed);
  const isRemoved = new Set(table.removed);
  const entries = new Map<number, LoggedRead>();
  for (const row of wasRemoved) if (!isRemoved.has(row)) entries.set(row, kept(row));
  for (const row of labelStep === undefined ? [] : range(now.rows)) {
    const { givenIn, state, note } = kept(row);
    if (givenIn !== labelStep) continue;
    const before = earlier(row);
    entries.set(
      row,
      state === 'labelled' && before.state !== 'excluded' && before.note !== note
        ? { ...before, note }
        : before,
    );
  }
  logRestored(db, now.id, [...entries.keys()], (row) => entries.get(row) ?? BLANK_ENTRY);
  const leaving = [...isRemoved].filter((row) => !wasRemoved.has(row) || entries.has(row));
  logRemoval(db, now.id, leaving);
}

function dropUnusedClasses(db: Database, datasetId: number, classIds: readonly number[]): void {
  if (classIds.length === 0) return;
  const merged = classesNow(db, datasetId);
  const given = [
    ...distinctKept(db, datasetId),
    ...loggedBatches(db, datasetId).flatMap(({ entry }) => (entry.round === 1 ? [] : entry)),
  ];
  const used = new Set(given.flatMap(({ classId }) => [classId, merged.get(classId ?? 0)]));
  for (const [classId, state] of classStates(db, datasetId))
    if (classIds.includes(classId) && !used.has(classId))
      setClassState(db, classId, { ...state, mergedInto: null, deleted: true });
}

function restoreLabelColumn(
  db: Database,
  datasetId: number,
  { labelStep = Infinity, addedClasses }: ChangeDetails,
  former: NonNullable<ChangeDetails['formerLabel']>,
): void {
  const isLater = ({ classId, givenIn }: LoggedRead) => classId !== null && (givenIn ?? 0) > labelStep;
  if (distinctKept(db, datasetId).some(isLater))
    throw new InputError(
      'Cases have been labelled since. To go back, make the earlier column the label again, under Columns.',
    );
  setDeleted(db, datasetId, addedClasses, true);
  setDeleted(db, datasetId, former.classIds, false);
  nameLabel(db, datasetId, former.name);
}

/** Takes back the latest change that still stands, which must be the one that the user was shown. */
export async function undoChange(db: Database, datasetId: number, changeId?: number): Promise<string> {
  const change = standingChanges(db, datasetId).findLast(({ tableBefore }) => tableBefore !== null);
  if (!change?.tableBefore || (changeId !== undefined && changeId !== change.id))
    throw new InputError('Only the latest change to the dataset can be undone. See its Changes tab.');
  const now = datasetRecord(db, datasetId);
  const table = await earlierTable(db, now, change.tableBefore);
  const summary = `Undid: ${change.summary}`;
  await replaceTable(db, now, table, {
    alongside() {
      const { formerLabel } = change.details;
      if (formerLabel) restoreLabelColumn(db, now.id, change.details, formerLabel);
      revertLabels(db, now, table, change.details);
      dropUnusedClasses(db, datasetId, change.details.addedClasses);
      for (const { imageId, outlineSource, ...image } of change.details.outlines)
        setOutline(db, imageId, image, outlineSource);
      logChange(db, datasetId, now.tableId, { summary, reverts: change.id });
    },
  });
  return summary;
}
