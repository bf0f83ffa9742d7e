import { copyFile } from 'node:fs/promises';
import type { z } from 'zod';
import type { Caution } from '@core/cautions';
import { continuing } from '@core/changes/update/choices';
import { planUpdate } from '@core/changes/update/plan';
import { updateQuestions } from '@core/changes/update/questions';
import type { Dataset } from '@core/data/dataset';
import { pseudonymised, withoutIdentifiers } from '@core/data/disclosure';
import { idCodes, resamplingUnits } from '@core/data/identity';
import { openQuestions } from '@core/evidence/questions';
import type { TrainedModel } from '@core/experiment/model/trained-model';
import { readResult } from '@core/experiment/results/upgrades';
import { planFolderUpdate, planTableUpdateOfImages, type ImageUpdate } from '@core/folders/update-images';
import type { Cell, spreadsheetFormat } from '@core/formats/csv';
import type { ReadOptions } from '@core/formats/options';
import { toSpreadsheet, writeDataset, type datasetFormat } from '@core/formats/write-table';
import { erasedFromResult, erasedFromStudy, type Erased } from '@core/models/erasure';
import { textRanks } from '@core/order';
import { readStudyResult } from '@core/studies/result';
import { checkData } from '@core/tables/data-check';
import { previewOf, settled } from '@core/tables/read-table';
import { understandFile } from '../../files/table-file';

export interface TableSource {
  path: string;
  options: ReadOptions;
}

interface ResultToErase {
  readonly json: Uint8Array;
  readonly cautions: readonly Caution[];
  readonly erased: Erased;
  /** To take the place of a run's model. */
  readonly copy?: TrainedModel;
}

function eraseFromResult({ json, cautions, erased, copy }: ResultToErase) {
  const stored = JSON.parse(new TextDecoder().decode(json));
  if ('study' in stored) return erasedFromStudy(readStudyResult(stored, cautions), erased);
  const result = readResult(stored, cautions);
  return erasedFromResult({ ...result, model: copy ?? result.model }, erased);
}

export const tablesOperations = {
  'files/copy': ({ source, target }: { source: string; target: string }) => copyFile(source, target),
  'formats/preview': async ({ path, options: given, earlier }: TableSource & { earlier?: Dataset }) => {
    const options = earlier ? continuing(earlier, given) : given;
    return previewOf(await understandFile(path, options), earlier !== undefined);
  },
  'formats/read': async ({ path, options }: TableSource) => settled(await understandFile(path, options)),

  'formats/writeDataset': (input: {
    dataset: Dataset;
    name: string;
    format: z.infer<typeof datasetFormat>;
    /** It has yet to lose its identifiers. */
    anonymise?: boolean;
  }) =>
    writeDataset(
      input.anonymise ? withoutIdentifiers(input.dataset) : input.dataset,
      input.name,
      input.format,
    ),

  'formats/writeRows': (input: { rows: Cell[][]; format: z.infer<typeof spreadsheetFormat> }) =>
    toSpreadsheet(input.rows, input.format),

  'updates/table': async ({ path, options: given, ...update }: ImageUpdate & TableSource) => {
    const { curated, known, choices } = update;
    const options = continuing(curated.dataset, given, choices);
    const reading = await understandFile(path, options);
    const { dataset: file, questions } = reading;
    questions.push(...updateQuestions(curated.dataset, file, given));
    const makePlan = () =>
      known.length > 0 ? planTableUpdateOfImages(update, file) : planUpdate(curated, file, choices);
    const plan = questions.length === 0 ? makePlan() : undefined;
    // A new column cannot take the place of the dataset's id or group, so it is shown as it will be stored.
    const roles = new Map(plan?.preview.newColumns.map(({ name, role }) => [name, role]));
    const shown = previewOf(reading, true);
    const columns = shown.columns.map((column) => ({
      ...column,
      role: roles.get(column.name) ?? column.role,
    }));
    return { reading: { ...shown, columns }, labelName: file.labelName, plan };
  },

  'updates/folder': (input: Parameters<typeof planFolderUpdate>) => planFolderUpdate(...input),

  'tables/idCodes': ({ rows, columns }: Pick<Dataset, 'rows' | 'columns'>) => idCodes(columns[0], rows),
  'tables/units': (table: Parameters<typeof resamplingUnits>[0]) => resamplingUnits(table),
  'tables/pseudonymised': (table: Pick<Dataset, 'rows' | 'columns'>) => pseudonymised(table),
  'tables/ranks': textRanks,

  'datasets/eraseFromResult': eraseFromResult,
  'datasets/questions': openQuestions,
  'updates/check': ({ dataset }: { dataset: Dataset }) => checkData(dataset),
};
