import { basename } from 'node:path';
import type { CaseSource } from '@core/contract/models';
import { EXCLUDED } from '@core/data/dataset';
import { recipeOf, withRecipe } from '@core/data/recipe';
import { InputError } from '@core/errors';
import type { TrainedModel } from '@core/experiment/model/trained-model';
import { inModelTerms, trainingTableOf } from '@core/models/new-cases';
import { notice } from '@core/notice';
import { respellClasses } from '@core/tables/labels';
import type { Job } from '../../jobs/board';
import { datasetRecord, loadDataset } from '../../store/datasets';
import { classSpellings } from '../datasets/curated';
import { readImageSource } from '../images/image-source';
import { folderWarnings, measureFolder, tableFeatures } from '../images/measure-folder';
import { labelProvenance } from '../labelling/provenance';
import { withheldTest } from '../labelling/test-lock';
import type { Session } from '../session';
import { readNewCases, type NewCases } from './apply-model';

async function readFolder(
  session: Session,
  model: TrainedModel,
  source: Extract<CaseSource, { folder: string }>,
  job: Job,
): Promise<NewCases> {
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
    notices: folderWarnings(folder).map((text) => notice(text)),
  };
}

/** The cases to apply a model to, read as its training cases were. Nothing is stored. */
export async function readCases(
  session: Session,
  model: TrainedModel,
  source: CaseSource,
  job: Job,
): Promise<NewCases> {
  const { db, pool, files } = session;
  if ('folder' in source) return readFolder(session, model, source, job);
  if ('datasetId' in source) {
    const { id, name } = datasetRecord(db, source.datasetId);
    const stored = loadDataset(db, id);
    const origin = withRecipe(stored.origin, { classSpellings: classSpellings(db, id) });
    const { dataset, notices } = inModelTerms(model, { ...stored, origin });
    // A prediction for a test case without a label would be the model's help in labelling it.
    const isWithheld = withheldTest(db, id);
    const labels = dataset.labels.map((label, row) => (label < 0 && isWithheld(row) ? EXCLUDED : label));
    return { name, dataset: { ...dataset, labels }, notices, cautions: labelProvenance(db, id).cautions };
  }
  return readNewCases(pool, model, { path: files.pathOf(source.file), options: source.options }, job.signal);
}
