import { z } from 'zod';
import { cellValue, type Column, type NumericColumn, type TextColumn } from '../data/dataset';
import { countCodes, descendingOrder, quantile, range } from '../numbers';

const BINS = 12;

const box = z.object({
  min: z.number(),
  q1: z.number(),
  median: z.number(),
  q3: z.number(),
  max: z.number(),
});

/** One feature among the labelled cases, in its own units. */
export const distribution = z.object({
  feature: z.string(),
  /** The commonest categories, or the middles of equal ranges. */
  bins: z.array(z.string()),
  /** `counts[class][bin]`. */
  counts: z.array(z.array(z.int())),
  /** Of a numeric feature, for each class; null for a class with no value. */
  boxes: z.array(box.nullable()).nullable(),
});
export type Distribution = z.infer<typeof distribution>;

function ofNumbers({ values }: NumericColumn, byClass: number[][]): Omit<Distribution, 'feature'> {
  const sorted = byClass.map((rows) => Float64Array.from(rows, (row) => values[row]).sort());
  const boxes = sorted.map((own) => {
    const [min, q1, median, q3, max] = [0, 0.25, 0.5, 0.75, 1].map((share) => quantile(own, share));
    return own.length > 0 ? { min, q1, median, q3, max } : null;
  });
  const ends = boxes.flatMap((own) => (own ? [own.min, own.max] : []));
  const low = Math.min(...ends);
  const width = (Math.max(...ends) - low) / BINS;
  const count = width > 0 ? BINS : Math.min(1, ends.length);
  const binOf = (value: number) => Math.min(count - 1, Math.floor((value - low) / (width || 1)));
  return {
    bins: range(count).map((bin) => String(Number((low + (bin + 0.5) * width).toPrecision(4)))),
    counts: sorted.map((own) => countCodes(own.map(binOf), count)),
    boxes,
  };
}

function ofCategories({ levels, codes }: TextColumn, byClass: number[][]): Omit<Distribution, 'feature'> {
  const codeOf = (row: number) => codes[row];
  const tally = (rows: number[]) => countCodes(rows.map(codeOf), levels.length);
  const commonest = descendingOrder(tally(byClass.flat())).slice(0, BINS);
  return {
    bins: commonest.map((level) => levels[level]),
    counts: byClass.map(tally).map((counts) => commonest.map((level) => counts[level])),
    boxes: null,
  };
}

export function distributionByClass(column: Column, labels: Int32Array, classes: number): Distribution {
  const byClass: number[][] = range(classes).map(() => []);
  labels.forEach((label, row) => label >= 0 && cellValue(column, row) !== null && byClass[label].push(row));
  return {
    feature: column.name,
    ...(column.type === 'numeric' ? ofNumbers(column, byClass) : ofCategories(column, byClass)),
  };
}
