import { cautioned, ranked } from '../../cautions';
import { asListed, standsAlone } from '../../data/blocks';
import { featureColumns, UNLABELLED, type Dataset } from '../../data/dataset';
import { encodedWidth } from '../../data/encoding';
import { wasCensored } from '../../evaluation/predictions';
import { findUnlikeness } from '../../evaluation/untypical';
import { descendingOrder, sum } from '../../numbers';
import { createRandom } from '../../random';
import type { Selection } from '../../selectors/selector';
import { listed } from '../../wording';
import { finalModel, type ModelRule, type TrainedModel } from '../model/trained-model';
import type { LabelRecord } from '../planning/label-record';
import { finalOf, planExperiment } from '../planning/plan';
import { experimentView } from '../planning/predictors';
import { scalingOf, type Spec } from '../planning/spec';
import { COMPARATORS } from './comparators';
import { describeEach, measureLosses } from './importance';
import {
  decisionRule,
  fitPipeline,
  MODEL_SHARE,
  openTask,
  predictRows,
  selectForTask,
  type FittedTask,
  type ReportProgress,
  type Task,
  type TaskInput,
} from './task';
import { TASK_VERSION, type RankedPredictor, type SplitResult } from './task-result';
import { casesIn } from './training';

/** Every predictor, best first. One that could not be used comes last, with the lowest score. */
function rankPredictors(
  { dataset, spec, predictors, context }: Task,
  { scores, selected }: Selection,
): RankedPredictor[] {
  const kept = new Set(selected);
  const usable = descendingOrder(scores).map((at) => ({
    ...predictors[at],
    score: scores[at],
    selected: kept.has(at),
  }));
  const names = new Set(predictors.map(({ name }) => name));
  const unused = featureColumns(experimentView(dataset, spec)).filter(({ name }) => !names.has(name));
  const isBanded = scalingOf(spec) === 'banded';
  const idle = unused.filter((column) => !isBanded || standsAlone(column)).map(({ name }) => name);
  const kind = isBanded
    ? 'Features without five patients in each of two bands'
    : 'Constant or empty features';
  if (idle.length > 0) context.note(`${kind} were not used: ${listed(idle)}.`);
  const score = Math.min(0, usable[usable.length - 1].score);
  return asListed([
    ...usable,
    ...unused.map(({ name, info }) => ({ name, info, score, selected: false })),
  ]).map(({ name, info, members }) => ({
    feature: name,
    score: members[0].score,
    selected: members.some((one) => one.selected),
    ...(info && { info }),
  }));
}

const selectedNames = ({ encoders }: Task, { selected }: Selection) =>
  selected.map((at) => encoders[at].name);

function describeUnlikeness({ problem, predictors, encoders, context }: Task): string | null {
  const ways = findUnlikeness(problem, createRandom(context.seed, 'untypical')).map(({ feature, way }) => {
    if (feature === null) return way === 'higher' ? 'more clear-cut values' : 'less clear-cut values';
    const { name, info } = predictors[feature];
    if (!standsAlone({ info })) return 'pictures of another kind';
    return `${encoders[feature].type === 'numeric' ? way : 'another mix of'} ${info?.title.toLowerCase() ?? `"${name}"`}`;
  });
  return ways.length > 0 ? [...new Set(ways)].join(', ') : null;
}

const modelOf = (task: FittedTask, rule: ModelRule) =>
  finalModel(
    experimentView(task.dataset, task.spec),
    task.pipeline,
    { ...rule, ...(task.outcome.eventByTime && { eventByTime: task.outcome.eventByTime }) },
    [...task.split.training],
    task.outcome.units,
  );

/** A fold's model is not kept. Its split and seed give the same one again. */
export function refitSplit(input: TaskInput): TrainedModel {
  const task = fitPipeline(openTask(input));
  return modelOf(task, decisionRule(task));
}

function finalRecord(task: FittedTask, rule: ModelRule): SplitResult['final'] {
  const { selection, encoders } = task;
  return {
    model: modelOf(task, rule),
    ranking: rankPredictors(task, selection),
    pareto: selection.pareto ? { ...selection.pareto, features: encoders.map(({ name }) => name) } : null,
    facts: describeEach(task),
    // The censored differ from those with an early event as a matter of course.
    untypical: task.part.censored.length > 0 ? null : describeUnlikeness(task),
    candidates: sum(encoders.map((one) => Math.max(1, encodedWidth(one) - 1))),
  };
}

/** Selects and trains on one split, and scores its test rows beside the comparators. */
export function runTask(input: TaskInput, report?: ReportProgress): SplitResult {
  const task = fitPipeline(openTask(input, report));
  const { problem, context, selection, trained, split, outcome } = task;
  const rule = decisionRule(task);
  const unlabelled =
    split.kind === 'final'
      ? split.training.filter((row) => outcome.truth[row] === UNLABELLED && !wasCensored(outcome, row))
      : [];
  const model = predictRows(
    task,
    rule,
    [...split.test, ...unlabelled].sort((a, b) => a - b),
  );
  const [selected, usable] = [selectedNames(task, selection), task.encoders.length];
  report?.({ fraction: MODEL_SHARE, fitted: { model, usable, training: { selected } } });
  // What a comparator has to remark is not about this model.
  const quiet = { ...task, context: { ...context, note: () => undefined } };
  return {
    version: TASK_VERSION,
    kind: 'split',
    training: {
      ...casesIn(problem),
      selected,
      evaluations: selection.evaluations ?? 0,
      tuning: trained.tuning,
      fellBack: trained.fellBackTo !== undefined,
      fitted: trained.fitted,
      ...(task.focus && { focus: task.focus.share }),
      search: [...(selection.search ?? [])],
      advice: trained.advice ?? [],
      ...(trained.graph && { graph: trained.graph }),
    },
    usable,
    model,
    comparators: split.test.length > 0 ? COMPARATORS.flatMap((comparator) => comparator(quiet)) : [],
    losses: split.kind === 'fold' ? measureLosses(task) : null,
    final: split.kind === 'final' ? finalRecord(task, rule) : null,
    notes: [...task.notes],
  };
}

/** The selection that a run's final model would make: on all rows, with no held-out figure. */
export function selectOnce(dataset: Dataset, spec: Spec, record?: LabelRecord, report?: ReportProgress) {
  const plan = planExperiment(dataset, { ...spec, folds: 2, repeats: 1 }, record);
  const task = openTask({ dataset, spec, outcome: plan.outcome, split: finalOf(plan) }, report);
  const selection = selectForTask(task);
  return {
    spec,
    selected: selectedNames(task, selection),
    ranking: rankPredictors(task, selection),
    evaluations: selection.evaluations ?? 0,
    cautions: ranked(plan.cautions, cautioned('method', ...task.notes)),
  };
}
