// The current-cases gate. A case that was removed, or whose update was undone, keeps its row but is in no count, summary or list.
import { indicesWhere } from '../numbers';
import type { Column, Dataset } from './dataset';
import { columnOfRows } from './edit-column';

type Rows = Pick<Dataset, 'rows' | 'removed'>;

export function isCurrent({ rows, removed }: Rows): (row: number) => boolean {
  const gone = new Uint8Array(removed?.length ? rows : 0);
  for (const row of removed ?? []) gone[row] = 1;
  return (row) => row >= 0 && row < rows && !(gone.length > 0 && gone[row]);
}

export const currentRows = (table: Rows) => indicesWhere(table.rows, isCurrent(table));
export const currentCount = ({ rows, removed }: Rows) => rows - (removed?.length ?? 0);

export const currentColumn = (column: Column, table: Rows) =>
  table.removed?.length ? columnOfRows(column, currentRows(table)) : column;

/** The dataset as a file holds it. Its rows are numbered afresh. */
export function currentCases(dataset: Dataset): Dataset {
  if (!dataset.removed?.length) return dataset;
  const kept = currentRows(dataset);
  const { tiles } = dataset;
  const newRow = new Map(kept.map((row, index) => [row, index]));
  return {
    ...dataset,
    rows: kept.length,
    columns: dataset.columns.map((column) => columnOfRows(column, kept)),
    labels: Int32Array.from(kept, (row) => dataset.labels[row]),
    removed: undefined,
    ...(tiles && { tiles: { ...tiles, ofRow: kept.map((row) => tiles.ofRow[row]) } }),
    setAside: dataset.setAside?.flatMap((one) => {
      const row = newRow.get(one.row);
      return row === undefined ? [] : { ...one, row };
    }),
  };
}

/** Why a removed case is logged as excluded, and what a report calls it. */
export const REMOVED = 'Removed from the dataset';
