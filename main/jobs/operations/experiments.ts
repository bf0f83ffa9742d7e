import type { Caution } from '@core/cautions';
import type { Dataset } from '@core/data/dataset';
import { runPermutation } from '@core/experiment/fitting/permutation';
import { refitSplit, runTask, selectOnce } from '@core/experiment/fitting/run-task';
import type { ReportProgress } from '@core/experiment/fitting/task';
import type { TaskResult } from '@core/experiment/fitting/task-result';
import type { LabelRecord } from '@core/experiment/planning/label-record';
import type { Outcome } from '@core/experiment/planning/outcome';
import { followUpOffer, outlookOf } from '@core/experiment/planning/outlook';
import { planExperiment, type Run } from '@core/experiment/planning/plan';
import type { Spec } from '@core/experiment/planning/spec';
import { combineResults } from '@core/experiment/results/combine';
import { compareResults } from '@core/experiment/results/compare';
import { lateCautions } from '@core/experiment/results/late-cautions';
import type { ExperimentResult } from '@core/experiment/results/result';
import { readResult } from '@core/experiment/results/upgrades';
import { toSpreadsheet } from '@core/formats/write-table';
import { runSubgroups } from '@core/report/documents/run';
import { predictionRows, runPredictions } from '@core/report/spreadsheets';
import { combineStudy } from '@core/studies/result';
import type { StudySpec } from '@core/studies/spec';
import { planStudy, runStudyTask, type StudyTask } from '@core/studies/tasks';

const PROBE_MILLISECONDS = 2500;
const PROGRESS_STEP = 0.02;

interface Cases {
  readonly dataset: Dataset;
  readonly record?: LabelRecord;
}
type PlanInput = Cases & { readonly spec: Spec };
type StudyInput = Cases & { readonly study: StudySpec };

interface SheetInput {
  readonly result: ExperimentResult;
  readonly table: Pick<Dataset, 'rows' | 'columns'>;
  readonly format: 'csv' | 'xlsx';
}

class ProbeOver extends Error {}

/** Works on the study for a moment, from its middle point on, and scales up the time. */
function probe({ dataset, study }: StudyInput): { runs: number; tasks: number; seconds: number } {
  const { outcome, tasks, runs, folds } = planStudy(dataset, study);
  const middle = Math.floor(tasks.length / study.repeats / folds / 2);
  const start = performance.now();
  let done = 0;
  try {
    tasks.slice(middle).forEach((task, finished) =>
      runStudyTask(dataset, study, outcome, task, (fraction) => {
        done = finished + fraction;
        if (done > 0 && performance.now() - start > PROBE_MILLISECONDS) throw new ProbeOver();
      }),
    );
  } catch (error) {
    if (!(error instanceof ProbeOver)) throw error;
  }
  return { runs, tasks: tasks.length, seconds: ((performance.now() - start) / 1000 / done) * tasks.length };
}

export const experimentsOperations = {
  'experiments/plan': ({ dataset, spec, record }: PlanInput) => planExperiment(dataset, spec, record),
  'experiments/check': ({ dataset, spec, record }: PlanInput) => outlookOf(dataset, spec, record),
  'experiments/followUp': ({ dataset }: Cases) => followUpOffer(dataset),
  'experiments/select': ({ dataset, spec, record }: PlanInput, report: ReportProgress) =>
    selectOnce(dataset, spec, record, report),
  'experiments/task': runTask,
  'experiments/refit': refitSplit,
  'experiments/permutation': (
    { dataset, spec, plan, index }: Run & { index: number },
    report: ReportProgress,
  ) => runPermutation(dataset, spec, plan, index, report),
  'experiments/combine': ({ tasks, ...run }: Run & { tasks: TaskResult[] }) => combineResults(run, tasks),
  'experiments/readResult': ({ json, cautions }: { json: Uint8Array; cautions: readonly Caution[] }) =>
    readResult(JSON.parse(new TextDecoder().decode(json)), cautions),
  'experiments/lateCautions': (input: Parameters<typeof lateCautions>) => lateCautions(...input),
  'experiments/subgroups': (input: Parameters<typeof runSubgroups>) => runSubgroups(...input),
  'experiments/compare': (input: Parameters<typeof compareResults>) => compareResults(...input),
  'experiments/predictionSheet': ({ result, table, format }: SheetInput) =>
    toSpreadsheet(predictionRows(runPredictions(result, table), result.classes), format),

  'studies/plan': ({ dataset, study, record }: StudyInput) => planStudy(dataset, study, record),

  'studies/probe': probe,
  'studies/combine': (input: Parameters<typeof combineStudy>) => combineStudy(...input),

  'studies/task': (
    { dataset, study, outcome, task }: StudyInput & { outcome: Outcome; task: StudyTask },
    report: (fraction: number) => void,
  ) => {
    let reported = 0;
    return runStudyTask(dataset, study, outcome, task, (fraction) => {
      if (fraction >= reported + PROGRESS_STEP) report((reported = fraction));
    });
  },
};
