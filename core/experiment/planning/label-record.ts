import type { Caution } from '../../cautions';
import { cellValue, textColumn, type Dataset } from '../../data/dataset';
import { range } from '../../numbers';

/** What is known of a dataset's labels beyond their values. */
export interface LabelRecord {
  /** Labelled cases that are not a fair sample. They are learned from, but not scored. */
  readonly picked?: readonly number[];
  /** The dataset's locked test set, and how many runs have been scored on it before, if that is known. */
  readonly locked?: { readonly rows: readonly number[]; readonly scoredBefore: number | null };
  /** What any result that rests on these labels must say. */
  readonly cautions?: readonly Caution[];
}

/** In an exported table, the column that carries the `LabelRecord`: each case is "picked", "locked" or neither. */
const SAMPLE_COLUMN = 'consilium_sample';

export function withSampleColumn(dataset: Dataset, { picked = [], locked }: LabelRecord): Dataset {
  if (picked.length === 0 && !locked) return dataset;
  const cells = new Array<string | null>(dataset.rows).fill(null);
  for (const row of picked) cells[row] = 'picked';
  for (const row of locked?.rows ?? []) cells[row] = 'locked';
  return { ...dataset, columns: [...dataset.columns, textColumn(SAMPLE_COLUMN, 'metadata', cells)] };
}

/** The table without that column, and what the column said. */
export function takeSampleColumn(dataset: Dataset): { dataset: Dataset; record: LabelRecord } {
  const column = dataset.columns.find(({ name }) => name === SAMPLE_COLUMN);
  if (!column) return { dataset, record: {} };
  const [picked, rows] = ['picked', 'locked'].map((word) =>
    range(dataset.rows).filter((row) => cellValue(column, row) === word),
  );
  return {
    dataset: { ...dataset, columns: dataset.columns.filter((other) => other !== column) },
    record: { picked, ...(rows.length > 0 && { locked: { rows, scoredBefore: null } }) },
  };
}
