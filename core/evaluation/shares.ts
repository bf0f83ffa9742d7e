import { descendingOrder, mean, range, sum } from '../numbers';
import type { ScoredCase } from './predictions';

/** A metric on a 0–1 scale. Its value is NaN when it rests on no case. */
export interface Share {
  readonly value: number;
  /** The number of independent cases that it can at most be worth. */
  readonly size: number;
  /** It is a plain count out of `size`. */
  readonly counted: boolean;
}

export const CLASS_METRICS = ['auc', 'sensitivity', 'specificity', 'ppv', 'npv'] as const;
export type ClassMetric = (typeof CLASS_METRICS)[number];

const countedShare = (hits: number, size: number): Share => ({
  value: Math.min(1, hits / size),
  size,
  counted: true,
});

/** The mean of those shares that have a value. */
export function meanShare(shares: readonly Share[]): Share {
  const known = shares.filter(({ value }) => !Number.isNaN(value));
  if (known.length === 1) return known[0];
  const size = known.length ** 2 / sum(known.map((share) => 1 / share.size));
  return { value: mean(known.map(({ value }) => value)), size, counted: false };
}

/** The Mann-Whitney AUC of one class, as a function of the cases' weights. A tie counts a half. */
function weightedAuc(cases: readonly ScoredCase[], label: number): (weights: Float64Array) => Share {
  const scores = cases.map((one) => one.scores[label]);
  const order = Int32Array.from(descendingOrder(scores));
  const isPositive = Uint8Array.from(order, (at) => Number(cases[at].truth === label));
  const endsTie = Uint8Array.from(order, (at, i) => Number(scores[at] !== scores[order[i + 1]]));
  return (weights) => {
    let [positives, negatives, tiedPositives, tiedNegatives, wins] = [0, 0, 0, 0, 0];
    for (let i = 0; i < order.length; i++) {
      tiedPositives += isPositive[i] * weights[order[i]];
      tiedNegatives += (1 - isPositive[i]) * weights[order[i]];
      if (!endsTie[i]) continue;
      wins += tiedNegatives * (positives + tiedPositives / 2);
      positives += tiedPositives;
      negatives += tiedNegatives;
      tiedPositives = tiedNegatives = 0;
    }
    // The size is the limit of Newcombe's (2006) variance as the AUC nears 1.
    const pairs = positives * negatives;
    return { value: wins / pairs, size: (4 * pairs) / (positives + negatives), counted: false };
  };
}

/** Every metric as a function of the cases' weights, so that a resample needs no copy and no new sort. */
export function weightedShares(cases: readonly ScoredCase[]) {
  const classes = cases[0].scores.length;
  const truth = Int32Array.from(cases, (one) => one.truth);
  const predicted = Int32Array.from(cases, (one) => one.predicted);
  const aucs = range(classes).map((label) => weightedAuc(cases, label));
  return (weights: Float64Array) => {
    const [actual, called, right] = range(3).map(() => new Float64Array(classes));
    for (let i = 0; i < truth.length; i++) {
      actual[truth[i]] += weights[i];
      called[predicted[i]] += weights[i];
      if (truth[i] === predicted[i]) right[truth[i]] += weights[i];
    }
    const total = sum(actual);
    // Each class against the rest.
    const perClass = aucs.map((auc, label) => {
      const trueNegatives = total - actual[label] - called[label] + right[label];
      return {
        auc: auc(weights),
        sensitivity: countedShare(right[label], actual[label]),
        specificity: countedShare(trueNegatives, total - actual[label]),
        ppv: countedShare(right[label], called[label]),
        npv: countedShare(trueNegatives, total - called[label]),
      };
    });
    return { accuracy: countedShare(sum(right), total), perClass };
  };
}
export type Shares = ReturnType<ReturnType<typeof weightedShares>>;

/** Over the classes that have cases, with no interval. Null without a case. */
export function balancedAccuracyOf(cases: readonly ScoredCase[]): number | null {
  if (cases.length === 0) return null;
  const { perClass } = weightedShares(cases)(Float64Array.from(cases, ({ weight }) => weight));
  return meanShare(perClass.map(({ sensitivity }) => sensitivity)).value;
}
