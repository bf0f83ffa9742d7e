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
  return maskOfRegions(
    mask,
    regionsOf(mask)
      .sort((a, b) => b.length - a.length)
      .slice(0, 1),
  );
}
