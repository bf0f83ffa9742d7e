import { basename, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { continuing, type UpdateChoices } from '@core/changes/update/choices';
import { cellTexts } from '@core/changes/update/match-cases';
import type { Parsed } from '@core/contract';
import type { FolderSurvey, ImageImport, ImageSource } from '@core/contract/images';
import { embeddingsOf } from '@core/data/blocks';
import { columnWithRole, featureColumns, type Dataset, type ExtractorId } from '@core/data/dataset';
import { withRecipe, type Recipe } from '@core/data/recipe';
import { isSurroundings } from '@core/data/surroundings';
import { InputError } from '@core/errors';
import { ownExtractor } from '@core/folders/assemble';
import { rememberedLevels } from '@core/folders/folder-levels';
import { NO_ROW } from '@core/folders/join-owners';
import type { TileReading } from '@core/folders/tile-table';
import { isOfImage } from '@core/folders/update-images';
import type { EarlierTable } from '@core/formats/options';
import { chooseExtractor } from '@core/imaging/extractors';
import { pickFields } from '@core/pick';
import { counted } from '@core/wording';
import type { Analysis } from '../../jobs/analyse-image';
import type { Job } from '../../jobs/board';
import { addImportNotes } from '../../store/dataset-notes';
import { tableOf } from '../../store/datasets';
import {
  attachImages,
  dropStagedImages,
  dropStagedSlowly,
  everyImage,
  imageCopy,
  listImages,
  renameStagedImage,
  setDoubts,
  stageImage,
} from '../../store/images';
import {
  markSlidesStopped,
  noteSource,
  recallSlide,
  stoppedImports,
  stoppedSlides,
} from '../../store/slide-sources';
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
import { settleScale } from './settle-scale';
import { addRegionsFromFiles } from './import-regions';
import { rowsInParts, type SlideKeeper } from './slides';

const SURVEY_LIMIT = 30_000;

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

/**
 * Measures a folder, and stages each image under its `storedName`, if it has one. Cancel leaves none behind, and
 * nor does a failure, but for slides: those take hours, and wait for the next try.
 */
async function stageFolder(
  { db, pool, jobs }: Session,
  { datasetId = null, ...request }: Omit<FolderRequest, 'copies'> & { datasetId?: number | null },
  job: Job,
  storedName: (path: string, analysis: Analysis) => string | null = (path) => path,
) {
  const { root, extractor } = request;
  const slideImport = { root, datasetId, extractor };
  /** By name in the dataset. */
  const staged = new Map<string, number>();
  /** By path, the slides that are in the workspace already. */
  const held = new Map<string, number>();
  const keeper: SlideKeeper = {
    recall(key, path) {
      const found = recallSlide(db, key, datasetId);
      if (found) held.set(path, found.imageId);
      return found?.analysis as Analysis | undefined;
    },
    keep: db.transaction((key, path, analysis, regions) => {
      const imageId = stageImage(db, path, join(root, path), analysis, 'automatic');
      const findings = { ...analysis, slide: undefined, view: undefined, thumbnail: undefined };
      noteSource(db, imageId, { ...slideImport, key, findings, regions });
      held.set(path, imageId);
    }),
  };
  function admit(path: string, analysis: Analysis, masked: boolean): string {
    const name = storedName(path, analysis);
    if (name === null) return path;
    const slide = held.get(path);
    if (slide) renameStagedImage(db, slide, name);
    staged.set(
      name,
      slide ?? stageImage(db, name, join(root, path), analysis, masked ? 'mask' : 'automatic'),
    );
    return name;
  }
  /** With those of an earlier try that were of no use, as their files or the choices have changed. */
  function slidesInHand(): number[] {
    const files = new Set(request.paths.map((path) => join(root, path)));
    const earlier = stoppedSlides(db, slideImport).flatMap(({ id, path }) => (files.has(path) ? id : []));
    return [...held.values(), ...earlier];
  }
  async function abandon(): Promise<void> {
    if (!extractor.tiling) dropStagedImages(db, staged.values());
    else if (jobs.closing || !job.signal.aborted) markSlidesStopped(db, held.values());
    else await dropStagedSlowly(db, slidesInHand());
  }

  try {
    const folder = await measureFolder(pool, { ...request, copies: true, keeper, admit }, job);
    const doubts = folder.images.map(({ path, doubt }) => ({ id: staged.get(path), doubt }));
    setDoubts(db, doubts);
    const wanted = new Set(staged.values());
    await dropStagedSlowly(
      db,
      slidesInHand().filter((id) => !wanted.has(id)),
    );
    return { folder, staged, abandon };
  } catch (error) {
    await abandon();
    throw error;
  }
}

/** Slides are cut as the user chose, unless a cluster has cut them already. */
async function extractorFor(
  { pool }: Session,
  request: ImageImport,
  source: FolderSource & { measuredBy?: ExtractorId },
  signal: AbortSignal,
): Promise<ExtractorId> {
  if (source.measuredBy) return source.measuredBy;
  const extractor = chooseExtractor(request.modality, request.describe, request.network);
  if (!extractor.tiling) return settleScale(pool, extractor, source, signal);
  const { root, paths } = source;
  const micronsPerPixel =
    request.micronsPerPixel ?? (await pool.run('slides/scale', { root, paths }, { signal }));
  return {
    ...extractor,
    tiling: request.tiling ?? extractor.tiling,
    ...(micronsPerPixel && { micronsPerPixel }),
  };
}

/** Measures a folder into a new dataset. Nothing stays unless all of it is stored. */
export async function importImages(session: Session, request: ImageImport, job: Job): Promise<number> {
  const { db } = session;
  const { name, extraFeatures } = request;
  const source = await readImageSource(session, request, job.signal);
  const folderName = basename(source.root);
  const extractor = await extractorFor(session, request, source, job.signal);
  const { folder, staged, abandon } = await stageFolder(
    session,
    { ...source, extractor, extraFeatures },
    job,
  );
  const imageIds = folder.images.flatMap(({ path }) => staged.get(path) ?? []);
  try {
    const created = await createDataset(db, name, folderName, withImageRecipe(folder, source), {
      signal: job.signal,
      alongside(datasetId) {
        attachImages(db, datasetId, 0, imageIds);
        addImportNotes(db, datasetId, folderName, {
          ...folderFindings(folder),
          'Duplicates, kept in one fold': folder.duplicates.map(
            ({ exact, images }) =>
              `${exact ? 'Exact' : 'Near'}: ${images.map((image) => folder.images[image].path).join(', ')}`,
          ),
          Notes: [
            ...folder.warnings,
            ...(extractor.tiling ? addRegionsFromFiles(db, datasetId, imageIds) : []),
          ],
        });
      },
    });
    const text = `${counted(folder.failed.length, 'file was', 'files were')} left out. Import notes says which, and why.`;
    if (folder.failed.length > 0) session.emit({ type: 'message', text, failed: false });
    return created;
  } catch (error) {
    await abandon();
    throw error;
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

  const wanted = { ...source, datasetId, extractor, extraFeatures, known: knownEmbeddings(db, datasetId) };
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

/** The last tables of tiles that were read, without their values, as each change of a choice asks for them again. */
const partsRead = new WeakMap<Database, { token: string; reading: TileReading }>();

async function partsOutline({ db, pool, files }: Session, token: string, signal?: AbortSignal) {
  const last = partsRead.get(db);
  if (last?.token === token) return last.reading;
  const input = { path: files.pathOf(token), withValues: false };
  const reading = await pool.run('slides/parts', input, { signal, urgent: true });
  partsRead.set(db, { token, reading });
  return reading;
}

/** Only the slides that are both in the folder and in the tables are cases. */
function amongParts(contents: Omit<FolderSource, 'labelSource'>, reading: TileReading) {
  const rows = rowsInParts(reading, contents.paths);
  const names = cellTexts(columnWithRole(reading.dataset, 'id'), reading.dataset.rows);
  const leftOut = [
    ...contents.paths.flatMap((image, at) =>
      rows[at] === NO_ROW ? { image, reason: 'It is in none of the tables.' } : [],
    ),
    ...names.flatMap((image, row) =>
      rows.includes(row)
        ? []
        : { image: image ?? '', reason: 'It is in the tables, but not in this folder.' },
    ),
  ];
  return {
    paths: contents.paths.filter((_, at) => rows[at] !== NO_ROW),
    unreadable: [...contents.unreadable, ...leftOut],
    measuredBy: reading.dataset.origin.extractor,
  };
}

/** The folder, the masks and the label table that the user chose, read as a dataset's or model's own if `like` is given. */
export async function readImageSource(
  session: Session,
  { folder, labels, levels: stated, masks, regions, parts, withoutPatientIds }: ImageSource,
  signal?: AbortSignal,
  like?: EarlierTable,
): Promise<FolderSource> {
  const { pool, files } = session;
  const found = await imagesIn(pool, files.pathOf(folder), { masks: masks && files.pathOf(masks) }, signal);
  const measured = parts ? await partsOutline(session, parts, signal) : undefined;
  const contents = {
    ...found,
    ...(withoutPatientIds && { patientOf: undefined }),
    ...(measured && amongParts(found, measured)),
    regions: regions && files.pathOf(regions),
    parts: parts && files.pathOf(parts),
  };
  const levels = stated ?? rememberedLevels(contents.paths, labels === 'folders', like?.recipe);
  if (labels === 'parts') {
    if (!measured) throw new InputError('Choose the tables of tiles again.');
    const columns = measured.dataset.columns.filter((column) => !isSurroundings(column));
    return { ...contents, levels, labelSource: { ...measured.dataset, columns } };
  }
  if (typeof labels === 'string') return { ...contents, levels, labelSource: labels };
  const input = { path: files.pathOf(labels.file), options: { ...labels.options, like } };
  const { dataset } = await pool.run('formats/read', input, { signal, urgent: true });
  return { ...contents, levels, labelSource: { ...dataset, tiles: undefined } };
}

/** What the import screen needs in order to suggest a kind, and to say how slides would be cut. */
export async function surveyFolder(
  session: Session,
  request: Parsed<'images/survey'>,
): Promise<FolderSurvey> {
  const { db, pool, files } = session;
  const { root, paths } = await imagesIn(pool, files.pathOf(request.folder), {});
  const waiting = { urgent: true, timeLimit: SURVEY_LIMIT };
  const parts = request.parts ? await partsOutline(session, request.parts) : undefined;
  const stopped = stoppedImports(db).find(
    (one) => one.root === root && one.datasetId === (request.appendTo ?? null),
  );
  const earlier = parts
    ? { extractor: ownExtractor(parts.dataset.origin), slides: parts.dataset.rows }
    : stopped;
  const notes = parts?.missing ?? [];
  // A file that stalls its reader is dealt with when it is measured.
  const glance = await pool
    .run('slides/glance', { root, paths }, waiting)
    .catch(() => ({ slides: false, longest: 0 }));
  if (!request.asSlides) return { ...glance, earlier, notes };
  const regions = request.regions && files.pathOf(request.regions);
  return {
    ...{ ...glance, earlier, notes },
    micronsPerPixel: await pool.run('slides/scale', { root, paths }, { urgent: true }),
    withRegions: (await pool.run('slides/regionFiles', { root, paths, regions }, waiting)).size,
  };
}
