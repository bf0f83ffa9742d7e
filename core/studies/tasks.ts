import { z } from 'zod';
import { EXCLUDED, featureColumns, type Dataset } from '../data/dataset';
import { InputError } from '../errors';
import { planExperiment, type Plan } from '../experiment/plan';
import { argMax, countCodes, range, sum } from '../numbers';
import { studyKinds } from './registry';
import type { StudySpec } from './spec';
import { measurement } from './study-kind';

/** A class with more than this share of the labels makes plain accuracy misleading. */
const DOMINANT_SHARE = 0.7;

/** Every series of a task shares its fold, its hidden labels and its seed. */
export interface StudyTask {
  readonly repeat: number;
  readonly fold: number;
  readonly points: readonly number[];
}

export interface StudyPlan {
  readonly folds: number;
  readonly tasks: readonly StudyTask[];
  /** A run is one method at one point in one fold. */
  readonly runs: number;
  readonly warnings: readonly string[];
}

export const studyTaskResult = z.object({ measurements: z.array(measurement), notes: z.array(z.string()) });
export type StudyTaskResult = z.infer<typeof studyTaskResult>;

function planRepeat(dataset: Dataset, study: StudySpec, repeat: number) {
  const spec = { ...study.spec, seed: study.spec.seed + repeat };
  const plan = planExperiment(dataset, spec);
  const counts = countCodes(plan.truth, plan.classes.length);
  const weights = counts.map((count) => (study.balanced ? sum(counts) / counts.length / count : 1));
  return { spec, plan, weights };
}

function imbalanceWarning({ truth, classes }: Plan): string[] {
  const counts = countCodes(truth, classes.length);
  const commonest = argMax(counts);
  const share = counts[commonest] / sum(counts);
  if (share <= DOMINANT_SHARE) return [];
  return [
    `Always answering "${classes[commonest]}" would be ${Math.round(100 * share)}% accurate. A study balanced by class says more.`,
  ];
}

/** Checks that the study can run, and lists its tasks. */
export function planStudy(dataset: Dataset, study: StudySpec): StudyPlan {
  const kind = studyKinds[study.kind];
  const plans = range(study.repeats).map((repeat) => planRepeat(dataset, study, repeat).plan);
  const [{ folds, truth }] = plans;
  const warnings = [...plans[0].warnings, ...(study.balanced ? [] : imbalanceWarning(plans[0]))];
  const foldSizes = plans.flatMap(({ foldOf }) =>
    countCodes(
      foldOf.filter((_, row) => truth[row] >= 0),
      folds,
    ),
  );
  const labelled = sum(foldSizes) / study.repeats - Math.max(...foldSizes);
  const unlabelled = truth.filter((label) => label < 0 && label !== EXCLUDED).length;
  const limit = kind.limit({
    features: featureColumns(dataset).length,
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
  const tasks = range(study.repeats).flatMap((repeat) =>
    range(folds).flatMap((fold) => batches.map((batch) => ({ repeat, fold, points: batch }))),
  );
  return { folds, tasks, runs: study.repeats * folds * points.length * kind.series.length, warnings };
}

export function runStudyTask(
  dataset: Dataset,
  study: StudySpec,
  { repeat, fold, points }: StudyTask,
  report?: (fraction: number) => void,
): StudyTaskResult {
  const kind = studyKinds[study.kind];
  const measurements: StudyTaskResult['measurements'] = [];
  const notes = new Set<string>();
  const progress = (ofRun: number) =>
    report?.((measurements.length + ofRun) / (points.length * kind.series.length));
  const at = {
    dataset,
    ...planRepeat(dataset, study, repeat),
    fold,
    progress,
    note: (text: string) => notes.add(text),
  };
  for (const found of kind.run(at, points)) {
    measurements.push(found);
    progress(0);
  }
  return { measurements, notes: [...notes] };
}
