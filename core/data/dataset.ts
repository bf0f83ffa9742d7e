import { z } from 'zod';
import { InputError } from '../errors';
import { indicesWhere } from '../numbers';
import { listed } from '../wording';
import { networkId, networkName, networkStamp } from './network';
import { recipe } from './recipe';
import { imageScale, isSameScale, scaleName, scaleStamp } from './scale';
import { looseKey } from './spelling';
import type { DatasetTiles } from './tiles';

/** In `Dataset.labels`, a case that has no class. */
export const UNLABELLED = -1;
/** In `Dataset.labels`, a case that was set aside: nothing learns from it and nothing is scored on it. */
export const EXCLUDED = -2;
/** In `TextColumn.codes`, an empty cell. */
export const MISSING = -1;

/** The label is not among a dataset's columns: it is `Dataset.labels`. */
export const columnRole = z.enum(['feature', 'id', 'group', 'metadata', 'ignored']);
export type ColumnRole = z.infer<typeof columnRole>;

export const namesCases = (role: ColumnRole) => role === 'id' || role === 'group';

export const columnType = z.enum(['numeric', 'categorical', 'date', 'text']);

/** What a feature that was measured in images means, in a clinician's words. A column without it is clinical. */
export const featureInfo = z.object({
  title: z.string(),
  family: z.string(),
  meaning: z.string(),
  block: z.enum(['measures', 'network', 'surroundings']),
});
export type FeatureInfo = z.infer<typeof featureInfo>;

/** Which image extractor measured the features. */
export const extractorId = z.object({
  modality: z.string(),
  version: z.int(),
  network: networkId.optional(),
  /** The named measures were left out. */
  networkOnly: z.literal(true).optional(),
  ...imageScale.shape,
  /** Most of the pictures have no colour. */
  grey: z.literal(true).optional(),
});
export type ExtractorId = z.infer<typeof extractorId>;

/** As a feature table spells it: "dermoscopy/1", and then any scale and any network. */
export function extractorStamp({ modality, version, network, networkOnly, ...scale }: ExtractorId): string {
  const measures = `${modality}/${version}${scaleStamp(scale)}`;
  return [measures, networkOnly && 'only', network && networkStamp(network)].filter(Boolean).join('+');
}

/** Whether two sets of features can be compared. Without `byNetwork`, only their named measures need to be. */
export function isMeasuredAlike(ours: ExtractorId, theirs: ExtractorId, byNetwork: boolean): boolean {
  const stamp = ({ modality, version, network }: ExtractorId) =>
    extractorStamp({ modality, version, network: byNetwork ? network : undefined });
  return stamp(ours) === stamp(theirs) && isSameScale(ours, theirs, byNetwork);
}

export function extractorName({ modality, version, network, networkOnly, ...scale }: ExtractorId): string {
  const at = scaleName(scale).join(', ');
  const measures = `the ${modality} extractor, version ${version}${at && ` (${at})`}`;
  return network
    ? `${measures}, ${networkOnly ? 'with nothing but' : 'with'} ${networkName(network)}`
    : measures;
}

/** How the features came to be, where a model needs to know that to read new cases alike. */
export const datasetOrigin = z.object({
  extractor: extractorId.optional(),
  libsvm: z.object({ indexBase: z.literal([0, 1]), width: z.int().nonnegative() }).optional(),
  /** Absent from what the first release made. */
  recipe: recipe.optional(),
});
export type DatasetOrigin = z.infer<typeof datasetOrigin>;

interface ColumnBase {
  readonly name: string;
  readonly role: ColumnRole;
  readonly info?: FeatureInfo;
}

export interface NumericColumn extends ColumnBase {
  readonly type: 'numeric';
  /** Finite, or NaN where missing. */
  readonly values: Float64Array;
}

export interface TextColumn extends ColumnBase {
  readonly type: 'categorical' | 'date' | 'text';
  readonly levels: readonly string[];
  /** Indices into `levels`, or MISSING. */
  readonly codes: Int32Array;
}

export type Column = NumericColumn | TextColumn;

/** What `Dataset.labels` cannot say of a case: that it is unsure, or why it is excluded. */
export interface SetAside {
  readonly row: number;
  readonly state: 'unsure' | 'excluded';
  readonly note: string | null;
}

/** Plain data, so it can be posted between processes. Column names are unique. */
export interface Dataset {
  readonly rows: number;
  /** At most one has the role `id`, and at most one the role `group`. */
  readonly columns: readonly Column[];
  /** The name of the column that the labels came from, if any. */
  readonly labelName: string | null;
  /** A class may have no cases. */
  readonly classes: readonly string[];
  /** Indices into `classes`, or UNLABELLED, or EXCLUDED. */
  readonly labels: Int32Array;
  readonly origin: DatasetOrigin;
  /** The rows whose cases were removed, ascending. They stay, as EXCLUDED, so that no other case changes its row. */
  readonly removed?: readonly number[];
  /** Only of slides, and only where a model is to learn from them or score them. */
  readonly tiles?: DatasetTiles;
  /** Only on the way to or from one of our own exports. */
  readonly setAside?: readonly SetAside[];
}

export function featureColumns(dataset: Pick<Dataset, 'columns'>): Column[] {
  return dataset.columns.filter((column) => column.role === 'feature');
}

export function columnWithRole(dataset: Pick<Dataset, 'columns'>, role: 'id' | 'group'): Column | undefined {
  return dataset.columns.find((column) => column.role === role);
}

export function cellValue(column: Column, row: number): number | string | null {
  if (column.type === 'numeric') return Number.isNaN(column.values[row]) ? null : column.values[row];
  return column.codes[row] === MISSING ? null : column.levels[column.codes[row]];
}

export function textColumn(
  name: string,
  role: ColumnRole,
  cells: readonly (string | null)[],
  type: TextColumn['type'] = 'categorical',
): TextColumn {
  const codeOf = new Map<string, number>();
  const codes = Int32Array.from(cells, (cell) => {
    if (cell === null) return MISSING;
    if (!codeOf.has(cell)) codeOf.set(cell, codeOf.size);
    return codeOf.get(cell) ?? MISSING;
  });
  return { name, role, type, levels: [...codeOf.keys()], codes };
}

export function rowsWhere({ labels }: Pick<Dataset, 'labels'>, test: (label: number) => boolean): number[] {
  return indicesWhere(labels.length, (row) => test(labels[row]));
}

export function columnAtRows(column: Column, rows: readonly number[]): Column {
  return column.type === 'numeric'
    ? { ...column, values: Float64Array.from(rows, (row) => column.values[row]) }
    : { ...column, codes: Int32Array.from(rows, (row) => column.codes[row]) };
}

/** By its name or, failing that, by its name in another case or spacing. */
export function columnNamed({ columns }: Pick<Dataset, 'columns'>, name: string): Column {
  const found =
    columns.find((column) => column.name === name) ??
    columns.find((column) => looseKey(column.name) === looseKey(name));
  if (found) return found;
  throw new InputError(
    `There is no column "${name}". The columns are: ${listed(
      columns.map((column) => column.name),
      20,
    )}.`,
  );
}

/** Rows count from 0 everywhere. Only what people read counts them from 1, through this. */
export const rowNumber = (row: number) => row + 1;

export const cellsOf = (column: Column) => (column.type === 'numeric' ? column.values : column.codes);
