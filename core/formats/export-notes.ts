// What an exported table carries, and what it cannot.
import type { Column, Dataset } from '../data/dataset';
import { InputError } from '../errors';
import { counted, listed } from '../wording';
import { STATE_COLUMN } from './export-columns';

const MOST_SHEET_COLUMNS = 16_384;
/** The library builds a sheet in memory, as one string. */
const MOST_SHEET_CELLS = 5_000_000;
/** The label, the state and the extractor. */
const ADDED_COLUMNS = 3;

export const fitsSheet = (rows: number, columns: number) =>
  columns <= MOST_SHEET_COLUMNS && rows * columns <= MOST_SHEET_CELLS;

export function checkSheetSize(rows: number, columns: number): void {
  if (!fitsSheet(rows, columns))
    throw new InputError(
      'A workbook is written with at most 16,384 columns and 5 million cells. Export as CSV.',
    );
}

/** A format that carries roles, types and classes: a workbook, if the table fits one. */
export const faithfulFormat = ({ rows, columns }: Pick<Dataset, 'rows' | 'columns'>) =>
  fitsSheet(rows, columns.length + ADDED_COLUMNS) ? 'xlsx' : 'arff';

export interface Exported {
  readonly columns: readonly Pick<Column, 'name' | 'role' | 'type'>[];
  readonly counts: Record<'unsure' | 'excluded' | 'accepted', number>;
  readonly removed: number;
  readonly hasImages: boolean;
}

export function exportNotes({ columns, counts, removed, hasImages }: Exported, format: string): string[] {
  const named = (test: (column: Exported['columns'][number]) => boolean) =>
    listed(
      columns.filter(test).map(({ name }) => `"${name}"`),
      5,
    );

  const metadata = named(
    ({ role, type }) => role === 'metadata' && (type === 'numeric' || type === 'categorical'),
  );
  const isCsv = format === 'csv' || format === 'tiles';
  const notes = [
    counts.excluded + counts.unsure > 0 &&
      `${counts.excluded} excluded and ${counts.unsure} unsure cases are marked in the column "${STATE_COLUMN}", which Consilium reads back. Other programs see them as cases without a label.`,
    counts.accepted > 0 &&
      `${counted(counts.accepted, 'accepted suggestion')} will be written as unlabelled, as no person gave those labels.`,
    removed > 0 && `${counted(removed, 'removed case')} will be left out.`,
    isCsv
      ? 'CSV cannot hold roles, types, units or missing codes, so they are guessed again when the file is read. Excel and ARFF keep them.'
      : 'Roles, types, units, classes and missing codes are kept in the file.',

    isCsv && metadata && `Metadata may come back as features: ${metadata}.`,
    hasImages && 'The images’ measurements are in the file. The images and their outlines are not.',
    'Who gave each label, when and on what basis is not in the file. Export that from the Label screen.',
  ];
  return notes.filter((note) => typeof note === 'string' && note !== '') as string[];
}
