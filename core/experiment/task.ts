import { featureColumns, UNLABELLED, type Dataset } from '../data/dataset';
import { prepare, type Prepared } from '../data/prepare';
import { descendingOrder, range } from '../numbers';
import { createRandom, randomIndex, shuffled } from '../random';
import { scoreCases, type Pipeline } from './pipeline';
import { taskName, testRows, trainingPart, type Plan } from './plan';
import type { Spec } from './spec';
import type { FinalResult, FoldResult, TaskProgress, TaskResult } from './task-result';
import { selectFeatures, trainLearner, type Selected, type Trained, type TrainingContext } from './training';

const MOST_UNLABELLED = 8000;
/** The share of a task's progress bar that selection takes. */
const SELECTION_SHARE = 0.85;

type Report = (progress: TaskProgress) => void;

/** One training part, ready to learn from. */
export interface Task extends Prepared {
  readonly context: TrainingContext;
  readonly notes: ReadonlySet<string>;
}

/** A task's random streams follow from the seed and its index alone, whichever worker runs it. */
export function openTask(dataset: Dataset, spec: Spec, plan: Plan, index: number, report?: Report): Task {
  const random = createRandom(spec.seed, 'task', taskName(plan, index));
  const notes = new Set<string>();
  let fraction = 0;
  const context: TrainingContext = {
    seed: randomIndex(random, 2 ** 31),
    note: (text) => notes.add(text),
    step: (step) => report?.({ fraction, step }),
    progress(done) {
      if (done * SELECTION_SHARE < fraction + 0.01) return;
      fraction = done * SELECTION_SHARE;
      report?.({ fraction });
    },
  };
  const part = trainingPart(plan, spec, index);
  let { unlabelled } = part;
  if (unlabelled.length > MOST_UNLABELLED) {
    notes.add(`Training used a seeded random sample of ${MOST_UNLABELLED} of the unlabelled cases.`);
    unlabelled = shuffled(unlabelled, random).slice(0, MOST_UNLABELLED);
  }
  return { ...prepare(dataset, { ...part, unlabelled }, spec.scale), context, notes };
}

export function pipelineOf(task: Task, plan: Plan, features: readonly number[], trained: Trained): Pipeline {
  const encoders = features.map((feature) => task.encoders[feature]);
  return { classes: [...plan.classes], encoders, learner: trained.learner, model: trained.model };
}

/** Every feature column, best first. One that could not be used comes last, with the lowest score. */
export function rankFeatures(dataset: Dataset, task: Task, { scores }: Selected): FinalResult['ranking'] {
  const ranking = descendingOrder(scores).map((i) => ({ feature: task.encoders[i].name, score: scores[i] }));
  const ranked = new Set(ranking.map(({ feature }) => feature));
  const unused = featureColumns(dataset).flatMap(({ name }) => (ranked.has(name) ? [] : name));
  if (unused.length > 0) {
    const names = `${unused.slice(0, 10).join(', ')}${unused.length > 10 ? ` and ${unused.length - 10} more` : ''}`;
    task.context.note(`Constant or empty features were not used: ${names}.`);
  }
  const score = Math.min(0, ranking[ranking.length - 1].score);
  return [...ranking, ...unused.map((feature) => ({ feature, score }))];
}

function foldScores(
  dataset: Dataset,
  spec: Spec,
  plan: Plan,
  task: Task,
  selection: Selected,
  trained: Trained,
  rows: readonly number[],
): FoldResult['scores'] {
  const { problem, context, encoders } = task;
  const score = (features: readonly number[], fitted: Trained) =>
    scoreCases(pipelineOf(task, plan, features, fitted), dataset, rows);
  const { selected } = selection;
  const model = score(selected, trained);
  const sameTuning = { selected, tuning: trained.tuning ?? undefined };
  const labelledOnly = score(
    selected,
    trainLearner(problem, sameTuning, { ...spec, learner: 'svm' }, context),
  );
  const all = range(encoders.length);
  const allFeatures =
    selected.length === all.length
      ? model
      : score(all, trainLearner(problem, { selected: all }, spec, context));
  return { model, labelledOnly, allFeatures };
}

/** Runs outer fold `index` of the plan or, when `index` is the number of folds, fits the final model. */
export function runTask(
  dataset: Dataset,
  spec: Spec,
  plan: Plan,
  index: number,
  report?: Report,
): TaskResult {
  const task = openTask(dataset, spec, plan, index, report);
  const { problem, encoders, context } = task;
  const selection = selectFeatures(problem, spec, context);
  const trained = trainLearner(problem, selection, spec, context);
  context.progress(1);
  const training = {
    labelled: problem.y.length,
    unlabelled: problem.x.rows - problem.y.length,
    selected: selection.selected.map((feature) => encoders[feature].name),
    evaluations: selection.evaluations ?? 0,
    tuning: trained.tuning,
    fellBack: trained.fellBack,
    search: [...(selection.search ?? [])],
    advice: trained.advice,
    validation: trained.validation(),
  };
  if (index < plan.folds) {
    const rows = testRows(plan, index);
    const scores = foldScores(dataset, spec, plan, task, selection, trained, rows);
    return { kind: 'fold', fold: index, ...training, testRows: rows, scores, notes: [...task.notes] };
  }
  const pipeline = pipelineOf(task, plan, selection.selected, trained);
  const rows = range(dataset.rows).filter((row) => plan.truth[row] === UNLABELLED);
  return {
    kind: 'final',
    ...training,
    usable: encoders.length,
    ranking: rankFeatures(dataset, task, selection),
    pareto: selection.pareto ? { ...selection.pareto, features: encoders.map(({ name }) => name) } : null,
    pipeline,
    suggestions: { rows, scores: scoreCases(pipeline, dataset, rows) },
    notes: [...task.notes],
  };
}
