import { featureCount, labelledPart, withFeatures, type Problem } from '../data/problem';
import { softBalancedAccuracy } from '../learners/fitness';
import { tuneOnGrid } from '../learners/grid-tuning';
import type { AdviceTrace, Scores } from '../learners/learner';
import { learnerNamed, type LearnerName } from '../learners/registry';
import type { Tuning } from '../learners/tuning';
import { Validator } from '../learners/validator';
import type { FitContext } from '../method';
import { descendingOrder, range } from '../numbers';
import { createRandom } from '../random';
import { selectorNamed } from '../selectors/registry';
import type { SearchStep, Selection } from '../selectors/selector';
import { bestPrefixSize } from '../selectors/subset-size';
import type { Spec } from './spec';

/** Each step draws its own stream from `seed`, so that comparators get the same folds and batches. */
export interface TrainingContext extends Omit<FitContext, 'random'> {
  readonly seed: number;
  step(step: SearchStep): void;
}

export interface Selected extends Selection {
  /** Best first. */
  readonly selected: readonly number[];
}

export interface Trained {
  readonly learner: LearnerName;
  readonly model: unknown;
  readonly tuning: Tuning | null;
  readonly fellBack: boolean;
  readonly advice: AdviceTrace;
  /** Inner out-of-fold scores, worked out when asked for. */
  validation(): { truth: number[]; scores: Scores };
}

function validatorFor(
  problem: Problem,
  learner: LearnerName,
  spec: Spec,
  context: TrainingContext,
): Validator {
  return new Validator(problem, learnerNamed(learner), spec, context.seed, context);
}

export function selectFeatures(problem: Problem, spec: Spec, context: TrainingContext): Selected {
  const available = featureCount(problem);
  const size = spec.features === 'auto' ? 'auto' : Math.min(spec.features, available);
  if (spec.selector === 'none' && size !== 'auto' && size < available) {
    context.note(`Without selection every feature is kept, and not the ${size} that were asked for.`);
  } else if (size !== spec.features) {
    context.note(`${spec.features} features were asked for, but only ${available} can be used.`);
  }
  const selection = selectorNamed(spec.selector).select(problem, spec, {
    ...context,
    random: createRandom(context.seed, 'select'),
    size,
    svm: spec,
    validator: (part, learner) => validatorFor(part, learner ?? spec.learner, spec, context),
  });
  const order = descendingOrder(selection.scores);
  if (selection.selected) {
    const kept = new Set(selection.selected);
    return { ...selection, selected: order.filter((feature) => kept.has(feature)) };
  }
  const count =
    size === 'auto' ? bestPrefixSize(validatorFor(problem, 'svm', spec, context), order, spec) : size;
  return { ...selection, selected: order.slice(0, count) };
}

type Validation = ReturnType<Trained['validation']>;

/** Inner validation of any learner on all of a problem's features, worked out once for each. */
function validations(
  problem: Problem,
  tuning: Tuning | null,
  spec: Spec,
  context: TrainingContext,
): (learner: LearnerName) => Validation {
  const known = new Map<LearnerName, Validation>();
  return (learner) => {
    let validation = known.get(learner);
    if (!validation) {
      const validator = validatorFor(problem, learner, spec, context);
      const scores = validator.scores(range(featureCount(problem)), tuning);
      known.set(learner, (validation = { truth: [...validator.problem.y], scores }));
    }
    return validation;
  };
}

function fitnessOf({ truth, scores }: Validation): number {
  return softBalancedAccuracy(Int32Array.from(truth), scores);
}

/**
 * Fits the spec's learner on some features of a problem. Unless a search has found C and γ, they are
 * tuned for the plain SVM, so that a comparator differs in the learner alone.
 */
export function trainLearner(
  whole: Problem,
  { selected, tuning: found }: Pick<Selected, 'selected' | 'tuning'>,
  spec: Spec,
  context: TrainingContext,
): Trained {
  const chosen = learnerNamed(spec.learner);
  const problem = withFeatures(chosen.usesUnlabelled ? whole : labelledPart(whole), selected);
  const features = range(selected.length);
  const tuning = chosen.kernel
    ? (found ?? tuneOnGrid(validatorFor(problem, 'svm', spec, context), features, spec))
    : null;
  const mayFallBack = 'fallback' in chosen.params.shape && spec.fallback && problem.x.rows > problem.y.length;
  const validate = validations(problem, tuning, spec, context);
  const fellBack = mayFallBack && fitnessOf(validate(spec.learner)) < fitnessOf(validate('svm'));
  const learner = fellBack ? 'svm' : spec.learner;
  const {
    model,
    converged,
    advice = [],
  } = learnerNamed(learner).fit(
    fellBack ? labelledPart(problem) : problem,
    { ...spec, ...tuning },
    { ...context, random: createRandom(context.seed, 'fit') },
  );
  if (!converged)
    context.note('Training reached its iteration cap before it converged. A smaller C may help.');
  return { learner, model, tuning, fellBack, advice, validation: () => validate(learner) };
}
