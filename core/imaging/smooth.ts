import { emptyPlane, type Plane } from './raster';

/** Filters the rows and writes them as columns, so that two calls filter both ways. */
function smoothRowsIntoColumns({ width, height, values }: Plane, gap: number): Plane {
  const turned = emptyPlane({ width: height, height: width });
  const out = turned.values;
  const row = new Float32Array(width + 4 * gap);
  for (let y = 0; y < height; y++) {
    const start = y * width;
    row.fill(values[start], 0, 2 * gap).fill(values[start + width - 1], width + 2 * gap);
    row.set(values.subarray(start, start + width), 2 * gap);
    for (let x = 0; x < width; x++) {
      const near = row[x + gap] + row[x + 3 * gap];
      out[x * height + y] = (row[x] + row[x + 4 * gap] + 4 * near + 6 * row[x + 2 * gap]) * 0.0625;
    }
  }
  return turned;
}

/** The B3 spline filter (1 4 6 4 1)/16 with its taps `gap` pixels apart: close to a Gaussian of σ = `gap`. */
export function smooth(plane: Plane, gap = 1): Plane {
  return smoothRowsIntoColumns(smoothRowsIntoColumns(plane, gap), gap);
}
