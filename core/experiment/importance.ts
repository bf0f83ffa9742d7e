// Permutation importance: the AUC that a fold's model loses on its held-out cases when a feature is scrambled.
import { columnNamed } from '../data/dataset';
import { encode } from '../data/encoding';
import { stratifiedSample } from '../data/folds';
import { familyNames, isNetworkColumn, mergeNetwork, NETWORK_FAMILY } from '../data/network-family';
import { columnsOfFeatures, withFeatures } from '../data/problem';
import { takeRows } from '../data/table';
import { plainAuc } from '../evaluation/auc-gain';
import { describeAlone } from '../evaluation/feature-alone';
import { testDifferences } from '../evaluation/paired-test';
import { groupBy } from '../group-by';
import { clamp, range } from '../numbers';
import { createRandom, shuffled } from '../random';
import { nearCopyTest } from '../selectors/near-copies';
import type { FeatureFacts, FoldLosses, Importance } from './importance-record';
import { scoreEncoded } from './pipeline';
import type { FittedPipeline, Task, TaskInput } from './task';

/** A model's first this many features are scrambled. The importance of the others stays unknown. */
const MOST_PROBED = 200;
const MOST_TEST_CASES = 300;
const MOST_ALONE_CASES = 2000;
/** Each feature is scrambled several times, while a fold's scored rows stay under this. */
const ROW_BUDGET = 3000;
const MOST_DRAWS = 5;

/** A network's features mean nothing one by one, so they are all one cluster. */
function copiesOrKin({ problem, encoders }: Task, { dataset }: TaskInput): (a: number, b: number) => boolean {
  const areCopies = nearCopyTest(problem);
  const ofNetwork = encoders.map(({ name }) => isNetworkColumn(dataset.origin, name));
  return (a, b) => (ofNetwork[a] || ofNetwork[b] ? ofNetwork[a] === ofNetwork[b] : areCopies(a, b));
}

/** A feature is scrambled together with its near-copies, which would otherwise stand in for it. Null without two classes to test. */
export function measureLosses(task: Task, input: TaskInput, fitted: FittedPipeline): FoldLosses | null {
  const { dataset, outcome, split } = input;
  const { pipeline, selection } = fitted;
  const random = createRandom(task.context.seed, 'importance');
  const unscored = new Set(outcome.unscored);
  const scored = [...split.test].filter((row) => !unscored.has(row));
  const rows = stratifiedSample(scored, outcome.truth, MOST_TEST_CASES / scored.length, random);
  const truth = rows.map((row) => outcome.truth[row]);
  const x = encode(pipeline.encoders, dataset, rows);
  const whole = plainAuc({ truth, scores: scoreEncoded(pipeline, x) }, outcome.positive);
  if (Number.isNaN(whole)) return null;

  const areCopies = copiesOrKin(task, input);
  const nameOf = (feature: number) => task.encoders[feature].name;
  const { selected } = selection;
  const isProbed = (place: number) =>
    place < MOST_PROBED || isNetworkColumn(dataset.origin, nameOf(selected[place]));
  const probed = range(selected.length).filter(isProbed);
  const unprobed = new Set(selected.filter((_, place) => !isProbed(place)));
  const sets = groupBy(
    range(task.encoders.length).map((feature) => ({
      feature,
      places: probed.filter((place) => areCopies(selected[place], feature)),
    })),
    ({ feature, places }) => (unprobed.has(feature) ? 'unknown' : places.join()),
  );
  sets.delete('');
  const training = withFeatures(task.problem, selection.selected);
  const draws = clamp(Math.floor(ROW_BUDGET / (sets.size * rows.length)), 1, MOST_DRAWS);
  const repeated = range(draws).flatMap(() => range(rows.length));
  const repeatedTruth = repeated.map((i) => truth[i]);
  const lossWithout = (places: readonly number[]) => {
    // Values come from training cases, as a small fold has too few of its own to scramble.
    const donors = shuffled(range(training.x.rows), random);
    const probe = takeRows(x, repeated);
    for (const column of columnsOfFeatures(training, places)) {
      for (let i = 0; i < probe.rows; i++) {
        probe.values[column * probe.rows + i] =
          training.x.values[column * donors.length + donors[i % donors.length]];
      }
    }
    return (
      whole - plainAuc({ truth: repeatedTruth, scores: scoreEncoded(pipeline, probe) }, outcome.positive)
    );
  };
  return [...sets].map(([key, members]) => ({
    features: familyNames(
      dataset.origin,
      members.map(({ feature }) => nameOf(feature)),
    ),
    loss: key === 'unknown' ? null : lossWithout(members[0].places),
  }));
}

/** From the final model's training cases. `order` has every feature, best first. */
export function describeEach(task: Task, input: TaskInput, order: readonly number[]): FeatureFacts {
  const { dataset, outcome } = input;
  const { problem, encoders, context } = task;
  const labelled = [...problem.sourceRows.subarray(0, problem.y.length)];
  const random = createRandom(context.seed, 'alone');
  const rows = stratifiedSample(labelled, outcome.truth, MOST_ALONE_CASES / labelled.length, random);
  const columns = new Map(dataset.columns.map((column) => [column.name, column]));
  const areCopies = copiesOrKin(task, input);
  const leading = order.slice(0, MOST_PROBED);
  const facts = order.map((feature) => {
    const { name } = encoders[feature];
    const copies = leading.filter((other) => other !== feature && areCopies(other, feature));
    return {
      feature: name,
      alone: describeAlone(columns.get(name) ?? columnNamed(dataset, name), rows, outcome),
      copies: copies.map((other) => encoders[other].name),
    };
  });
  const asOne = () => ({ feature: NETWORK_FAMILY, alone: null, copies: [] });
  return mergeNetwork(dataset.origin, facts, ({ feature }) => feature, asOne);
}

/** The most important first, with a cluster's members together. Empty unless two folds could be measured. */
export function combineImportance(
  byFold: readonly (FoldLosses | null)[],
  facts: FeatureFacts,
  folds: number,
  cases: number,
): Importance[] {
  const measured = byFold
    .filter((fold) => fold !== null)
    .map(
      (fold) => new Map(fold.flatMap(({ features, loss }) => features.map((name) => [name, loss] as const))),
    );
  if (measured.length < 2) return [];
  const estimates = facts.flatMap((fact) => {
    const losses = measured.map((fold) => fold.get(fact.feature));
    if (losses.includes(null)) return [];
    const known = losses.map((loss) => loss ?? 0);
    const { difference } = testDifferences(known, (cases * known.length) / folds, folds);
    return { ...fact, difference };
  });
  estimates.sort((a, b) => b.difference.value - a.difference.value);
  const clusters: (typeof estimates)[] = [];
  const places = new Map<string, number>();
  const placesOfCopies = new Map<string, number>();
  for (const one of estimates) {
    const near = [placesOfCopies.get(one.feature), ...one.copies.map((copy) => places.get(copy))];
    const place = Math.min(clusters.length, ...near.filter((found) => found !== undefined));
    if (place === clusters.length) {
      clusters.push([]);
      places.set(one.feature, place);
      for (const copy of one.copies) if (!placesOfCopies.has(copy)) placesOfCopies.set(copy, place);
    }
    clusters[place].push(one);
  }
  return clusters.flatMap((members) => {
    const [{ feature: cluster, difference }] = members;
    return members.map(({ feature, alone }) => ({ feature, ...difference, cluster, alone }));
  });
}
