import { cellValue, type Column } from '../data/dataset';
import { describeDataset, missingCount } from '../data/summary';
import type { Cell } from '../formats/csv';
import { range } from '../numbers';
import type { Reading } from './read-table';

const EXAMPLE_ROWS = 5;

export interface PreviewColumn extends Pick<Column, 'name' | 'role' | 'type'> {
  readonly missing: number;
  readonly examples: Cell[];
}

/** What the import screen shows of a reading: small, however large the table. */
export interface ImportPreview extends Omit<Reading, 'dataset'> {
  readonly rows: number;
  readonly features: number;
  readonly classes: [name: string, count: number][];
  readonly unlabelled: number;
  readonly missingCells: number;
  readonly columns: PreviewColumn[];
}

export function previewOf({ dataset, ...reading }: Reading): ImportPreview {
  const { rows, features, classes, unlabelled, missingCells } = describeDataset(dataset);
  const firstRows = range(Math.min(rows, EXAMPLE_ROWS));
  return {
    ...reading,

    rows,
    features: features.length,
    classes: dataset.classes.map((name) => [name, classes[name]]),
    unlabelled,
    missingCells,
    columns: dataset.columns.map((column) => ({
      name: column.name,
      role: column.role,
      type: column.type,
      missing: missingCount(column),
      examples: firstRows.map((row) => cellValue(column, row)),
    })),
  };
}
