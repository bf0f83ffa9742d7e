import { z } from 'zod';
import { updateChoices } from '../changes/update/choices';
import type { UpdatePreview } from '../changes/update/preview';
import { readOptions } from '../formats/options';
import type { ImportPreview } from '../tables/preview';
import { fileToken, id, name, nothing, returns } from './channel';
import { imageSource } from './images';

export interface PreviewedUpdate {
  /** How the table was read. A folder has none. */
  readonly reading?: ImportPreview;
  /** Absent while the reading has a question open. */
  readonly plan?: UpdatePreview & { readonly planId: number };
}

const datasetId = z.strictObject({ datasetId: id });

/** One update is under way at a time. What `updates/apply` stores is the plan that was last previewed. */
export const updatesContract = {
  'updates/measure': { input: imageSource.extend({ datasetId: id, name }), output: returns() },
  /** Without `table`, of the folder that was last measured. */
  'updates/preview': {
    input: datasetId.extend({
      table: z.strictObject({ file: fileToken, options: readOptions }).optional(),
      choices: updateChoices,
    }),
    output: returns<PreviewedUpdate>(),
  },
  'updates/apply': { input: z.strictObject({ planId: id }), output: returns<{ summary: string | null }>() },
  'updates/discard': { input: nothing, output: returns() },
};
