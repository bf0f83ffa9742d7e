import { clamp } from '../numbers';
import { emptyMask, type Mask, type Picture, type Size } from './raster';

/** Averages blocks of 2 × 2 pixels. An odd last row or column is repeated. */
export function halve(picture: Picture): Picture {
  const [width, height] = [Math.ceil(picture.width / 2), Math.ceil(picture.height / 2)];
  const source = picture.rgb;
  const rgb = new Uint8Array(width * height * 3);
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

/** Bilinear, so that an enlarged outline has no staircase. */
export function resizeMask(mask: Mask, size: Size): Mask {
  const resized = emptyMask(size);
  const { width, height, inside } = mask;
  const columns = Float32Array.from({ length: size.width }, (_, x) =>
    clamp(((x + 0.5) * width) / size.width - 0.5, 0, width - 1),
  );
  for (let y = 0; y < size.height; y++) {
    const row = clamp(((y + 0.5) * height) / size.height - 0.5, 0, height - 1);
    const upper = Math.floor(row) * width;
    const lower = Math.ceil(row) * width;
    const down = row - Math.floor(row);
    for (let x = 0; x < size.width; x++) {
      const left = Math.floor(columns[x]);
      const right = Math.ceil(columns[x]);
      const across = columns[x] - left;
      const top = inside[upper + left] + across * (inside[upper + right] - inside[upper + left]);
      const bottom = inside[lower + left] + across * (inside[lower + right] - inside[lower + left]);
      if (top + down * (bottom - top) >= 0.5) resized.inside[y * size.width + x] = 1;
    }
  }
  return resized;
}
