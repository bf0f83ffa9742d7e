// Rows that are one case entered again, with a rounding, a year added to the age or a value measured afresh.
import { disjointSets } from '../disjoint-sets';
import { sortedNumbers } from '../kernels/routines';
import { mean, range } from '../numbers';
import { createRandom, normal, type Random } from '../random';
import { EXCLUDED, rowsWhere, type Dataset } from './dataset';
import { evenSample, likenessOf, type Likeness } from './likeness';

/** Near-copies are at most this far apart, as a share of the way to the next row. */
const CLOSE = 0.4;
/** So close a pair counts by itself. Looser ones occur by chance, and count only if this share of the rows is in one. */
const TIGHT = 0.05;
const WIDESPREAD = 0.15;
const MOST_COPIES = 12;
/** Every pair is compared in a table of up to the root of this many rows. A longer one is cut into blocks of like rows, twice. */
const PAIRS_COMPARED = 2_000_000;
const SMALLEST_BLOCK = 48;
const RARITY_SAMPLE = 500;

/** A random projection tree (Dasgupta and Freund 2008), whose cuts seldom part two rows that nearly coincide. */
function blocksOf(
  likeness: Likeness,
  rows: readonly number[],
  size: number,
  random: Random,
): (readonly number[])[] {
  if (rows.length <= size) return [rows];
  const { points, columns } = likeness;
  const direction = columns.map(() => normal(random));
  const along = rows.map((row) => {
    let total = 0;
    for (let j = 0; j < direction.length; j++) total += direction[j] * points[row * direction.length + j];
    return total;
  });
  const middle = mean(along);
  const sides = [rows.filter((_, i) => along[i] < middle), rows.filter((_, i) => along[i] >= middle)];
  return sides.flatMap((side) => (side.length < rows.length ? blocksOf(likeness, side, size, random) : []));
}

/** Each row with its nearest, where a few lie far nearer to it than all the others do. */
function isolatedPairs({ distance }: Likeness, rows: readonly number[]) {
  const size = rows.length;
  const distances = new Float32Array(size * size);
  for (let i = 0; i < size; i++)
    for (let k = 0; k < i; k++)
      distances[i * size + k] = distances[k * size + i] = distance(rows[i], rows[k]);
  return rows.flatMap((row, i) => {
    const own = distances.subarray(i * size, (i + 1) * size);
    const sorted = sortedNumbers(own).subarray(1, Math.min(MOST_COPIES, size / 4) + 2);
    const last = sorted.findLastIndex((gap, k) => gap < CLOSE * sorted[k + 1]);
    if (last < 0) return [];
    const ratio = sorted[last] / sorted[last + 1];
    return rows.flatMap((other, k) => (k !== i && own[k] <= sorted[last] ? { row, other, ratio } : []));
  });
}

/** How many pairs of rows would be as close as these two in every column, by chance. Coarse scores often are. */
function chancePairs(
  { points, columns }: Likeness,
  rows: readonly number[],
): (first: number, second: number) => number {
  const at = (row: number, j: number) => points[row * columns.length + j];
  const sample = evenSample(rows, RARITY_SAMPLE);
  return (first, second) => {
    const others = sample.filter((row) => row !== first && row !== second);
    let pairs = rows.length ** 2;
    for (let j = 0; j < columns.length && pairs >= 0.05; j++) {
      const gap = Math.abs(at(first, j) - at(second, j));
      let near = 0.5;
      for (const row of others) if (Math.abs(at(row, j) - at(first, j)) <= gap) near++;
      pairs *= near / sample.length;
    }
    return pairs;
  };
}

/** The sets of rows that nearly coincide. Exact copies may be among them. */
export function findNearCopies(dataset: Pick<Dataset, 'columns' | 'rows' | 'labels'>): number[][] {
  const rows = rowsWhere(dataset, (label) => label !== EXCLUDED);
  const likeness = likenessOf(dataset);
  const size = Math.max(SMALLEST_BLOCK, PAIRS_COMPARED / rows.length);
  const blocks = range(rows.length <= size ? 1 : 2).flatMap((tree) =>
    blocksOf(likeness, rows, size, createRandom(tree, 'near-copies')),
  );
  const expected = chancePairs(likeness, rows);
  const pairs = blocks
    .flatMap((block) => isolatedPairs(likeness, block))
    .filter(({ row, other }) => row < other && expected(row, other) < 0.05);
  const isWidespread =
    new Set(pairs.flatMap(({ row, other }) => [row, other])).size >= WIDESPREAD * rows.length;
  const { join, sets } = disjointSets(dataset.rows);
  for (const { row, other, ratio } of pairs) if (isWidespread || ratio < TIGHT) join(row, other);
  return sets().filter(({ length }) => length > 1);
}
