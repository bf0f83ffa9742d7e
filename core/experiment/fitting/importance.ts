// Permutation importance: the AUC that a fold's model loses on its held-out cases when a feature is scrambled.
import { z } from 'zod';
import { asListed, blockOf, listedName, standsAlone } from '../../data/blocks';
import { encode } from '../../data/encoding';
import { stratifiedSample } from '../../data/folds';
import { columnsOfFeatures, withFeatures } from '../../data/problem';
import { tableColumn, takeColumns, takeRows, type Table } from '../../data/table';
import { encodeTiles, sampleBySlide, tilesOf } from '../../data/tile-rows';
import { describeAlone, featureAlone } from '../../evaluation/feature-alone';
import { estimate, meanOverFolds } from '../../evaluation/intervals';
import { aucOf } from '../../evaluation/measures';
import { groupBy } from '../../group-by';
import { clamp, descendingOrder, range } from '../../numbers';
import { createRandom, shuffled } from '../../random';
import { nearCopyTest } from '../../selectors/near-copies';
import { scoreEncoded } from '../model/trained-model';
import type { FittedTask, Task } from './task';

/** What one fold lost without some features. A feature that it does not name lost it nothing. */
export const foldLosses = z.array(z.object({ features: z.array(z.string()), loss: z.number().nullable() }));
export type FoldLosses = z.infer<typeof foldLosses>;

/** Every usable feature in the selector's order, with those of the leading ones that are its near-copies. */
export const featureFacts = z.array(
  z.object({ feature: z.string(), alone: featureAlone.nullable(), copies: z.array(z.string()) }),
);
export type FeatureFacts = z.infer<typeof featureFacts>;

export const importance = estimate.extend({
  feature: z.string(),
  /** The feature that stands for its cluster of near-copies. They all have that one's figures. */
  cluster: z.string(),
  alone: featureAlone.nullable(),
});
export type Importance = z.infer<typeof importance>;

/** A model's first this many features are scrambled. The importance of the others stays unknown. */
const MOST_PROBED = 200;
const MOST_TEST_CASES = 300;
const MOST_ALONE_CASES = 2000;
/** Each feature is scrambled several times, while a fold's scored rows stay under this. */
const ROW_BUDGET = 3000;
const MOST_DRAWS = 5;
/** More would hardly narrow an interval: of patients that the earlier repeats have held out, or of one class in a repeat's folds. */
const ENOUGH_PATIENTS = 600;

/** A whole block is one cluster. */
function copiesOrKin({ problem, predictors }: Task): (a: number, b: number) => boolean {
  const areCopies = nearCopyTest(problem);
  const blocks = predictors.map((one) => (standsAlone(one) ? null : blockOf(one)));
  return (a, b) => ((blocks[a] ?? blocks[b]) ? blocks[a] === blocks[b] : areCopies(a, b));
}

/** A feature is scrambled together with its near-copies, which would otherwise stand in for it. Null without two classes to test, and in a repeat that is not needed. */
export function measureLosses(task: FittedTask): FoldLosses | null {
  const { dataset, spec, outcome, split, pipeline, selection, predictors } = task;
  const patients = new Set(
    [...split.training, ...split.test]
      .filter((row) => outcome.truth[row] >= 0 && outcome.weights[row] > 0)
      .map((row) => outcome.units[row]),
  );
  if (split.repeat * patients.size >= ENOUGH_PATIENTS) return null;
  const random = createRandom(task.context.seed, 'importance');
  const scored = [...split.test].filter((row) => outcome.weights[row] > 0);
  // Class by class, so that a rare one keeps all its cases.
  const most = Math.ceil(Math.min(ENOUGH_PATIENTS / spec.folds, MOST_TEST_CASES / outcome.classes.length));
  const cases = [...groupBy(shuffled(scored, random), (row) => outcome.truth[row]).values()]
    .flatMap((own) => own.slice(0, most))
    .sort((a, b) => a - b);
  // Scoring whole slides for every feature would take hours, so a sample of tiles stands for them.
  const tiles =
    task.isTiled &&
    sampleBySlide(
      cases.flatMap((row) => tilesOf(dataset, row)),
      MOST_TEST_CASES,
      random,
    );
  const rows = tiles ? tiles.map(({ row }) => row) : cases;
  const aucFor = (table: Table) => {
    const cases = scoreEncoded(pipeline, table).map((scores, i) => {
      const row = rows[i % rows.length];
      return { row, unit: row, scores, truth: outcome.truth[row], weight: outcome.weights[row] };
    });
    return aucOf(cases, outcome.positive).value;
  };
  const x = tiles ? encodeTiles(pipeline.encoders, dataset, tiles) : encode(pipeline.encoders, dataset, rows);
  const whole = aucFor(x);
  if (Number.isNaN(whole)) return null;

  const areCopies = copiesOrKin(task);

  const { selected } = selection;
  const isProbed = (place: number) => place < MOST_PROBED || !standsAlone(predictors[selected[place]]);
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
  const plain = takeRows(x, repeated);
  const room = plain.values.slice();

  const lossWithout = (places: readonly number[]) => {
    // Values come from training cases, as a small fold has too few of its own to scramble.
    const donors = shuffled(range(training.x.rows), random);
    const probe = { ...plain, values: room };
    room.set(plain.values);
    const scrambled = columnsOfFeatures(training, places);
    const given = takeRows(
      takeColumns(training.x, scrambled),
      repeated.map((_, i) => donors[i % donors.length]),
    );
    scrambled.forEach((column, j) => tableColumn(probe, column).set(tableColumn(given, j)));
    return whole - aucFor(probe);
  };
  return [...sets].map(([key, members]) => ({
    features: [...new Set(members.map(({ feature }) => listedName(predictors[feature])))],
    loss: key === 'unknown' ? null : lossWithout(members[0].places),
  }));
}

/** From the final model's training cases, in the selector's order. */
export function describeEach(task: FittedTask): FeatureFacts {
  const {
    dataset,
    outcome,
    part: { labelled },
    predictors,
    context,
    selection,
  } = task;
  const random = createRandom(context.seed, 'alone');
  const rows = stratifiedSample(labelled, outcome.truth, MOST_ALONE_CASES / labelled.length, random);
  const columns = new Map(dataset.columns.map((column) => [column.name, column]));
  const areCopies = copiesOrKin(task);
  const order = descendingOrder(selection.scores);
  const leading = order.slice(0, MOST_PROBED);
  return asListed(order.map((at) => ({ ...predictors[at], at }))).map(({ name, members: [first] }) => {
    const column = standsAlone(first) && columns.get(name);
    const copies = column ? leading.filter((other) => other !== first.at && areCopies(other, first.at)) : [];
    return {
      feature: name,
      alone: column ? describeAlone(column, rows, outcome) : null,
      copies: copies.map((other) => predictors[other].name),
    };
  });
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
    return { ...fact, difference: meanOverFolds(known, folds, (cases * known.length) / folds) };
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
