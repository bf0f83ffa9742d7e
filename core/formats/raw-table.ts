import type { ColumnRole, DatasetOrigin } from '../data/dataset';
import { InputError } from '../errors';
import { LIMITS } from '../limits';

/** A column as a format's reader hands it on, before types and roles are settled. */
export interface RawColumn {
  readonly name: string;
  /** Trimmed. Made on demand, so that only one column's strings exist at a time. */
  cells(): string[];
  /** Sparse formats give their numbers directly. */
  readonly values?: Float64Array;
  /** What the file itself declares. */
  readonly type?: 'numeric' | 'categorical' | 'date' | 'text';
  readonly role?: ColumnRole | 'label';
  /** The file gave it no name, so it is called `#N`. */
  readonly unnamed?: boolean;
}

export interface RawTable {
  readonly format: 'delimited' | 'xlsx' | 'arff' | 'libsvm' | 'orange';
  readonly rows: number;
  readonly columns: readonly RawColumn[];
  /** Where a row is in the file, for messages: "line 12". */
  place(row: number): string;
  readonly origin?: DatasetOrigin;
  readonly layout?: { header: boolean; skipRows: number; transpose: boolean };
  readonly delimiter?: string;
  readonly sheets?: { names: string[]; chosen: string };
}

const count = (value: number) => value.toLocaleString('en-US');

export function checkSize(rows: number, columns: number): void {
  const past = (limit: number, what: string) =>
    new InputError(`The table is past the limit of ${count(limit)} ${what}. Import a part of it.`);
  if (rows > LIMITS.rows) throw past(LIMITS.rows, 'rows');
  if (columns > LIMITS.columns) throw past(LIMITS.columns, 'columns');
  if (rows * columns > LIMITS.cells) throw past(LIMITS.cells, 'cells');
}

export function checkFileSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes) {
    throw new InputError(
      'The file is past the limit of 1 GB (unpacked, for a workbook). Import a part of it.',
    );
  }
}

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

/** Calls `visit` with each line that is not blank, trimmed, and its number. */
export function forEachLine(text: string, visit: (line: string, number: number) => void): void {
  for (let start = 0, number = 1; start < text.length; number++) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    const line = text.slice(start, end).trim();
    if (line !== '') visit(line, number);
    start = end + 1;
  }
}
