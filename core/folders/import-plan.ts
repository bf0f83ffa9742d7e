import { UNLABELLED } from '../data/dataset';
import { countCodes } from '../numbers';
import { listed } from '../wording';
import { annotateImages, type Annotations, type Labelling } from './annotate';
import type { Remark } from './file-names';
import type { FolderRole } from './folder-levels';

/** Every file of a folder is in one of these lists. Paths are relative to the folder, with forward slashes. */
export interface FolderContents {
  /** The cases. */
  readonly paths: readonly string[];
  /** Masks that lie among the images. */
  readonly masksFound: readonly string[];
  /** Pictures that cannot be read, with what to do. */
  readonly unreadable: readonly Remark[];
  /** Files that are not pictures of cases. */
  readonly skipped: readonly Remark[];
}

/** "a/b/c.png" lies in "a" and in "a/b". */
const foldersAround = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** A whole class or patient can go missing with its files. */
export function lostFolderWarnings(read: readonly string[], lost: readonly Remark[]): string[] {
  const kept = new Set(read.flatMap(foldersAround));
  const gone = new Set(
    lost.flatMap(({ image }) => foldersAround(image).find((folder) => !kept.has(folder)) ?? []),
  );
  return gone.size > 0
    ? [`No image can be read in these folders, so they are left out whole: ${listed([...gone])}.`]
    : [];
}

const EXAMPLES = 4;

export interface PlannedLevel {
  readonly role: FolderRole;
  /** How many different names it has. */
  readonly folders: number;
  readonly examples: string[];
}

/** What importing a folder would give, known before any image is decoded. */
export interface ImagePlan
  extends
    Pick<Annotations, 'imagesWithoutRow' | 'rowsWithoutImage' | 'otherColumns' | 'warnings'>,
    Omit<FolderContents, 'paths'> {
  readonly images: number;
  readonly classes: [name: string, count: number][];
  readonly unlabelled: number;
  /** Outermost first. */
  readonly levels: PlannedLevel[];
  /** Empty unless masks are to be used. */
  readonly withoutMask: string[];
}

export interface PlanInput extends FolderContents, Labelling {
  /** The file of each image's mask, if masks are to be used. */
  readonly maskOf?: ReadonlyMap<string, string>;
}

export function planImageImport({
  paths,
  masksFound,
  unreadable,
  skipped,
  maskOf,
  ...labelling
}: PlanInput): ImagePlan {
  const { classes, labels, levels, imagesWithoutRow, rowsWithoutImage, otherColumns, warnings } =
    annotateImages(paths, labelling);
  const counts = countCodes(labels, classes.length);
  return {
    images: paths.length,
    classes: classes.map((name, code) => [name, counts[code]]),
    unlabelled: labels.filter((label) => label === UNLABELLED).length,
    levels: levels.map(({ role, names }) => ({
      role,
      folders: names.length,
      examples: names.slice(0, EXAMPLES),
    })),
    imagesWithoutRow,
    rowsWithoutImage,
    otherColumns,
    masksFound,
    withoutMask: maskOf ? paths.filter((path) => !maskOf.has(path)) : [],
    unreadable,
    skipped,
    warnings: [...lostFolderWarnings(paths, unreadable), ...warnings],
  };
}
