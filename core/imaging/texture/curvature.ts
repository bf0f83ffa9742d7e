import { range } from '../../numbers';
import type { Plane } from '../raster';
import { floats } from '../scratch';

/** From differences `gap` pixels wide. Edge pixels are repeated. */
export function curvatureAt({ width, height, values }: Plane, pixels: Int32Array, gap: number) {
  const [bowl, ridge, cosine, sine, line, strength] = range(6).map(() => floats(pixels.length));
  // Diagonal neighbours at half the gap reach about as far as the others, which treats all directions more alike.
  const slant = Math.ceil(gap / 2);
  for (let k = 0; k < pixels.length; k++) {
    const i = pixels[k];
    const x = i % width;
    const y = (i - x) / width;
    const across = values[i - Math.min(gap, x)] + values[i + Math.min(gap, width - 1 - x)];
    const along = values[i - Math.min(gap, y) * width] + values[i + Math.min(gap, height - 1 - y) * width];
    const left = i - Math.min(slant, x);
    const right = i + Math.min(slant, width - 1 - x);
    const up = -Math.min(slant, y) * width;
    const down = Math.min(slant, height - 1 - y) * width;
    const corners = values[right + down] + values[left + up] - values[left + down] - values[right + up];
    const twist = (corners * gap * gap) / (4 * slant * slant);
    const stretch = (across - along) / 2;
    bowl[k] = (across + along) / 2 - 2 * values[i];
    ridge[k] = Math.sqrt(stretch * stretch + twist * twist);
    strength[k] = Math.sqrt(bowl[k] * bowl[k] + ridge[k] * ridge[k]);
    const side = bowl[k] / (strength[k] + 1e-9);
    cosine[k] = side * stretch;
    sine[k] = side * twist;
    line[k] = Math.abs(side) * ridge[k];
  }
  return {
    /** Positive in a hollow, negative on a peak. */
    bowl,
    /** 0 where the plane bends alike in all directions. */
    ridge,
    /** How line-like the plane is, as a vector at twice the angle across the line: alike for dark and pale lines. */
    cosine,
    sine,
    /** That vector's length. */
    line,
    /** The root mean square of the eigenvalues. */
    strength,
  };
}

/** The Hessian at some pixels. Its eigenvalues are `bowl` ± `ridge`. */
export type Curvature = ReturnType<typeof curvatureAt>;
