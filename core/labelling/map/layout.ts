// Places cases on a plane by UMAP (McInnes, Healy and Melville 2018), from their exact neighbours.
import { UMAP } from 'umap-js';
import { tableColumn, takeRows, type Table } from '../../data/table';
import type { TrainingCases } from '../../data/training-cases';
import { KernelMatrix } from '../../kernels/kernel-matrix';
import { dot, mean, range, variance } from '../../numbers';
import { createRandom, normal, shuffled, type Random } from '../../random';
import { largest, mappedRows, pointsOf } from './space';

/** Case `rows[i]` lies at `x[i]`, `y[i]`. */
export interface MapLayout {
  readonly rows: Int32Array;
  readonly x: Float32Array;
  readonly y: Float32Array;
}

/** UMAP lays out this many. Each further case is put among the nearest of them. */
const MOST_LAID_OUT = 5000;
const NEIGHBOURS = 12;
/** Fewer rounds and fewer, stronger pushes than UMAP's own, which a good start allows. */
const EFFORT = { nEpochs: 120, negativeSampleRate: 3, repulsionStrength: 5 / 3 };
/** Wider than UMAP's own 0.1, to leave room for thumbnails and for a lasso. */
const LEAST_GAP = 0.4;
/** So low that the kernel of the farthest cases is still above 0, and gives their distance back. */
const GAMMA = 0.05;
const POWER_ROUNDS = 8;

/** The first two principal components. From a random start, UMAP leaves clusters in pieces. */
function roughPlaces(x: Table, random: Random): number[][] {
  const columns = range(x.cols).map((column) => tableColumn(x, column));
  const axes: Float64Array[] = [];
  while (axes.length < 2) {
    let axis = Float64Array.from(range(x.rows), () => normal(random));
    for (let round = 0; round < POWER_ROUNDS; round++) {
      const next = new Float64Array(x.rows);
      const add = (values: ArrayLike<number>, times: number) => {
        for (let i = 0; i < x.rows; i++) next[i] += times * values[i];
      };
      for (const values of columns) add(values, dot(values, axis));
      for (const earlier of axes) add(earlier, -dot(next, earlier) / x.rows);
      const [centre, spread] = [mean(next), Math.sqrt(variance(next)) || 1];
      axis = next.map((value) => (value - centre) / spread);
    }
    axes.push(axis);
  }
  return range(x.rows).map((i) => axes.map((axis) => normal(random, 4 * axis[i], 0.05)));
}

function settle(start: number[][], kernel: KernelMatrix, random: Random, report: (done: number) => void) {
  const nNeighbors = Math.min(NEIGHBOURS, start.length - 1);
  if (nNeighbors < 3) return start;
  const neighbours = range(start.length).map((i) => largest(kernel.row(i), nNeighbors));
  const distances = neighbours.map((near, i) => {
    const likeness = kernel.row(i);
    return near.map((other) => Math.sqrt(-Math.log(Math.min(1, likeness[other] || Number.MIN_VALUE))));
  });
  const umap = new UMAP({ nNeighbors, ...EFFORT, minDist: LEAST_GAP, random });
  umap.setPrecomputedKNN(neighbours, distances);
  umap.initializeFit(start);
  umap.getEmbedding().forEach((place, i) => place.splice(0, 2, ...start[i]));
  for (let epoch = 1; epoch <= EFFORT.nEpochs; epoch++) report(umap.step() / EFFORT.nEpochs);
  return umap.getEmbedding();
}

/** The same cases and features always give the same map. */
export function layOut({ dataset }: { dataset: TrainingCases }, report: (done: number) => void): MapLayout {
  const rows = mappedRows(dataset);
  const points = pointsOf(dataset, rows);
  const random = createRandom(1, 'map');
  const order = shuffled(range(rows.length), random);
  const first = takeRows(points, order.slice(0, MOST_LAID_OUT));
  const kernel = new KernelMatrix(first, { gamma: GAMMA });
  const share = Math.sqrt(first.rows / rows.length);
  const places = settle(roughPlaces(first, random), kernel, random, (done) => report(done * share));

  const [x, y] = [new Float32Array(rows.length), new Float32Array(rows.length)];
  order.forEach((i, turn) => {
    if (turn < first.rows) return void ([x[i], y[i]] = places[turn]);
    const near = largest(kernel.against(points, i).subarray(0, first.rows), 3);
    // The median, as a mean could fall in the gap between two clusters.
    const middle = (axis: number) => near.map((other) => places[other][axis]).sort((a, b) => a - b)[1];
    [x[i], y[i]] = [0, 1].map((axis) => normal(random, middle(axis), LEAST_GAP / 4));
    if (turn % 500 === 0) report(share + ((1 - share) * (turn - first.rows)) / (rows.length - first.rows));
  });
  return { rows: Int32Array.from(rows), x, y };
}
