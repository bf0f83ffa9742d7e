import type { Caution } from '@core/cautions';
import type { Dataset } from '@core/data/dataset';
import { runPermutation } from '@core/experiment/fitting/permutation';
import { runTask, selectOnce } from '@core/experiment/fitting/run-task';
import type { ReportProgress, TaskInput } from '@core/experiment/fitting/task';
import type { TaskResult } from '@core/experiment/fitting/task-result';
import type { LabelRecord } from '@core/experiment/planning/label-record';
import { outlookOf } from '@core/experiment/planning/outlook';
import { planExperiment } from '@core/experiment/planning/plan';
import type { Spec } from '@core/experiment/planning/spec';
import { combineResults, type Run } from '@core/experiment/results/combine';
import { compareResults } from '@core/experiment/results/compare';
import type { ExperimentResult } from '@core/experiment/results/result';
import { readResult } from '@core/experiment/results/upgrades';
import { toSpreadsheet } from '@core/formats/write-table';
import { runSubgroups } from '@core/report/documents/run';
import { predictionRows, runPredictions } from '@core/report/spreadsheets';

interface PlanInput {
  readonly dataset: Dataset;
  readonly spec: Spec;
  readonly record?: LabelRecord;
}

export const experimentsOperations = {
  'experiments/plan': ({ dataset, spec, record }: PlanInput) => planExperiment(dataset, spec, record),
  'experiments/check': ({ dataset, spec, record }: PlanInput) => outlookOf(dataset, spec, record),
  'experiments/select': ({ dataset, spec, record }: PlanInput, report: ReportProgress) =>
    selectOnce(dataset, spec, record, report),
  'experiments/task': (input: TaskInput, report: ReportProgress) => runTask(input, report),
  'experiments/permutation': (
    { dataset, spec, plan, index }: Run & { index: number },
    report: ReportProgress,
  ) => runPermutation(dataset, spec, plan, index, report),
  'experiments/combine': ({ tasks, ...run }: Run & { tasks: TaskResult[] }) => combineResults(run, tasks),
  'experiments/readResult': ({ json, cautions }: { json: Uint8Array; cautions: readonly Caution[] }) =>
    readResult(JSON.parse(new TextDecoder().decode(json)), cautions),
  'experiments/subgroups': (input: Parameters<typeof runSubgroups>) => runSubgroups(...input),
  'experiments/compare': (input: Parameters<typeof compareResults>) => compareResults(...input),
  'experiments/predictionSheet': ({
    result,
    table,
    format,
  }: {
    result: ExperimentResult;
    table: Pick<Dataset, 'rows' | 'columns'>;
    format: 'csv' | 'xlsx';
  }) => toSpreadsheet(predictionRows(runPredictions(result, table), result.classes), format),
};
