import { z } from 'zod';
import { cautioned, ranked } from '../cautions';
import { EXCLUDED, featureColumns, type Dataset } from '../data/dataset';
import { InputError } from '../errors';
import { TASK_VERSION } from '../experiment/fitting/task-result';
import type { LabelRecord } from '../experiment/planning/label-record';
import type { Outcome } from '../experiment/planning/outcome';
import { developmentTruth, planExperiment } from '../experiment/planning/plan';
import { experimentView } from '../experiment/planning/predictors';
import { scalingOf } from '../experiment/planning/spec';
import { argMax, countCodes, range, sum } from '../numbers';
import { counted } from '../wording';
import { studyKinds } from './registry';
import type { StudySpec } from './spec';
import { studyScores } from './study-kind';

/** A class with more than this share of the labels makes plain accuracy misleading. */
const DOMINANT_SHARE = 0.7;

/** Every series of a task shares its fold, its hidden labels and its seed. */
export type StudyTask = StudyPlan['tasks'][number];

function imbalance({ classes }: Outcome, counts: readonly number[]) {
  const share = Math.max(...counts) / sum(counts);
  return (
    share > DOMINANT_SHARE &&
    `Always answering "${classes[argMax(counts)]}" would be ${Math.round(100 * share)}% accurate. A study balanced by class says more.`
  );
}

export const studyTaskResult = z.object({
  version: z.literal(TASK_VERSION),
  predictions: z.array(studyScores),
  notes: z.array(z.string()),
});
export type StudyTaskResult = z.infer<typeof studyTaskResult>;

/** Checks that the study can run, and lists its tasks. */
export function planStudy(
  dataset: Dataset,
  study: StudySpec,
  { locked, picked = [], cautions: ofLabels }: LabelRecord = {},
) {
  const kind = studyKinds[study.kind];
  const seeds = range(study.repeats).map((repeat) => study.spec.seed + repeat);
  const { spec } = study;
  if (scalingOf(spec) === 'banded' && kind.varies.some((name) => name === 'selector' || name === 'learner'))
    throw new InputError(
      'This study changes the selection or the learner, and a score on paper has its own. Choose another goal.',
    );
  const plan = planExperiment(dataset, spec, { locked, cautions: ofLabels }, seeds);
  const { folds } = plan;
  const truth = developmentTruth(plan);
  const counts = countCodes(truth, plan.outcome.classes.length);
  const weights = Float64Array.from(
    truth,
    (label, row) => plan.outcome.weights[row] / (study.balanced && label >= 0 ? counts[label] : 1),
  );
  const outcome = { ...plan.outcome, truth, weights, byPatient: false };
  const splits = plan.splits.filter(({ kind }) => kind === 'fold');
  const cautions = ranked(
    plan.cautions,
    cautioned(
      'picked-labels',
      picked.length > 0 &&
        `${counted(picked.length, 'label')} came from cases that a queue or a reader picked. A study scores them all, so its figures may be far from those of new cases.`,
    ),
    cautioned('imbalance', !study.balanced && imbalance(outcome, counts)),
  );
  const largestFold = Math.max(...splits.map(({ test }) => test.length));
  const labelled = truth.filter((label) => label >= 0).length - largestFold;
  const unlabelled = truth.filter((label) => label < 0 && label !== EXCLUDED).length;
  const limit = kind.limit({
    features: featureColumns(experimentView(dataset, spec)).length,
    labelled,
    cases: labelled + unlabelled,
  });
  const points = [...new Set(study.points ?? kind.defaultPoints(limit))].sort((a, b) => a - b);
  const beyond = points.find((x) => x > limit);
  if (beyond !== undefined) {
    const most = Number(limit.toPrecision(6));
    throw new InputError(
      `With this table, "${kind.xTitle}" goes up to ${most}. Leave out ${beyond} and above.`,
    );
  }
  const batches = kind.cumulative ? [points] : points.map((x) => [x]);
  // `fold` counts within its repeat, from 0.
  const tasks = splits.flatMap((split, index) =>
    batches.map((batch) => ({ split, fold: index % folds, points: batch })),
  );
  return {
    outcome,
    folds,
    tasks,
    /** A run is one method at one point in one fold. */
    runs: splits.length * points.length * kind.series.length,
    cautions,
  };
}
export type StudyPlan = ReturnType<typeof planStudy>;

export function runStudyTask(
  dataset: Dataset,
  study: StudySpec,
  outcome: Outcome,
  { split, fold, points }: StudyTask,
  report?: (fraction: number) => void,
): StudyTaskResult {
  const kind = studyKinds[study.kind];
  const predictions: StudyTaskResult['predictions'] = [];
  const notes = new Set<string>();
  const progress = (ofRun: number) =>
    report?.((predictions.length + ofRun) / (points.length * kind.series.length));
  const at = {
    dataset,
    spec: study.spec,
    outcome,
    split,
    fold,
    progress,
    note: (text: string) => notes.add(text),
  };
  for (const found of kind.run(at, points)) {
    predictions.push(found);
    progress(0);
  }
  return { version: TASK_VERSION, predictions, notes: [...notes] };
}
