import { z } from 'zod';
import { InputError } from '../errors';
import { descendingOrder, mean, quantile, sum, variance } from '../numbers';
import { cellValue, type Column, type Dataset, type NumericColumn } from './dataset';
import { createTable, tableColumn, type Table } from './table';

/** Rarer categories than these share the all-zero code. */
export const MOST_CATEGORIES = 50;
/** Scaled values are held within this, so that a wild one cannot overflow 32-bit arithmetic. */
const FARTHEST = 1e6;

export const scaling = z.enum(['zero-one', 'symmetric', 'standard']);
export type Scaling = z.infer<typeof scaling>;

/** How one feature becomes numbers, as learned from a training part. */
export const encoder = z.discriminatedUnion('type', [
  /** (value − offset) / unit, with `fill` (the median) for a missing value. */
  z.object({
    type: z.literal('numeric'),
    name: z.string(),
    fill: z.number(),
    offset: z.number(),
    unit: z.number().positive(),
  }),
  /** A 0/1 column for each level. A missing value takes each level's share of the training cases. */
  z.object({
    type: z.literal('categorical'),
    name: z.string(),
    levels: z.array(z.object({ name: z.string(), share: z.number() })).min(1),
  }),
]);
export type Encoder = z.infer<typeof encoder>;

export function encodedWidth(feature: Encoder): number {
  return feature.type === 'numeric' ? 1 : feature.levels.length;
}

function fitNumeric(
  { name, values }: NumericColumn,
  rows: readonly number[],
  scale: Scaling,
): Encoder | null {
  const filled = new Float64Array(rows.length);
  let [low, high, missing] = [Infinity, -Infinity, 0];
  for (let i = 0; i < rows.length; i++) {
    const value = (filled[i] = values[rows[i]]);
    if (value < low) low = value;
    if (value > high) high = value;
    if (Number.isNaN(value)) missing++;
  }
  if (!(low < high)) return null;
  // NaN sorts last.
  const fill = quantile(filled.toSorted().subarray(0, rows.length - missing), 0.5);
  if (missing > 0) filled.forEach((value, i) => Number.isNaN(value) && (filled[i] = fill));
  const [offset, unit] = {
    'zero-one': () => [low, high - low],
    symmetric: () => [(low + high) / 2, (high - low) / 2],
    standard: () => [mean(filled), Math.sqrt(variance(filled))],
  }[scale]();
  if (!Number.isFinite(offset + unit)) {
    throw new InputError(
      `Column "${name}" holds numbers too large to scale. Correct them or ignore the column.`,
    );
  }
  return unit > 0 ? { type: 'numeric', name, fill, offset, unit } : null;
}

/** Null if the feature is constant or empty in these rows. */
export function fitEncoder(column: Column, rows: readonly number[], scale: Scaling): Encoder | null {
  if (column.type === 'numeric') return fitNumeric(column, rows, scale);
  const counts = new Map<string, number>();
  for (const row of rows) {
    const level = column.levels[column.codes[row]];
    if (level !== undefined) counts.set(level, (counts.get(level) ?? 0) + 1);
  }
  if (counts.size < 2) return null;
  const [names, tallies] = [[...counts.keys()], [...counts.values()]];
  const total = sum(tallies);
  const commonest = descendingOrder(tallies).slice(0, MOST_CATEGORIES);
  const levels = commonest.map((level) => ({ name: names[level], share: tallies[level] / total }));
  return { type: 'categorical', name: column.name, levels };
}

function writeColumns(feature: Encoder, column: Column, rows: readonly number[], x: Table, at: number): void {
  if (feature.type === 'categorical') {
    feature.levels.forEach(({ name, share }, level) => {
      const target = tableColumn(x, at + level);
      rows.forEach((row, i) => {
        const value = cellValue(column, row);
        target[i] = value === null ? share : Number(String(value) === name);
      });
    });
    return;
  }
  if (column.type !== 'numeric' && column.levels.length > 0) {
    throw new InputError(`Column "${column.name}" must hold numbers, as it did when the model was trained.`);
  }
  const target = tableColumn(x, at);
  for (let i = 0; i < rows.length; i++) {
    const value = column.type === 'numeric' ? column.values[rows[i]] : NaN;
    const scaled = ((Number.isNaN(value) ? feature.fill : value) - feature.offset) / feature.unit;
    target[i] = Math.max(-FARTHEST, Math.min(FARTHEST, scaled));
  }
}

/** Columns are matched by name, whatever their role or order. */
export function encode(
  encoders: readonly Encoder[],
  dataset: Pick<Dataset, 'columns'>,
  rows: readonly number[],
): Table {
  const byName = new Map(dataset.columns.map((column) => [column.name, column]));
  const x = createTable(rows.length, sum(encoders.map(encodedWidth)));
  const absent: string[] = [];
  let at = 0;
  for (const feature of encoders) {
    const column = byName.get(feature.name);
    if (column) writeColumns(feature, column, rows, x, at);
    else absent.push(`"${feature.name}"`);
    at += encodedWidth(feature);
  }
  if (absent.length > 0) {
    throw new InputError(`The model needs columns that this table lacks: ${absent.join(', ')}.`);
  }
  return x;
}
