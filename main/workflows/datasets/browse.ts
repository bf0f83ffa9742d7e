// The grid's cases: searched, sorted, and read a screenful at a time.
import { setImmediate } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import type { Parsed } from '@core/contract';
import type { GridView, ImportNote } from '@core/contract/datasets';
import { standsAlone } from '@core/data/blocks';
import { currentRows, isCurrent } from '@core/data/current-cases';
import { cellValue, textColumn, type Column } from '@core/data/dataset';
import { caseNames } from '@core/data/identity';
import { cellTest } from '@core/labelling/filter';
import { range } from '@core/numbers';
import { classesNow, classNamesNow } from '../../store/classes';
import { listImportNotes } from '../../store/dataset-notes';
import { datasetRecord, type DatasetRecord } from '../../store/datasets';
import { columnReader, tableOutline } from '../../store/tables';
import { visibleEntries } from '../labelling/marking';
import { basisOf } from './update';

const NATURAL = new Intl.Collator('en', { numeric: true });
/** The window is served after this many cells have been searched. */
const CELLS_AT_ONCE = 500_000;

/** A whole block would be hundreds of nameless columns, so the grid leaves it out. */
const gridColumns = (db: Database, tableId: number) => tableOutline(db, tableId).columns.filter(standsAlone);

function labelWords(db: Database, datasetId: number): (row: number) => string {
  const entryOf = visibleEntries(db, datasetId, 1);
  const className = classNamesNow(db, datasetId);
  return (row) => {
    const { state, classId } = entryOf(row);
    return className(classId) ?? state;
  };
}

async function search(db: Database, { id, tableId, rows }: DatasetRecord, text: string): Promise<Uint8Array> {
  const wordOf = labelWords(db, id);
  const found = Uint8Array.from(range(rows), (row) =>
    Number(wordOf(row).toLowerCase() === text.toLowerCase()),
  );
  const read = columnReader(db, tableId);
  const mayBeNumber = /^[<>]?=?\s*-?[\d.,]+$/.test(text);
  let cells = 0;
  for (const column of gridColumns(db, tableId)) {
    if (column.type === 'numeric' && !mayBeNumber) continue;
    const matches = cellTest(read(column), text);
    for (let row = 0; row < rows; row++) if (matches(row)) found[row] = 1;
    if ((cells += rows) < CELLS_AT_ONCE) continue;
    cells = 0;
    await setImmediate();
  }
  return found;
}

/** Day-first dates sort by their year first. */
const sortable = (text: string) => text.replace(/^(\d\d?)\.(\d\d?)\.(\d{4})/, '$3-$2-$1');

function ranksOf(texts: readonly string[]): Float64Array {
  const keys = texts.map(sortable);
  const ranks = new Float64Array(texts.length);
  range(texts.length)
    .sort((a, b) => NATURAL.compare(keys[a], keys[b]))
    .forEach((index, rank) => (ranks[index] = rank));
  return ranks;
}

function sortKeys(column: Column): Float64Array {
  if (column.type === 'numeric') return column.values;
  const ranks = ranksOf(column.levels);
  return Float64Array.from(column.codes, (code) => ranks[code] ?? NaN);
}

async function arrange(
  db: Database,
  record: DatasetRecord,
  { text, sort, only }: GridView,
): Promise<number[]> {
  const found = text ? await search(db, record, text) : undefined;
  const candidates = only?.filter(isCurrent(record)) ?? currentRows(record);
  const rows = found ? candidates.filter((row) => found[row]) : candidates;
  if (!sort) return rows;
  const stored = tableOutline(db, record.tableId).columns.find(({ name }) => name === sort.column);
  const keys = sortKeys(
    stored
      ? columnReader(db, record.tableId)(stored)
      : textColumn('', 'metadata', range(record.rows).map(labelWords(db, record.id))),
  );
  const direction = sort.descending ? -1 : 1;
  const present = rows
    .filter((row) => !Number.isNaN(keys[row]))
    .sort((a, b) => direction * (keys[a] - keys[b]));
  return [...present, ...rows.filter((row) => Number.isNaN(keys[row]))];
}

/** Scrolling asks for the same view again and again. */
const lastView = new WeakMap<Database, { key: string; rows: Promise<number[]> }>();

export function rowsInView(db: Database, datasetId: number, view: GridView): Promise<number[]> {
  const { record, lastStep } = basisOf(db, datasetId);
  const key = JSON.stringify([record.tableId, lastStep, view]);
  const last = lastView.get(db);
  if (last?.key === key) return last.rows;
  const rows = arrange(db, record, view);
  lastView.set(db, { key, rows });
  return rows;
}

export async function cellBlock(db: Database, { datasetId, rows, columns, view }: Parsed<'datasets/cells'>) {
  const order = view ? await rowsInView(db, datasetId, view) : range(datasetRecord(db, datasetId).rows);
  const { tableId } = datasetRecord(db, datasetId);
  const shown = gridColumns(db, tableId)
    .slice(columns.from, columns.from + columns.count)
    .map(columnReader(db, tableId));
  const entryOf = visibleEntries(db, datasetId, 1);
  const merged = classesNow(db, datasetId);
  const lines = order.slice(rows.from, rows.from + rows.count).map((row) => {
    const { state, classId, accepted } = entryOf(row);
    return {
      row,
      state,
      classId: merged.get(classId ?? 0) ?? null,
      accepted: accepted === 1,
      cells: shown.map((column) => cellValue(column, row)),
    };
  });
  return { firstRow: rows.from, firstColumn: columns.from, total: order.length, rows: lines };
}

/** A note about one case starts with its name, and goes when the case does. */
export function currentNotes(db: Database, datasetId: number): ImportNote[] {
  const record = datasetRecord(db, datasetId);
  const ids = tableOutline(db, record.tableId).columns.filter(({ role }) => role === 'id');
  const nameOf = caseNames({ columns: ids.map(columnReader(db, record.tableId)) });
  const gone = new Set(record.removed.map(nameOf));
  for (const row of currentRows(record)) gone.delete(nameOf(row));
  return listImportNotes(db, datasetId).filter(({ text }) => !gone.has(text.split(': ')[0]));
}
