import { z } from 'zod';
import { featureCount, labelledPart, withFeatures, type Problem } from '../../data/problem';
import type { Training, Tuning } from '../../learners/learner';
import {
  labelledOnlyName,
  learnerName,
  learnerNamed,
  learners,
  nameOfLearner,
} from '../../learners/registry';
import { fitContext, type TrainingContext } from '../../method';
import { descendingOrder } from '../../numbers';
import { selectorNamed } from '../../selectors/registry';
import type { SearchStep, Selection } from '../../selectors/selector';
import { counted, formatCount } from '../../wording';
import type { Spec } from '../planning/spec';

/** What was really fitted. Every sentence about a model is made from this, and never from the spec. */
export const fitted = z.object({
  learner: learnerName,
  /** The learner's own settings, with the tuned ones as they came out. */
  settings: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])),
  /** The cases that the learner was given. */
  labelled: z.int(),
  unlabelled: z.int(),
  /** Of slides: how many of their tiles it was given. */
  tiles: z.int().optional(),
  /** Null if it was not recorded. */
  converged: z.boolean().nullable(),
});
export type Fitted = z.infer<typeof fitted>;

/** `learner` is the one that was run. Without unlabelled cases it may amount to a simpler one, and is then named so. */
export function fittedRecord(
  spec: Spec,
  { learner: run, tuning, ...counts }: Omit<Fitted, 'settings'> & { tuning: Tuning | null },
): Fitted {
  const unlabelled = learnerNamed(run).usesUnlabelled ? counts.unlabelled : 0;
  const learner = unlabelled === 0 ? labelledOnlyName(run, spec) : run;
  const { shape } = learnerNamed(learner).params;
  const own = Object.fromEntries(Object.entries(spec).filter(([name]) => name in shape));
  return fitted.parse({ ...counts, learner, settings: { ...own, ...tuning }, unlabelled });
}

/** Such as "Semi-advised SVM, on 57 labelled and 512 unlabelled cases". */
export function describeFitted({ learner, labelled, unlabelled, tiles }: Fitted): string {
  const noun = tiles ? 'slide' : 'case';
  const cases =
    unlabelled > 0
      ? `${formatCount(labelled)} labelled and ${counted(unlabelled, `unlabelled ${noun}`)}`
      : counted(labelled, `labelled ${noun}`);
  return `${learners[learner].title}, on ${tiles ? `${counted(tiles, 'tile')} of ` : ''}${cases}`;
}

export interface TaskContext extends TrainingContext {
  readonly isFold: boolean;
  step(step: SearchStep): void;
}

export interface TrainedLearner extends Training<unknown> {
  readonly fitted: Fitted;
}

/** The selected features come best first. */
export function selectFeatures(
  problem: Problem,
  spec: Spec,
  context: TaskContext,
  insisted: readonly number[] = [],
): Selection {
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
    kept: insisted,
    linear: learnerNamed(spec.learner).linear !== undefined,
    validator: (part) => learnerNamed(spec.learner).validator(part, spec, context),
  });
  const kept = new Set(selection.selected);
  return { ...selection, selected: descendingOrder(selection.scores).filter((feature) => kept.has(feature)) };
}

/** Trains the spec's learner on some features of a problem, and records what was really fitted. */
export function trainLearner(
  whole: Problem,
  { selected, tuning }: Selection,
  spec: Spec,
  context: TrainingContext,
): TrainedLearner {
  const asked = learnerNamed(spec.learner);
  const problem = withFeatures(asked.usesUnlabelled ? whole : labelledPart(whole), selected);
  const training = asked.train(problem, spec, context, tuning);
  const { converged, fellBackTo } = training;
  const fitted = fittedRecord(spec, {
    learner: nameOfLearner(fellBackTo) ?? spec.learner,
    ...casesIn(problem),
    ...(new Set(problem.sourceRows).size < problem.x.rows && {
      tiles: fellBackTo ? problem.y.length : problem.x.rows,
    }),
    tuning: training.tuning,
    converged,
  });
  return { ...training, fitted };
}

/** A slide is one case, however many of its tiles are rows. */
export function casesIn({ y, sourceRows }: Problem) {
  const [labelled, all] = [sourceRows.subarray(0, y.length), sourceRows].map((rows) => new Set(rows).size);
  return { labelled, unlabelled: all - labelled };
}
