import { scoreCases } from '../experiment/pipeline';
import { testRows } from '../experiment/plan';
import type { Spec } from '../experiment/spec';
import { openTask, pipelineOf, type Task } from '../experiment/task';
import { selectFeatures, trainLearner, type Selected } from '../experiment/training';
import { predictedClass, type Scores } from '../learners/learner';
import { sum } from '../numbers';
import type { Measurement, StudyFold } from './study-kind';

export type Tally = Pick<Measurement, 'right' | 'tested'>;

export function openFold({ dataset, spec, plan, fold, progress, note }: StudyFold): Task {
  const task = openTask(dataset, spec, plan, fold);
  task.notes.forEach((text) => note(text));
  return { ...task, context: { ...task.context, progress, note } };
}

/** The only place where a study reads test labels. */
export function tally({ plan, fold, weights }: StudyFold, score: (rows: readonly number[]) => Scores): Tally {
  const rows = testRows(plan, fold);
  const predicted = score(rows).map(predictedClass);
  const weigh = (some: readonly number[]) => sum(some.map((row) => weights[plan.truth[row]]));
  return { right: weigh(rows.filter((row, i) => predicted[i] === plan.truth[row])), tested: weigh(rows) };
}

export function trainAndTest(
  at: StudyFold,
  task: Task,
  selection: Pick<Selected, 'selected' | 'tuning'>,
): Tally {
  const trained = trainLearner(task.problem, selection, at.spec, task.context);
  const pipeline = pipelineOf(task, at.plan, selection.selected, trained);
  return tally(at, (rows) => scoreCases(pipeline, at.dataset, rows));
}

/** What a run with these settings would do in this fold, without its comparators. */
export function runFold(base: StudyFold, settings: Partial<Spec> = {}): Tally {
  const at = { ...base, spec: { ...base.spec, ...settings } };
  const task = openFold(at);
  return trainAndTest(at, task, selectFeatures(task.problem, at.spec, task.context));
}
