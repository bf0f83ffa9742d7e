import { clamp } from '../numbers';
import { emptyPlane, type Plane } from './raster';

function filterDown({ width, height, values }: Plane, y: number, gap: number, out: Float64Array): void {
  const rowAt = (taps: number) => clamp(y + taps * gap, 0, height - 1) * width;
  const [farAbove, above, level, below, farBelow] = [rowAt(-2), rowAt(-1), rowAt(0), rowAt(1), rowAt(2)];
  for (let x = 0; x < width; x++) {
    out[x + 2 * gap] =
      values[farAbove + x] +
      values[farBelow + x] +
      4 * (values[above + x] + values[below + x]) +
      6 * values[level + x];
  }
  for (let x = 0; x < 2 * gap; x++) {
    out[x] = out[2 * gap];
    out[width + 2 * gap + x] = out[width + 2 * gap - 1];
  }
}

function filterAcross(row: Float64Array, gap: number, { width, values }: Plane, y: number): void {
  for (let x = 0, i = y * width; x < width; x++, i++) {
    values[i] =
      (row[x] + row[x + 4 * gap] + 4 * (row[x + gap] + row[x + 3 * gap]) + 6 * row[x + 2 * gap]) * (1 / 256);
  }
}

/**
 * The B3 spline filter (1 4 6 4 1)/16 both ways, with its taps `gap` pixels apart: close to a Gaussian
 * of σ = `gap`. Edge pixels are repeated.
 */
export function smooth(plane: Plane, gap = 1): Plane {
  const smoothed = emptyPlane(plane);
  const row = new Float64Array(plane.width + 4 * gap);
  for (let y = 0; y < plane.height; y++) {
    filterDown(plane, y, gap, row);
    filterAcross(row, gap, smoothed, y);
  }
  return smoothed;
}
