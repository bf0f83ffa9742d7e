import { columnsOfFeatures, featureCount, labelledPart, withFeatures, type Problem } from '../data/problem';
import { takeColumns } from '../data/table';
import { innerSplits, outOfFoldScores } from '../learners/inner-folds';
import type { Training, InnerScores } from '../learners/learner';
import { learnerNamed, nameOfLearner } from '../learners/registry';
import { fitContext, quietContext, type TrainingContext } from '../method';
import { descendingOrder } from '../numbers';
import { createRandom } from '../random';
import { selectorNamed } from '../selectors/registry';
import type { SearchStep, Selection } from '../selectors/selector';
import { fittedRecord, type Fitted } from './fitted';
import type { Spec } from './spec';

export interface TaskContext extends TrainingContext {
  readonly isFold: boolean;
  step(step: SearchStep): void;
}

export interface TrainedLearner extends Training<unknown> {
  readonly fitted: Fitted;
}

/** The selected features come best first. */
export function selectFeatures(problem: Problem, spec: Spec, context: TaskContext): Selection {
  const available = featureCount(problem);
  const size = spec.features === 'auto' ? 'auto' : Math.min(spec.features, available);
  if (spec.selector === 'none' && size !== 'auto' && size < available) {
    context.note(`Without selection every feature is kept, and not the ${size} that were asked for.`);
  } else if (size !== spec.features) {
    context.note(`${spec.features} features were asked for, but only ${available} can be used.`);
  }
  const selection = selectorNamed(spec.selector).select(problem, spec, {
    ...context,
    ...fitContext(context, 'select'),
    size,
    linear: learnerNamed(spec.learner).linear !== undefined,
    validator: (part) => learnerNamed(spec.learner).validator(part, spec, context),
  });
  const kept = new Set(selection.selected);
  return { ...selection, selected: descendingOrder(selection.scores).filter((feature) => kept.has(feature)) };
}

/** Trains the spec's learner on some features of a problem, and records what was really fitted. */
export function trainLearner(
  whole: Problem,
  { selected, tuning }: Pick<Selection, 'selected' | 'tuning'>,
  spec: Spec,
  context: TrainingContext,
): TrainedLearner {
  const asked = learnerNamed(spec.learner);
  const problem = withFeatures(asked.usesUnlabelled ? whole : labelledPart(whole), selected);
  const training = asked.train(problem, spec, context, tuning);
  const { converged, fellBackTo } = training;
  const fitted = fittedRecord(spec, {
    learner: nameOfLearner(fellBackTo) ?? spec.learner,
    labelled: problem.y.length,
    unlabelled: problem.x.rows - problem.y.length,
    tuning: training.tuning,
    converged,
  });
  return { ...training, fitted };
}

/**
 * Inner out-of-fold scores to calibrate on. Features that were chosen on these very cases would flatter
 * them, so each inner fold uses the ones that were chosen without it, where the selector has those.
 */
export function calibrationScores(
  problem: Problem,
  { selected, byInnerFold }: Selection,
  trained: TrainedLearner,
  spec: Spec,
  context: TrainingContext,
): InnerScores {
  if (!byInnerFold || selected.length === featureCount(problem)) return trained.validation();
  const learner = learnerNamed(trained.fitted.learner);
  const splits = innerSplits(problem, learner.usesUnlabelled, context);
  const quiet = { ...quietContext(createRandom(context.seed)), seed: context.seed, isInner: true };
  const scores = outOfFoldScores(splits, (training, heldOut, fold) => {
    const features = byInnerFold[fold];
    const { model } = learner.train(
      withFeatures(training, features),
      spec,
      quiet,
      trained.tuning ?? undefined,
    );
    return learner.score(model, takeColumns(heldOut, columnsOfFeatures(problem, features)));
  });
  return { truth: [...splits.problem.y], scores };
}
