// A one-hidden-layer tanh network, trained under a bound on the norm of its weights (Coelho et al. 2010, eq. 1).
import type { Table } from '../data/table';
import { normal, type Random } from '../random';

export interface NetworkShape {
  readonly inputs: number;
  readonly hidden: number;
  readonly outputs: number;
}

/** Row-major inputs, and targets of ±1. */
export interface Examples {
  readonly rows: number;
  readonly inputs: Float64Array;
  readonly targets: Float64Array;
}

/** Each hidden unit's weights and bias come first, then each output's. */
export function weightCount({ inputs, hidden, outputs }: NetworkShape): number {
  return hidden * (inputs + 1) + outputs * (hidden + 1);
}

export function rowMajor(x: Table, rows = x.rows): Float64Array {
  const inputs = new Float64Array(rows * x.cols);
  for (let j = 0; j < x.cols; j++)
    for (let i = 0; i < rows; i++) inputs[i * x.cols + j] = x.values[j * x.rows + i];
  return inputs;
}

export function norm(vector: Float64Array): number {
  let squares = 0;
  for (let i = 0; i < vector.length; i++) squares += vector[i] * vector[i];
  return Math.sqrt(squares);
}

function layer(
  weights: Float64Array,
  at: number,
  source: Float64Array,
  from: number,
  width: number,
  target: Float64Array,
): void {
  for (let unit = 0; unit < target.length; unit++, at += width + 1) {
    let total = weights[at + width];
    for (let j = 0; j < width; j++) total += weights[at + j] * source[from + j];
    target[unit] = 1 - 2 / (Math.exp(2 * total) + 1);
  }
}

export function outputsOf(shape: NetworkShape, weights: Float64Array, inputs: Float64Array): number[][] {
  const [hidden, outputs] = [new Float64Array(shape.hidden), new Float64Array(shape.outputs)];
  return Array.from({ length: inputs.length / shape.inputs }, (_, row) => {
    layer(weights, 0, inputs, row * shape.inputs, shape.inputs, hidden);
    layer(weights, shape.hidden * (shape.inputs + 1), hidden, 0, shape.hidden, outputs);
    return [...outputs];
  });
}

/** The mean squared error. Its gradient is written to `gradient`. */
export function errorAndGradient(
  shape: NetworkShape,
  weights: Float64Array,
  examples: Examples,
  gradient: Float64Array,
): number {
  const { inputs: width, hidden: units, outputs: outs } = shape;
  const { rows, inputs, targets } = examples;
  const [hidden, blame, outputs] = [new Float64Array(units), new Float64Array(units), new Float64Array(outs)];
  const second = units * (width + 1);
  let error = 0;
  gradient.fill(0);
  for (let row = 0; row < rows; row++) {
    const from = row * width;
    layer(weights, 0, inputs, from, width, hidden);
    layer(weights, second, hidden, 0, units, outputs);
    for (let k = 0, at = second; k < outs; k++, at += units + 1) {
      const miss = outputs[k] - targets[row * outs + k];
      const delta = (2 * miss * (1 - outputs[k] * outputs[k])) / rows;
      error += miss * miss;
      gradient[at + units] += delta;
      for (let h = 0; h < units; h++) {
        gradient[at + h] += delta * hidden[h];
        blame[h] += delta * weights[at + h];
      }
    }
    for (let h = 0, at = 0; h < units; h++, at += width + 1) {
      const delta = blame[h] * (1 - hidden[h] * hidden[h]);
      blame[h] = 0;
      gradient[at + width] += delta;
      for (let j = 0; j < width; j++) gradient[at + j] += delta * inputs[from + j];
    }
  }
  return error / rows;
}

/** A random point at a tenth of the bound; all zeros would be a saddle. */
export function startingWeights(shape: NetworkShape, bound: number, random: Random): Float64Array {
  const weights = new Float64Array(weightCount(shape)).map(() => normal(random));
  const length = norm(weights);
  return weights.map((weight) => (weight * bound) / length / 10);
}
