import { cellTexts } from '../changes/update/match-cases';
import {
  cellValue,
  columnWithRole,
  textColumn,
  UNLABELLED,
  type Column,
  type ColumnRole,
  type Dataset,
} from '../data/dataset';
import { pickRows } from '../data/edit-column';
import { categoryKey, classKey, spellingsByKey } from '../data/spelling';
import { InputError } from '../errors';
import type { Warn } from '../formats/options';
import { groupBy } from '../group-by';
import { LIMITS } from '../limits';
import { countCodes, range } from '../numbers';
import { labelsOfCells, type Labels } from '../tables/labels';
import { counted, listed } from '../wording';
import { mergeGroups } from './duplicates';
import type { Remark } from './file-names';
import { folderLevels, isWrapper, NO_CLASS_YET, type FolderLevel, type FolderRole } from './folder-levels';
import { NO_ROW } from './join-owners';
import { joinTable } from './join-table';

// What the folders and the label table say of each image. The preview and the import both take it from here.

// The labels and columns that folder levels give.

/** A stray `test` among classes or patients is not one of them. A level of nothing else was chosen on purpose. */
function withoutStrays({ cells, names }: FolderLevel): readonly string[] {
  const strays = new Set(names.filter(isWrapper));
  return strays.size > names.length / 2 ? cells : cells.map((cell) => (strays.has(cell) ? '' : cell));
}

function labelsOfFolders(levels: readonly FolderLevel[], images: number, warn: Warn): Labels {
  const level = levels.find(({ role }) => role === 'class');
  if (!level) return { classes: [], labels: new Int32Array(images).fill(UNLABELLED) };
  if (new Set(level.names.map((name) => classKey(name))).size > LIMITS.classes)
    throw new InputError(
      `That level has ${counted(level.names.length, 'folder')}, past the limit of ${LIMITS.classes} classes. Give it another role.`,
    );
  const options = { unlabelled: NO_CLASS_YET };
  return labelsOfCells(withoutStrays(level), 'folder', '.', options, warn);
}

/** Named so that it is known for the group when the table is read again. One name is one patient, in any class. */
function groupColumn(level: FolderLevel, warn: Warn): Column {
  const kind = ['slide', 'lesion'].find((word) =>
    level.names.every((name) => name.toLowerCase().startsWith(word)),
  );
  const spellings = spellingsByKey(level.names, categoryKey);
  for (const word of NO_CLASS_YET) spellings.delete(word);
  const cells = withoutStrays(level).map((cell) => spellings.get(categoryKey(cell))?.[0] ?? null);
  const column = textColumn(`${kind ?? 'patient'}_id`, 'group', cells, 'text');
  warn(
    `The images of each of ${counted(column.levels.length, 'patient or slide folder')} stay in one fold: ${listed(column.levels, 3)}.`,
  );
  return column;
}

function columnsOfFolders(levels: readonly FolderLevel[], warn: Warn): Column[] {
  return levels.flatMap((level, i) => {
    if (level.role === 'group') return groupColumn(level, warn);
    const cells = level.cells.map((cell) => cell || null);
    return level.role === 'metadata' ? textColumn(`folder_${i + 1}`, 'metadata', cells) : [];
  });
}

function patientsOfFiles(paths: readonly string[], patientOf: Labelling['patientOf'], warn: Warn): Column[] {
  if (!patientOf?.size) return [];
  const cells = paths.map((path) => patientOf.get(path) ?? null);
  const column = textColumn('patient_id', 'group', cells, 'text');
  warn(
    `The DICOM files name ${counted(column.levels.length, 'patient')} by id, and the images of each stay in one fold. Nothing else of their headers is kept.`,
  );
  return [column];
}

export interface Labelling {
  readonly labelSource: 'folders' | 'none' | Dataset;
  /** A role for each level of folders, outermost first. Without it they are guessed. */
  readonly levels?: readonly FolderRole[];
  /** Columns of the table to learn from, such as age. Its other columns become metadata. */
  readonly extraFeatures?: readonly string[];
  /** The patient's id that an image's own file gives. */
  readonly patientOf?: ReadonlyMap<string, string>;
}

function fromTable(table: Dataset, paths: readonly string[], { extraFeatures = [], patientOf }: Labelling) {
  const absent = extraFeatures.filter((name) => !table.columns.some((column) => column.name === name));
  if (absent.length > 0) throw new InputError(`The table has no column named ${listed(absent)}.`);
  const { key, rows, rowsWithoutImage, warnings, owners } = joinTable(table, paths, patientOf);
  const roleOf = ({ name, role }: Column): ColumnRole => {
    if (role === 'group' || role === 'ignored') return role;
    return extraFeatures.includes(name) ? 'feature' : 'metadata';
  };
  const others = table.columns.filter((column) => column !== key);
  const columns = others.map((column) => pickRows(column, rows, roleOf(column)));
  const owner = owners ? [textColumn(key.name, 'group', owners, 'text')] : [];
  return {
    columns: joinColumns(columns, owner, paths),
    labelName: table.labelName,
    classes: table.classes,
    labels: Int32Array.from(rows, (row) => table.labels[row] ?? UNLABELLED),
    imagesWithoutRow: paths.filter((_, image) => rows[image] === NO_ROW),
    /** As the table spells them. */
    rowsWithoutImage,
    /** The table's columns that could be learned from too. */
    otherColumns: others.flatMap(({ name, role }) => (role === 'feature' || role === 'metadata' ? name : [])),
    warnings,
  };
}

/** The columns with the images of each set in one group. A group column is added if there is none. */
export function keepingTogether(
  columns: readonly Column[],
  paths: readonly string[],
  sets: readonly { images: number[] }[],
): readonly Column[] {
  if (sets.length === 0) return columns;
  const stated = columnWithRole({ columns }, 'group');
  const groups = cellTexts(stated, paths.length);
  const merged = textColumn(stated?.name ?? 'group', 'group', mergeGroups(paths, groups, sets), 'text');
  return stated ? columns.map((column) => (column === stated ? merged : column)) : [merged, ...columns];
}

/** Where both give groups, as a table's patients and the folders' slides, images that share either stay together. */
export function joinColumns(
  ofTable: readonly Column[],
  ofFolders: readonly Column[],
  paths: readonly string[],
) {
  const folder = columnWithRole({ columns: ofFolders }, 'group');
  if (!folder || !columnWithRole({ columns: ofTable }, 'group')) return [...ofTable, ...ofFolders];
  const byFolder = groupBy(range(paths.length), (image) => cellValue(folder, image));
  const sets = [...byFolder].flatMap(([name, images]) => (name === null ? [] : { images }));
  return [...keepingTogether(ofTable, paths, sets), ...ofFolders.filter((column) => column !== folder)];
}

export function annotateImages(paths: readonly string[], labelling: Labelling) {
  const { labelSource, levels: roles, patientOf } = labelling;
  const levels = folderLevels(paths, labelSource === 'folders', roles);
  const ofFolders: string[] = [];
  const warn = (text: string) => ofFolders.push(text);
  const known =
    typeof labelSource === 'string'
      ? {
          ...labelsOfFolders(levels, paths.length, warn),
          columns: [],
          labelName: null,
          imagesWithoutRow: [],
          rowsWithoutImage: [],
          otherColumns: [] as string[],
          warnings: [],
        }
      : fromTable(labelSource, paths, labelling);
  const stated = joinColumns(known.columns, patientsOfFiles(paths, patientOf, warn), paths);
  const columns = joinColumns(stated, columnsOfFolders(levels, warn), paths);
  return { ...known, levels, columns, warnings: [...known.warnings, ...ofFolders] };
}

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

export interface PlanInput extends FolderContents, Labelling {
  /** The file of each image's mask, if masks are to be used. */
  readonly maskOf?: ReadonlyMap<string, string>;
}

export function planImageImport({ paths, masksFound, unreadable, skipped, maskOf, ...labelling }: PlanInput) {
  const { classes, labels, levels, imagesWithoutRow, rowsWithoutImage, otherColumns, warnings } =
    annotateImages(paths, labelling);
  const counts = countCodes(labels, classes.length);
  return {
    images: paths.length,
    classes: classes.map((name, code): [name: string, count: number] => [name, counts[code]]),
    unlabelled: labels.filter((label) => label === UNLABELLED).length,
    /** Outermost first. */
    levels: levels.map(({ role, names }) => ({
      role,
      /** How many different names it has. */
      folders: names.length,
      examples: names.slice(0, EXAMPLES),
    })),
    imagesWithoutRow,
    rowsWithoutImage,
    otherColumns,
    /** How many images have a patient's id in their own file. */
    withPatientId: labelling.patientOf?.size ?? 0,
    masksFound,
    /** Empty unless masks are to be used. */
    withoutMask: maskOf ? paths.filter((path) => !maskOf.has(path)) : [],
    unreadable,
    skipped,
    warnings: [...lostFolderWarnings(paths, unreadable), ...warnings],
  };
}

/** What importing a folder would give, known before any image is decoded. */
export type ImagePlan = ReturnType<typeof planImageImport>;
