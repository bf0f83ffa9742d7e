// The layers of a tanh network and their back-propagation. A layer's values are one padded row of
// floats for each unit, with a lane for each case. Its weights are `width` floats for each unit.
import { exp2 } from './exp2';
import { sumOfLanes } from './lanes';

// @inline
function tanh(x: v128): v128 {
  const one = f32x4.splat(1);
  const decay = exp2(f32x4.mul(f32x4.abs(x), f32x4.splat(<f32>(-2 * Math.LOG2E))));
  const size = f32x4.div(f32x4.sub(one, decay), f32x4.add(one, decay));
  return v128.xor(size, v128.and(x, i32x4.splat(i32.MIN_VALUE)));
}

/** Multiplies by the slope of tanh where it has the value `output`. */
// @inline
function throughTanh(blame: v128, output: v128): v128 {
  return f32x4.mul(blame, f32x4.sub(f32x4.splat(1), f32x4.mul(output, output)));
}

export function layerOutputs(
  weights: usize,
  source: usize,
  width: usize,
  target: usize,
  units: usize,
  rowBytes: usize,
): void {
  for (let unit: usize = 0; unit < units; unit++, weights += width << 2, target += rowBytes) {
    for (let at: usize = 0; at < rowBytes; at += 64) {
      let a = f32x4.splat(0),
        b = a,
        c = a,
        d = a;
      for (let j: usize = 0, from = source + at; j < width; j++, from += rowBytes) {
        const weight = v128.load32_splat(weights + (j << 2));
        a = f32x4.add(a, f32x4.mul(weight, v128.load(from)));
        b = f32x4.add(b, f32x4.mul(weight, v128.load(from, 16)));
        c = f32x4.add(c, f32x4.mul(weight, v128.load(from, 32)));
        d = f32x4.add(d, f32x4.mul(weight, v128.load(from, 48)));
      }
      v128.store(target + at, tanh(a));
      v128.store(target + at, tanh(b), 16);
      v128.store(target + at, tanh(c), 32);
      v128.store(target + at, tanh(d), 48);
    }
  }
}

/** Returns the summed squared error, and replaces the outputs by their deltas. */
export function outputDeltas(outputs: usize, targets: usize, bytes: usize): f32 {
  let squares = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const output = v128.load(outputs + at);
    const miss = f32x4.sub(output, v128.load(targets + at));
    squares = f32x4.add(squares, f32x4.mul(miss, miss));
    v128.store(outputs + at, throughTanh(miss, output));
  }
  return sumOfLanes(squares);
}

/** Replaces the hidden units' values by their deltas, given the output layer's weights and deltas. */
export function hiddenDeltas(
  weights: usize,
  deltas: usize,
  outputs: usize,
  hidden: usize,
  units: usize,
  rowBytes: usize,
): void {
  for (let unit: usize = 0; unit < units; unit++, hidden += rowBytes) {
    for (let at: usize = 0; at < rowBytes; at += 16) {
      let blame = f32x4.splat(0);
      for (let k: usize = 0; k < outputs; k++) {
        const weight = v128.load32_splat(weights + ((k * (units + 1) + unit) << 2));
        blame = f32x4.add(blame, f32x4.mul(weight, v128.load(deltas + k * rowBytes + at)));
      }
      v128.store(hidden + at, throughTanh(blame, v128.load(hidden + at)));
    }
  }
}

/** Writes half the summed squared error's slope along each of a layer's weights. */
export function layerSlopes(
  slopes: usize,
  source: usize,
  width: usize,
  deltas: usize,
  units: usize,
  rowBytes: usize,
): void {
  for (let unit: usize = 0; unit < units; unit++, deltas += rowBytes) {
    for (let j: usize = 0, from = source; j < width; j++, from += rowBytes, slopes += 4) {
      let low = f32x4.splat(0),
        high = low;
      for (let at: usize = 0; at < rowBytes; at += 32) {
        low = f32x4.add(low, f32x4.mul(v128.load(deltas + at), v128.load(from + at)));
        high = f32x4.add(high, f32x4.mul(v128.load(deltas + at, 16), v128.load(from + at, 16)));
      }
      f32.store(slopes, sumOfLanes(f32x4.add(low, high)));
    }
  }
}
