// What surrounds the finding in each picture: the skin outside a lesion, or else the file. Only the shortcut check reads it.
import { cellValue, textColumn, type Column, type Dataset, type FeatureInfo } from './dataset';

/** One column of text holds all its numbers, so that no program takes them for features. */
export const SURROUNDINGS_COLUMN = 'consilium_surroundings';

export const SURROUNDINGS_INFO: FeatureInfo = {
  title: 'Surroundings',
  family: 'Shortcut check',
  meaning: 'What lies outside the lesion, or the kind of file. No model learns from it.',
  block: 'surroundings',
};

/** Other numbers are another version. */
export type SurroundingsKind = 'outside/1' | 'file/1' | 'scanner/1';

export const isSurroundings = ({ name }: Pick<Column, 'name'>) => name === SURROUNDINGS_COLUMN;

export const surroundingsCell = (kind: SurroundingsKind, values: readonly number[]) =>
  [kind, ...values.map((value) => Number(value.toPrecision(4)))].join(' ');

export const surroundingsColumn = (cells: readonly (string | null)[]): Column => ({
  ...textColumn(SURROUNDINGS_COLUMN, 'metadata', cells, 'text'),
  info: SURROUNDINGS_INFO,
});

/** A column for each number. Null unless all of `rows` have the same kind, as having none might itself go with a class. */
export function readSurroundings(
  dataset: Pick<Dataset, 'columns' | 'rows'>,
  rows: readonly number[],
): { isOutside: boolean; columns: Column[] } | null {
  const column = dataset.columns.find(isSurroundings);
  if (!column) return null;
  const cells = Array.from({ length: dataset.rows }, (_, row) => String(cellValue(column, row)).split(' '));
  const [kind, ...first] = cells[rows[0]];
  if (kind !== 'outside/1' && kind !== 'file/1' && kind !== 'scanner/1') return null;
  if (rows.some((row) => cells[row][0] !== kind)) return null;
  const columns = first.map((_, at): Column => {
    const values = Float64Array.from(cells, (cell) => Number(cell[at + 1]));
    return { name: `${SURROUNDINGS_COLUMN}_${at + 1}`, role: 'feature', type: 'numeric', values };
  });
  return { isOutside: kind === 'outside/1', columns };
}
