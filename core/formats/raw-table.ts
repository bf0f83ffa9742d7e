import type { Column, ColumnRole, DatasetOrigin } from '../data/dataset';
import type { Decimal } from '../data/number-text';
import { InputError } from '../errors';
import { LIMITS } from '../limits';
import type { ReadOptions } from './options';

/** A column as a format's reader hands it on, before types and roles are settled. */
export interface RawColumn {
  readonly name: string;
  /** Trimmed. Made on demand, so that only one column's strings exist at a time. */
  cells(): string[];
  /** Some formats give their numbers directly. For labelled codes, these are the codes. */
  readonly values?: Float64Array;
  /** What the file itself declares. */
  readonly type?: Column['type'];
  readonly role?: ColumnRole | 'label';
  /** The file gave it no name, so it is called `#N`. */
  readonly unnamed?: boolean;
  /** What the file calls it, when it has been given the name of an earlier table's column. */
  readonly heading?: string;
  /** The name that the file gave it, when an earlier column has that name too. */
  readonly repeats?: string;
  /** One of the few columns that describe a sample among many that measure it. The label is one of these. */
  readonly trait?: boolean;
}

export interface Layout {
  readonly header: boolean;
  readonly transpose: boolean;
  /** The rows above the table that are not blank. */
  readonly skipRows: number;
  /** The table's first row, as a spreadsheet numbers it. */
  readonly headerRow: number;
  /** 0 without a header. */
  readonly headerRows: number;
}

export interface RawTable {
  readonly format:
    'delimited' | 'xlsx' | 'xls' | 'ods' | 'spss' | 'stata' | 'geo' | 'arff' | 'libsvm' | 'orange';
  readonly rows: number;
  readonly columns: readonly RawColumn[];
  /** Where a row is in the file, for messages: "line 12". */
  place(row: number): string;
  readonly origin?: DatasetOrigin;
  readonly layout?: Layout;
  readonly delimiter?: string;
  readonly sheets?: { names: string[]; chosen: string };
  /** Set where the format's reader has settled it. */
  readonly decimal?: Decimal;
  /** The format marks its missing cells, which are empty here: "NA" is a value like any other. */
  readonly literal?: boolean;
  /** The roles and types that one of our own exports carries. */
  readonly saved?: ReadOptions['like'];
}

export class PastLimit extends InputError {}

export function tooLarge(limit: number, what: string): InputError {
  return new PastLimit(
    `The table is past the limit of ${limit.toLocaleString('en-US')} ${what}. Import a part of it.`,
  );
}

export function checkSize(rows: number, columns: number): void {
  if (rows > LIMITS.rows) throw tooLarge(LIMITS.rows, 'rows');
  if (columns > LIMITS.columns) throw tooLarge(LIMITS.columns, 'columns');
  if (rows * columns > LIMITS.cells) throw tooLarge(LIMITS.cells, 'cells');
}

export function checkFileSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes) {
    throw new PastLimit(
      'The file is past the limit of 1 GB (unpacked, for a workbook). Import a part of it.',
    );
  }
}

export const namesOf = (columns: readonly { readonly name: string }[]) => columns.map(({ name }) => name);

export function checkNames(names: readonly string[], place: string): void {
  const first = new Map<string, number>();
  names.forEach((name, index) => {
    const earlier = first.get(name);
    if (earlier !== undefined) {
      throw new InputError(
        `The column name "${name}" is a duplicate (${place}, columns ${earlier + 1} and ${index + 1}). Rename one.`,
      );
    }
    first.set(name, index);
  });
}

export function valuesColumn(name: string, values: Float64Array): RawColumn {
  const cells = () => Array.from(values, (value) => (Number.isNaN(value) ? '' : String(value)));
  return { name, values, type: 'numeric', cells };
}

const SEPARATOR = '\0';
const CELLS_PER_BLOCK = 500_000;

/** Takes cells row by row and gives them back by column. They are kept joined, as a string each costs far more. */
export class CellStore {
  rows = 0;
  private pending: string[][] = [];
  private readonly blocks: string[][] = [];

  /** When `transposed`, each row that is added comes back as a column. */
  constructor(
    private readonly width: number,
    private readonly transposed = false,
  ) {}

  add(cells: string[]): void {
    this.rows++;
    if (this.transposed) this.blocks.push([cells.join(SEPARATOR)]);
    else if (this.pending.push(cells) * this.width >= CELLS_PER_BLOCK) this.flush();
  }

  column(index: number): string[] {
    if (this.blocks.length === 0) return this.pending.map((row) => row[index]);
    this.flush();
    const parts = this.transposed ? this.blocks[index] : this.blocks.map((block) => block[index]);
    return parts.join(SEPARATOR).split(SEPARATOR);
  }

  private flush(): void {
    const { pending, width } = this;
    if (pending.length === 0) return;
    this.blocks.push(Array.from({ length: width }, (_, j) => pending.map((row) => row[j]).join(SEPARATOR)));
    this.pending = [];
  }
}

/** A day alone, unless it has a time too. Empty for an invalid date. */
export const dateText = (date: Date): string => date.toJSON()?.replace('T00:00:00.000Z', '') ?? '';
