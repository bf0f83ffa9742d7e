import { basename, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { continuing, type UpdateChoices } from '@core/changes/update/choices';
import type { ImageSource } from '@core/contract/images';
import { featureColumns, type Dataset } from '@core/data/dataset';
import { ownExtractor } from '@core/folders/measured-columns';
import { isOfImage, type NamedImage } from '@core/folders/update-images';
import type { Analysis } from '../../jobs/analyse-image';
import type { Job } from '../../jobs/board';
import { dropStagedImages, everyImage, setDoubts, stageImage } from '../../store/images';
import { loadCurated } from '../datasets/curated';
import { basisOf, type PreparedUpdate } from '../datasets/store-update';
import type { Session } from '../session';
import { readImageSource, type FolderSource } from './image-source';
import { withImageRecipe } from './import-images';
import { knownEmbeddings } from './known-embeddings';
import { folderFindings, measureFolder, type MeasuredFolder } from './measure-folder';

/** A folder that has been measured for an update. Its new images wait in the workspace, in no dataset yet. */
export interface ImageBatch {
  readonly datasetId: number;
  readonly name: string;
  readonly folder: MeasuredFolder;
  /** By name in the dataset. */
  readonly staged: ReadonlyMap<string, number>;
}

export const knownImages = (db: Database, datasetId: number): NamedImage[] =>
  everyImage(db, datasetId).map(({ name, sha256, hash }) => ({ path: name, sha256, hash }));

export const dropBatch = (db: Database, { staged }: Pick<ImageBatch, 'staged'>) =>
  dropStagedImages(db, [...staged.values()]);

/** The folder and its table, read as the dataset's own were. */
export function readAlike(
  session: Session,
  dataset: Dataset,
  source: ImageSource,
  signal?: AbortSignal,
): Promise<FolderSource> {
  const { labels } = source;
  const { like, ...options } = continuing(dataset, typeof labels === 'string' ? {} : labels.options);
  return readImageSource(
    session,
    typeof labels === 'string' ? source : { ...source, labels: { ...labels, options } },
    signal,
    like,
  );
}

export async function measureBatch(
  session: Session,
  datasetId: number,
  request: ImageSource,
  job: Job,
): Promise<ImageBatch> {
  const { db, pool } = session;
  const { dataset } = loadCurated(db, datasetId);
  const extractor = ownExtractor(dataset.origin);
  const source = await readAlike(session, dataset, request, job.signal);
  const { labelSource, root } = source;
  const offered = new Set(typeof labelSource === 'string' ? [] : labelSource.columns.map(({ name }) => name));
  const chosen = typeof request.labels === 'string' ? [] : (request.labels.options.roles ?? []);
  const extraFeatures = [
    ...featureColumns(dataset).flatMap((column) => (isOfImage(column) ? [] : column.name)),
    ...chosen.flatMap(([column, role]) => (role === 'feature' ? column : [])),
  ].filter((column) => offered.has(column));
  const known = knownImages(db, datasetId);
  const hashes = new Set(known.map(({ sha256 }) => sha256));
  const names = new Set(known.map(({ path }) => path));
  const inFolder = new Set(source.paths);
  const staged = new Map<string, number>();

  function admit(path: string, analysis: Analysis, masked: boolean): string {
    if (hashes.has(analysis.sha256)) return path;
    let name = path;
    while (names.has(name) || (name !== path && inFolder.has(name))) name = `${basename(root)}/${name}`;
    staged.set(name, stageImage(db, name, join(root, path), analysis, masked ? 'mask' : 'automatic'));
    return name;
  }

  try {
    const folder = await measureFolder(
      pool,
      { ...source, extractor, extraFeatures, copies: true, known: knownEmbeddings(db, datasetId), admit },
      job,
    );
    setDoubts(
      db,
      folder.images.map(({ path, doubt }) => ({ id: staged.get(path), doubt })),
    );
    const measured = withImageRecipe(folder, source, dataset.origin.recipe);
    return { datasetId, name: basename(root), folder: { ...folder, dataset: measured }, staged };
  } catch (error) {
    dropBatch(db, { staged });
    throw error;
  }
}

export async function prepareImageUpdate(
  { db, pool }: Pick<Session, 'db' | 'pool'>,
  { datasetId, name, folder, staged }: ImageBatch,
  choices: UpdateChoices,
  signal?: AbortSignal,
): Promise<PreparedUpdate> {
  const basis = basisOf(db, datasetId);
  const offered = folder.images.map(({ path, file, sha256, hash, overlaps }) => ({
    path,
    file,
    sha256,
    hash,
    overlaps,
  }));
  const curated = loadCurated(db, datasetId);
  const input = { curated, known: knownImages(db, datasetId), choices, folder: folder.dataset, offered };
  const plan = await pool.run('updates/folder', input, { signal, urgent: true });
  return {
    ...{ basis, plan, choices },
    source: name,
    labelName: folder.dataset.labelName,
    notes: { ...folderFindings(folder), Notes: folder.warnings },
    imageIds: plan.appended.flatMap((image) => staged.get(offered[image].path) ?? []),
  };
}
