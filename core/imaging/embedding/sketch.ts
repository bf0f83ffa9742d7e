import { clamp } from '../../numbers';
import { wholeBox, type Box, type Picture, type Size } from '../raster';

const SIDE = 72;

/** A small grey copy of a picture, a byte a pixel. */
export interface Sketch extends Size {
  readonly grey: Uint8Array;
}

/** Gives the mean grey of each cell of a grid laid over any box, which may cut through pixels. */
export type Sampler = (box: Box, columns: number, rows: number) => Float32Array;

export function samplerOf({ width, height }: Size, greyAt: (pixel: number) => number): Sampler {
  const stride = width + 1;
  const sums = new Float64Array(stride * (height + 1));
  for (let y = 0; y < height; y++) {
    let line = 0;
    for (let x = 0; x < width; x++) {
      line += greyAt(y * width + x);
      sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + line;
    }
  }
  return (box, columns, rows) => {
    const corners = new Float64Array(2 * (columns + 1));
    const cells = new Float32Array(columns * rows);
    const perArea = cells.length / (box.width * box.height);
    for (let row = 0; row <= rows; row++) {
      const y = clamp(box.top + (row * box.height) / rows, 0, height - 1e-6);
      const down = y - Math.floor(y);
      const now = (row % 2) * (columns + 1);
      const before = columns + 1 - now;
      for (let column = 0; column <= columns; column++) {
        const x = clamp(box.left + (column * box.width) / columns, 0, width - 1e-6);
        const across = x - Math.floor(x);
        const at = Math.floor(y) * stride + Math.floor(x);
        const upper = sums[at] + across * (sums[at + 1] - sums[at]);
        const lower = sums[at + stride] + across * (sums[at + stride + 1] - sums[at + stride]);
        corners[now + column] = upper + down * (lower - upper);
        if (row === 0 || column === 0) continue;
        const right = corners[now + column] - corners[before + column];
        const left = corners[now + column - 1] - corners[before + column - 1];
        cells[(row - 1) * columns + column - 1] = (right - left) * perArea;
      }
    }
    return cells;
  };
}

/** Of green, which is most of brightness. */
export function sketchOf(picture: Picture): Sketch {
  const shrink = SIDE / Math.max(picture.width, picture.height);
  const width = Math.max(1, Math.round(picture.width * shrink));
  const height = Math.max(1, Math.round(picture.height * shrink));
  const sample = samplerOf(picture, (pixel) => picture.rgb[3 * pixel + 1]);
  const cells = sample(wholeBox(picture), width, height);
  return { width, height, grey: Uint8Array.from(cells, Math.round) };
}
