import { basename, join } from 'node:path';
import type { ImageImport } from '@core/contract/images';
import { featureColumns, type Dataset } from '@core/data/dataset';
import { InputError } from '@core/errors';
import type { Assembly, MeasuredImage } from '@core/imaging/assemble';
import { featureCatalogue, type Modality } from '@core/imaging/catalogue';
import type { DuplicateSet } from '@core/imaging/duplicates';
import { extendableModality } from '@core/imaging/extend';
import type { Job } from '../jobs/board';
import { measureImages } from '../jobs/measure-images';
import type { Session } from '../session';
import {
  createDataset,
  datasetRecord,
  loadDataset,
  logImportedLabels,
  replaceTable,
} from '../store/datasets';
import { attachImages, dropStagedImages, listImages, stageImage } from '../store/images';
import { addImportNotes } from '../store/import-notes';
import { maskFinder } from './masks';

type StagedImage = MeasuredImage & { readonly id: number };

export async function readImageSource(
  { pool, files }: Session,
  { folder, labels }: Pick<ImageImport, 'folder' | 'labels'>,
  signal?: AbortSignal,
) {
  const root = files.pathOf(folder);
  const paths = await pool.run('images/scan', { folder: root }, { signal, urgent: true });
  if (paths.length === 0)
    throw new InputError(`There are no JPEG, PNG, TIFF or BMP images in ${basename(root)}.`);
  if (typeof labels === 'string') return { root, paths, labelSource: labels };
  const table = await pool.run(
    'formats/read',
    { path: files.pathOf(labels.file), options: labels.options },
    { signal, urgent: true },
  );
  return { root, paths, labelSource: table.dataset };
}

/** The features that a dataset has besides the measured ones, which added images must bring too. */
function extraFeaturesOf(dataset: Dataset, modality: Modality, source: Dataset | string): string[] {
  const measured = new Set(featureCatalogue(modality).map(({ name }) => name));
  const extra = featureColumns(dataset).flatMap(({ name }) => (measured.has(name) ? [] : name));
  if (
    extra.some((name) => typeof source === 'string' || !source.columns.some((column) => column.name === name))
  ) {
    throw new InputError(
      `This dataset also learns from ${extra.join(', ')}. Choose a label table that has those columns.`,
    );
  }
  return extra;
}

function notesOn(
  assembly: Assembly,
  duplicates: readonly DuplicateSet[],
  names: readonly string[],
  firstRow: number,
) {
  return {
    'Images without a row, left unlabelled': assembly.imagesWithoutRow,
    'Rows without an image': assembly.rowsWithoutImage,
    'Duplicates, kept in one fold': duplicates
      .filter(({ images }) => images.some((image) => image >= firstRow))
      .map(
        ({ images, exact }) =>
          `${exact ? 'Exact' : 'Near'}: ${images.map((image) => names[image]).join(', ')}`,
      ),
    Notes: assembly.warnings,
  };
}

/** Measures a folder into a new dataset, or onto the end of one. Nothing stays unless all of it is stored. */
export async function importImages(session: Session, request: ImageImport, job: Job): Promise<number> {
  const { db, pool, files } = session;
  const { signal } = job;
  const { root, paths, labelSource } = await readImageSource(session, request, signal);
  const target = request.appendTo === undefined ? undefined : loadDataset(db, request.appendTo);
  const modality = target ? extendableModality(target.origin) : request.modality;
  const extraFeatures = target ? extraFeaturesOf(target, modality, labelSource) : request.extraFeatures;
  const earlier = request.appendTo === undefined ? [] : listImages(db, request.appendTo);
  const [knownHashes, knownNames] = [
    new Set(earlier.map(({ sha256 }) => sha256)),
    new Set(earlier.map(({ name }) => name)),
  ];
  const maskOf =
    request.masks && modality === 'dermoscopy' ? await maskFinder(files.pathOf(request.masks)) : () => null;

  const staged: number[] = [];
  const repeated: string[] = [];
  try {
    const { measured, failed } = await measureImages(pool, paths, {
      ...job,
      request(path) {
        const mask = maskOf(path);
        return {
          source: { path: join(root, path) },
          modality,
          copies: true,
          mask: mask ? { path: mask } : undefined,
        };
      },
      keep(path, analysis): StagedImage[] {
        if (knownHashes.has(analysis.sha256)) return (repeated.push(path), []);
        let name = path;
        while (knownNames.has(name)) name = `${basename(root)}/${name}`;
        const id = stageImage(db, name, join(root, path), analysis, maskOf(path) ? 'mask' : 'automatic');
        staged.push(id);
        return [
          { id, path: name, features: analysis.features, sha256: analysis.sha256, hash: analysis.hash },
        ];
      },
    });
    const images = measured.flat();
    const unread = failed.map(({ item, reason }) => `${item}: ${reason}`);
    if (images.length === 0) {
      throw new InputError(
        repeated.length > 0
          ? 'Every image of this folder is already in the dataset.'
          : `No image could be read. ${unread[0]}`,
      );
    }
    const assembly = await pool.run(
      'images/assemble',
      { modality, images, labelSource, extraFeatures },
      { signal },
    );
    const all = [...earlier.map(({ name, sha256, hash }) => ({ path: name, sha256, hash })), ...images];
    const finish = (datasetId: number, duplicates: readonly DuplicateSet[]) => {
      attachImages(
        db,
        datasetId,
        earlier.length,
        images.map(({ id }) => id),
      );
      addImportNotes(db, datasetId, basename(root), {
        'Files that could not be read': unread,
        'Already in the dataset, so skipped': repeated,
        'Images without a mask, outlined automatically': request.masks
          ? paths.filter((path) => !maskOf(path))
          : [],
        ...notesOn(
          assembly,
          duplicates,
          all.map(({ path }) => path),
          earlier.length,
        ),
      });
    };
    if (request.appendTo === undefined) {
      return await createDataset(db, request.name, basename(root), assembly.dataset, {
        signal,
        alongside: (id) => finish(id, assembly.duplicates),
      });
    }
    const before = datasetRecord(db, request.appendTo);
    if (before.rows !== earlier.length) throw new InputError('Other images were added meanwhile. Try again.');
    const joined = await pool.run(
      'images/append',
      { dataset: loadDataset(db, before.id), more: assembly.dataset, images: all },
      { signal },
    );
    await replaceTable(db, before, joined.dataset, {
      signal,
      alongside(id) {
        logImportedLabels(db, id, joined.dataset, before.rows);
        finish(id, joined.duplicates);
      },
    });
    return before.id;
  } finally {
    dropStagedImages(db, staged);
  }
}
