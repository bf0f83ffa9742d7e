import { basename, join } from 'node:path';
import type { CaseSource } from '@core/contract/models';
import type { Dataset } from '@core/data/dataset';
import { InputError } from '@core/errors';
import { listed } from '@core/formats/options';
import { extractorOf, featureCatalogue } from '@core/imaging/catalogue';
import { readLike, type TrainedModel } from '@core/models/model';
import { readImageSource } from '../images/import-images';
import type { Session } from '../session';
import { datasetRecord, loadDataset } from '../store/datasets';
import { labelProvenance } from '../store/provenance';
import type { Job } from './board';
import { measureImages } from './measure-images';

interface Cases {
  readonly name: string;
  readonly dataset: Dataset;
  readonly warnings: readonly string[];
}

/** Whatever would refuse the images is checked before the first is measured. */
async function measureFolder(
  session: Session,
  model: TrainedModel,
  source: Extract<CaseSource, { folder: string }>,
  job: Job,
): Promise<Cases> {
  const { extractor } = model.origin;
  if (!extractor) throw new InputError('This model was not trained on images. Apply it to a table.');
  const { modality, version } = extractor;
  if (version !== extractorOf(modality).version) {
    throw new InputError(
      `The model learned from version ${version} of the ${modality} extractor, and this app has version ${extractorOf(modality).version}. ` +
        'Their features are not comparable: import the training images again, and train a new model.',
    );
  }
  const { root, paths, labelSource } = await readImageSource(session, source, job.signal);
  const offered = [
    ...featureCatalogue(modality),
    ...(typeof labelSource === 'string' ? [] : labelSource.columns),
  ];
  const absent = model.pipeline.encoders.filter(
    ({ name }) => !offered.some((column) => column.name === name),
  );
  if (absent.length > 0) {
    throw new InputError(
      `Besides the images, the model needs ${listed(absent.map(({ name }) => `"${name}"`))}. Choose a table that has those columns.`,
    );
  }
  const { measured, failed } = await measureImages(session.pool, paths, {
    ...job,
    request: (path) => ({ source: { path: join(root, path) }, modality, copies: false }),
    keep: (path, { features, sha256, hash, doubt }) => ({ path, features, sha256, hash, doubt }),
  });
  const unread = failed.map(({ item }) => item);
  if (measured.length === 0)
    throw new InputError(`No image could be read. ${unread[0]}: ${failed[0].reason}`);
  const { dataset, ...assembly } = await session.pool.run(
    'images/assemble',
    { modality, images: measured, labelSource },
    { signal: job.signal },
  );
  const notes = Object.entries({
    'Could not be read, so left out': unread,
    'The automatic outline is doubtful, and so is the prediction': measured.flatMap(({ path, doubt }) =>
      doubt ? path : [],
    ),
    'Images without a row in the table': assembly.imagesWithoutRow,
    'Rows without an image': assembly.rowsWithoutImage,
  }).flatMap(([topic, names]) => (names.length > 0 ? `${topic}: ${listed(names)}.` : []));
  return { name: basename(root), dataset, warnings: [...notes, ...assembly.warnings] };
}

/** The cases to apply a model to, read as its training cases were. Nothing is stored. */
export async function readCases(
  session: Session,
  model: TrainedModel,
  source: CaseSource,
  job: Job,
): Promise<Cases> {
  const { db, pool, files } = session;
  if ('folder' in source) return measureFolder(session, model, source, job);
  if ('datasetId' in source) {
    const { id, name } = datasetRecord(db, source.datasetId);
    return { name, dataset: loadDataset(db, id), warnings: labelProvenance(db, id).warnings };
  }
  const path = files.pathOf(source.file);
  const options = { ...source.options, like: readLike(model) };
  const { dataset, warnings } = await pool.run(
    'formats/read',
    { path, options },
    { signal: job.signal, urgent: true },
  );
  return { name: basename(path), dataset, warnings };
}
