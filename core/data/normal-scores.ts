import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { z } from 'zod';
import { FEWEST_PATIENTS } from '../limits';
import { sortedNumbers } from '../kernels/routines';
import { range } from '../numbers';
import { roundWithin } from './coarse';
import { createTable, tableColumn, type Table } from './table';

/** Joined by straight lines, this many points follow any distribution closely enough. */
const MOST_KNOTS = 25;

/** Rising values with the normal score of each. It is flat beyond its ends, so that no value can be wild. */
export const normalScoreCurve = z
  .object({ values: z.array(z.number()).min(1), scores: z.array(z.number()) })
  .refine(({ values, scores }) => values.length === scores.length);
export type NormalScoreCurve = z.infer<typeof normalScoreCurve>;

/** Equal values share their middle rank. */
export function fitNormalScores(sorted: ArrayLike<number>): NormalScoreCurve {
  const curve: NormalScoreCurve = { values: [], scores: [] };
  const count = Math.min(MOST_KNOTS, sorted.length);
  let end = 0;
  for (let knot = 0; knot < count; knot++) {
    // Closer together in the tails, where the curve bends.
    const share = (1 - Math.cos((Math.PI * knot) / (count - 1 || 1))) / 2;
    const at = count === sorted.length ? knot : Math.round(share * (sorted.length - 1));
    if (at < end) continue;
    let start = at;
    while (start > 0 && sorted[start - 1] === sorted[at]) start--;
    for (end = at; sorted[end] === sorted[at];) end++;
    curve.values.push(sorted[at]);
    curve.scores.push(normalQuantile((start + end) / 2 / sorted.length, 0, 1));
  }
  // The rarer of two values is no further out for being rare.
  if (curve.values.length === 2) curve.scores = [0.25, 0.75].map((share) => normalQuantile(share, 0, 1));
  return curve;
}

export function normalScore({ values, scores }: NormalScoreCurve, value: number): number {
  let low = 0;
  const last = values.length - 1;
  if (value <= values[low]) return scores[low];
  if (value >= values[last]) return scores[last];
  // Halving with no branch, as one would be guessed wrongly half of the time.
  for (let span = last; span > 1; span -= span >> 1)
    low += +(values[low + (span >> 1)] <= value) * (span >> 1);
  const high = low + 1;
  return scores[low] + ((value - values[low]) / (values[high] - values[low])) * (scores[high] - scores[low]);
}

/** The normal distribution function, nearly. It errs low in the lower tail. */
const shareBelow = (z: number) => 1 / (1 + Math.exp(-1.5976 * z * (1 + 0.04417 * z * z)));

/**
 * Much the same curve, with no patient's value for a knot. Its knots are round numbers, five patients apart and five
 * from either end. From there it runs on by 1 for each `unit`, to about the score at which it ended.
 */
export function coarseCurve(
  curve: NormalScoreCurve,
  patients: number,
  unit: number,
  normalScores = curve.scores,
): NormalScoreCurve {
  const inner: number[] = [];
  let passed = 0;
  normalScores.forEach((score, knot) => {
    const below = patients * shareBelow(score);
    if (Math.min(below - passed, patients - below) < FEWEST_PATIENTS) return;
    inner.push(curve.values[knot]);
    passed = below;
  });
  if (inner.length === 0) inner.push(normalScore({ values: normalScores, scores: curve.values }, 0));
  const rounded = inner.map((value, at) => {
    const gaps = [inner[at - 1], inner[at + 1]].map((other = Infinity) => Math.abs(other - value));
    return roundWithin(value, Math.min(unit / 5, ...gaps));
  });
  const knots = [...new Set(rounded)].map((value) => [value, roundWithin(normalScore(curve, value), 0.05)]);
  const tail = (end: 0 | -1) => {
    const [value, score] = knots.at(end) ?? [];
    const last = roundWithin(curve.scores.at(end) ?? 0, 0.5);
    const goesOn = inner.at(end) !== curve.values.at(end) && (end === 0 ? last < score : last > score);
    return goesOn ? [[roundWithin(value + (last - score) * unit, unit / 50), last]] : [];
  };
  const all = [...tail(0), ...knots, ...tail(-1)];
  return { values: all.map(([value]) => value), scores: all.map(([, score]) => score) };
}

export const fitColumnScores = (x: Table) =>
  range(x.cols).map((column) => fitNormalScores(sortedNumbers(tableColumn(x, column))));

export function onNormalScores(x: Table, curves: readonly NormalScoreCurve[] = fitColumnScores(x)): Table {
  const result = createTable(x.rows, x.cols);
  curves.forEach((curve, column) => {
    const end = (column + 1) * x.rows;
    for (let at = column * x.rows; at < end; at++) result.values[at] = normalScore(curve, x.values[at]);
  });
  return result;
}
