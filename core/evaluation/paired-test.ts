// The one test of whether a pipeline is better than another on the same cases.
import { clamp, mean, sum } from '../numbers';
import { criticalValue, type Estimate } from './intervals';
import type { ScoredCase } from './predictions';

/** A figure, and each case's part in its error. For the AUC, the parts' squares sum to DeLong's variance. */
export type Measure = (cases: readonly ScoredCase[]) => { value: number; parts: number[] };
type Ranked = Pick<ScoredCase, 'truth' | 'scores' | 'weight'>;

/** The weighted mean of `values`, and each one's part in its error. */
function weightedMean(cases: readonly Ranked[], values: readonly number[]): ReturnType<Measure> {
  const total = sum(cases.map(({ weight }) => weight));
  const value = sum(cases.map(({ weight }, i) => weight * values[i])) / total;
  const unbiased = Math.sqrt(cases.length / (cases.length - 1));
  return { value, parts: cases.map(({ weight }, i) => (unbiased * weight * (values[i] - value)) / total) };
}

/** For each of `cases`, the share of `others` that it outscores. A tie counts a half. */
function placements(cases: readonly Ranked[], others: readonly Ranked[], label: number): number[] {
  const sorted = others.toSorted((a, b) => a.scores[label] - b.scores[label]);
  const below = [0];
  for (const { weight } of sorted) below.push(below[below.length - 1] + weight);
  const weightWhile = (holds: (other: number) => boolean) => {
    let low = 0;
    for (let high = sorted.length; low < high;) {
      const middle = (low + high) >> 1;
      if (holds(sorted[middle].scores[label])) low = middle + 1;
      else high = middle;
    }
    return below[low];
  };
  return cases.map(
    ({ scores: { [label]: own } }) =>
      (weightWhile((other) => other < own) + weightWhile((other) => other <= own)) / 2 / below[sorted.length],
  );
}

/** The positive class's AUC or, without one, the mean over the classes that have cases. */
export function aucOf(cases: readonly Ranked[], positive: number | null): ReturnType<Measure> {
  const labels = positive === null ? [...new Set(cases.map(({ truth }) => truth))] : [positive];
  const parts = new Array<number>(cases.length).fill(0);
  const values = labels.map((label) => {
    const positives = cases.filter(({ truth }) => truth === label);
    const negatives = cases.filter(({ truth }) => truth !== label);
    const found = weightedMean(positives, placements(positives, negatives, label));
    const cleared = weightedMean(negatives, placements(negatives, positives, label));
    let positivesSeen = 0;
    cases.forEach(({ truth }, i) => {
      parts[i] +=
        (truth === label ? found.parts[positivesSeen++] : -cleared.parts[i - positivesSeen]) / labels.length;
    });
    return found.value;
  });
  return { value: mean(values), parts };
}

export const accuracyOf: Measure = (cases) =>
  weightedMean(
    cases,
    cases.map(({ truth, predicted }) => Number(truth === predicted)),
  );

/**
 * A measure of `ours` less that of `theirs`, or of `ours` alone. For the AUC this is the test of DeLong, DeLong and
 * Clarke-Pearson (1988), in which a unit's cases count together (Obuchowski 1997). Where the cases say which split scored
 * them, what the fitted models differ by beyond their cases is added (Cameron, Gelbach and Miller 2011).
 */
export function pairedTest(
  measure: Measure,
  ours: readonly ScoredCase[],
  theirs: readonly ScoredCase[] | null,
  overlap: number,
): Estimate {
  const own = measure(ours);
  const other = theirs && measure(theirs);
  function clustered(keyOf: (at: number) => number | undefined) {
    const errors = new Map<number | undefined, number>();
    own.parts.forEach((part, at) =>
      errors.set(keyOf(at), (errors.get(keyOf(at)) ?? 0) + part - (other?.parts[at] ?? 0)),
    );
    return { count: errors.size, variance: sum([...errors.values()].map((error) => error ** 2)) };
  }
  const units = clustered((at) => ours[at].unit);
  const models = clustered((at) => ours[at].split);
  let reach =
    criticalValue(units.count < ours.length ? units.count - 1 : undefined) *
    Math.sqrt(overlap * units.variance);
  if (models.count > 1) {
    const beyondCases =
      (models.variance * models.count) / (models.count - 1) - clustered((at) => at).variance;
    // Models that all agree are no proof of certainty: allow at least for one changed case.
    const ofModels = criticalValue(models.count - 1) * Math.sqrt(Math.max(beyondCases, 1 / units.count ** 2));
    reach = Math.hypot(reach, ofModels);
  }
  const value = own.value - (other?.value ?? 0);
  return { value, low: clamp(value - reach, other ? -1 : 0, 1), high: Math.min(value + reach, 1) };
}

/** Null unless two units are on each side of every class that counts. */
export function aucGain(
  ours: readonly ScoredCase[],
  theirs: readonly ScoredCase[],
  positive: number | null,
  overlap = 1,
): Estimate | null {
  const units = (keeps: (truth: number) => boolean) =>
    new Set(ours.flatMap(({ truth, unit }) => (keeps(truth) ? unit : []))).size;
  const labels = positive === null ? [...new Set(ours.map(({ truth }) => truth))] : [positive];
  const tooFew = (label: number) =>
    units((truth) => truth === label) < 2 || units((truth) => truth !== label) < 2;
  return labels.some(tooFew) ? null : pairedTest((cases) => aucOf(cases, positive), ours, theirs, overlap);
}
