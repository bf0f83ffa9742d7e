import { groupBy } from '../group-by';
import { listed } from '../wording';
import { IMAGE_EXTENSION } from './file-formats';

/** The parts of a path with either kind of slash. Only an image's extension counts as one. */
export function splitPath(path: string): { folders: string[]; stem: string; extension: string } {
  const folders = path.split(/[\\/]/);
  const name = folders.pop() ?? '';
  const stem = name.replace(IMAGE_EXTENSION, '');
  return { folders, stem, extension: name.slice(stem.length) };
}

/** As `splitPath`, for comparing: letter case, outer spaces and the way accents are encoded do not count. */
export function comparablePath(path: string): ReturnType<typeof splitPath> {
  return splitPath(path.trim().normalize().toLowerCase());
}

/** How many folders two paths share, counted from the file outwards. */
export function sharedFolders(first: readonly string[], second: readonly string[]): number {
  let shared = 0;
  while (shared < first.length && first.at(-1 - shared) === second.at(-1 - shared)) shared++;
  return shared;
}

/** A file, and what there is to say of it. */
export interface Remark {
  readonly image: string;
  readonly reason: string;
}

/** A line for each reason, after the first few files that it applies to. */
export function linesByReason(remarks: readonly Remark[]): string[] {
  return [...groupBy(remarks, ({ reason }) => reason)].map(
    ([reason, files]) => `${listed(files.map(({ image }) => image))}: ${reason}`,
  );
}
