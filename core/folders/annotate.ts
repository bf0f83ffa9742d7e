// What the folders and the label table say of each image. The preview and the import both take it from here.
import {
  cellValue,
  columnWithRole,
  MISSING,
  textColumn,
  UNLABELLED,
  type Column,
  type ColumnRole,
  type Dataset,
} from '../data/dataset';
import { categoryKey, classKey, spellingsByKey } from '../data/spelling';
import { InputError } from '../errors';
import { groupBy } from '../group-by';
import { LIMITS } from '../limits';
import { notice, textsOf, type Notice } from '../notice';
import { range } from '../numbers';
import { labelsOfCells, type Labels } from '../tables/labels';
import { counted, listed } from '../wording';
import { mergeGroups } from './duplicates';
import { folderLevels, type FolderLevel, type FolderRole } from './folder-levels';
import { isWrapper, NO_CLASS_YET } from './folder-names';
import { joinTable, NO_ROW } from './join-table';

// The labels and columns that folder levels give.

/** A stray `test` among classes or patients is not one of them. A level of nothing else was chosen on purpose. */
function withoutStrays({ cells, names }: FolderLevel): readonly string[] {
  const strays = new Set(names.filter(isWrapper));
  return strays.size > names.length / 2 ? cells : cells.map((cell) => (strays.has(cell) ? '' : cell));
}

export function labelsOfFolders(levels: readonly FolderLevel[], images: number, warnings: Notice[]): Labels {
  const level = levels.find(({ role }) => role === 'class');
  if (!level) return { classes: [], labels: new Int32Array(images).fill(UNLABELLED) };
  if (new Set(level.names.map((name) => classKey(name))).size > LIMITS.classes)
    throw new InputError(
      `That level has ${counted(level.names.length, 'folder')}, past the limit of ${LIMITS.classes} classes. Give it another role.`,
    );
  const options = { unlabelled: NO_CLASS_YET };
  return labelsOfCells(withoutStrays(level), 'folder', '.', options, { warnings, questions: [] });
}

/** Named so that it is known for the group when the table is read again. One name is one patient, in any class. */
function groupColumn(level: FolderLevel, warnings: Notice[]): Column {
  const kind = ['slide', 'lesion'].find((word) =>
    level.names.every((name) => name.toLowerCase().startsWith(word)),
  );
  const spellings = spellingsByKey(level.names, categoryKey);
  for (const word of NO_CLASS_YET) spellings.delete(word);
  const cells = withoutStrays(level).map((cell) => spellings.get(categoryKey(cell))?.[0] ?? null);
  const column = textColumn(`${kind ?? 'patient'}_id`, 'group', cells, 'text');
  warnings.push(
    notice(
      `The images of each of ${counted(column.levels.length, 'patient or slide folder')} stay in one fold: ${listed(column.levels, 3)}.`,
    ),
  );
  return column;
}

export function columnsOfFolders(levels: readonly FolderLevel[], warnings: Notice[]): Column[] {
  return levels.flatMap((level, i) => {
    if (level.role === 'group') return groupColumn(level, warnings);
    const cells = level.cells.map((cell) => cell || null);
    return level.role === 'metadata' ? textColumn(`folder_${i + 1}`, 'metadata', cells) : [];
  });
}

export interface Labelling {
  readonly labelSource: 'folders' | 'none' | Dataset;
  /** A role for each level of folders, outermost first. Without it they are guessed. */
  readonly levels?: readonly FolderRole[];
  /** Columns of the table to learn from, such as age. Its other columns become metadata. */
  readonly extraFeatures?: readonly string[];
}

export interface Annotations extends Pick<Dataset, 'columns' | 'labelName' | 'classes' | 'labels'> {
  readonly levels: FolderLevel[];
  readonly imagesWithoutRow: string[];
  /** As the table spells them. */
  readonly rowsWithoutImage: string[];
  /** The table's columns that could be learned from too. */
  readonly otherColumns: string[];
  readonly warnings: string[];
}

export function pickRows(column: Column, rows: readonly number[], role = column.role): Column {
  if (column.type === 'numeric')
    return { ...column, role, values: Float64Array.from(rows, (row) => column.values[row] ?? NaN) };
  const cells = rows.map((row) => column.levels[column.codes[row] ?? MISSING] ?? null);
  return textColumn(column.name, role, cells, column.type);
}

function fromTable(table: Dataset, paths: readonly string[], extraFeatures: readonly string[]) {
  const absent = extraFeatures.filter((name) => !table.columns.some((column) => column.name === name));
  if (absent.length > 0) throw new InputError(`The table has no column named ${listed(absent)}.`);
  const { key, rows, rowsWithoutImage, warnings } = joinTable(table, paths);
  const roleOf = ({ name, role }: Column): ColumnRole => {
    if (role === 'group' || role === 'ignored') return role;
    return extraFeatures.includes(name) ? 'feature' : 'metadata';
  };
  const others = table.columns.filter((column) => column !== key);
  return {
    columns: others.map((column) => pickRows(column, rows, roleOf(column))),
    labelName: table.labelName,
    classes: table.classes,
    labels: Int32Array.from(rows, (row) => table.labels[row] ?? UNLABELLED),
    imagesWithoutRow: paths.filter((_, image) => rows[image] === NO_ROW),
    rowsWithoutImage,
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
  const groups = paths.map((_, row) => (stated ? (cellValue(stated, row)?.toString() ?? null) : null));
  const merged = textColumn(stated?.name ?? 'group', 'group', mergeGroups(paths, groups, sets), 'text');
  return stated ? columns.map((column) => (column === stated ? merged : column)) : [merged, ...columns];
}

/** Where both the table and the folders give groups, images that share either stay together. */
function joinColumns(ofTable: readonly Column[], ofFolders: readonly Column[], paths: readonly string[]) {
  const folder = columnWithRole({ columns: ofFolders }, 'group');
  if (!folder || !columnWithRole({ columns: ofTable }, 'group')) return [...ofTable, ...ofFolders];
  const inFolders = range(paths.length).filter((image) => cellValue(folder, image) !== null);
  const sets = [...groupBy(inFolders, (image) => String(cellValue(folder, image))).values()];
  return [
    ...keepingTogether(
      ofTable,
      paths,
      sets.map((images) => ({ images })),
    ),
    ...ofFolders.filter((column) => column !== folder),
  ];
}

export function annotateImages(
  paths: readonly string[],
  { labelSource, levels: roles, extraFeatures = [] }: Labelling,
): Annotations {
  const levels = folderLevels(paths, labelSource === 'folders', roles);
  const notices: Notice[] = [];
  const known =
    typeof labelSource === 'string'
      ? {
          ...labelsOfFolders(levels, paths.length, notices),
          columns: [],
          labelName: null,
          imagesWithoutRow: [],
          rowsWithoutImage: [],
          otherColumns: [],
          warnings: [],
        }
      : fromTable(labelSource, paths, extraFeatures);
  const columns = joinColumns(known.columns, columnsOfFolders(levels, notices), paths);
  return { ...known, levels, columns, warnings: [...known.warnings, ...textsOf(notices)] };
}
