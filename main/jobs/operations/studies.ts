import type { Dataset } from '@core/data/dataset';
import type { LabelRecord } from '@core/experiment/planning/label-record';
import type { Outcome } from '@core/experiment/planning/outcome';
import { combineStudy } from '@core/studies/result';
import type { StudySpec } from '@core/studies/spec';
import { planStudy, runStudyTask, type StudyTask } from '@core/studies/tasks';

const PROBE_MILLISECONDS = 2500;
const PROGRESS_STEP = 0.02;

interface StudyInput {
  readonly dataset: Dataset;
  readonly study: StudySpec;
  readonly record?: LabelRecord;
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

export const studiesOperations = {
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
