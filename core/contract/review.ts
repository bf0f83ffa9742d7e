import { z } from 'zod';

import type { Agreement } from '../labelling/kappa';
import { labelFileChoices, type LabelFile } from '../labelling/label-file';
import { readerBasis } from '../labelling/sources';
import { fileToken, id, name, nothing, returns, type Saved } from './channel';

export interface ReaderAgreement extends Agreement {
  readonly firstReader: string;
  readonly secondReader: string;
}

export interface LabelImportPreview extends Omit<LabelFile, 'labels'> {
  /** Cases that have no label here, the same label, and another label or an exclusion. */
  readonly fresh: number;
  readonly agreeing: number;
  readonly conflicting: number;
  /** The first few hundred. */
  readonly conflicts: { name: string; ours: string; reader: string; theirs: string }[];
}

/** What to do where a case has a label already: leave it, take the colleague's, or count theirs as a second read. */
export const overlapRule = z.enum(['keep', 'replace', 'second']);
export type OverlapRule = z.infer<typeof overlapRule>;

const dataset = z.strictObject({ datasetId: id });
const labelImport = dataset.extend({ file: fileToken, choices: labelFileChoices });

export const reviewContract = {
  'review/summary': {
    input: dataset,
    output: returns<{ agreements: ReaderAgreement[]; disagreements: number; readOnce: number }>(),
  },
  'review/startBlind': {
    input: dataset.extend({ reader: name, basis: readerBasis.default('clinical'), cases: z.int().min(1) }),
    output: returns(),
  },
  'review/finishBlind': { input: nothing, output: returns() },
  'review/export': {
    input: dataset.extend({ sheet: z.enum(['labels', 'audit trail']), format: z.enum(['csv', 'xlsx']) }),
    output: returns<Saved>(),
  },
  'review/previewImport': { input: labelImport, output: returns<LabelImportPreview>() },
  'review/import': {
    input: labelImport.extend({ colleague: name, overlap: overlapRule }),
    output: returns<{ labels: number; secondReads: number }>(),
  },
};
