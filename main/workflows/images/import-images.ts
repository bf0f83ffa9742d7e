import { basename, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { continuing, type UpdateChoices } from '@core/changes/update/choices';
import type { Parsed } from '@core/contract';
import type { ImageImport, ImageSource } from '@core/contract/images';
import { embeddingsOf } from '@core/data/blocks';
import { featureColumns, type Dataset } from '@core/data/dataset';
import { withRecipe, type Recipe } from '@core/data/recipe';
import { ownExtractor } from '@core/folders/assemble';
import { rememberedLevels } from '@core/folders/folder-levels';
import { isOfImage } from '@core/folders/update-images';
import type { EarlierTable } from '@core/formats/options';
import { chooseExtractor } from '@core/imaging/extractors';
import { pickFields } from '@core/pick';
import type { Analysis } from '../../jobs/analyse-image';
import type { Job } from '../../jobs/board';
import { addImportNotes } from '../../store/dataset-notes';
import { tableOf } from '../../store/datasets';
import {
  attachImages,
  dropStagedImages,
  everyImage,
  imageCopy,
  listImages,
  setDoubts,
  stageImage,
} from '../../store/images';
import { createDataset } from '../datasets/create';
import { basisOf, loadCurated, updateTarget, type PreparedUpdate } from '../datasets/update';
import type { Session } from '../session';
import {
  folderFindings,
  imagesIn,
  measureFolder,
  type FolderRequest,
  type FolderSource,
  type MeasuredFolder,
} from './measure-folder';

/** A dataset's images as its network sees them; none if it has no network. */
export function knownEmbeddings(db: Database, datasetId: number) {
  const embeddings = embeddingsOf(tableOf(db, datasetId));
  if (!embeddings) return [];
  return listImages(db, datasetId).map(({ id, row, name, sha256 }) => ({
    id,
    row,
    name,
    sha256,
    embedding: embeddings[row],
    thumbnail: () => imageCopy(db, id, 'thumbnail') ?? new Uint8Array(),
  }));
}

/** The measured folder, with how its table was read and what its folders stood for. */
function withImageRecipe(
  { dataset, levels }: MeasuredFolder,
  { labelSource }: FolderSource,
  earlier?: Recipe,
): Dataset {
  const ofTable = typeof labelSource === 'string' ? earlier : labelSource.origin.recipe;
  // A small batch with fewer levels says less about the study than the import did.
  const folderRoles = levels.length >= (earlier?.folderRoles?.length ?? 0) ? levels : earlier?.folderRoles;
  return { ...dataset, origin: withRecipe(dataset.origin, { ...ofTable, folderRoles }) };
}

/** Measures a folder, and stages each image under its `storedName`, if it has one. A failure leaves none behind. */
async function stageFolder(
  { db, pool }: Session,
  request: Omit<FolderRequest, 'copies'>,
  job: Job,
  storedName: (path: string, analysis: Analysis) => string | null = (path) => path,
) {
  /** By name in the dataset. */
  const staged = new Map<string, number>();
  function admit(path: string, analysis: Analysis, masked: boolean): string {
    const name = storedName(path, analysis);
    if (name !== null)
      staged.set(
        name,
        stageImage(db, name, join(request.root, path), analysis, masked ? 'mask' : 'automatic'),
      );
    return name ?? path;
  }

  try {
    const folder = await measureFolder(pool, { ...request, copies: true, admit }, job);
    const doubts = folder.images.map(({ path, doubt }) => ({ id: staged.get(path), doubt }));
    setDoubts(db, doubts);
    return { folder, staged };
  } catch (error) {
    dropStagedImages(db, staged.values());
    throw error;
  }
}

/** Measures a folder into a new dataset. Nothing stays unless all of it is stored. */
export async function importImages(session: Session, request: ImageImport, job: Job): Promise<number> {
  const { db } = session;
  const { name, extraFeatures } = request;
  const source = await readImageSource(session, request, job.signal);
  const folderName = basename(source.root);
  const extractor = chooseExtractor(request.modality, request.describe, request.network);
  const { folder, staged } = await stageFolder(session, { ...source, extractor, extraFeatures }, job);
  const imageIds = folder.images.flatMap(({ path }) => staged.get(path) ?? []);
  try {
    return await createDataset(db, name, folderName, withImageRecipe(folder, source), {
      signal: job.signal,
      alongside(datasetId) {
        attachImages(db, datasetId, 0, imageIds);
        addImportNotes(db, datasetId, folderName, {
          ...folderFindings(folder),
          'Duplicates, kept in one fold': folder.duplicates.map(
            ({ exact, images }) =>
              `${exact ? 'Exact' : 'Near'}: ${images.map((image) => folder.images[image].path).join(', ')}`,
          ),
          Notes: folder.warnings,
        });
      },
    });
  } finally {
    dropStagedImages(db, staged.values());
  }
}

/** A folder that has been measured for an update. Its new images wait in the workspace, in no dataset yet. */
export type ImageBatch = Awaited<ReturnType<typeof measureBatch>>;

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

export async function measureBatch(session: Session, request: Parsed<'updates/measure'>, job: Job) {
  const { db } = session;
  const { datasetId } = request;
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
  const known = everyImage(db, datasetId);
  const hashes = new Set(known.map(({ sha256 }) => sha256));
  const names = new Set(known.map(({ name }) => name));
  const inFolder = new Set(source.paths);

  function storedName(path: string, { sha256 }: Analysis): string | null {
    if (hashes.has(sha256)) return null;
    let name = path;
    while (names.has(name) || (name !== path && inFolder.has(name))) name = `${basename(root)}/${name}`;
    return name;
  }

  const wanted = { ...source, extractor, extraFeatures, known: knownEmbeddings(db, datasetId) };
  const { folder, staged } = await stageFolder(session, wanted, job, storedName);
  const measured = withImageRecipe(folder, source, dataset.origin.recipe);
  return { datasetId, name: basename(root), folder: { ...folder, dataset: measured }, staged };
}

export async function prepareImageUpdate(
  { db, pool }: Pick<Session, 'db' | 'pool'>,
  { datasetId, name, folder, staged }: ImageBatch,
  choices: UpdateChoices,
  signal?: AbortSignal,
): Promise<PreparedUpdate> {
  const basis = basisOf(db, datasetId);
  const offered = folder.images.map((image) =>
    pickFields(image, ['path', 'file', 'sha256', 'hash', 'overlaps']),
  );
  const update = { ...updateTarget(db, datasetId), choices };
  const plan = await pool.run('updates/folder', [update, folder.dataset, offered], { signal, urgent: true });
  return {
    ...{ basis, plan, choices },
    source: name,
    labelName: folder.dataset.labelName,
    notes: { ...folderFindings(folder), Notes: folder.warnings },
    imageIds: plan.appended.flatMap((image) => staged.get(offered[image].path) ?? []),
  };
}

/** The folder, the masks and the label table that the user chose, read as a dataset's or model's own if `like` is given. */
export async function readImageSource(
  { pool, files }: Session,
  { folder, labels, levels: stated, masks }: ImageSource,
  signal?: AbortSignal,
  like?: EarlierTable,
): Promise<FolderSource> {
  const contents = await imagesIn(
    pool,
    files.pathOf(folder),
    { masks: masks && files.pathOf(masks) },
    signal,
  );
  const levels = stated ?? rememberedLevels(contents.paths, labels === 'folders', like?.recipe);
  if (typeof labels === 'string') return { ...contents, levels, labelSource: labels };
  const input = { path: files.pathOf(labels.file), options: { ...labels.options, like } };
  const { dataset } = await pool.run('formats/read', input, { signal, urgent: true });
  return { ...contents, levels, labelSource: dataset };
}
