// The grid's cases: searched, sorted, and read a screenful at a time.
import type { Database } from 'better-sqlite3';
import type { Parsed } from '@core/contract';
import type { GridView, ImportNote } from '@core/contract/datasets';
import { standsAlone } from '@core/data/blocks';
import { currentRows, isCurrent } from '@core/data/current-cases';
import { cellValue, type Column, type TextColumn } from '@core/data/dataset';
import { caseNames } from '@core/data/identity';
import { cellTest } from '@core/labelling/filter';
import { listOf, range } from '@core/numbers';
import { orderedBy, textRanks } from '@core/order';
import { inTurns, nextTurn } from '../../files/turns';
import { classesNow, classNamesNow } from '../../store/classes';
import { listImportNotes } from '../../store/dataset-notes';
import { datasetRecord, type DatasetRecord } from '../../store/datasets';
import { columnReader, readAhead, tableOutline } from '../../store/tables';
import { visibleEntries } from '../labelling/marking';
import type { Session } from '../session';
import { basisOf } from './update';

/** More texts than this are sorted by a worker. */
const MOST_TEXTS_SORTED_HERE = 10_000;

type Browser = Pick<Session, 'db' | 'pool'>;

/** A whole block would be hundreds of nameless columns, so the grid leaves it out. */
const gridColumns = (db: Database, tableId: number) => tableOutline(db, tableId).columns.filter(standsAlone);

/** Each case's class or state, as a column. */
function labelColumn(db: Database, { id, rows }: DatasetRecord): TextColumn {
  const [entryOf, className] = [visibleEntries(db, id, 1), classNamesNow(db, id)];
  const codeOf = new Map<string, number>();
  const codes = new Int32Array(rows);
  for (let row = 0; row < rows; row++) {
    const { state, classId } = entryOf(row);
    const word = className(classId) ?? state;
    codes[row] = codeOf.get(word) ?? codeOf.set(word, codeOf.size).size - 1;
  }
  return { name: '', role: 'metadata', type: 'categorical', levels: [...codeOf.keys()], codes };
}

async function search(db: Database, record: DatasetRecord, text: string): Promise<Uint8Array> {
  const found = new Uint8Array(record.rows);
  const mayBeNumber = /^[<>]?=?\s*-?[\d.,]+$/.test(text);
  const searched = gridColumns(db, record.tableId)
    .filter(({ type }) => type !== 'numeric' || mayBeNumber)
    .map(columnReader(db, record.tableId));
  const labels = labelColumn(db, record);
  // A label is found only by its whole name.
  if (labels.levels.some((word) => word.toLowerCase() === text.toLowerCase())) searched.push(labels);
  await inTurns(searched, (column) => {
    const matches = cellTest(column, text);
    for (let row = 0; row < found.length; row++) if (matches(row)) found[row] = 1;
  });
  return found;
}

async function sortKeys({ pool }: Browser, column: Column): Promise<Float64Array> {
  if (column.type === 'numeric') return column.values;
  const { levels, codes } = column;
  const ranks =
    levels.length > MOST_TEXTS_SORTED_HERE
      ? await pool.run('tables/ranks', levels, { urgent: true })
      : textRanks(levels);
  return new Float64Array(codes).map((code) => (code < 0 ? NaN : ranks[code]));
}

async function arrange(
  session: Browser,
  record: DatasetRecord,
  { text, sort, only }: GridView,
): Promise<number[]> {
  const { db } = session;
  const stored = tableOutline(db, record.tableId).columns.find(({ name }) => name === sort?.column);
  const keys =
    sort &&
    (await sortKeys(session, stored ? columnReader(db, record.tableId)(stored) : labelColumn(db, record)));
  if (keys) await nextTurn();
  const found = text ? await search(db, record, text) : undefined;
  const candidates = only?.filter(isCurrent(record)) ?? currentRows(record);
  const rows = found ? candidates.filter((row) => found[row]) : candidates;
  if (!keys) return rows;
  await nextTurn();
  return listOf(orderedBy(keys, rows, sort.descending));
}

/** Scrolling asks for the same view again and again. */
const lastView = new WeakMap<Database, { key: string; rows: Promise<number[]> }>();

export function rowsInView(session: Browser, datasetId: number, view: GridView): Promise<number[]> {
  const { db } = session;
  const { record, lastStep } = basisOf(db, datasetId);
  const key = JSON.stringify([record.tableId, lastStep, view]);
  const last = lastView.get(db);
  if (last?.key === key) return last.rows;
  const rows = arrange(session, record, view);
  rows.catch(() => lastView.delete(db));
  lastView.set(db, { key, rows });
  return rows;
}

export async function cellBlock(
  session: Browser,
  { datasetId, rows, columns, view }: Parsed<'datasets/cells'>,
) {
  const { db } = session;
  const order = view ? await rowsInView(session, datasetId, view) : range(datasetRecord(db, datasetId).rows);
  const { tableId } = datasetRecord(db, datasetId);
  const shown = gridColumns(db, tableId)
    .slice(columns.from, columns.from + columns.count)
    .map(columnReader(db, tableId));
  await readAhead(shown);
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
  const [notes, subjectOf] = [listImportNotes(db, datasetId), ({ text }: ImportNote) => text.split(': ')[0]];
  const subjects = new Set(notes.map(subjectOf));
  const gone = new Set(
    subjects.size > 0 ? record.removed.map(nameOf).filter((name) => subjects.has(name)) : [],
  );
  // Cases may share an id.
  if (gone.size > 0 && ids.length > 0) for (const row of currentRows(record)) gone.delete(nameOf(row));
  return notes.filter((note) => !gone.has(subjectOf(note)));
}
