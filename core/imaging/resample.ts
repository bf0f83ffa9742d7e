import { clamp, range } from '../numbers';
import { emptyMask, type Mask, type Picture, type Size } from './raster';
import { bytes } from './scratch';

/** Averages blocks of 2 × 2 pixels. An odd last row or column is repeated. */
export function halve(picture: Picture): Picture {
  const [width, height] = [Math.ceil(picture.width / 2), Math.ceil(picture.height / 2)];
  const source = picture.rgb;
  const rgb = bytes(width * height * 3);
  for (let y = 0, to = 0; y < height; y++) {
    const below = 2 * y + 1 < picture.height ? picture.width * 3 : 0;
    for (let x = 0; x < width; x++) {
      const beside = 2 * x + 1 < picture.width ? 3 : 0;
      const first = (y * picture.width + x) * 6;
      for (let i = first; i < first + 3; i++) {
        rgb[to++] =
          (source[i] + source[i + beside] + source[i + below] + source[i + below + beside] + 2) >> 2;
      }
    }
  }
  return { width, height, rgb };
}

/** For each new pixel along one side, the old pixels that it lies between, and how far past the first. */
function samplePoints(from: number, to: number) {
  const positions = range(to).map((i) => clamp(((i + 0.5) * from) / to - 0.5, 0, from - 1));
  return {
    before: new Int32Array(positions),
    after: new Int32Array(positions.map(Math.ceil)),
    part: new Float32Array(positions.map((position) => position % 1)),
  };
}

/** Bilinear, so that an enlarged outline has no staircase. */
export function resizeMask(mask: Mask, size: Size): Mask {
  const resized = emptyMask(size);
  const { inside } = mask;
  const [columns, rows] = [samplePoints(mask.width, size.width), samplePoints(mask.height, size.height)];
  for (let y = 0; y < size.height; y++) {
    const upper = rows.before[y] * mask.width;
    const lower = rows.after[y] * mask.width;
    // Most rows are all inside or all outside.
    const both = inside.subarray(upper, lower + mask.width);
    if (!both.includes(1 - both[0])) {
      resized.inside.fill(both[0], y * size.width, (y + 1) * size.width);
      continue;
    }
    for (let x = 0; x < size.width; x++) {
      const left = columns.before[x];
      const right = columns.after[x];
      let share = inside[upper + left];
      if (inside[upper + right] + inside[lower + left] + inside[lower + right] !== 3 * share) {
        const top = share + columns.part[x] * (inside[upper + right] - share);
        const bottom =
          inside[lower + left] + columns.part[x] * (inside[lower + right] - inside[lower + left]);
        share = top + rows.part[y] * (bottom - top) >= 0.5 ? 1 : 0;
      }
      resized.inside[y * size.width + x] = share;
    }
  }
  return resized;
}
