// Accounts for every file of a folder of images.
import type { Stats } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { formatByContents, formatByName, refusalOf, SIGNATURE_BYTES } from '@core/folders/file-formats';
import { isOtherAnnotation, masksAmong, matchMasks, type Remark } from '@core/folders/file-names';
import type { FolderContents } from '@core/folders/import-plan';
import { firstBytes, pathKey, realPath } from './identity';
import { fileFault } from './io';

/** Hidden files, and what macOS, Windows and Synology leave beside pictures. */
const CLUTTER = /^(\.|__MACOSX$|@eaDir$|thumbs\.db$|desktop\.ini$|DICOMDIR$)/i;
const ARCHIVE = /\.(zip|7z|rar|tar|tgz|tar\.gz)$/i;

/** By its ending, or else by its first bytes: DICOM files and downloads often have no ending. */
export async function pictureFormatOf(path: string) {
  return formatByName(path) ?? formatByContents(await firstBytes(path, SIGNATURE_BYTES));
}

/** What lies in a folder at any depth, sorted. A single file stands for a folder that holds nothing else. */
async function listFolder(chosen: string) {
  const refuse = (error: unknown) => Promise.reject(fileFault('read the folder', chosen, error));
  const isFolder = (await stat(chosen).catch(refuse)).isDirectory();
  const root = isFolder ? chosen : dirname(chosen);
  const names = isFolder ? await readdir(chosen).catch(refuse) : [basename(chosen)];
  /** The real folders met, so that links cannot loop. */
  const seen = new Set([realPath(root)]);
  const listing = { root, pictures: [] as string[], unreadable: [] as Remark[], skipped: [] as Remark[] };
  const skip = (image: string, reason: string) => void listing.skipped.push({ image, reason });

  async function addFile(image: string, found: Stats): Promise<void> {
    const format = found.isFile() ? await pictureFormatOf(join(root, image)) : undefined;
    if (!format)
      return skip(image, ARCHIVE.test(image) ? 'An archive. Unpack it to use its images.' : 'Not an image.');
    const reason = refusalOf(format);
    if (reason) listing.unreadable.push({ image, reason });
    else if (isOtherAnnotation(image)) skip(image, 'An annotation of an image.');
    else listing.pictures.push(image);
  }

  async function add(image: string): Promise<void> {
    if (CLUTTER.test(basename(image))) return skip(image, 'Hidden, or left by the system.');
    const path = join(root, image);
    const found = await stat(path);
    if (!found.isDirectory()) return addFile(image, found);
    const real = realPath(path);
    const isOwnPlace = real === join(realPath(dirname(path)), basename(path));
    if (!isOwnPlace && [...seen].some((folder) => isWithin(real, folder) || isWithin(folder, real)))
      return skip(image, 'A link to a folder that is read already, or that holds this one.');
    if (!isOwnPlace) seen.add(real);
    await addAll((await readdir(path)).map((name) => `${image}/${name}`));
  }

  async function addAll(images: readonly string[]): Promise<void> {
    for (const image of images.toSorted())
      await add(image).catch((error: unknown) =>
        listing.unreadable.push({ image, reason: fileFault('read', 'it', error).message }),
      );
  }

  await addAll(names);
  listing.pictures.sort();
  return listing;
}

/** Whether `path` is `folder` or lies below it. */
const isWithin = (path: string, folder: string) =>
  join(pathKey(path), '/').startsWith(join(pathKey(folder), '/'));

/** Tells the cases from their masks. Every picture in one of `maskFolders` below the folder is a mask. */
export async function scanFolder(
  chosen: string,
  maskFolders: readonly string[] = [],
): Promise<FolderContents & { root: string }> {
  const { root, pictures, unreadable, skipped } = await listFolder(chosen);
  const inner = maskFolders.filter((folder) => !isWithin(root, folder));
  const named = masksAmong(pictures);
  const isMask = (path: string) =>
    named.has(path) || inner.some((folder) => isWithin(resolve(root, path), folder));
  return {
    root,
    paths: pictures.filter((path) => !isMask(path)),
    masksFound: pictures.filter(isMask),
    unreadable,
    skipped,
  };
}

/** The file of each image's mask, by the image's name. The folder may hold the images too: none is its own mask. */
export async function findMasks(
  maskFolder: string,
  images: readonly { name: string; path: string }[],
): Promise<Map<string, string>> {
  const { root, pictures } = await listFolder(maskFolder);
  const photographs = new Set(images.map(({ path }) => pathKey(path)));
  const matched = matchMasks(
    images.map(({ name }) => name),
    pictures.filter((picture) => !photographs.has(pathKey(join(root, picture)))),
  );
  return new Map([...matched].map(([name, mask]) => [name, resolve(root, mask)]));
}
