// From a folder of images to a dataset, for importing, for applying a model and for `extract`.
import { join, resolve } from 'node:path';
import type { ExtractorId } from '@core/data/dataset';
import { InputError } from '@core/errors';
import type { Assembly, AssemblyInput, MeasuredImage } from '@core/folders/assemble';
import { linesByReason, type Remark } from '@core/folders/file-names';
import { lostFolderWarnings } from '@core/folders/import-plan';
import { groupBy } from '@core/group-by';
import { findExtractor } from '@core/imaging/extractors';
import { listed } from '@core/wording';
import type { Analysis, AnalysisRequest } from '../../jobs/analyse-image';
import type { Job } from '../../jobs/board';
import { measureImages } from '../../jobs/measure-images';
import type { WorkerPool } from '../../jobs/pool';
import { compareImages, COMPARING, type KnownImage } from './compare-images';
import type { FolderSource } from './image-source';

interface FolderRequest
  extends
    FolderSource,
    Pick<AssemblyInput, 'extractor' | 'extraFeatures'>,
    Pick<AnalysisRequest, 'copies' | 'maskPng'> {
  /** The images of the dataset that these will join. */
  readonly known?: readonly KnownImage[];
  /** Sees each image as it is measured. It returns the image's name in the dataset, or null to leave it out. */
  admit?(path: string, analysis: Analysis, masked: boolean): string | null | Promise<string | null>;
}

export interface MeasuredFolder extends Assembly {
  /** One for each row of the dataset. */
  readonly images: readonly (MeasuredImage & Pick<Analysis, 'doubt'>)[];
  readonly failed: Remark[];
  readonly doubtful: Remark[];
  readonly withoutMask: string[];
  /** Files that are neither cases nor masks that were used. */
  readonly skipped: Remark[];
}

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

function readingNotes(images: readonly { path: string; notes: string[] }[]): string[] {
  const all = images.flatMap(({ path, notes }) => notes.map((note) => ({ path, note })));
  return [...groupBy(all, ({ note }) => note)].map(
    ([note, files]) => `${note}: ${listed(files.map(({ path }) => path))}.`,
  );
}

/** Whatever would refuse the folder is checked before the first image is measured. */
export async function measureFolder(
  pool: WorkerPool,
  { extractor, copies, maskPng, known = [], admit, ...source }: FolderRequest,
  { signal, progress }: Partial<Pick<Job, 'signal'>> & Pick<Job, 'progress'>,
): Promise<MeasuredFolder> {
  const { root, paths, labelSource, levels, extraFeatures } = source;
  const maskOf = findExtractor(extractor).outlines ? source.maskOf : undefined;
  const { withoutMask } = await pool.run('images/plan', { ...source, maskOf }, { signal, urgent: true });
  const { network } = extractor;
  const measuring = network ? 1 - COMPARING : 1;
  const { measured, failed: unread } = await measureImages(pool, paths, {
    signal,
    progress: (fraction) => progress(measuring * fraction),
    request(path) {
      const mask = maskOf?.get(path);
      return {
        source: { path: join(root, path) },
        extractor,
        copies,
        maskPng,
        mask: mask ? { path: mask } : undefined,
      };
    },
    async keep(path, analysis) {
      const name = admit ? await admit(path, analysis, Boolean(maskOf?.has(path))) : path;
      const { features, sha256, hash, sketch, doubt, notes } = analysis;
      return name === null ? [] : [{ path: name, file: path, features, sha256, hash, sketch, doubt, notes }];
    },
  });
  const failed = [...unread.map(({ item, reason }) => ({ image: item, reason })), ...source.unreadable];
  if (measured.length === 0)
    throw new InputError(`No image could be read. ${failed[0].image}: ${failed[0].reason}`);
  const images = network
    ? await compareImages(pool, measured.flat(), {
        features: network.features,
        known,
        signal,
        progress: (fraction) => progress(measuring + COMPARING * fraction),
      })
    : measured.flat();
  if (images.length === 0) throw new InputError('Every image of this folder is already in the dataset.');
  const input = { extractor, images, paths, labelSource, levels, extraFeatures };
  const assembly = await pool.run('images/assemble', input, { signal });
  const lost = new Set(unread.map(({ item }) => item));
  return {
    ...assembly,
    warnings: [
      ...lostFolderWarnings(
        paths.filter((path) => !lost.has(path)),
        failed,
      ),
      ...readingNotes(images),
      ...assembly.warnings,
    ],
    images,
    failed,
    doubtful: images.flatMap(({ path, doubt }) => (doubt ? { image: path, reason: doubt } : [])),
    withoutMask,
    skipped: [...unusedMasks(source, maskOf), ...source.skipped],
  };
}

/** By topic, the files that the user should know about. `word` makes lines of those that come with a reason. */
function findings(
  folder: MeasuredFolder,
  word: (remarks: readonly Remark[]) => string[],
): Record<string, string[]> {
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
