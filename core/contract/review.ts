import { z } from 'zod';
import { labelFileChoices, type LabelFile } from '../labelling/label-file';
import type { ReaderScore, RunReaders } from '../labelling/reader-accuracy';
import type { PanelAgreement, ReaderAgreement, ReaderTally } from '../labelling/reader-agreement';
import { labelBasis, readerBasis } from '../labelling/sources';
import { fileToken, name, naming, nothing, ofDataset, ofExperiment, returns, savedFile } from './channel';

/** Classes are in the order of `classes/list`. */
export interface ReviewSummary {
  readonly agreements: ReaderAgreement[];
  readonly panel: PanelAgreement | null;
  readonly readers: ReaderTally[];
  readonly scores: ReaderScore[];
  readonly disagreements: number;
  /** Cases with a person's label, and those of them that no one else has given a class. */
  readonly labelled: number;
  readonly readOnce: number;
  /** Imported labels whose basis has not been stated. */
  readonly unstated: number;
}

/** What becomes of a file's reads. Each is in one of the counts from `fresh` to `outdated`. */
export interface ImportCounts {
  /** Become the label of a case that has none. */
  fresh: number;
  agreeing: number;
  /** Differ from our label, unsure mark or exclusion. */
  conflicting: number;
  /** Second reads that are unsure of a case that has a label. */
  doubting: number;
  /** Stored as reads and no more: a note alone, or a read that is not to become a label. */
  aside: number;
  /** Replace, take back or repeat what the same reader said in an earlier file of the same pack or spreadsheet. */
  corrected: number;
  withdrawn: number;
  unchanged: number;
  /** Our own labels, coming back. */
  echoes: number;
  /** Of cases that have been removed from the dataset. */
  removed: number;
  /** Older than what we hold from the same reader. */
  outdated: number;
  /** Of the fresh, those that replace an accepted suggestion. */
  overSuggestions: number;
  /** Of cases that the same reader has read before, in another pack or round. */
  repeated: number;
  /** How many labels and reads would be written. */
  changes: number;
  /** The first few hundred. */
  readonly conflicts: { name: string; ours: string; reader: string; theirs: string }[];
}

export interface LabelImportPreview extends Omit<LabelFile, 'labels'>, ImportCounts {
  /** Rows of the file that belong to a case here. */
  readonly matched: number;
  /** Those that the file names. `needsName` if it has rows without one. */
  readonly readers: string[];
  readonly needsName: boolean;
  readonly sighted: boolean;
  /** It has all the cases and readers of an earlier spreadsheet. */
  readonly mayCorrect: boolean;
}

/** What to do where a case has a label already: leave it, take the colleague's, or count theirs as a second read. */
export const overlapRule = z.enum(['keep', 'replace', 'second']);
export type OverlapRule = z.infer<typeof overlapRule>;

const labelImportSettings = z.strictObject({
  /** The reader and the basis of the rows that state none. */
  colleague: z.string().trim().max(200).default(''),
  basis: labelBasis.default('imported'),
  overlap: overlapRule.default('keep'),
  /** Whether they could see our labels. Left out, it is judged from the file. */
  sighted: z.boolean().optional(),
  /** It replaces that spreadsheet's reads, in the figures too. */
  corrects: z.boolean().default(false),
});
export type LabelImportSettings = z.infer<typeof labelImportSettings>;

const labelImport = ofDataset.extend({
  file: fileToken,
  choices: labelFileChoices,
  ...labelImportSettings.shape,
});

export const reviewContract = {
  'review/summary': { input: ofDataset, output: returns<ReviewSummary>() },
  'review/runReaders': { input: ofExperiment, output: returns<RunReaders>() },
  'review/startBlind': {
    input: ofDataset.extend({
      reader: name,
      basis: readerBasis.default('clinical'),
      cases: z.int().min(1),
      /** Begin with the cases that other second readers have read. */
      sameCases: z.boolean().default(true),
    }),
    output: returns(),
  },
  'review/finishBlind': { input: nothing, output: returns() },
  'review/stateBasis': { input: ofDataset.extend({ basis: readerBasis }), output: returns() },
  'review/export': {
    input: ofDataset.extend({
      sheet: z.enum(['labels', 'reads', 'audit trail']),
      format: z.enum(['csv', 'xlsx']),
      ...naming,
    }),
    output: savedFile,
  },
  'review/previewImport': { input: labelImport, output: returns<LabelImportPreview>() },
  'review/import': { input: labelImport, output: returns<{ labels: number; secondReads: number }>() },
};
