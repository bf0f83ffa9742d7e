import { z } from 'zod';
import { updateChoices } from '../changes/update/choices';
import type { UpdatePreview } from '../changes/update/preview';
import type { ImportPreview } from '../tables/read-table';
import { id, name, nothing, ofDataset, returns, tableFile } from './channel';
import { imageSource } from './images';

export interface PreviewedUpdate {
  /** How the table was read. A folder has none. */
  readonly reading?: ImportPreview;
  /** Absent while the reading has a question open. */
  readonly plan?: UpdatePreview & { readonly planId: number };
}

export const sampleName = z.enum(['wdbc', 'wdbc-few-labels', 'wisconsin-683', 'sonar', 'ionosphere']);

export const importsContract = {
  /** One update is under way at a time. What `updates/apply` stores is the plan that was last previewed. */
  'updates/measure': { input: imageSource.extend({ datasetId: id, name }), output: returns() },
  /** Without `table`, of the folder that was last measured. */
  'updates/preview': {
    input: ofDataset.extend({
      table: tableFile.optional(),
      choices: updateChoices,
    }),
    output: returns<PreviewedUpdate>(),
  },
  'updates/apply': { input: z.strictObject({ planId: id }), output: returns<{ summary: string | null }>() },
  'updates/discard': { input: nothing, output: returns() },

  'imports/sample': {
    input: z.strictObject({ sample: sampleName }),
    output: returns<{ datasetId: number }>(),
  },
  /** With `appendTo`, it is read by that dataset's recipe. */
  'imports/preview': {
    input: tableFile.extend({ appendTo: id.optional() }),
    output: returns<ImportPreview>(),
  },
  'imports/table': { input: tableFile.extend({ name }), output: returns<{ datasetId: number }>() },
};
