import { z } from 'zod';
import { readOptions } from '../formats/options';
import type { ImportPreview } from '../tables/preview';
import { fileToken, id, name, returns } from './channel';
import { updatesContract } from './updates';

export const sampleName = z.enum(['wdbc', 'wdbc-few-labels', 'wisconsin-683', 'sonar', 'ionosphere']);

const tableImport = z.strictObject({ file: fileToken, options: readOptions });

export const importsContract = {
  ...updatesContract,
  'imports/sample': {
    input: z.strictObject({ sample: sampleName }),
    output: returns<{ datasetId: number }>(),
  },
  /** With `appendTo`, it is read by that dataset's recipe. */
  'imports/preview': {
    input: tableImport.extend({ appendTo: id.optional() }),
    output: returns<ImportPreview>(),
  },
  'imports/table': { input: tableImport.extend({ name }), output: returns<{ datasetId: number }>() },
};
