import type { Problem } from '../data/problem';
import { tableColumn, type Table } from '../data/table';
import { Arena, padded } from '../kernels/engine';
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

/** Writes these rows into `target` row-major, with each column on [0, 1]. */
function writeRows(x: Table, rows: readonly number[], stride: number, target: Float32Array): void {
  target.fill(0);
  for (let j = 0; j < x.cols; j++) {
    const column = tableColumn(x, j);
    let low = Infinity;
    let high = -Infinity;
    for (let row = 0; row < rows.length; row++) {
      if (column[row] < low) low = column[row];
      if (column[row] > high) high = column[row];
    }
    const factor = high > low ? 1 / (high - low) : 0;
    for (let at = 0; at < rows.length; at++) target[at * stride + j] = (column[rows[at]] - low) * factor;
  }
}

/** How many of the `nearest` must be passed to meet the neighbours that a part `has`, and how many those are. */
function reach(nearest: Int32Array, found: number, has: Uint8Array, first: number) {
  let kept = 0;
  let end = 0;
  while (end < found && kept < NEIGHBOURS) kept += has[first + nearest[end++]];
  return { end, kept };
}

/** The scores from each of several parts of the labelled rows, which share one search for neighbours. */
export function reliefOfParts(
  { x, y, classes, spans }: Problem,
  parts: readonly (readonly number[])[],
  context: FitContext,
): number[][] {
  // Class by class, so that each one's distances lie together.
  const rows = range(y.length).sort((a, b) => y[a] - y[b]);
  const counts = countCodes(y, classes);
  // A part strikes some neighbours out.
  const depth = parts.every(({ length }) => length === y.length) ? NEIGHBOURS : 2 * NEIGHBOURS;
  const stride = padded(x.cols, 8);
  const rowBytes = 4 * stride;
  const arena = new Arena([rows.length * rowBytes, parts.length * rowBytes, 4 * rows.length, 8 * depth]);
  const [data, totalsAt, nearnessAt, nearestAt] = arena.blocks;
  writeRows(x, rows, stride, arena.floats(data, rows.length * stride));
  const totals = arena.floats(totalsAt, parts.length * stride).fill(0);
  const nearest = arena.integers(nearestAt, depth);
  const tallies = parts.map((part) => {
    const isMember = new Uint8Array(y.length);
    part.forEach((row) => (isMember[row] = 1));
    const sizes = countCodes(
      part.map((row) => y[row]),
      classes,
    );
    return { has: new Uint8Array(rows.map((row) => isMember[row])), sizes, size: part.length };
  });
  if (rows.length > MOST_PROBES)
    context.note(`ReliefF looked at the neighbours of a seeded sample of ${MOST_PROBES} cases.`);
  const places = range(rows.length);
  const { kernels } = arena;
  function addNeighbours(probe: number, label: number, first: number, found: number, part: number): void {
    const { has, sizes, size } = tallies[part];
    if (!has[probe]) return;
    const own = y[rows[probe]];
    const { end, kept } = reach(nearest, found, has, first);
    const weight = (label === own ? -1 : sizes[label] / (size - sizes[own])) / kept;
    for (let at = 0; at < end; at++) {
      const other = first + nearest[at];
      if (has[other])
        kernels.addDifferences(
          data + probe * rowBytes,
          data + other * rowBytes,
          rowBytes,
          weight,
          totalsAt + part * rowBytes,
        );
    }
  }
  const probes = rows.length > MOST_PROBES ? shuffled(places, context.random).slice(0, MOST_PROBES) : places;
  probes.forEach((probe) => {
    for (let label = 0, first = 0; label < classes; first += counts[label++]) {
      kernels.manhattanRow(
        data + probe * rowBytes,
        data + first * rowBytes,
        counts[label],
        rowBytes,
        nearnessAt,
      );
      const found = kernels.largestFloats(nearnessAt, counts[label], probe - first, depth, nearestAt);
      for (let part = 0; part < parts.length; part++) addNeighbours(probe, label, first, found, part);
    }
  });
  return tallies.map(({ has }, part) => {
    const probed = probes.filter((probe) => has[probe]).length;
    const own = new Float64Array(totals.subarray(part * stride, (part + 1) * stride));
    return featureScores(
      spans,
      own.map((total) => total / probed),
    );
  });
}

export const reliefScores = (problem: Problem, context: FitContext) =>
  reliefOfParts(problem, [range(problem.y.length)], context)[0];
