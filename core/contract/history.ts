import { z } from 'zod';
import type { ComparedRun } from '../experiment/results/compare';
import { id, name, nothing, ofExperiment, returns, type Saved } from './channel';
import type { ExperimentRecord } from './experiments';

/** As many as the palette has colours. */
export const MOST_COMPARED = 10;
export const LONGEST_NOTE = 5000;

/** A line of the history. It leaves the spec out, so that thousands are quick to send. */
export interface ExperimentLine extends Pick<
  ExperimentRecord,
  | 'id'
  | 'kind'
  | 'name'
  | 'note'
  | 'starred'
  | 'status'
  | 'datasetId'
  | 'datasetName'
  | 'headline'
  | 'createdAt'
> {
  readonly methods: string;
  readonly labelsChanged: boolean;
}

export interface Reproducibility {
  readonly labelsChanged: boolean;
  /** For a finished re-run, the parts of its result that differ from the original's. Null if there is nothing to check. */
  readonly differences: string[] | null;
}

const experimentIds = z.strictObject({ experimentIds: z.array(id).min(1) });

export const historyContract = {
  'history/list': { input: nothing, output: returns<ExperimentLine[]>() },
  'history/edit': {
    input: ofExperiment.extend({
      name: name.optional(),
      note: z.string().trim().max(LONGEST_NOTE).optional(),
      starred: z.boolean().optional(),
    }),
    output: returns(),
  },
  /** They can be restored until the workspace is closed. */
  'history/delete': { input: experimentIds, output: returns() },
  'history/restore': { input: experimentIds, output: returns() },
  'history/rerun': { input: ofExperiment, output: returns<{ experimentId: number }>() },
  'history/reproducibility': { input: ofExperiment, output: returns<Reproducibility>() },
  'history/compare': {
    input: experimentIds,
    output: returns<(ComparedRun & Pick<ExperimentRecord, 'id' | 'name' | 'datasetName'>)[]>(),
  },
  'history/exportSpec': { input: ofExperiment, output: returns<Saved>() },
  /** The table and labels as the experiment saw them, in a workbook, which keeps the columns' roles. */
  'history/exportData': { input: ofExperiment, output: returns<Saved>() },
};
