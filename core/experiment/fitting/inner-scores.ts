// What a training part's own folds make of its labelled cases. Risks, thresholds and pooling are all fitted to that.
import type { Dataset } from '../../data/dataset';
import { encode } from '../../data/encoding';
import { stratifiedSample } from '../../data/folds';
import {
  columnsOfFeatures,
  featureCount,
  unlabelledRows,
  withFeatures,
  withRows,
  type Problem,
} from '../../data/problem';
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
import type { Scores } from '../../learners/scores';
import { quietContext, type TrainingContext } from '../../method';
import { range } from '../../numbers';
import { createRandom } from '../../random';
import { tileScores } from '../model/trained-model';
import type { Outcome } from '../planning/outcome';
import type { Spec } from '../planning/spec';
import type { Focus } from './focus';
import type { TrainedLearner } from './training';
import type { Selection } from '../../selectors/selector';

/** Past this many slides, more would hardly change a pooling or a threshold. */
const MOST_SLIDES = 200;

/** Inner out-of-fold scores, of these rows of the dataset. */
export interface RowScores extends InnerScores {
  readonly rows: readonly number[];
}

export interface Learned extends Prepared {
  readonly dataset: Dataset;
  readonly outcome: Outcome;
  readonly isTiled: boolean;
  readonly focus: Focus | null;
  /** The problem, after any focus. */
  readonly learnedFrom: Problem;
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

const splitsOf = ({ learnedFrom, trained, context }: Learned) =>
  innerSplits(learnedFrom, learnerNamed(trained.fitted.learner).usesUnlabelled, context);

/**
 * For some places in the part's labelled rows, the scores of each row or of all its tiles. They are held out whole, so
 * neither a focus nor a drawn region picks among them.
 */
function heldOutMembers(learned: Learned, places: readonly number[]) {
  const { problem, focus, part, encoders, dataset, outcome, isTiled } = learned;
  const splits = splitsOf(learned);
  const foldOf = new Map(
    splits.folds.flatMap(({ heldOut }, fold) => heldOut.map((row) => [splits.problem.groups[row], fold])),
  );
  return splits.folds.flatMap((_, fold) => {
    const isHeld = (unit: number) => (foldOf.get(unit) ?? unit % splits.folds.length) === fold;
    const [labelled, unlabelled] = [range(problem.y.length), unlabelledRows(problem)].map((rows) =>
      rows.filter((row) => !isHeld(problem.groups[row])),
    );
    if (labelled.length === 0) return [];
    const training = withRows(problem, labelled, learned.trained.fitted.unlabelled > 0 ? unlabelled : []);
    const { features, score } = innerModel(learned, focus?.apply(training) ?? training, fold);
    const held = places.filter((at) => isHeld(outcome.units[part.labelled[at]]));
    const [rows, used] = [held.map((at) => part.labelled[at]), features.map((feature) => encoders[feature])];
    const scores = isTiled
      ? tileScores(used, score, dataset, rows)
      : score(encode(used, dataset, rows)).map((own) => [own]);
    return held.map((at, place) => ({ at, members: scores[place] }));
  });
}

const rowScores = (
  { labelled, y, weights }: TrainingPart,
  places: readonly number[],
  scores: Scores,
): RowScores => ({
  scores,
  truth: places.map((at) => y[at]),
  rows: places.map((at) => labelled[at]),
  weights: weights && places.map((at) => weights[at]),
});

export function innerScores(learned: Learned): RowScores {
  if (learned.focus) {
    const held = heldOutMembers(learned, range(learned.part.labelled.length));
    return rowScores(
      learned.part,
      held.map(({ at }) => at),
      held.map(({ members }) => members[0]),
    );
  }
  const { problem, selection, trained, context } = learned;

  const isUnselected = !selection.byInnerFold || selection.selected.length === featureCount(problem);
  const scores = isUnselected
    ? trained.validation().scores
    : outOfFoldScores(splitsOf(learned), (training, heldOut, fold) => {
        const { features, score } = innerModel(learned, training, fold);
        return score(takeColumns(heldOut, columnsOfFeatures(problem, features)));
      });
  return rowScores(learned.part, innerRows(problem, context.seed), scores);
}

export function poolTiles(learned: Learned): { pooling: Pooling; inner: RowScores } {
  const { part, outcome, context } = learned;
  const random = createRandom(context.seed, 'slides');
  const slides = heldOutMembers(
    learned,
    stratifiedSample(range(part.y.length), part.y, MOST_SLIDES / part.y.length, random),
  );
  const [places, bags] = [slides.map(({ at }) => at), slides.map(({ members }) => members)];
  const pooling = choosePooling(
    bags,
    places.map((at) => part.y[at]),
    part.classes,
    outcome.positive,
  );
  return {
    pooling,
    inner: rowScores(
      part,
      places,
      bags.map((members) => poolScores(members, pooling)),
    ),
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
