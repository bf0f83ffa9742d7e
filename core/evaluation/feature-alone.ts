import { z } from 'zod';
import { cellValue, type Column } from '../data/dataset';
import { countCodes, range } from '../numbers';

/** How one feature goes with the class, with no model. */
export const featureAlone = z.object({
  /** At least 0.5, as the feature is read whichever way is better. */
  auc: z.number(),
  /** The class that it is set against the others for: the positive one, or else the one that it tells best. */
  label: z.int(),
  /** Whether that class has the higher values, or more of the `level`. */
  direction: z.enum(['higher', 'lower']),
  /** Of a feature with categories, the one that tells best. */
  level: z.string().optional(),
});
export type FeatureAlone = z.infer<typeof featureAlone>;

const MOST_LEVELS = 50;

/** Each class's AUC against the rest, from its mean rank. NaN for a class with all the cases, or none. */
function classAucs(values: readonly number[], labels: readonly number[], classes: number): number[] {
  const order = range(values.length).sort((a, b) => values[a] - values[b]);
  const rankSums = new Array<number>(classes).fill(0);
  const counts = countCodes(labels, classes);
  for (let start = 0, end = 0; start < order.length; start = end) {
    while (end < order.length && values[order[end]] === values[order[start]]) end++;
    for (const i of order.slice(start, end)) rankSums[labels[i]] += (start + end) / 2;
  }
  return counts.map((count, label) => (rankSums[label] / count - count / 2) / (order.length - count));
}

/** Among those of `rows` that have a value. Null unless two classes do. */
export function describeAlone(
  column: Column,
  rows: readonly number[],
  { truth, classes, positive }: { truth: Int32Array; classes: readonly string[]; positive: number | null },
): FeatureAlone | null {
  const known = rows.filter((row) => cellValue(column, row) !== null);
  const readings =
    column.type === 'numeric'
      ? [{ level: undefined, values: known.map((row) => column.values[row]) }]
      : [...new Set(known.map((row) => column.codes[row]))].slice(0, MOST_LEVELS).map((code) => ({
          level: column.levels[code],
          values: known.map((row) => Number(column.codes[row] === code)),
        }));
  const labels = known.map((row) => truth[row]);
  let best: FeatureAlone | null = null;
  for (const { level, values } of readings) {
    for (const [label, rising] of classAucs(values, labels, classes.length).entries()) {
      const auc = Math.max(rising, 1 - rising);
      if ((positive ?? label) !== label || !Number.isFinite(auc) || auc <= (best?.auc ?? 0) + 1e-12) continue;
      best = {
        auc,
        label,
        direction: rising >= 0.5 ? 'higher' : 'lower',
        ...(level !== undefined && { level }),
      };
    }
  }
  return best;
}

/** Such as "Higher in malignant". */
export function describeDirection(
  { label, direction, level }: FeatureAlone,
  classes: readonly string[],
): string {
  const rises = direction === 'higher';
  if (level === undefined) return `${rises ? 'Higher' : 'Lower'} in ${classes[label]}`;
  return `"${level}" is ${rises ? 'commoner' : 'rarer'} in ${classes[label]}`;
}
