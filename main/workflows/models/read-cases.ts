import { basename } from 'node:path';
import type { CaseSource } from '@core/contract/models';
import type { Dataset } from '@core/data/dataset';
import { recipeOf, withRecipe } from '@core/data/recipe';
import { InputError } from '@core/errors';
import type { TrainedModel } from '@core/experiment/trained-model';
import { inModelTerms, trainingTableOf } from '@core/models/new-cases';
import { textsOf } from '@core/notice';
import { respellClasses } from '@core/tables/labels';
import type { Job } from '../../jobs/board';
import { datasetRecord, loadDataset } from '../../store/datasets';
import { classSpellings } from '../datasets/curated';
import { readImageSource } from '../images/image-source';
import { folderWarnings, measureFolder, tableFeatures } from '../images/measure-folder';
import { labelProvenance } from '../labelling/provenance';
import type { Session } from '../session';

export interface Cases {
  readonly name: string;
  readonly dataset: Dataset;
  readonly warnings: readonly string[];
}

async function readFolder(
  session: Session,
  model: TrainedModel,
  source: Extract<CaseSource, { folder: string }>,
  job: Job,
): Promise<Cases> {
  const { extractor } = model.origin;
  if (!extractor) throw new InputError('This model was not trained on images. Apply it to a table.');
  const chosen = await readImageSource(session, source, job.signal, trainingTableOf(model));
  const extraFeatures = tableFeatures(model.pipeline.encoders, extractor, chosen);
  const folder = await measureFolder(
    session.pool,
    { ...chosen, extractor, extraFeatures, copies: false },
    job,
  );
  return {
    name: basename(chosen.root),
    dataset: respellClasses(folder.dataset, recipeOf(model.origin).classSpellings),
    warnings: folderWarnings(folder),
  };
}

/** The cases to apply a model to, read as its training cases were. Nothing is stored. */
export async function readCases(
  session: Session,
  model: TrainedModel,
  source: CaseSource,
  job: Job,
): Promise<Cases> {
  const { db, pool, files } = session;
  if ('folder' in source) return readFolder(session, model, source, job);
  if ('datasetId' in source) {
    const { id, name } = datasetRecord(db, source.datasetId);
    const stored = loadDataset(db, id);
    const origin = withRecipe(stored.origin, { classSpellings: classSpellings(db, id) });
    const { dataset, warnings } = inModelTerms(model, { ...stored, origin });
    return { name, dataset, warnings: [...warnings, ...labelProvenance(db, id).warnings] };
  }
  const path = files.pathOf(source.file);
  const options = { ...source.options, like: trainingTableOf(model) };
  const { dataset, warnings } = await pool.run(
    'formats/read',
    { path, options },
    { signal: job.signal, urgent: true },
  );
  return { name: basename(path), dataset, warnings: textsOf(warnings) };
}
