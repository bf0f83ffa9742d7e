// Advice from the unlabelled cases themselves: opinions spread between neighbours (Zhou et al. 2004).
import { evenSample } from '../../data/likeness';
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
/** Of one class. */
const MOST_REACHES = 200;

/** Each row's nearest rows, nearest first. Twice as many as a graph needs, as each inner fold strikes some out. */
const nearestRows = new WeakMap<KernelMatrix, Int32Array[]>();

/** Pairs of places in `rows`, each once, of which one is among the other's neighbours. A held-out row is no part of the graph. */
function linksAmong(kernel: KernelMatrix, rows: readonly number[]): Int32Array {
  const nearest =
    nearestRows.get(kernel) ?? range(kernel.rows).map((row) => kernel.nearestTo(row, 2 * NEIGHBOURS).slice());
  nearestRows.set(kernel, nearest);
  const places = new Int32Array(kernel.rows).fill(-1);
  rows.forEach((row, place) => (places[row] = place));
  const neighbours = new Int32Array(rows.length * NEIGHBOURS).fill(-1);
  const links = new Int32Array(2 * neighbours.length);
  let length = 0;
  rows.forEach((row, place) => {
    for (let at = 0, found = 0; at < nearest[row].length && found < NEIGHBOURS; at++) {
      const other = places[nearest[row][at]];
      if (other < 0) continue;
      neighbours[place * NEIGHBOURS + found++] = other;
      let isLinked = false;
      for (let back = 0; back < NEIGHBOURS; back++)
        isLinked ||= neighbours[other * NEIGHBOURS + back] === place;
      if (isLinked) continue;
      links[length++] = place;
      links[length++] = other;
    }
  });
  return links.subarray(0, length);
}

/** The neighbours of an outlier belong to the compact class, so a graph would talk a scattered class away. */
export function hasScatteredClass({ x: scaled, y, classes }: Problem): boolean {
  // On normal scores, a class is not called scattered merely for lying in the long tail of a skewed feature.
  const x = onNormalScores(scaled);
  const kernel = new KernelMatrix(x, { gamma: scaleGamma(columnVariances(x)), storeBytes: 0 });
  const reachOf = (row: number) =>
    Math.sqrt(Math.max(0, -Math.log(kernel.row(row)[kernel.nearestTo(row, NEIGHBOURS).at(-1) ?? row])));
  const reaches = range(classes).map((label) =>
    evenSample(
      range(y.length).filter((row) => y[row] === label),
      MOST_REACHES,
    ).map(reachOf),
  );
  // Among many classes the two extremes always differ, so the widest is set against the mean of the others.
  const [widest, ...others] = reaches
    .filter(({ length }) => length > 0)
    .map(mean)
    .sort((a, b) => b - a);
  return widest > SCATTERED * mean(others);
}

/** One class's opinions. `shares` has what each link of a place counts for. */
function spread(seeds: Float64Array, links: Int32Array, shares: Float64Array): Float64Array {
  const now = seeds.slice();
  const heard = new Float64Array(seeds.length);
  for (let round = 0; round < ROUNDS; round++) {
    heard.fill(0);
    for (let at = 0; at < links.length; at += 2) {
      heard[links[at]] += now[links[at + 1]];
      heard[links[at + 1]] += now[links[at]];
    }
    for (let at = 0; at < now.length; at++) now[at] = (1 - SPREAD) * seeds[at] + shares[at] * heard[at];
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
  const { kernel, classes, options } = svm;
  const labelled = range(kernel.rows).filter((row) => cases.labels[row] >= 0);
  const rows = [...labelled, ...cases.unlabelled];
  const links = linksAmong(kernel, rows);
  const shares = new Float64Array(countCodes(links, rows.length)).map((count) => count && SPREAD / count);
  const { columns } = options;
  const x = columns && columns.length < svm.x.cols ? takeColumns(svm.x, columns) : svm.x;
  const y = Int32Array.from(labelled, (row) => cases.labels[row]);
  const guesses = logisticProbabilities(
    { x: takeRows(x, labelled), y, classes },
    SEED_PENALTY,
    takeRows(x, cases.unlabelled),
  );
  const settled = range(classes).map((label) => {
    const seeds = new Float64Array(rows.length);
    y.forEach((own, place) => (seeds[place] = Number(own === label)));
    guesses.forEach((own, i) => (seeds[y.length + i] = own[label]));
    return spread(seeds, links, shares);
  });
  const spreadOpinions = guesses.map((_, i) => settled.map((own) => own[y.length + i]));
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
