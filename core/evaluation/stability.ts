import { groupBy } from '../group-by';
import { dot, mean, range, sum } from '../numbers';
import { createRandom, normal } from '../random';

/** For each feature that any subset holds, the share of the subsets that do. */
export function selectionShares(subsets: readonly (readonly string[])[]): Map<string, number> {
  const uses = groupBy(subsets.flat(), (feature) => feature);
  return new Map([...uses].map(([feature, { length }]) => [feature, length / subsets.length]));
}

/**
 * Nogueira, Sechidis and Brown (2018), definition 4: 1 when all subsets are the same, about 0 when they
 * are drawn at random. Null when every subset holds every feature.
 */
export function nogueiraIndex(subsets: readonly (readonly string[])[], features: number): number | null {
  const shares = [...selectionShares(subsets).values()];
  const kept = sum(shares) / features;
  if (kept >= 1) return null;
  const spread = (sum(shares.map((p) => p * (1 - p))) * subsets.length) / (subsets.length - 1);
  return 1 - spread / features / (kept * (1 - kept));
}

const NOISE_FEATURES = 2000;

/**
 * For each count from 0 to the number of folds, the share of pure-noise features that at least that many folds would
 * choose. Folds share most of their cases, so a feature that is lucky in one is lucky in the others.
 * `kept` is the share of the features that each fold kept, and `shared` that of their labelled cases which two folds share.
 */
export function chanceOfBeingChosen(kept: readonly number[], shared: number): number[] {
  const random = createRandom(0, 'chance stability');
  const luck = range(NOISE_FEATURES).map(() => Math.sqrt(shared) * normal(random));
  const times = new Array<number>(NOISE_FEATURES).fill(0);
  for (const share of kept) {
    const strengths = Float64Array.from(luck, (own) => Math.abs(normal(random, own, Math.sqrt(1 - shared))));
    const weakest = strengths.toSorted()[NOISE_FEATURES - Math.ceil(share * NOISE_FEATURES)];
    strengths.forEach((strength, feature) => (times[feature] += Number(strength >= weakest)));
  }
  return range(kept.length + 1).map((least) => mean(times.map((count) => Number(count >= least))));
}

/** The share of its training cases that a fold has in common with another, on average over all pairs. */
export function sharedTraining(folds: number, repeats: number): number {
  const withinRepeat = (folds - 1) / (folds * repeats - 1);
  return (withinRepeat * (folds - 2)) / (folds - 1) + ((1 - withinRepeat) * (folds - 1)) / folds;
}

/** The index that pure noise would reach, from its `chanceOfBeingChosen`. */
export function noiseIndex(atLeast: readonly number[]): number {
  const folds = atLeast.length - 1;
  const exactly = atLeast.map((share, times) => share - (atLeast[times + 1] ?? 0));
  const kept = dot(exactly, range(folds + 1)) / folds;
  const spread = dot(
    exactly,
    range(folds + 1).map((times) => (times * (folds - times)) / folds / (folds - 1)),
  );
  return 1 - spread / (kept * (1 - kept));
}
