import { join } from 'node:path';
import type { ImageSource } from '@core/contract/images';
import { InputError } from '@core/errors';
import { READ_FORMATS } from '@core/folders/file-formats';
import { rememberedLevels } from '@core/folders/folder-levels';
import type { PlanInput } from '@core/folders/import-plan';
import type { EarlierTable } from '@core/formats/options';
import { counted } from '@core/wording';
import type { WorkerPool } from '../../jobs/pool';

/** A folder's files, with how they are labelled and masked. Paths are relative to `root`. */
export interface FolderSource extends Omit<PlanInput, 'extraFeatures'> {
  readonly root: string;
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

/** The folder, the masks and the label table that the user chose, read as a dataset's or model's own if `like` is given. */
export async function readImageSource(
  { pool, files }: { pool: WorkerPool; files: { pathOf(token: string): string } },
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
