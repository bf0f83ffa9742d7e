// What a training part's own folds make of its labelled cases. Risks, thresholds and pooling are all fitted to that.
import type { Dataset } from '../../data/dataset';
import { stratifiedSample } from '../../data/folds';
import { columnsOfFeatures, featureCount, withFeatures, withRows, type Problem } from '../../data/problem';
import { takeColumns, type Table } from '../../data/table';
import type { Prepared, TrainingPart } from '../../data/training-cases';
import { fitCalibration, thresholdFor } from '../../evaluation/calibration';
import type { Classes } from '../../evaluation/performance';
import { choosePooling, poolScores, type Pooling } from '../../evaluation/pooling';
import type { PatientRule } from '../../evaluation/predictions';
import { groupBy } from '../../group-by';
import { innerRows, innerSplits, outOfFoldScores } from '../../learners/inner-folds';
import type { InnerScores } from '../../learners/learner';
import { learnerNamed } from '../../learners/registry';
import { quietContext, type TrainingContext } from '../../method';
import { range } from '../../numbers';
import { createRandom } from '../../random';
import { tileScores } from '../model/trained-model';
import type { Outcome } from '../planning/outcome';
import type { Spec } from '../planning/spec';
import type { TrainedLearner } from './training';

import type { Selection } from '../../selectors/selector';

/** Past this many slides, more would hardly change a pooling or a threshold. */
const MOST_SLIDES = 200;

/** Inner out-of-fold scores, of these rows of the dataset. */
export interface RowScores extends InnerScores {
  readonly rows: readonly number[];
}

export interface Learned extends Prepared {
  readonly spec: Spec;
  readonly context: TrainingContext;
  readonly part: TrainingPart;
  readonly selection: Selection;
  readonly trained: TrainedLearner;
}

/**
 * The learner as it was tuned, fitted again for an inner fold. Features that were chosen on the held-out cases would
 * flatter them, so it has the ones that were chosen without the fold, where the selector has those.
 */
function innerModel({ selection, trained, spec, context }: Learned, training: Problem, fold: number) {
  const features = selection.byInnerFold?.[fold] ?? selection.selected;
  const learner = learnerNamed(trained.fitted.learner);
  const quiet = { ...quietContext(createRandom(context.seed)), seed: context.seed, isInner: true };
  const { model } = learner.train(withFeatures(training, features), spec, quiet, trained.tuning ?? undefined);
  return { features, score: (x: Table) => learner.score(model, x) };
}

const splitsOf = ({ problem, trained, context }: Learned) =>
  innerSplits(problem, learnerNamed(trained.fitted.learner).usesUnlabelled, context);

export function innerScores(learned: Learned): RowScores {
  const { problem, selection, trained, context } = learned;
  const { y, weights, sourceRows } = problem;
  const isUnselected = !selection.byInnerFold || selection.selected.length === featureCount(problem);
  const scores = isUnselected
    ? trained.validation().scores
    : outOfFoldScores(splitsOf(learned), (training, heldOut, fold) => {
        const { features, score } = innerModel(learned, training, fold);
        return score(takeColumns(heldOut, columnsOfFeatures(problem, features)));
      });
  const places = innerRows(problem, context.seed);
  return {
    scores,
    truth: places.map((at) => y[at]),
    rows: places.map((at) => sourceRows[at]),
    weights: weights && places.map((at) => weights[at]),
  };
}

/** A slide is judged by all its tiles, and by none of the regions that were drawn on it. */
export function poolTiles(
  learned: Learned,
  dataset: Dataset,
  { positive, units }: Outcome,
): { pooling: Pooling; inner: RowScores } {
  const { part, encoders, context } = learned;
  const { problem, folds } = splitsOf(learned);
  const share = MOST_SLIDES / part.labelled.length;
  const sample = stratifiedSample(
    range(part.labelled.length),
    part.y,
    share,
    createRandom(context.seed, 'slides'),
  );
  const slides = folds.flatMap(({ training, unlabelled, heldOut }, fold) => {
    if (training.length === 0) return [];
    const held = new Set(heldOut.map((row) => problem.groups[row]));
    const { features, score } = innerModel(learned, withRows(problem, training, unlabelled), fold);
    const places = sample.filter((at) => held.has(units[part.labelled[at]]));
    const rows = places.map((at) => part.labelled[at]);
    const scores = tileScores(
      features.map((feature) => encoders[feature]),
      score,
      dataset,
      rows,
    );
    return places.map((at, place) => ({ at, members: scores[place] }));
  });
  const { weights } = part;
  const truth = slides.map(({ at }) => part.y[at]);
  const pooling = choosePooling(
    slides.map(({ members }) => members),
    truth,
    part.classes,
    positive,
  );
  return {
    pooling,
    inner: {
      truth,
      scores: slides.map(({ members }) => poolScores(members, pooling)),
      rows: slides.map(({ at }) => part.labelled[at]),
      weights: weights && slides.map(({ at }) => weights[at]),
    },
  };
}

/** The calibration and the threshold that inner scores give. */
export const ruleOf = (inner: InnerScores, { classes, positive }: Classes, sensitivity: number) => ({
  calibration: fitCalibration(inner, classes.length),
  threshold: positive === null ? null : thresholdFor(inner, positive, sensitivity),
});

export function poolPatients(
  { rows, scores, truth, weights }: RowScores,
  outcome: Outcome,
  sensitivity: number,
): PatientRule {
  const sets = [...groupBy(range(rows.length), (at) => outcome.patients[rows[at]]).values()];
  const bags = sets.map((places) => places.map((at) => scores[at]));
  const labels = sets.map(([first]) => truth[first]);
  const pooling = choosePooling(bags, labels, outcome.classes.length, outcome.positive);
  const inner = {
    truth: labels,
    scores: bags.map((members) => poolScores(members, pooling)),
    weights: weights && sets.map(([first]) => weights[first]),
  };
  return { pooling, ...ruleOf(inner, outcome, sensitivity) };
}
