// Unsupervised selection by feature similarity: Mitra, Murthy and Pal (2002).
import { z } from 'zod';
import { featureCount, type Problem } from '../data/problem';
import { tableColumn } from '../data/table';
import { InputError } from '../errors';
import { descendingOrder, dot, mean, range } from '../numbers';
import type { Selector } from './selector';

const MOST_FEATURES = 2500;

/** The smaller eigenvalue of each pair's covariance, in the user's units. A categorical feature counts as its commonest level. */
function dissimilarities(problem: Problem): Float64Array[] {
  const centred = range(featureCount(problem)).map((feature) => {
    const column = tableColumn(problem.x, problem.spans[feature]);
    const [centre, unit] = [mean(column), problem.units[problem.spans[feature]]];
    return Float64Array.from(column, (value) => (value - centre) * unit);
  });
  const covariance = (a: Float64Array, b: Float64Array) => dot(a, b) / a.length;
  const variances = centred.map((column) => covariance(column, column));
  const distances = centred.map(() => new Float64Array(centred.length));
  centred.forEach((column, a) => {
    for (let b = 0; b < a; b++) {
      const spread = Math.hypot(variances[a] - variances[b], 2 * covariance(column, centred[b]));
      distances[a][b] = distances[b][a] = Math.max(0, (variances[a] + variances[b] - spread) / 2);
    }
  });
  return distances;
}

/** Keeps the feature whose k-th neighbour is nearest and drops those k; k shrinks whenever that distance would pass the first. */
export function clusterFeatures(distances: readonly Float64Array[], neighbours: number): number[] {
  let left = range(distances.length);
  let threshold: number | undefined;
  for (let k = Math.min(neighbours, left.length - 1); k >= 1; k = Math.min(k, left.length - 1)) {
    const sorted = left.map((a) => Float64Array.from(left, (b) => distances[a][b]).sort());
    const tightest = () => sorted.reduce((best, row, i) => (row[k] < sorted[best][k] ? i : best), 0);
    while (threshold !== undefined && k > 1 && sorted[tightest()][k] > threshold) k--;
    if (threshold !== undefined && k === 1) break;
    const centre = left[tightest()];
    threshold ??= sorted[tightest()][k];
    const dropped = new Set(
      left
        .filter((b) => b !== centre)
        .sort((a, b) => distances[centre][a] - distances[centre][b])
        .slice(0, k),
    );
    left = left.filter((feature) => !dropped.has(feature));
  }
  return left;
}

export const mitra: Selector<object> = {
  title: 'Mitra’s redundancy method',
  help: 'Uses no labels: keeps one feature of each cluster of features that say the same.',
  params: z.object({}),
  readsOwnUnits: true,
  select(problem, _params, { size }) {
    const features = featureCount(problem);
    if (features > MOST_FEATURES) {
      throw new InputError(
        `Mitra’s method takes at most ${MOST_FEATURES} features, and there are ${features}. Choose another selector.`,
      );
    }
    const distances = dissimilarities(problem);
    // k neighbours leave about (features − k); where that is fewer than wanted, the least redundant others fill up.
    const kept = clusterFeatures(distances, size === 'auto' ? Math.floor(features / 2) : features - size);
    const novelty = distances.map((row, a) =>
      kept.reduce((least, b) => (a === b ? least : Math.min(least, row[b])), Number.MAX_VALUE),
    );
    const largest = Math.max(Number.MIN_VALUE, ...novelty);
    const scores = novelty.map(
      (value, feature) => (Number(kept.includes(feature)) + value / largest / 2) / 1.5,
    );
    return { scores, selected: descendingOrder(scores).slice(0, size === 'auto' ? kept.length : size) };
  },
};
