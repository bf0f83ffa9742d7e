import { z } from 'zod';
import type { Caution } from '../cautions';
import type { Column, Dataset } from '../data/dataset';
import type { Subgroup } from '../evaluation/subgroups';
import type { followUpOffer, RunOutlook } from '../experiment/planning/outlook';
import type { ComparedRun } from '../experiment/results/compare';
import type { Provisional } from '../experiment/results/provisional';
import type { ExperimentResult } from '../experiment/results/result';
import type { Provenance } from '../labelling/provenance';
import { learnerName } from '../learners/registry';
import type { DividingColumn } from '../resampling/dividing-columns';
import type { SearchStep } from '../selectors/selector';
import { studyKindName } from '../studies/registry';
import type { StudyResult } from '../studies/result';
import type { Design } from '../studies/spec';
import { id, name, nothing, ofDataset, ofExperiment, returns, savedFile } from './channel';
import type { ClassInfo } from './datasets';

export const experimentStatus = z.enum(['running', 'interrupted', 'done', 'failed', 'cancelled']);
export type ExperimentStatus = z.infer<typeof experimentStatus>;

/** The figures of a finished run that a list can show without loading its result. */
export const headline = z.object({
  accuracy: z.number().nullable(),
  balancedAccuracy: z.number().nullable(),
  auc: z.number().nullable(),
  /** They are the test set's, and not cross-validated. */
  onTest: z.boolean().default(false),
  selected: z.int(),
  /** The learner of the final model.  */
  learner: learnerName.optional(),
});
export type Headline = z.infer<typeof headline>;

export type ExperimentRecord = Design & {
  readonly id: number;
  /** What a run of it must say, if its settings are those of an earlier release. */
  readonly outdated: Caution[];
  readonly datasetId: number;
  readonly datasetName: string;
  readonly tableId: number;
  readonly name: string;
  readonly note: string;
  readonly starred: boolean;
  /** Accepted suggestions counted as labels. */
  readonly withAccepted: boolean;
  readonly labelsHash: string;
  readonly appVersion: string;
  readonly status: ExperimentStatus;
  readonly error: string | null;
  readonly headline: Headline | null;
  readonly rerunOf: number | null;
  readonly createdAt: string;
  readonly finishedAt: string | null;
};

export type ExperimentInfo = ExperimentRecord & {
  /** Named as when it ran, and coloured as in the dataset now. */
  readonly classes: ClassInfo[];
  /** How many tasks are stored, for a resumed run to keep. */
  readonly finishedTasks: number;
  readonly provenance: Omit<Provenance, 'picked' | 'locked'>;
};

export interface LiveState {
  readonly jobId: number;
  readonly provisional: Provisional | null;
  /** How far each repeat of a run is or, with one repeat, each fold; then its other work. A study has none. */
  readonly parts: { readonly name: string; readonly fraction: number }[];
  readonly folds: { readonly finished: number; readonly all: number };
  /** The search of the first task that is under way or, between searches, of the last that had one. */
  readonly search: { readonly name: string; readonly steps: SearchStep[] } | null;
}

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

/** `settings` are some or all of a spec's. `resolveSpec` checks them, and says which is wrong. */
const runRequest = ofDataset.extend({
  withAccepted: z.boolean().default(false),
  settings: z.record(z.string(), z.unknown()).default({}),
});
const studyRequest = runRequest.extend({
  kind: studyKindName,
  repeats: z.number().optional(),
  balanced: z.boolean().optional(),
  points: z.array(z.number()).max(100).nullish(),
});
const experimentIds = z.strictObject({ experimentIds: z.array(id).min(1) });
const started = returns<{ experimentId: number }>();

export const experimentsContract = {
  'experiments/check': { input: runRequest, output: returns<RunOutlook>() },
  /** Whether the user says that the labels that came with the file were picked, and are no random sample. */
  'experiments/importedPicked': { input: ofDataset, output: returns<boolean>() },
  'experiments/setImportedPicked': { input: ofDataset.extend({ picked: z.boolean() }), output: returns() },
  'experiments/dividingColumns': { input: ofDataset, output: returns<DividingColumn[]>() },
  'experiments/followUp': { input: ofDataset, output: returns<ReturnType<typeof followUpOffer>>() },
  'experiments/start': { input: runRequest, output: started },
  'experiments/get': { input: ofExperiment, output: returns<ExperimentInfo>() },
  /** Null unless it is running. */
  'experiments/live': { input: ofExperiment, output: returns<LiveState | null>() },
  'experiments/cancel': { input: ofExperiment, output: returns() },
  'experiments/resume': { input: ofExperiment, output: returns() },
  'experiments/result': { input: ofExperiment, output: returns<ExperimentResult>() },
  /** The id column of the table that it ran on, if there was one. */
  'experiments/ids': { input: ofExperiment, output: returns<Pick<Dataset, 'columns'>>() },
  'experiments/subgroupColumns': { input: ofExperiment, output: returns<Pick<Column, 'name' | 'type'>[]>() },
  'experiments/subgroups': {
    input: ofExperiment.extend({
      kind: z.enum(['fold', 'final']),
      column: z.string(),
      cuts: z.array(z.number()).max(20),
    }),
    output: returns<Subgroup[]>(),
  },
  'studies/estimate': { input: studyRequest, output: returns<{ runs: number; seconds: number }>() },
  'studies/start': { input: studyRequest, output: started },
  'studies/result': { input: ofExperiment, output: returns<StudyResult>() },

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
  'history/rerun': { input: ofExperiment, output: started },
  'history/reproducibility': { input: ofExperiment, output: returns<Reproducibility>() },
  'history/compare': {
    input: experimentIds,
    output: returns<(ComparedRun & Pick<ExperimentRecord, 'id' | 'name' | 'datasetName'>)[]>(),
  },
  'history/exportSpec': { input: ofExperiment, output: savedFile },
  /** The table and labels as the experiment saw them, in a workbook, which keeps the columns' roles. */
  'history/exportData': { input: ofExperiment, output: savedFile },
};
