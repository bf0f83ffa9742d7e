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

// Tells masks from photographs by their names, and gives each mask to its photograph.

/** A sure mark makes a mask by itself. A likely one needs the photograph too: "arm_lesion.jpg" may be a case. */
const SURE_MARK = /[-_. ](mask|segmentation)([-_ ]?\d{1,2})?$/;
const LIKELY_MARK = /[-_. ](lesion|seg|gt)$|^(mask|seg)[-_ ]/;
const SURE_FOLDER = /^masks?$|(^|[-_ ])(masks|segmentations?)$/;
const LIKELY_FOLDER = /^(labels?|annotations?|gt|seg|outlines)$|ground[-_ ]?truths?$/;
/** What ISIC and PH2 draw besides the lesion. */
const OTHER_ANNOTATION = /_(superpixels|attribute_\w+|r\d+_label\d+)$/;

const isMaskFolder = (name: string) => SURE_FOLDER.test(name) || LIKELY_FOLDER.test(name);

/** The stem of the photograph, from that of its mask. */
function unmarked(stem: string): string {
  return stem.replace(SURE_MARK.test(stem) ? SURE_MARK : LIKELY_MARK, '').replace(IMAGE_EXTENSION, '');
}

export const isOtherAnnotation = (path: string) => OTHER_ANNOTATION.test(comparablePath(path).stem);

/** Those of a folder's pictures that are masks. */
export function masksAmong(paths: readonly string[]): Set<string> {
  const names = paths.map(comparablePath);
  const photographs = new Set(names.flatMap(({ stem, folders }) => (folders.some(isMaskFolder) ? [] : stem)));
  return new Set(
    paths.filter((_, i) => {
      const { stem, folders } = names[i];
      if (SURE_MARK.test(stem) || folders.some((name) => SURE_FOLDER.test(name))) return true;
      return (LIKELY_MARK.test(stem) || folders.some(isMaskFolder)) && photographs.has(unmarked(stem));
    }),
  );
}

/** The mask of each image that has one. A mask that would fit namesakes in several folders goes to none. */
export function matchMasks(images: readonly string[], masks: readonly string[]): Map<string, string> {
  const photographs = images.map((path) => ({ path, ...comparablePath(path) }));
  const byStem = groupBy(photographs, ({ stem }) => stem);
  const imageFolders = new Set(photographs.flatMap(({ folders }) => folders));
  const best = new Map<string, { mask: string; score: number }>();
  for (const mask of masks) {
    const { stem, folders } = comparablePath(mask);
    // "p2/1_mask.png" is not the mask of "p1/1.jpg", if p2 holds images too.
    const telling = folders.filter((name) => imageFolders.has(name));
    const owners = (name: string) =>
      (byStem.get(name) ?? []).filter((image) => telling.every((folder) => image.folders.includes(folder)));
    const exact = owners(stem);
    const fitting = exact.length > 0 ? exact : owners(unmarked(stem));
    const beside = fitting.filter((image) => image.folders.length === telling.length);
    const chosen = beside.length > 0 ? beside : fitting;
    if (new Set(chosen.map((image) => image.folders.join('/'))).size > 1) continue;
    // A marked file goes first: a namesake beside it is a copy of the photograph.
    const score = 2 * telling.length + Number(exact.length === 0);
    for (const { path } of chosen) if (score > (best.get(path)?.score ?? -1)) best.set(path, { mask, score });
  }
  return new Map([...best].map(([image, { mask }]) => [image, mask]));
}
