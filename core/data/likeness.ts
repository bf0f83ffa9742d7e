// How alike two rows are in their features. Labels play no part.
import { mean, range, variance } from '../numbers';
import { featureColumns, type Column, type Dataset } from './dataset';

const MOST_COLUMNS = 48;
const SCALE_SAMPLE = 1000;
/** In standard deviations. No one column, such as a visit's number, can set two rows further apart than this. */
const WIDEST_GAP = 2;

/** At most `most` of the items, evenly spread. */
export function evenSample<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items;
  return range(most).map((i) => items[Math.floor((i * items.length) / most)]);
}

/** A column in standard deviations from its mean, where a missing number lies. Categories are all equally far apart. */
function standardiser(column: Column, sample: readonly number[]): (row: number) => number {
  if (column.type !== 'numeric') return (row) => WIDEST_GAP * column.codes[row];
  const present = sample.map((row) => column.values[row]).filter((value) => !Number.isNaN(value));
  const [centre, deviation] = [mean(present), Math.sqrt(variance(present)) || 1];
  return (row) => (column.values[row] - centre) / deviation || 0;
}

export function likenessOf(table: Pick<Dataset, 'columns' | 'rows'>) {
  const columns = evenSample(featureColumns(table), MOST_COLUMNS);
  const width = columns.length;
  const sample = evenSample(range(table.rows), SCALE_SAMPLE);
  const points = new Float32Array(table.rows * width);
  columns.forEach((column, j) => {
    const standard = standardiser(column, sample);
    for (let row = 0; row < table.rows; row++) points[row * width + j] = standard(row);
  });
  return {
    columns,
    points,
    /** `without` and `norThis` are the places of columns that are not to count. */
    distance(first: number, second: number, without = -1, norThis = -1): number {
      let total = 0;
      for (let j = 0, a = first * width, b = second * width; j < width; j++) {
        const gap = Math.abs(points[a + j] - points[b + j]);
        if (j !== without && j !== norThis) total += gap < WIDEST_GAP ? gap : WIDEST_GAP;
      }
      return total;
    },
  };
}

export type Likeness = ReturnType<typeof likenessOf>;
