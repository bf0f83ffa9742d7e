// The pipelines that run beside an experiment's own, on the same splits. A new one is one line of `COMPARATORS`.
import { z } from 'zod';
import { blockOf, BLOCKS } from '../../data/blocks';
import { cellValue, columnNamed } from '../../data/dataset';
import { encode, fitEncoder } from '../../data/encoding';
import { InputError } from '../../errors';
import { describeAlone, featureAlone } from '../../evaluation/feature-alone';
import { positiveName } from '../../evaluation/performance';
import { scoreRows, type TaskScores } from '../../evaluation/predictions';
import { labelledOnlyName, learnerNamed } from '../../learners/registry';
import { descendingOrder, range } from '../../numbers';
import { pickFields } from '../../pick';
import { capitalised, counted, listed } from '../../wording';
import { resolveSpec, scalingOf, TIME_SETTINGS, type Spec } from '../planning/spec';
import { COX_METHOD, coxScores } from './cox-comparator';
import { SHORTCUT, shortcutClues } from './shortcut';
import {
  decisionRule,
  fitFeatures,
  fitPipeline,
  openTask,
  predictRows,
  type FittedTask,
  type Task,
} from './task';

/** What a result keeps of a pipeline. All that is said of it in the window, the command line and reports comes from this. */
export const pipelineInfo = z.object({
  /** Its name in the table of predictions, in JSON and in exports. */
  key: z.string(),
  title: z.string(),
  /** A rival is another model, and an ablation the same without one step. A check sees what should tell nothing. A blend has members, and a panel has sizes. */
  role: z.enum(['rival', 'ablation', 'check', 'member', 'size']),
  /** What setting the model against it answers, and a sentence for the Methods. */
  question: z.string().optional(),
  method: z.string().optional(),
  /** It puts cases in order but calls none, so it has only an AUC. */
  ranksOnly: z.boolean().optional(),
  /** Of an existing score: which values go with the positive class. */
  direction: featureAlone.shape.direction.optional(),
  features: z.int().optional(),
});
export type PipelineInfo = z.infer<typeof pipelineInfo>;

/** Gives nothing where it does not apply, and neither does an ablation that would be the model itself. */
type Comparator = (task: FittedTask) => { info: PipelineInfo; scored: TaskScores }[];

const IS_IT_BETTER = 'Is it better than what we have?';
const RIDGE = { learner: 'logistic', selector: 'none' } as const;

function refit(task: Task, spec: Spec, withUnlabelled: boolean): TaskScores {
  const fitted = fitPipeline(openTask({ ...task, spec }, undefined, withUnlabelled));
  return predictRows(fitted, decisionRule(fitted));
}

/** A method as it comes, on the same labels and, unless `settings` name others, the same predictors. */
export const rival =
  (
    key: string,
    title: string,
    settings: Partial<Spec>,
    method = `${title} ran on the same splits.`,
  ): Comparator =>
  (task) => {
    const { predictors, keep, family, testWhere, leaveOut, labelledFraction } = task.spec;
    const spec = resolveSpec({
      predictors,
      keep,
      family,
      testWhere,
      leaveOut,
      labelledFraction,
      ...pickFields(task.spec, TIME_SETTINGS),
      ...settings,
    });
    return [
      {
        info: { key, title, role: 'rival', question: IS_IT_BETTER, method },
        scored: refit(task, spec, false),
      },
    ];
  };

export const RECOMMENDED = 'recommended';

/** What a score on paper gives up. It has the unlabelled cases, as a run of that goal would. */
const recommended: Comparator = (task) => {
  if (scalingOf(task.spec) !== 'banded') return [];
  const { preset, selector, learner, features, scale } = resolveSpec();
  const info = {
    key: RECOMMENDED,
    title: 'Recommended',
    role: 'rival',
    question: 'What does keeping to paper cost?',
    method:
      '“Recommended” is Consilium’s default: screened feature selection and a semi-advised SVM, on the same splits.',
  } as const;
  return [{ info, scored: refit(task, { ...task.spec, preset, selector, learner, features, scale }, true) }];
};

const baseline: Comparator = (task) => {
  const { baseline: predictors } = task.spec;
  const method = `The baseline was ridge logistic regression on ${predictors.join(', ')}.`;
  return predictors.length > 0
    ? rival(
        'baseline',
        `Baseline (${listed(predictors, 4)})`,
        { ...RIDGE, predictors, keep: [] },
        method,
      )(task)
    : [];
};

/**
 * The column as it is, read in the direction that the training part gives it. A case that lacks it takes that part's
 * median. Within 0 to 1, it is read as a risk too.
 */
const existingScore: Comparator = ({ dataset, spec: { baselineScore: name }, outcome, split, part }) => {
  if (name === null) return [];
  const column = columnNamed(dataset, name);
  const encoder = fitEncoder(column, [...split.training], 'standard');
  if (encoder?.type !== 'numeric')
    throw new InputError(`The existing score "${name}" does not vary among the training cases.`);
  const rises = describeAlone(column, part.labelled, outcome)?.direction !== 'lower';
  const values = [...split.test].map((row) => Number(cellValue(column, row) ?? encoder.fill));
  const byClass = (high: number, low: number) =>
    (outcome.positive === 0) === rises ? [high, low] : [low, high];
  const areRisks = values.every((value) => value >= 0 && value <= 1);
  const risks = areRisks ? Float64Array.from(values.flatMap((value) => byClass(value, 1 - value))) : null;
  const direction = rises ? 'higher' : 'lower';
  const info = {
    key: 'baseline',
    title: `Baseline (${direction} ${name})`,
    role: 'rival',
    question: IS_IT_BETTER,
    method: `The baseline was the existing score ${name}. Its direction came from each training part: ${direction} values went with “${positiveName(outcome)}”.`,
    ranksOnly: true,
    direction,
  } as const;
  const scores = values.map((value) => byClass(value, -value));
  return [{ info, scored: { ...scoreRows(split.test, scores, 2), risks } }];
};

const cox: Comparator = (task) => {
  const scored = coxScores(task);
  const info = {
    key: 'cox',
    title: 'Cox regression',
    role: 'rival',
    question: IS_IT_BETTER,
    method: COX_METHOD,
  } as const;
  return scored ? [{ info, scored }] : [];
};

/** The same pipeline without each whole block, where it has other predictors too. */
const withoutBlocks: Comparator = (task) =>
  [...new Set(task.predictors.map(blockOf))].flatMap((block) => {
    const name = BLOCKS[block].whole?.short;
    const predictors = task.predictors.flatMap((one) => (blockOf(one) === block ? [] : one.name));
    if (!name || predictors.length === 0) return [];
    const info = {
      key: `without${capitalised(block)}`,
      title: `Without ${name}`,
      role: 'ablation',
      question: `What does ${name} add?`,
      method: `What ${name} adds was measured against the same pipeline without its features.`,
    } as const;
    return { info, scored: refit(task, { ...task.spec, predictors }, true) };
  });

/** Where nothing differs between the pictures, there is no shortcut to take. */
const shortcut: Comparator = (task) => {
  const { dataset, spec, outcome, part } = task;
  const clues = shortcutClues(dataset, spec, outcome);
  if (!clues || clues === 'unmeasured') return [];
  if (!clues.columns.some((column) => fitEncoder(column, part.labelled, 'standard'))) return [];
  const columns = [...new Set([...dataset.columns, ...clues.columns])];
  const predictors = clues.columns.map(({ name }) => name);
  const own = resolveSpec({ ...RIDGE, predictors, labelledFraction: spec.labelledFraction });
  const info = {
    key: SHORTCUT,
    title: clues.title,
    role: 'check',
    question: 'Is it more than a shortcut?',
    method: `As a check for shortcuts, ridge logistic regression was given only ${clues.what}.`,
  } as const;
  return [{ info, scored: refit({ ...task, dataset: { ...dataset, columns } }, own, false) }];
};

const labelledOnly: Comparator = (task) => {
  const { spec, problem } = task;
  if (problem.x.rows === problem.y.length) return [];
  const alone = openTask(
    { ...task, spec: { ...spec, learner: labelledOnlyName(spec.learner, spec) } },
    undefined,
    false,
  );
  const info = {
    key: 'labelledOnly',
    title: 'Labelled cases only',
    role: 'ablation',
    question: 'Did the unlabelled cases help?',
    method:
      '“Labelled cases only” is the same pipeline, scaling included, without the unlabelled cases. It shared the model’s features and tuning where the selection followed a ranking of the labelled cases alone.',
  } as const;
  const shared = { ...task.selection, tuning: task.trained.tuning ?? undefined };
  const shares = task.selection.ignoresUnlabelled && alone.encoders.length === task.encoders.length;
  return [{ info, scored: predictRows(fitPipeline(alone, shares ? shared : undefined)) }];
};

const allFeatures: Comparator = (task) => {
  // A score of every feature would be no score on paper.
  if (task.selection.selected.length === task.encoders.length || scalingOf(task.spec) === 'banded') return [];
  const info = {
    key: 'allFeatures',
    title: 'All features',
    role: 'ablation',
    question: 'Did selection help?',
    method: '“All features” is the same learner without selection.',
  } as const;
  return [{ info, scored: predictRows(fitFeatures(task, range(task.encoders.length))) }];
};

const members: Comparator = ({ pipeline: { learner, model, encoders, classes, pooling }, dataset, split }) =>
  // The pooling of tiles was fitted to the blend's scores, and is not its members'.
  (
    (!pooling && learnerNamed(learner).members?.(model, encode(encoders, dataset, [...split.test]))) ||
    []
  ).map(({ title, scores }, place) => ({
    info: { key: `member${place + 1}`, title, role: 'member' },
    scored: scoreRows(split.test, scores, classes.length),
  }));

/** Each size that the selector offers, just as a run of that size would score it. */
const panelSizes: Comparator = (task) => {
  const { scores, selected, sizes = [] } = task.selection;
  return sizes.map((features) => ({
    info: { key: `size${features}`, title: counted(features, 'feature'), role: 'size', features },
    scored: predictRows(
      features === selected.length ? task : fitFeatures(task, descendingOrder(scores).slice(0, features)),
    ),
  }));
};

const inFolds =
  (comparator: Comparator): Comparator =>
  (task) =>
    task.split.kind === 'fold' ? comparator(task) : [];

/** In the order in which they are shown. The baseline leads, as it is what a clinic has now. */
export const COMPARATORS: Comparator[] = [
  baseline,
  existingScore,
  cox,
  rival(
    'logistic',
    'Logistic regression',
    RIDGE,
    'Ridge logistic regression on all the candidate features ran on the same splits.',
  ),
  recommended,
  withoutBlocks,
  shortcut,
  ...[labelledOnly, allFeatures, members, panelSizes].map(inFolds),
];
