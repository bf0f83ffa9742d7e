// Advice from the unlabelled cases themselves: opinions spread between neighbours (Zhou et al. 2004).
import { onNormalScores } from '../../data/normal-scores';
import type { Problem } from '../../data/problem';
import { columnVariances, takeColumns, takeRows } from '../../data/table';
import { KernelMatrix } from '../../kernels/kernel-matrix';
import { countCodes, mean, range, sum } from '../../numbers';
import type { TrainingRows } from '../inner-folds';
import type { ClassWeight, GraphTrace } from '../learner';
import { logisticProbabilities } from '../logistic';
import { margin, predictedClass } from '../scores';
import type { OneVsRest } from './one-vs-rest';
import { scaleGamma } from './params';

const NEIGHBOURS = 10;
/** The share of a case's opinion that comes from its neighbours. */
const SPREAD = 0.6;
const ROUNDS = 12;
const SEED_PENALTY = 1;
/** A class whose cases lie this many times farther from their neighbours than another's is outliers, not a cluster. */
const SCATTERED = 1.8;

/** Each row's nearest rows, nearest first. Twice as many as a graph needs, as each inner fold strikes some out. */
const nearestRows = new WeakMap<KernelMatrix, number[][]>();

function nearestTo(kernel: KernelMatrix, row: number): number[] {
  const values = kernel.row(row);
  const nearest: number[] = [];
  let least = -Infinity;
  for (let other = 0; other < values.length; other++) {
    if (values[other] <= least || other === row) continue;
    let at = Math.min(nearest.length, 2 * NEIGHBOURS - 1);
    for (; at > 0 && values[nearest[at - 1]] < values[other]; at--) nearest[at] = nearest[at - 1];
    nearest[at] = other;
    if (nearest.length === 2 * NEIGHBOURS) least = values[nearest[nearest.length - 1]];
  }
  return nearest;
}

/** The neighbours of each of `rows` among them. A held-out row is no part of the graph. */
function neighboursAmong(kernel: KernelMatrix, rows: readonly number[]): number[][] {
  const nearest = nearestRows.get(kernel) ?? range(kernel.rows).map((row) => nearestTo(kernel, row));
  nearestRows.set(kernel, nearest);
  const places = new Int32Array(kernel.rows).fill(-1);
  rows.forEach((row, place) => (places[row] = place));
  return rows.map((row) =>
    nearest[row]
      .map((other) => places[other])
      .filter((place) => place >= 0)
      .slice(0, NEIGHBOURS),
  );
}

/** The neighbours of an outlier belong to the compact class, so a graph would talk a scattered class away. */
export function hasScatteredClass({ x: scaled, y, classes }: Problem): boolean {
  // On normal scores, a class is not called scattered merely for lying in the long tail of a skewed feature.
  const x = onNormalScores(scaled);
  const kernel = new KernelMatrix(x, { gamma: scaleGamma(columnVariances(x)), storeBytes: 0 });
  const reaches: number[][] = range(classes).map(() => []);
  y.forEach((label, row) => {
    const farthest = nearestTo(kernel, row).slice(0, NEIGHBOURS).at(-1) ?? row;
    reaches[label].push(Math.sqrt(Math.max(0, -Math.log(kernel.row(row)[farthest]))));
  });
  // Among many classes the two extremes always differ, so the widest is set against the mean of the others.
  const [widest, ...others] = reaches
    .filter(({ length }) => length > 0)
    .map(mean)
    .sort((a, b) => b - a);
  return widest > SCATTERED * mean(others);
}

function spread(seeds: Float64Array, links: readonly (readonly number[])[], classes: number): Float64Array {
  let now = seeds;
  for (let round = 0; round < ROUNDS; round++) {
    const next = seeds.map((seed) => (1 - SPREAD) * seed);
    for (let place = 0; place < links.length; place++) {
      const share = SPREAD / links[place].length;
      for (const other of links[place]) {
        for (let c = 0; c < classes; c++) next[place * classes + c] += share * now[other * classes + c];
      }
    }
    now = next;
  }
  return now;
}

/**
 * Spreading favours the class that is most compact. So each class's share of the unlabelled opinions is set
 * halfway between the logistic model's and an equal one.
 */
function withShares(
  opinions: readonly number[][],
  guesses: readonly number[][],
  classes: number,
): number[][] {
  const shareOf = (rows: readonly number[][], label: number) => mean(rows.map((own) => own[label]));
  const factors = range(classes).map(
    (label) => (shareOf(guesses, label) + 1 / classes) / 2 / (shareOf(opinions, label) || 1),
  );
  return opinions.map((own) => own.map((value, label) => value * factors[label]));
}

/**
 * For each unlabelled row, a class and how far it leads the next, from 0 to 1. It starts from a logistic model,
 * whose mistakes are not the SVM's own.
 */
export function graphOpinions(svm: OneVsRest, cases: TrainingRows) {
  const { kernel, classes, columns } = svm;
  const labelled = range(kernel.rows).filter((row) => cases.labels[row] >= 0);
  const rows = [...labelled, ...cases.unlabelled];
  const neighbours = neighboursAmong(kernel, rows);
  const links = neighbours.map((own) => [...own]);
  neighbours.forEach((own, place) => {
    for (const other of own) if (!neighbours[other].includes(place)) links[other].push(place);
  });
  const x = columns ? takeColumns(svm.x, columns) : svm.x;
  const y = Int32Array.from(labelled, (row) => cases.labels[row]);
  const guesses = logisticProbabilities(
    { x: takeRows(x, labelled), y, classes },
    SEED_PENALTY,
    takeRows(x, cases.unlabelled),
  );
  const seeds = new Float64Array(rows.length * classes);
  y.forEach((label, place) => (seeds[place * classes + label] = 1));
  guesses.forEach((own, i) => seeds.set(own, (y.length + i) * classes));
  const settled = spread(seeds, links, classes);
  const spreadOpinions = guesses.map((_, i) => [
    ...settled.subarray((y.length + i) * classes, (y.length + i + 1) * classes),
  ]);
  return new Map(
    withShares(spreadOpinions, guesses, classes).map((own, i) => [
      cases.unlabelled[i],
      { label: predictedClass(own), weight: Math.min(1, 2 * margin(own)) },
    ]),
  );
}

/**
 * Together the unlabelled cases weigh at most this much beside the labelled ones, however many they are.
 * More gains where the classes form clusters, and elsewhere only entrenches mistakes.
 */
const UNLABELLED_WEIGHT = { usual: 1, clustered: 4 };

/** Lets the neighbour graph label the batches, and say how much each case counts. `trace` fills as it overrules the SVM. */
export function graphGuide(
  svm: OneVsRest,
  cases: TrainingRows,
  cost: number,
  classWeight: ClassWeight,
  clustered: boolean,
) {
  const opinions = graphOpinions(svm, cases);
  const counts = countCodes(cases.labels, svm.classes);
  const present = counts.filter((count) => count > 0).length;
  const masses = counts.map((count) =>
    classWeight === 'balanced' && count > 0 ? sum(counts) / present : count,
  );
  const trace: GraphTrace = { verdict: 'advised', cases: opinions.size, overridden: [] };
  return {
    trace,
    opinions,
    costsOf(labels: Int32Array) {
      const confidence = new Array<number>(svm.classes).fill(0);
      for (const [row, { weight }] of opinions) if (labels[row] >= 0) confidence[labels[row]] += weight;
      // One limit for all classes, so that reaching it does not tip their balance.
      const total = Math.min(
        UNLABELLED_WEIGHT[clustered ? 'clustered' : 'usual'],
        sum(confidence) / sum(counts),
      );
      return new Float32Array(labels.length).map((_, row) => {
        const label = labels[row];
        if (label < 0 || counts[label] === 0) return 0;
        const weight = opinions.get(row)?.weight;
        const share =
          weight === undefined
            ? 1 / counts[label]
            : Math.min(1 / counts[label], (total * weight) / (confidence[label] || 1));
        return cost * masses[label] * share;
      });
    },
  };
}
