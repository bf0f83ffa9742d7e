// One pipeline on one split: scaling, selection and a learner, all from the training part alone.
import { listedName, standsAlone } from '../../data/blocks';
import { featureColumns, type Dataset } from '../../data/dataset';
import { areOfTiles } from '../../data/tile-rows';
import { prepare, trainingCases, type Prepared } from '../../data/training-cases';
import { scorePatients, scoreRows, type TaskScores } from '../../evaluation/predictions';
import { namesOf } from '../../formats/raw-table';
import { descendingOrder } from '../../numbers';
import { createRandom, randomIndex, shuffled } from '../../random';
import type { Split } from '../../resampling/split';
import type { Selection } from '../../selectors/selector';
import { scoreCases, type FittedPipeline, type ModelRule } from '../model/trained-model';
import { trainingPart, type Outcome, type TimedPart } from '../planning/outcome';
import { experimentView, namedColumns } from '../planning/predictors';
import { presets } from '../planning/presets';
import { scalingOf, type Spec } from '../planning/spec';
import { withBlockWeights } from './block-weights';
import { findFocus, type Focus, type HolderOf } from './focus';
import { innerScores, poolPatients, poolTiles, ruleOf, type RowScores } from './inner-scores';
import type { TaskProgress } from './task-result';
import { prepareTiles } from './tile-training';
import { selectFeatures, trainLearner, type TaskContext, type TrainedLearner } from './training';

const MOST_UNLABELLED = 8000;
/** How far a task's progress bar is once the features are selected, and once its own model is fitted. */
const SELECTION_SHARE = 0.8;
export const MODEL_SHARE = 0.85;

export type ReportProgress = (progress: TaskProgress) => void;

/** All that one split's work depends on. */
export interface TaskInput {
  readonly dataset: Dataset;
  readonly spec: Spec;
  readonly outcome: Outcome;
  readonly split: Split;
}

/** One training part, ready to learn from. */
export interface Task extends TaskInput, Prepared {
  readonly part: TimedPart;
  /** The problem's rows are tiles of the part's slides. */
  readonly isTiled: boolean;
  readonly focus: Focus | null;
  readonly context: TaskContext;
  readonly notes: ReadonlySet<string>;
}

export interface FittedTask extends Task {
  readonly selection: Selection;
  readonly trained: TrainedLearner;
  readonly pipeline: FittedPipeline;
  inner(): RowScores;
}

/** A task's random streams follow from its split alone, whichever worker runs it. */
export function openTask(
  { dataset, spec, outcome, split }: TaskInput,
  report?: ReportProgress,
  withUnlabelled = true,
): Task {
  const random = createRandom(split.seed, 'task', split.name);
  const notes = new Set<string>();
  let fraction = 0;
  const context: TaskContext = {
    seed: randomIndex(random, 2 ** 31),
    isFold: split.kind === 'fold',
    note: (text) => notes.add(text),
    step: (step) => report?.({ fraction, step }),
    progress(done) {
      if (done * SELECTION_SHARE < fraction + 0.01) return;
      fraction = done * SELECTION_SHARE;
      report?.({ fraction });
    },
  };
  const part = trainingPart(outcome, split, spec.labelledFraction);
  let unlabelled = withUnlabelled ? part.unlabelled : [];
  if (unlabelled.length > MOST_UNLABELLED) {
    notes.add(`Training used a seeded random sample of ${MOST_UNLABELLED} of the unlabelled cases.`);
    unlabelled = shuffled(unlabelled, random).slice(0, MOST_UNLABELLED);
  }
  const cases = trainingCases(
    { ...experimentView(dataset, spec), labels: outcome.truth },
    split.test,
    outcome.units,
  );
  const isTiled = areOfTiles(cases, featureColumns(cases));
  const prepared = isTiled
    ? prepareTiles(cases, part, { spec, outcome }, withUnlabelled, random)
    : prepare(cases, { ...part, unlabelled }, scalingOf(spec), outcome.units);
  const { positive, byPatient, patients } = outcome;
  const holderOf: HolderOf = (row) =>
    !isTiled ? patients[row] : cases.tiles?.ofRow[row]?.labels ? null : row;
  const mayFocus = (isTiled || byPatient) && part.classes === 2 && !presets[spec.preset].isPaper;
  const focus = mayFocus ? findFocus(prepared.problem, holderOf, positive ?? 1, context) : null;
  return { dataset, spec, outcome, split, part, isTiled, focus, ...prepared, context, notes };
}

const focused = ({ problem, focus }: Task) => focus?.apply(problem) ?? problem;

/** The predictors that the user insists on rank first. They count towards a fixed number of features, and add to one that is not. */
function selectInsisting(task: Task): Selection {
  const { dataset, spec, predictors, context } = task;
  const names = new Set(namesOf(namedColumns(dataset, spec.keep)));
  const kept = predictors.flatMap(({ name }, feature) => (names.has(name) ? feature : []));
  const selection = selectFeatures(focused(task), spec, context, kept);
  if (kept.length === 0) return selection;
  const most =
    spec.features === 'auto' || spec.selector === 'none' ? undefined : Math.max(spec.features, kept.length);
  const including = (chosen: readonly number[]) => [...new Set([...kept, ...chosen])].slice(0, most);
  const top = selection.scores.reduce((highest, score) => Math.max(highest, score));
  return {
    ...selection,
    scores: selection.scores.map((score, feature) =>
      kept.includes(feature) ? top + Math.abs(top) / 100 + 1e-9 : score,
    ),
    selected: including(selection.selected),
    byInnerFold: selection.byInnerFold?.map(including),
    sizes: selection.sizes?.filter((size) => size >= kept.length),
    tuning: kept.every((feature) => selection.selected.includes(feature)) ? selection.tuning : undefined,
  };
}

/**
 * A whole block is kept or dropped together: each of its columns says little alone, so a choice among them fits the
 * training cases' noise. A fixed number of features is taken at its word.
 */
export function selectForTask(task: Task): Selection {
  const { spec, predictors } = task;
  const selection = selectInsisting(task);
  if (spec.features !== 'auto') return selection;
  const order = descendingOrder(selection.scores);
  function completed(chosen: readonly number[]): number[] {
    if (chosen.every((feature) => standsAlone(predictors[feature]))) return [...chosen];
    const kept = new Set(chosen.map((feature) => listedName(predictors[feature])));
    return order.filter((feature) => kept.has(listedName(predictors[feature])));
  }
  const selected = completed(selection.selected);
  if (selected.length === selection.selected.length) return selection;
  // The selector's tuning was for its own subset.
  return { ...selection, selected, tuning: undefined, byInnerFold: selection.byInnerFold?.map(completed) };
}

export function fitPipeline(given: Task, selection = selectForTask(given)): FittedTask {
  // A scaling that was asked for, as the papers' is, stays as it is.
  const isWeighed = given.spec.scale === 'auto' && scalingOf(given.spec) !== 'banded';
  const task = isWeighed ? { ...given, ...withBlockWeights(given, selection.selected) } : given;
  const tuning = task.problem === given.problem ? selection.tuning : undefined;
  const learnedFrom = focused(task);
  const trained = trainLearner(learnedFrom, { ...selection, tuning }, task.spec, task.context);
  const encoders = selection.selected.map((feature) => task.encoders[feature]);
  const learned = { ...task, selection, trained, learnedFrom };
  const pooled = task.isTiled && poolTiles(learned);
  const pipeline = {
    ...(pooled && { pooling: pooled.pooling }),
    classes: [...task.outcome.classes],
    encoders,
    learner: trained.fitted.learner,
    model: trained.model,
  };
  return { ...learned, pipeline, inner: () => (pooled ? pooled.inner : innerScores(learned)) };
}

/** The task's learner on just these features. */
export const fitFeatures = (task: Task, selected: readonly number[]) =>
  fitPipeline(task, { scores: [], selected });

/** How the training part says that scores are to be read. */
export function decisionRule(task: FittedTask): ModelRule {
  const { outcome, spec } = task;
  const inner = task.inner();
  return {
    positive: outcome.positive,
    ...ruleOf(inner, outcome, spec.targetSensitivity),
    ...(outcome.byPatient && { byPatient: poolPatients(inner, outcome, spec.targetSensitivity) }),
  };
}

/** Without a `rule` there are scores, and no risks. */
export function predictRows(task: FittedTask, rule?: ModelRule, rows = [...task.split.test]): TaskScores {
  const { pipeline, dataset, outcome } = task;
  const scored = scoreRows(rows, scoreCases(pipeline, dataset, rows), pipeline.classes.length, rule);
  if (!outcome.byPatient) return scored;
  const ofPatients = rule?.byPatient ?? {
    ...poolPatients(task.inner(), outcome, task.spec.targetSensitivity),
    calibration: null,
    threshold: null,
  };
  return { ...scored, patients: scorePatients(scored, outcome, ofPatients) };
}
