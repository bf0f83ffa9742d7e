import type { Problem } from '../data/problem';
import { tableColumn, type Table } from '../data/table';
import { Arena } from '../kernels/engine';
import type { FitContext } from '../method';
import { countCodes, range, sum } from '../numbers';
import { shuffled } from '../random';

/** A feature scores as its best column does. */
function featureScores(spans: Int32Array, columnScores: Float64Array): number[] {
  return range(spans.length - 1).map((feature) => {
    let best = columnScores[spans[feature]];
    for (let j = spans[feature] + 1; j < spans[feature + 1]; j++) best = Math.max(best, columnScores[j]);
    return best;
  });
}

/** Keeps the score of a column with no spread within its classes finite. */
const LEAST_WITHIN = 1e-9;

/** Between-class over within-class scatter, which is η² / (1 − η²) for the correlation ratio η. */
export function fisherScores(problem: Problem): number[] {
  return pearsonScores(problem).map((ratio) => ratio ** 2 / Math.max(LEAST_WITHIN, 1 - ratio ** 2));
}

/** The correlation ratio of each feature with the class, which with two classes is |Pearson's r|. */
export function pearsonScores({ x, y, classes, spans }: Problem): number[] {
  const counts = countCodes(y, classes);
  const totals = new Float64Array(classes);
  const ratios = new Float64Array(x.cols).map((_, j) => {
    const column = tableColumn(x, j);
    let squares = 0;
    totals.fill(0);
    for (let row = 0; row < y.length; row++) {
      const value = column[row] - column[0];
      totals[y[row]] += value;
      squares += value * value;
    }
    const baseline = sum(totals) ** 2 / y.length;
    let between = -baseline;
    for (let label = 0; label < classes; label++)
      if (counts[label] > 0) between += totals[label] ** 2 / counts[label];
    return squares > baseline ? Math.sqrt(Math.min(1, Math.max(0, between) / (squares - baseline))) : 0;
  });
  return featureScores(spans, ratios);
}

// ReliefF (Kononenko 1994): a feature gains where it differs from near misses, and loses where from near hits.

const NEIGHBOURS = 10;
const MOST_PROBES = 3000;

/** Writes the first `rows` rows into `target` row-major, with each column on [0, 1]. */
function writeRows(x: Table, rows: number, stride: number, target: Float32Array): void {
  target.fill(0);
  for (let j = 0; j < x.cols; j++) {
    const column = tableColumn(x, j).subarray(0, rows);
    let [low, high] = [Infinity, -Infinity];
    for (const value of column) [low, high] = [Math.min(low, value), Math.max(high, value)];
    if (high > low)
      for (let row = 0; row < rows; row++) target[row * stride + j] = (column[row] - low) / (high - low);
  }
}

/** The nearest rows of each class, nearest first. */
function neighbours(distances: Float32Array, y: Int32Array, classes: number, probe: number): number[][] {
  const nearest: number[][] = range(classes).map(() => []);
  const bars = new Float32Array(classes).fill(Infinity);
  for (let row = 0; row < y.length; row++) {
    if (distances[row] >= bars[y[row]] || row === probe) continue;
    const list = nearest[y[row]];
    let at = Math.min(list.length, NEIGHBOURS - 1);
    for (; at > 0 && distances[list[at - 1]] > distances[row]; at--) list[at] = list[at - 1];
    list[at] = row;
    if (list.length === NEIGHBOURS) bars[y[row]] = distances[list[NEIGHBOURS - 1]];
  }
  return nearest;
}

export function reliefScores({ x, y, classes, spans }: Problem, context: FitContext): number[] {
  const rows = y.length;
  const stride = Math.ceil(x.cols / 8) * 8;
  const rowBytes = 4 * stride;
  const arena = new Arena([rows * rowBytes, rowBytes, 4 * rows]);
  const [data, totalsAt, distancesAt] = arena.blocks;
  writeRows(x, rows, stride, arena.floats(data, rows * stride));
  const totals = arena.floats(totalsAt, stride).fill(0);
  const distances = arena.floats(distancesAt, rows);
  const sizes = countCodes(y, classes);
  if (rows > MOST_PROBES)
    context.note(`ReliefF looked at the neighbours of a seeded sample of ${MOST_PROBES} cases.`);
  const probes =
    rows > MOST_PROBES ? shuffled(range(rows), context.random).slice(0, MOST_PROBES) : range(rows);
  const { kernels } = arena;
  for (const probe of probes) {
    const own = data + probe * rowBytes;
    kernels.manhattanRow(own, data, rows, rowBytes, distancesAt);
    neighbours(distances, y, classes, probe).forEach((list, label) => {
      const weight = label === y[probe] ? -1 : sizes[label] / (rows - sizes[y[probe]]);
      for (const row of list)
        kernels.addDifferences(own, data + row * rowBytes, rowBytes, weight / list.length, totalsAt);
    });
  }
  const means = Float64Array.from(totals, (total) => total / probes.length);
  return featureScores(spans, means);
}
