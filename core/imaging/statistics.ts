import { sum } from '../numbers';
import { integers } from './scratch';

/** Measurements by column name. */
export type Features = Record<string, number>;

/** Less spread than this is rounding error, and has no shape to describe. */
export const FLAT = 1e-4;
const BINS = 1024;

/** All zero when there are no values. */
export function momentsOf(values: Float32Array): { mean: number; sd: number; skew: number } {
  const count = Math.max(1, values.length);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  const mean = total / count;
  let squares = 0;
  let cubes = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = values[i] - mean;
    squares += deviation * deviation;
    cubes += deviation * deviation * deviation;
  }
  const sd = Math.sqrt(squares / count);
  return { mean, sd, skew: sd > FLAT ? cubes / count / sd ** 3 : 0 };
}

/** Null when either side does not vary. */
export function correlation(first: Float32Array, second: Float32Array): number | null {
  const [a, b] = [momentsOf(first), momentsOf(second)];
  if (a.sd <= FLAT || b.sd <= FLAT) return null;
  let total = 0;
  for (let i = 0; i < first.length; i++) total += (first[i] - a.mean) * (second[i] - b.mean);
  return total / first.length / a.sd / b.sd;
}

function histogramOf(values: Float32Array) {
  let least = values.length > 0 ? values[0] : 0;
  let most = least;
  for (let i = 1; i < values.length; i++) {
    if (values[i] < least) least = values[i];
    if (values[i] > most) most = values[i];
  }
  const counts = integers(BINS);
  const scale = most > least ? (BINS - 1e-6) / (most - least) : 0;
  for (let i = 0; i < values.length; i++) counts[((values[i] - least) * scale) | 0]++;
  // Copies: a number that a closure captures is boxed, which would slow the loops above.
  const [low, step] = [least, (most - least) / BINS];
  return { counts, valueAt: (bin: number) => low + step * bin };
}

/** Read from a histogram in place of a sort, so right to a thousandth of the range. */
export function percentiles(values: Float32Array, shares: readonly number[]): number[] {
  const { counts, valueAt } = histogramOf(values);
  return shares.map((share) => {
    let bin = 0;
    for (let seen = counts[0]; seen < share * values.length; seen += counts[bin]) bin++;
    return valueAt(bin + 0.5);
  });
}

export function median(values: Float32Array): number {
  return percentiles(values, [0.5])[0];
}

/** Otsu's threshold: the cut with the most variance between its sides. Across an empty gap, the middle. */
export function otsuThreshold(values: Float32Array): number {
  const { counts, valueAt } = histogramOf(values);
  let total = 0;
  for (let bin = 0; bin < BINS; bin++) total += counts[bin] * bin;
  let [below, belowTotal, best, first, last] = [0, 0, 0, BINS, BINS];
  for (let bin = 0; bin < BINS; bin++) {
    below += counts[bin];
    belowTotal += counts[bin] * bin;
    const above = values.length - below;
    if (below === 0 || above === 0) continue;
    const gap = belowTotal / below - (total - belowTotal) / above;
    const between = below * above * gap * gap;
    if (between > best) first = bin;
    if (between >= best) last = bin;
    best = Math.max(best, between);
  }
  return valueAt((first + last) / 2 + 1);
}

/** 0 stays 0, and values far above `unit` go on a log scale, so that one extreme image cannot rule a feature. */
export function compressed(value: number, unit: number): number {
  return Math.log1p(Math.max(0, value) / unit);
}

/** In bits. */
export function entropy(counts: Int32Array): number {
  const total = sum(counts);
  let bits = 0;
  for (let i = 0; i < counts.length; i++)
    if (counts[i] > 0) bits -= (counts[i] / total) * Math.log2(counts[i] / total);
  return bits;
}

/** The columns `<prefix>_mean`, `_sd`, `_skew`, `_low` and `_high`. */
export function distributionStatistics(prefix: string, values: Float32Array): Features {
  const [low, high] = percentiles(values, [0.05, 0.95]);
  return summaryNamed(prefix, { ...momentsOf(values), low, high });
}

export function summaryNamed(prefix: string, features: Features): Features {
  return Object.fromEntries(Object.entries(features).map(([name, value]) => [`${prefix}_${name}`, value]));
}
