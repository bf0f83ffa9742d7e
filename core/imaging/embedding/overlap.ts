// Whether two pictures are cut from one photograph. A network finds them alike, but so it does two nevi:
// the proof is that their fine detail agrees once one is laid on the other.
import { dot, mean, range } from '../../numbers';
import { wholeBox, type Box } from '../raster';
import { samplerOf, type Sampler, type Sketch } from './sketch';

/** The middle of one picture, this share of each side, is looked for in the other. */
const MIDDLE = 0.6;
const COARSE_CELLS = 8;
const FINE_CELLS = 16;
/** How long the one picture may be in the other, as a share of that one's length. */
const SCALES = range(12).map((step) => 1.15 * 0.91 ** step);
const TRIED_PLACES = 3;
const LEAST_COARSE_MATCH = 0.8;
/** A cell of the final comparison, in pixels of a sketch. */
const DETAIL_CELL = 1.5;
const LEAST_DETAIL_MATCH = 0.8;

/** Of `template` with the cells of `grid` that start at `first`, `step` apart in rows of `stride`. */
function correlationWith(template: Float32Array, side: number) {
  const centre = mean(template);
  const centred = template.map((value) => value - centre);
  const length = Math.hypot(...centred);
  return (grid: Float32Array, first = 0, step = 1, stride = side): number => {
    let product = 0;
    let total = 0;
    let squares = 0;
    for (let y = 0; y < side; y++) {
      for (let x = 0; x < side; x++) {
        const value = grid[first + step * (y * stride + x)];
        product += value * centred[y * side + x];
        total += value;
        squares += value * value;
      }
    }
    return product / (length * Math.sqrt(Math.max(0, squares - total ** 2 / centred.length)) + 1e-3);
  };
}

/** The best place for a template of this size, in steps of half a cell. */
function slide(
  sample: Sampler,
  whole: Sketch,
  width: number,
  height: number,
  match: ReturnType<typeof correlationWith>,
) {
  const steps = 2 * COARSE_CELLS;
  const columns = Math.floor((steps * whole.width) / width);
  const rows = Math.floor((steps * whole.height) / height);
  const grid = sample(
    { left: 0, top: 0, width: (columns * width) / steps, height: (rows * height) / steps },
    columns,
    rows,
  );
  for (let i = 0; i + columns + 1 < grid.length; i++)
    grid[i] += grid[i + 1] + grid[i + columns] + grid[i + columns + 1];
  let best = { box: { left: 0, top: 0, width, height }, match: -1 };
  for (let y = 0; y + steps <= rows; y++) {
    for (let x = 0; x + steps <= columns; x++) {
      const here = match(grid, y * columns + x, 2, columns);
      if (here > best.match)
        best = { box: { left: (x * width) / steps, top: (y * height) / steps, width, height }, match: here };
    }
  }
  return best;
}

function grown({ left, top, width, height }: Box, factor: number): Box {
  const margin = (factor - 1) / 2;
  return {
    left: left - margin * width,
    top: top - margin * height,
    width: factor * width,
    height: factor * height,
  };
}

/** Nudges a box, by ever smaller steps, for as long as that improves the match. */
function refine(start: Box, matchAt: (box: Box) => number) {
  let best = { box: start, match: matchAt(start) };
  for (let step = 1 / 32; step > 1 / 512;) {
    const before = best;
    for (const by of [step, -step]) {
      const moves = [
        (box: Box) => ({ ...box, left: box.left + by * box.width }),
        (box: Box) => ({ ...box, top: box.top + by * box.height }),
        (box: Box) => grown(box, 1 + 2 * by),
      ];
      for (const move of moves) {
        const box = move(best.box);
        const match = matchAt(box);
        if (match > best.match + 1e-6) best = { box, match };
      }
    }
    if (best === before) step /= 2;
  }
  return best;
}

/** Whether each cell is brighter than the four around it. Signs keep one strong edge from deciding. */
function detail(grid: Float32Array, columns: number, rows: number): number[] {
  return range((columns - 2) * (rows - 2)).map((inner) => {
    const at = (1 + Math.floor(inner / (columns - 2))) * columns + 1 + (inner % (columns - 2));
    return Math.tanh(
      (4 * grid[at] - grid[at - 1] - grid[at + 1] - grid[at - columns] - grid[at + columns]) / 4,
    );
  });
}

const samplerFor = (sketch: Sketch) => samplerOf(sketch, (pixel) => sketch.grey[pixel]);

/** How well the fine detail agrees where `part`, laid on `whole` as the box `laid`, covers it. */
function detailMatch(whole: Sketch, part: Sketch, laid: Box): number {
  const left = Math.max(0, laid.left);
  const top = Math.max(0, laid.top);
  const width = Math.min(whole.width, laid.left + laid.width) - left;
  const height = Math.min(whole.height, laid.top + laid.height) - top;
  const columns = Math.floor(width / DETAIL_CELL);
  const rows = Math.floor(height / DETAIL_CELL);
  if (Math.min(columns, rows) < COARSE_CELLS) return 0;
  const zoom = part.width / laid.width;
  const inPart = {
    left: zoom * (left - laid.left),
    top: zoom * (top - laid.top),
    width: zoom * width,
    height: zoom * height,
  };
  const ours = detail(samplerFor(whole)({ left, top, width, height }, columns, rows), columns, rows);
  const theirs = detail(samplerFor(part)(inPart, columns, rows), columns, rows);
  return dot(ours, theirs) / (Math.hypot(...ours) * Math.hypot(...theirs) + 1);
}

function matchWithin(whole: Sketch, part: Sketch): number {
  const sample = samplerFor(whole);
  const middle = grown(wholeBox(part), MIDDLE);
  const samplePart = samplerFor(part);
  const coarse = correlationWith(samplePart(middle, COARSE_CELLS, COARSE_CELLS), COARSE_CELLS);
  const fine = correlationWith(samplePart(middle, FINE_CELLS, FINE_CELLS), FINE_CELLS);
  const refined = SCALES.map((scale) =>
    slide(sample, whole, scale * middle.width, scale * middle.height, coarse),
  )
    .filter(({ match }) => match >= LEAST_COARSE_MATCH)
    .sort((a, b) => b.match - a.match)
    .slice(0, TRIED_PLACES)
    .map(({ box }) => refine(box, (tried) => fine(sample(tried, FINE_CELLS, FINE_CELLS))))
    .sort((a, b) => b.match - a.match);
  return refined.length > 0 ? detailMatch(whole, part, grown(refined[0].box, 1 / MIDDLE)) : 0;
}

export function overlaps(a: Sketch, b: Sketch): boolean {
  return matchWithin(a, b) >= LEAST_DETAIL_MATCH || matchWithin(b, a) >= LEAST_DETAIL_MATCH;
}
