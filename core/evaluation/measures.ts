// Each metric as a function of scored cases, with what its interval and its paired test need.
import { groupBy } from '../group-by';
import { mean, range, sum } from '../numbers';
import type { ScoredCase } from './predictions';

/** A metric on a 0–1 scale. Its value is NaN when it rests on no case. */
export interface Share {
  readonly value: number;
  /** Each case's part in the error. For a fixed model's AUC, their squares sum to DeLong's variance. */
  readonly parts: Float64Array;
  /** The number of independent cases that it can at most be worth. */
  readonly size: number;
  /** It is a plain count out of `size`. */
  readonly counted: boolean;
  /** What the parts' squares count twice. */
  readonly doubled?: number;
}

export type Measure = (cases: readonly ScoredCase[]) => Share;

type Ranked = Pick<ScoredCase, 'row' | 'truth' | 'scores' | 'weight' | 'unit' | 'split'>;

/** Makes the variance of a mean of these cases unbiased. */
function smallSampleFactor(cases: readonly Ranked[]): number {
  const count = new Set(cases.map(({ row }) => row)).size;
  return Math.sqrt(count / Math.max(1, count - 1));
}

const totalWeight = (cases: readonly Ranked[]) => cases.reduce((total, { weight }) => total + weight, 0);

/** The weighted mean of a value, over the cases that it `counts`. */
export const meanOf =
  (
    valueOf: (one: ScoredCase) => number | boolean,
    counts: (one: ScoredCase) => boolean = () => true,
  ): Measure =>
  (cases) => {
    const own = cases.filter(counts);
    const size = totalWeight(own);
    const value = own.reduce((total, one) => total + one.weight * Number(valueOf(one)), 0) / size;
    const scale = smallSampleFactor(own) / size;
    const parts = new Float64Array(
      cases.map((one) => (counts(one) ? scale * one.weight * (Number(valueOf(one)) - value) : 0)),
    );
    return { value, parts, size, counted: true };
  };

export const accuracyOf = meanOf(({ truth, predicted }) => truth === predicted);

/** The mean of those shares that have a value. */
export function meanShare(shares: readonly Share[]): Share {
  const known = shares.filter(({ value }) => !Number.isNaN(value));
  if (known.length < 2) return known[0] ?? shares[0];
  return {
    value: mean(known.map(({ value }) => value)),
    parts: known[0].parts.map((_, at) => mean(known.map(({ parts }) => parts[at]))),
    size: known.length ** 2 / sum(known.map((share) => 1 / share.size)),
    counted: false,
    doubled: sum(known.map(({ doubled = 0 }) => doubled)) / known.length ** 2,
  };
}

type Pairs = Record<'pairs' | 'right' | 'ties', Float64Array>;

/** Adds the pairs of a set, given by rising score, from the side of its positive cases or of its negative ones. */
function countPairs(
  order: number[],
  scores: number[],
  own: number[],
  others: number[],
  isUp: boolean,
  into: Pairs,
) {
  let all = 0;
  for (let place = 0; place < order.length; place++) all += others[order[place]];
  for (let place = 0, end = 0, below = 0, tied = 0; place < order.length; place++) {
    const at = order[place];
    if (place === end) {
      below += tied;
      tied = 0;
      do tied += others[order[end]];
      while (++end < order.length && scores[order[end]] === scores[at]);
    }
    if (!own[at]) continue;
    into.pairs[at] = all;
    into.ties[at] = tied;
    into.right[at] = isUp ? below + tied / 2 : all - (below + tied / 2);
  }
}

/**
 * For each case, the weight of the cases on the other side in its set, and of those that it is ordered rightly against.
 * A tie counts a half.
 */
function pairsWithin(cases: readonly Ranked[], label: number, sets: readonly number[][]): Pairs {
  const zeros = () => new Float64Array(cases.length);
  const found = { pairs: zeros(), right: zeros(), ties: zeros() };
  const scores = cases.map((one) => one.scores[label]);
  const orders = sets.map((set) => set.toSorted((a, b) => scores[a] - scores[b]));
  for (const side of [false, true]) {
    const own = cases.map(({ truth }) => Number((truth === label) === side));
    const others = cases.map(({ weight }, at) => (own[at] ? 0 : weight));
    orders.forEach((order) => countPairs(order, scores, own, others, side, found));
  }
  return found;
}

/**
 * Each fitted model has a scale of its own, so a pair counts only if one model scored both (Airola et al. 2011).
 * A fold holds few patients, whose own pairs would then count for far more than among new cases. They are left out.
 */
function comparablePairs(cases: readonly Ranked[], label: number) {
  const splits = [...groupBy(range(cases.length), (at) => cases[at].split).values()];
  const all = pairsWithin(cases, label, splits);
  if (splits.length < 2) return all;
  const units = splits.flatMap((split) => [...groupBy(split, (at) => cases[at].unit).values()]);
  const own = pairsWithin(
    cases,
    label,
    units.filter(({ length }) => length > 1),
  );
  const others = (field: keyof typeof all) => all[field].map((weight, at) => weight - own[field][at]);
  const pairs = others('pairs');
  return sum(pairs) > 1e-9 ? { pairs, right: others('right'), ties: others('ties') } : all;
}

/** A pair's own noise is in the parts of both its cases. That is slight in a test set, but not among a fold's few pairs. */
function pairNoise(cases: readonly Ranked[], label: number, auc: number): number {
  if (cases.every(({ split }) => split === cases[0].split)) return 0;
  const squared = cases.map((one) => ({ ...one, weight: one.weight ** 2 }));
  const { pairs, right, ties } = comparablePairs(squared, label);
  return (
    sum(
      squared.map(
        ({ weight }, at) => weight * (right[at] * (1 - 2 * auc) - ties[at] / 4 + auc ** 2 * pairs[at]),
      ),
    ) / 2
  );
}

function classAuc(cases: readonly Ranked[], label: number): Share {
  const { pairs, right } = comparablePairs(cases, label);
  const sides = [false, true].map((side) => cases.filter(({ truth }) => (truth === label) === side));
  // Every pair is met from both of its ends.
  const halfTotal = (values: Float64Array) => sum(values.map((value, at) => value * cases[at].weight)) / 2;
  const total = halfTotal(pairs);
  const value = Math.min(1, halfTotal(right) / total);
  const scales = sides.map((own) => smallSampleFactor(own) / total);
  const [negatives, positives] = sides.map(totalWeight);
  return {
    value,
    parts: new Float64Array(
      cases.map(
        ({ truth, weight }, at) => scales[Number(truth === label)] * weight * (right[at] - value * pairs[at]),
      ),
    ),
    // The limit of Newcombe's (2006) variance as the AUC nears 1.
    size: (4 * positives * negatives) / (positives + negatives),
    counted: false,
    doubled: pairNoise(cases, label, value) / total ** 2,
  };
}

const classesAmong = (cases: readonly Ranked[]) => [...new Set(cases.map(({ truth }) => truth))];

/** The positive class's AUC or, without one, the mean over the classes that have cases. */
export const aucOf = (cases: readonly Ranked[], positive: number | null): Share =>
  meanShare((positive === null ? classesAmong(cases) : [positive]).map((label) => classAuc(cases, label)));

export const CLASS_METRICS = ['auc', 'sensitivity', 'specificity', 'ppv', 'npv'] as const;
export type ClassMetric = (typeof CLASS_METRICS)[number];

/** One class against the rest. */
export function classMeasure(name: ClassMetric, label: number): Measure {
  if (name === 'auc') return (cases) => classAuc(cases, label);
  const side = name === 'sensitivity' || name === 'ppv';
  const among = name === 'ppv' || name === 'npv' ? 'predicted' : 'truth';
  return meanOf(
    ({ truth, predicted }) => (truth === label) === (predicted === label),
    (one) => (one[among] === label) === side,
  );
}

/** Over the classes that have cases, with no interval. Null without a case. */
export const balancedAccuracyOf = (cases: readonly ScoredCase[]) =>
  cases.length > 0
    ? mean(classesAmong(cases).map((label) => classMeasure('sensitivity', label)(cases).value))
    : null;

/** The variance of a figure whose cases of one key err together, and how many keys there are. */
export function clustered(parts: ArrayLike<number>, keyOf: (at: number) => number | undefined) {
  const errors = new Map<number | undefined, number>();
  for (let at = 0; at < parts.length; at++) errors.set(keyOf(at), (errors.get(keyOf(at)) ?? 0) + parts[at]);
  return { count: errors.size, variance: sum([...errors.values()].map((error) => error ** 2)) };
}
