import { setImmediate } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import type { ChangeDetails } from '@core/changes/change-details';
import type { ChangeLine } from '@core/contract/datasets';
import { cellValue } from '@core/data/dataset';
import { withCells } from '@core/data/edit-column';
import { InputError } from '@core/errors';
import { range } from '@core/numbers';
import { classesNow, classStates, setClassState } from '../../store/classes';
import { logChange, loggedChanges, standingChanges } from '../../store/dataset-changes';
import { datasetRecord, replaceTable, type DatasetRecord } from '../../store/datasets';
import { setOutline } from '../../store/images';
import { latestEntries, loggedBatches, type LabelEntry } from '../../store/label-log';
import { readerNames } from '../../store/readers';
import { loadTable, tableOutline, type TableToStore } from '../../store/tables';
import { keptEntries, logRemoval, logRestored } from './removal';

/** In a longer table, the window is served between columns. */
const ROWS_AT_ONCE = 1000;

/** The latest first. */
export function listChanges(db: Database, datasetId: number): ChangeLine[] {
  const readerName = readerNames(db);
  const changes = loggedChanges(db, datasetId);
  const undone = new Set(changes.map(({ reverts }) => reverts));
  const last = changes.findLast(({ id, reverts }) => reverts === null && !undone.has(id));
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
  const entries = new Map<number, LabelEntry>();
  for (const row of wasRemoved) if (!isRemoved.has(row)) entries.set(row, kept(row));
  for (const row of labelStep === undefined ? [] : range(now.rows)) {
    const { givenIn, state, note } = kept(row);
    if (givenIn !== labelStep) continue;
    const before = earlier(row);
    entries.set(row, state === 'labelled' && before.state !== 'excluded' ? { ...before, note } : before);
  }
  logRestored(db, now.id, [...entries.values()]);
  logRemoval(
    db,
    now.id,
    [...isRemoved].filter((row) => !wasRemoved.has(row) || entries.has(row)),
  );
}

function dropUnusedClasses(db: Database, datasetId: number, classIds: readonly number[]): void {
  if (classIds.length === 0) return;
  const kept = keptEntries(db, datasetId);
  const merged = classesNow(db, datasetId);
  const given = [
    ...[...latestEntries(db, datasetId).keys()].map(kept),
    ...loggedBatches(db, datasetId).flatMap(({ entry }) => (entry.round === 1 ? [] : entry)),
  ];
  const used = new Set(given.flatMap(({ classId }) => [classId, merged.get(classId ?? 0)]));
  for (const [classId, state] of classStates(db, datasetId))
    if (classIds.includes(classId) && !used.has(classId))
      setClassState(db, classId, { ...state, mergedInto: null, deleted: true });
}

/** Takes back the latest change that still stands, which must be the one that the user was shown. */
export async function undoChange(db: Database, datasetId: number, changeId?: number): Promise<string> {
  const change = standingChanges(db, datasetId).at(-1);
  if (!change?.tableBefore || (changeId !== undefined && changeId !== change.id))
    throw new InputError('Only the latest change to the dataset can be undone. See its Changes tab.');
  const now = datasetRecord(db, datasetId);
  const table = await earlierTable(db, now, change.tableBefore);
  const summary = `Undid: ${change.summary}`;
  await replaceTable(db, now, table, {
    alongside() {
      revertLabels(db, now, table, change.details);
      dropUnusedClasses(db, datasetId, change.details.addedClasses);
      for (const { imageId, outlineSource, ...image } of change.details.outlines)
        setOutline(db, imageId, image, outlineSource);
      logChange(db, datasetId, now.tableId, { summary, reverts: change.id });
    },
  });
  return summary;
}
