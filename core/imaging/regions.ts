import { emptyMask, type Mask, type Size } from './raster';
import { copyOf, integers } from './scratch';

/** The parts of a mask whose pixels have `value` and share sides, each as its pixel indices. */
export function regionsOf({ width, inside }: Mask, value: 0 | 1 = 1): Int32Array[] {
  const seen = copyOf(inside);
  const queue = integers(inside.length);
  const regions: Int32Array[] = [];
  let end = 0;
  const visit = (pixel: number) => {
    if (seen[pixel] !== value) return;
    seen[pixel] = 2;
    queue[end++] = pixel;
  };
  for (let seed = seen.indexOf(value); seed >= 0; seed = seen.indexOf(value, seed)) {
    const start = end;
    visit(seed);
    for (let next = start; next < end; next++) {
      const pixel = queue[next];
      const x = pixel % width;
      if (x > 0) visit(pixel - 1);
      if (x < width - 1) visit(pixel + 1);
      if (pixel >= width) visit(pixel - width);
      if (pixel + width < seen.length) visit(pixel + width);
    }
    regions.push(queue.subarray(start, end));
  }
  return regions;
}

export function maskOfRegions(size: Size, regions: readonly Int32Array[]): Mask {
  const mask = emptyMask(size);
  for (const region of regions) for (let i = 0; i < region.length; i++) mask.inside[region[i]] = 1;
  return mask;
}

export function isOnFrame({ width, height }: Size, pixel: number): boolean {
  return pixel < width || pixel >= width * (height - 1) || pixel % width === 0 || pixel % width === width - 1;
}

export function fillHoles(mask: Mask): Mask {
  const holes = regionsOf(mask, 0).filter((region) => !region.some((pixel) => isOnFrame(mask, pixel)));
  const inside = copyOf(mask.inside);
  for (const hole of holes) for (const pixel of hole) inside[pixel] = 1;
  return { width: mask.width, height: mask.height, inside };
}

export function largestRegion(mask: Mask): Mask {
  const bySize = regionsOf(mask).sort((a, b) => b.length - a.length);
  return maskOfRegions(mask, bySize.slice(0, 1));
}

/** The variance of a unit square, which keeps a line of pixels from having no width. */
const PIXEL_VARIANCE = 1 / 12;

export function ellipseOf(pixels: Int32Array, width: number) {
  let [sumX, sumY, sumXX, sumYY, sumXY] = [0, 0, 0, 0, 0];
  for (let i = 0; i < pixels.length; i++) {
    const column = pixels[i] % width;
    const row = (pixels[i] - column) / width;
    sumX += column;
    sumY += row;
    sumXX += column * column;
    sumYY += row * row;
    sumXY += column * row;
  }
  const [x, y] = [sumX / pixels.length, sumY / pixels.length];
  const xx = sumXX / pixels.length - x * x + PIXEL_VARIANCE;
  const yy = sumYY / pixels.length - y * y + PIXEL_VARIANCE;
  const xy = sumXY / pixels.length - x * y;
  const gap = Math.hypot(xx - yy, 2 * xy);
  const axis = (sign: number) => 4 * Math.sqrt((xx + yy + sign * gap) / 2);
  return {
    x,
    y,
    /** Of the long axis, in radians from the x axis. */
    angle: Math.atan2(2 * xy, xx - yy) / 2,
    /** Full lengths, in pixels. */
    major: axis(1),
    minor: axis(-1),
  };
}
