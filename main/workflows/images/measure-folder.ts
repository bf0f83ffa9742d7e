// From a folder of images to a dataset, for importing, for applying a model and for `extract`.
import { join, resolve } from 'node:path';
import type { ExtractorId } from '@core/data/dataset';
import type { Tiles } from '@core/data/tiles';
import { InputError } from '@core/errors';
import type { AssemblyInput, MeasuredImage } from '@core/folders/assemble';
import { READ_FORMATS } from '@core/folders/file-formats';
import { linesByReason, type Remark } from '@core/folders/file-names';
import { lostFolderWarnings, type PlanInput } from '@core/folders/import-plan';
import { namesOf } from '@core/formats/raw-table';
import { groupBy } from '@core/group-by';
import { findExtractor } from '@core/imaging/extractors';
import { counted, listed } from '@core/wording';
import type { Analysis, AnalysisRequest } from '../../jobs/analyse-image';
import type { Job } from '../../jobs/board';
import { measureImages } from '../../jobs/measure-images';
import type { WorkerPool } from '../../jobs/pool';
import { compareImages, COMPARING, type KnownImage } from './compare-images';
import { slideAnalyser, type SlideKeeper } from './slides';

/** A folder's files, with how they are labelled and masked. Paths are relative to `root`. */
export interface FolderSource extends Omit<PlanInput, 'extraFeatures'> {
  readonly root: string;
  /** Of slides: the folder of their GeoJSON files, if those do not lie beside them. */
  readonly regions?: string;
  /** Of slides: one of the tables that hold their measured tiles. */
  readonly parts?: string;
}

/** A folder's files, and with `masks` the mask of each image. Nothing in `masksOut` is a case. */
export async function imagesIn(
  pool: WorkerPool,
  folder: string,
  { masks, masksOut }: { masks?: string; masksOut?: string },
  signal?: AbortSignal,
): Promise<Omit<FolderSource, 'labelSource'>> {
  const waiting = { signal, urgent: true };
  const maskFolders = [masks, masksOut].flatMap((path) => path ?? []);
  const contents = await pool.run('images/scan', { folder, maskFolders }, waiting);
  const { root, paths, unreadable, masksFound } = contents;
  if (paths.length === 0) {
    // A single picture that was chosen is not a folder without images.
    if (root !== folder && unreadable.length > 0)
      throw new InputError(`${unreadable[0].image}: ${unreadable[0].reason}`);
    const instead = [
      ...unreadable.slice(0, 1).map(({ image, reason }) => ` ${image}: ${reason}`),
      masksFound.length > 0 ? ` It holds ${counted(masksFound.length, 'mask')}, going by their names.` : '',
    ];
    throw new InputError(`There are no ${READ_FORMATS} images in ${folder}.${instead.join('')}`);
  }
  if (!masks) return contents;
  const images = paths.map((name) => ({ name, path: join(root, name) }));
  return { ...contents, maskOf: await pool.run('images/masks', { folder: masks, images }, waiting) };
}

export interface FolderRequest
  extends
    FolderSource,
    Pick<AssemblyInput, 'extractor' | 'extraFeatures'>,
    Pick<AnalysisRequest, 'copies' | 'maskPng'> {
  /** The images of the dataset that these will join. */
  readonly known?: readonly KnownImage[];
  /** Only these of the paths are measured. They are labelled as they would be among all. */
  readonly only?: readonly string[];
  /** Takes the slides' tiles, which the dataset otherwise holds. */
  readonly keeper?: SlideKeeper;
  /** Sees each image as it is measured. It returns the image's name in the dataset. */
  admit?(path: string, analysis: Analysis, masked: boolean): string | Promise<string>;
}

export type MeasuredFolder = Awaited<ReturnType<typeof measureFolder>>;

/** Of the features that a dataset or model has, those that are not measured and so must come from the label table. */
export function tableFeatures(
  features: readonly { name: string }[],
  extractor: ExtractorId,
  { labelSource }: FolderSource,
): string[] {
  const measured = new Set(findExtractor(extractor).features.map(({ name }) => name));
  const wanted = features.flatMap(({ name }) => (measured.has(name) ? [] : name));
  const offered = typeof labelSource === 'string' ? [] : labelSource.columns.map(({ name }) => name);
  const absent = wanted.filter((name) => !offered.includes(name));
  if (absent.length === 0) return wanted;
  throw new InputError(
    `Besides the images, it needs ${listed(absent.map((name) => `"${name}"`))}. Choose a table that has those columns.`,
  );
}

function unusedMasks({ root, masksFound }: FolderSource, maskOf: FolderSource['maskOf']): Remark[] {
  const used = new Set(maskOf?.values());
  const reason = maskOf
    ? 'A mask that fits no single image, or whose image has another.'
    : 'A mask, which was not used.';
  return masksFound.flatMap((image) => (used.has(resolve(root, image)) ? [] : { image, reason }));
}

function shrinkingNotes(extractor: ExtractorId, { width, height }: Analysis): string[] {
  const { side } = findExtractor(extractor).workingSize;
  return extractor.modality === 'histopathology' && Math.max(width, height) > side
    ? [`Shrunk to ${side} pixels, which loses detail that cutting them as slides would keep`]
    : [];
}

function readingNotes(images: readonly { path: string; notes: string[] }[]): string[] {
  const all = images.flatMap(({ path, notes }) => notes.map((note) => ({ path, note })));
  return [...groupBy(all, ({ note }) => note)].map(
    ([note, files]) => `${note}: ${listed(files.map(({ path }) => path))}.`,
  );
}

/** Whatever would refuse the folder is checked before the first image is measured. */
export async function measureFolder(
  pool: WorkerPool,
  { extractor, copies, maskPng, known = [], only, keeper, admit, ...source }: FolderRequest,
  { signal, progress }: Partial<Pick<Job, 'signal'>> & Pick<Job, 'progress'>,
) {
  const { root, paths, labelSource, levels, extraFeatures } = source;
  const maskOf = findExtractor(extractor).outlines ? source.maskOf : undefined;
  const { withoutMask } = await pool.run('images/plan', { ...source, maskOf }, { signal, urgent: true });
  const slides = extractor.tiling && (await slideAnalyser(pool, source, { extractor, keeper }, signal));
  // The mean of a slide's tiles shows neither crops nor strays.
  const network = slides ? undefined : extractor.network;
  const ofRow = new Map<string, Tiles>();
  const measuring = network ? 1 - COMPARING : 1;
  const { measured, failed: unread } = await measureImages(pool, only ?? paths, {
    signal,
    obtain: slides?.analyse,
    progress: (fraction) => progress(measuring * fraction),
    request(path) {
      const maskPath = maskOf?.get(path);
      const mask = maskPath ? { path: maskPath } : undefined;
      return { source: { path: join(root, path) }, extractor, copies, maskPng, mask };
    },
    async keep(path, analysis) {
      await slides?.keep(path, analysis);
      if (analysis.slide && !keeper) ofRow.set(path, analysis.slide.tiles);
      const name = admit ? await admit(path, analysis, Boolean(maskOf?.has(path))) : path;
      const { features, surroundings, sha256, hash, sketch, doubt } = analysis;
      const notes = [...analysis.notes, ...shrinkingNotes(extractor, analysis)];
      return { path: name, file: path, features, surroundings, sha256, hash, sketch, doubt, notes };
    },
  });
  const failed = [...unread.map(({ item, reason }) => ({ image: item, reason })), ...source.unreadable];
  if (measured.length === 0)
    throw new InputError(`No image could be read. ${failed[0].image}: ${failed[0].reason}`);
  const images: readonly (MeasuredImage & Pick<Analysis, 'doubt' | 'notes'>)[] = network
    ? await compareImages(pool, measured, {
        features: network.features,
        known,
        signal,
        progress: (fraction) => progress(measuring + COMPARING * fraction),
      })
    : measured;

  const input = { extractor, images, paths, labelSource, levels, extraFeatures };
  const assembly = await pool.run('images/assemble', input, { signal });
  const tiles = {
    features: namesOf(findExtractor(extractor).features),
    ofRow: images.map(({ file = '' }) => ofRow.get(file) ?? null),
  };
  const lost = new Set(unread.map(({ item }) => item));
  const read = paths.filter((path) => !lost.has(path));
  return {
    ...assembly,
    dataset: ofRow.size > 0 ? { ...assembly.dataset, tiles } : assembly.dataset,
    warnings: [...lostFolderWarnings(read, failed), ...readingNotes(images), ...assembly.warnings],
    /** One for each row of the dataset. */
    images,
    failed,
    doubtful: images.flatMap(({ path, doubt }) => (doubt ? { image: path, reason: doubt } : [])),
    withoutMask,
    /** Files that are neither cases nor masks that were used. */
    skipped: [...unusedMasks(source, maskOf), ...(slides ?? source).skipped],
  };
}

/** By topic, the files that the user should know about. `word` makes lines of those that come with a reason. */
function findings(folder: MeasuredFolder, word: (remarks: readonly Remark[]) => string[]) {
  return {
    'Files that could not be read': word(folder.failed),
    'Images without a mask, outlined automatically': folder.withoutMask,
    'Images without a row, left unlabelled': folder.imagesWithoutRow,
    'Rows without an image': folder.rowsWithoutImage,
    'Images worth checking': word(folder.doubtful),
    'Other files, passed over': word(folder.skipped),
  };
}

/** In full, with a line for each file. */
export const folderFindings = (folder: MeasuredFolder) =>
  findings(folder, (remarks) => remarks.map(({ image, reason }) => `${image}: ${reason}`));

/** In short, with a line for each topic. */
export function folderWarnings(folder: MeasuredFolder): string[] {
  const topics = Object.entries(
    findings(folder, (remarks) => (remarks.length > 0 ? [linesByReason(remarks).join(' ')] : [])),
  );
  return [
    ...folder.warnings,
    ...topics.flatMap(([topic, names]) =>
      names.length > 0 ? `${topic}: ${listed(names).replace(/\.$/, '')}.` : [],
    ),
  ];
}
