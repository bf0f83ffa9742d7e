// The simpler models that run beside an experiment's own, on the same splits.
import { cellValue, columnNamed } from '../data/dataset';
import { fitEncoder } from '../data/encoding';
import { isNetworkColumn } from '../data/network-family';
import { InputError } from '../errors';
import { labelledOnlyName } from '../learners/registry';
import type { Scores } from '../learners/scores';
import { range } from '../numbers';
import { resolveSpec, type Spec } from './spec';
import {
  fitPipeline,
  openTask,
  pipelineOf,
  scoreTestRows,
  testPipeline,
  type FittedPipeline,
  type Task,
  type TaskInput,
} from './task';
import type { Comparators, Tested } from './task-result';
import { trainLearner } from './training';

const scoresOnly = (scores: Scores): Tested => ({ scores, calibration: null, threshold: null });

/** The same pipeline, scaling and selection included, with the unlabelled cases gone. */
function labelledOnly(input: TaskInput): Tested {
  const alone = {
    ...input,
    spec: { ...input.spec, learner: labelledOnlyName(input.spec.learner, input.spec) },
  };
  return scoresOnly(scoreTestRows(fitPipeline(openTask(alone, undefined, false), alone).pipeline, input));
}

function allFeatures(task: Task, input: TaskInput): Tested {
  const selected = range(task.encoders.length);
  const trained = trainLearner(task.problem, { selected }, input.spec, task.context);
  return scoresOnly(scoreTestRows(pipelineOf(task, input.outcome, selected, trained), input));
}

/** Ridge logistic regression as it comes, on every one of the `predictors` and the same labels. */
function logistic(input: TaskInput, predictors: Spec['predictors']): Tested {
  const { family, testWhere, leaveOut, labelledFraction } = input.spec;
  const spec = resolveSpec({
    learner: 'logistic',
    selector: 'none',
    predictors,
    family,
    testWhere,
    leaveOut,
    labelledFraction,
  });
  const plain = { ...input, spec };
  const task = openTask(plain, undefined, false);
  return testPipeline(task, plain, fitPipeline(task, plain));
}

/** The same pipeline on the other predictors, if it had both a network's features and others. */
function withoutNetwork({ encoders }: Task, input: TaskInput): Pick<Comparators, 'withoutNetwork'> {
  const predictors = encoders.flatMap(({ name }) =>
    isNetworkColumn(input.dataset.origin, name) ? [] : name,
  );
  if (predictors.length === 0 || predictors.length === encoders.length) return {};
  const named = { ...input, spec: { ...input.spec, predictors } };
  const task = openTask(named);
  return { withoutNetwork: testPipeline(task, named, fitPipeline(task, named)) };
}

/** The column as it is. A case that lacks it takes the training part's median. */
function existingScore({ dataset, outcome, split }: TaskInput, name: string): Tested {
  const column = columnNamed(dataset, name);
  const encoder = fitEncoder(column, [...split.training], 'standard');
  if (encoder?.type !== 'numeric')
    throw new InputError(`The existing score "${name}" does not vary among the training cases.`);
  const values = [...split.test].map((row) => Number(cellValue(column, row) ?? encoder.fill));
  return scoresOnly(values.map((value) => (outcome.positive === 0 ? [value, -value] : [-value, value])));
}

export function runComparators(
  task: Task,
  input: TaskInput,
  { selection }: FittedPipeline,
  model: Tested,
): Comparators {
  const { problem, encoders } = task;
  const { predictors, baseline, baselineScore } = input.spec;
  const own = scoresOnly(model.scores);
  return {
    ...(input.split.kind === 'fold' && {
      labelledOnly: problem.x.rows > problem.y.length ? labelledOnly(input) : own,
      allFeatures: selection.selected.length < encoders.length ? allFeatures(task, input) : own,
    }),
    logistic: logistic(input, predictors),
    ...withoutNetwork(task, input),
    ...(baseline.length > 0 && { baseline: logistic(input, baseline) }),
    ...(baselineScore !== null && { baseline: existingScore(input, baselineScore) }),
  };
}
