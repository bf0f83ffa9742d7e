// A one-hidden-layer tanh network, trained under a bound on the norm of its weights (Coelho et al. 2010, eq. 1).
import { z } from 'zod';
import { tableColumn, tableRow, type Table } from '../../data/table';
import { Arena } from '../../kernels/engine';
import { dot, range } from '../../numbers';
import { normal, type Random } from '../../random';
import type { Objective } from './bounded-minimum';

const size = z.int().min(1);
export const mlpShape = z.object({ inputs: size, hidden: size, outputs: size });
export type MlpShape = z.infer<typeof mlpShape>;

/** Each hidden unit's weights and bias come first, then each output's. */
export function weightCount({ inputs, hidden, outputs }: MlpShape): number {
  return hidden * (inputs + 1) + outputs * (hidden + 1);
}

export const norm = (vector: Float64Array) => Math.sqrt(dot(vector, vector));

function layer(weights: ArrayLike<number>, at: number, source: readonly number[], units: number): number[] {
  const width = source.length;
  const values = [];
  for (let unit = 0; unit < units; unit++, at += width + 1) {
    let total = weights[at + width];
    for (let j = 0; j < width; j++) total += weights[at + j] * source[j];
    values.push(Math.tanh(total));
  }
  return values;
}

export function outputsOf(
  { inputs, hidden, outputs }: MlpShape,
  weights: ArrayLike<number>,
  x: Table,
): number[][] {
  return range(x.rows).map((row) =>
    layer(weights, hidden * (inputs + 1), layer(weights, 0, tableRow(x, row), hidden), outputs),
  );
}

/** A random point at a tenth of the bound; all zeros would be a saddle. */
export function startingWeights(shape: MlpShape, bound: number, random: Random): Float64Array {
  const weights = new Float64Array(weightCount(shape)).map(() => normal(random));
  const length = norm(weights);
  return weights.map((weight) => (weight * bound) / length / 10);
}

/**
 * A network's mean squared error (eq. 1) on the rows of `x`, against targets of ±1: for class k at
 * output k, or for class 1 if there is one output. It is good until the next `Arena` is made.
 */
export function networkError(shape: MlpShape, x: Table, y: Int32Array): Objective {
  const { inputs, hidden, outputs } = shape;
  const rowBytes = 64 * Math.ceil(x.rows / 16);
  const count = weightCount(shape);
  const layerRows = [inputs + 1, hidden + 1, outputs, outputs];
  const arena = new Arena([4 * count, 4 * count, ...layerRows.map((rows) => rows * rowBytes)]);
  const [weightsAt, slopesAt, inputsAt, hiddenAt, outputsAt, targetsAt] = arena.blocks;
  // Padding has 0 for its inputs, bias inputs and targets, so it adds nothing to the error or its slopes.
  const cleared = (layer: number, unit: number) =>
    arena
      .floats(layer + unit * rowBytes, rowBytes / 4)
      .fill(0)
      .subarray(0, x.rows);
  for (let j = 0; j < inputs; j++) cleared(inputsAt, j).set(tableColumn(x, j));
  cleared(inputsAt, inputs).fill(1);
  cleared(hiddenAt, hidden).fill(1);
  for (let k = 0; k < outputs; k++) {
    cleared(targetsAt, k).set(y.map((label) => (label === (outputs === 1 ? 1 : k) ? 1 : -1)));
  }
  const [stored, slopes] = [arena.floats(weightsAt, count), arena.floats(slopesAt, count)];
  const second = 4 * hidden * (inputs + 1);

  return (weights, gradient) => {
    const { kernels } = arena;
    stored.set(weights);
    kernels.layerOutputs(weightsAt, inputsAt, inputs + 1, hiddenAt, hidden, rowBytes);
    kernels.layerOutputs(weightsAt + second, hiddenAt, hidden + 1, outputsAt, outputs, rowBytes);
    const squares = kernels.outputDeltas(outputsAt, targetsAt, outputs * rowBytes);
    kernels.layerSlopes(slopesAt + second, hiddenAt, hidden + 1, outputsAt, outputs, rowBytes);
    kernels.hiddenDeltas(weightsAt + second, outputsAt, outputs, hiddenAt, hidden, rowBytes);
    kernels.layerSlopes(slopesAt, inputsAt, inputs + 1, hiddenAt, hidden, rowBytes);
    for (let i = 0; i < count; i++) gradient[i] = (2 * slopes[i]) / x.rows;
    return squares / x.rows;
  };
}
