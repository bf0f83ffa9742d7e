import { emptyPlane, type Size } from '../raster';
import { floats, integers } from '../scratch';
import { smooth } from '../smooth';

/** Patches lie this many pixels apart, and blur into each other so that the grid's position hardly matters. */
const STEP = 4;

export interface Patches {
  /** From one value for each pixel, one total for each patch. */
  totals(values: Float32Array): Float32Array;
  /** Of one value for each patch. A patch counts by how many of the pixels it holds. */
  mean(valueAt: (patch: number) => number): number;
}

export function patchesOf({ width, height }: Size, pixels: Int32Array): Patches {
  // An empty frame, so that smoothing treats all sides alike.
  const grid = { width: Math.ceil(width / STEP) + 2, height: Math.ceil(height / STEP) + 2 };
  const [homes, counts] = [integers(pixels.length), floats(grid.width * grid.height)];
  for (let k = 0; k < pixels.length; k++) {
    const row = Math.floor(pixels[k] / width / STEP) + 1;
    homes[k] = row * grid.width + Math.floor((pixels[k] % width) / STEP) + 1;
    counts[homes[k]]++;
  }
  return {
    totals(values) {
      const plane = emptyPlane(grid);
      for (let k = 0; k < homes.length; k++) plane.values[homes[k]] += values[k];
      return smooth(plane).values;
    },
    mean(valueAt) {
      let total = 0;
      for (let patch = 0; patch < counts.length; patch++)
        if (counts[patch] > 0) total += counts[patch] * valueAt(patch);
      return total / pixels.length;
    },
  };
}
