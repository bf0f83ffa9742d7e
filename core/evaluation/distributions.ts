import { z } from 'zod';
import { cellValue, type Column, type NumericColumn, type TextColumn } from '../data/dataset';
import { countCodes, descendingOrder, quantile, range, roundedPower } from '../numbers';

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

/** The nearest of 1, 2 or 5 times a power of ten. Other widths put more whole numbers in some bins than in others. */
function roundStep(step: number): number {
  const power = roundedPower(10, Math.floor(Math.log10(step)));
  return step > 0 ? power * ([1, 2, 5].find((times) => step <= 1.45 * times * power) ?? 10) : 0;
}

function ofNumbers({ values }: NumericColumn, byClass: number[][]): Omit<Distribution, 'feature'> {
  const sorted = byClass.map((rows) => Float64Array.from(rows, (row) => values[row]).sort());
  const boxes = sorted.map((own) => {
    const [min, q1, median, q3, max] = [0, 0.25, 0.5, 0.75, 1].map((share) => quantile(own, share));
    return own.length > 0 ? { min, q1, median, q3, max } : null;
  });
  const ends = boxes.flatMap((own) => (own ? [own.min, own.max] : []));
  const isWhole = sorted.every((own) => own.every(Number.isInteger));
  const width =
    Math.max(roundStep((Math.max(...ends) - Math.min(...ends)) / BINS), Number(isWhole)) || Math.abs(ends[0]);
  const first = Math.round(Math.min(...ends) / width);
  const binOf = (value: number) => Math.round(value / width) - first;
  const count = ends.length > 0 ? binOf(Math.max(...ends)) + 1 : 0;
  return {
    bins: range(count).map((bin) => String(Number(((first + bin) * width).toPrecision(12)))),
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
