import { bytes, floats, integers } from './scratch';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** sRGB, three bytes a pixel, row by row. */
export interface Picture extends Size {
  readonly rgb: Uint8Array;
}

/** One number a pixel, row by row. */
export interface Plane extends Size {
  readonly values: Float32Array;
}

/** 1 inside and 0 outside, row by row. */
export interface Mask extends Size {
  readonly inside: Uint8Array;
}

export type Point = [x: number, y: number];

export interface Box extends Size {
  readonly left: number;
  readonly top: number;
}

export const wholeBox = ({ width, height }: Size): Box => ({ left: 0, top: 0, width, height });

export function emptyPlane({ width, height }: Size): Plane {
  return { width, height, values: floats(width * height) };
}

export function emptyMask({ width, height }: Size): Mask {
  return { width, height, inside: bytes(width * height) };
}

export function planeOf(size: Size, valueAt: (pixel: number) => number): Plane {
  const plane = emptyPlane(size);
  for (let i = 0; i < plane.values.length; i++) plane.values[i] = valueAt(i);
  return plane;
}

export function maskWhere(size: Size, test: (pixel: number) => boolean): Mask {
  const mask = emptyMask(size);
  for (let i = 0; i < mask.inside.length; i++) if (test(i)) mask.inside[i] = 1;
  return mask;
}

export function fullMask(size: Size): Mask {
  const mask = emptyMask(size);
  mask.inside.fill(1);
  return mask;
}

export function areaOf({ inside }: Mask): number {
  let area = 0;
  for (let i = 0; i < inside.length; i++) area += inside[i];
  return area;
}

/** The indices of the pixels inside, ascending. */
export function pixelsOf(mask: Mask): Int32Array {
  const { inside } = mask;
  const pixels = integers(areaOf(mask));
  for (let i = 0, next = 0; i < inside.length; i++) if (inside[i]) pixels[next++] = i;
  return pixels;
}

/** Those of `pixels` whose value is above `low` and at most `high`. */
export function pixelsBetween({ values }: Plane, pixels: Int32Array, low: number, high: number): Int32Array {
  const kept = integers(pixels.length);
  let count = 0;
  for (let i = 0; i < pixels.length; i++) {
    const value = values[pixels[i]];
    if (value > low && value <= high) kept[count++] = pixels[i];
  }
  return kept.subarray(0, count);
}

export const pixelsAbove = (plane: Plane, pixels: Int32Array, limit: number) =>
  pixelsBetween(plane, pixels, limit, Infinity);
export const pixelsUpTo = (plane: Plane, pixels: Int32Array, limit: number) =>
  pixelsBetween(plane, pixels, -Infinity, limit);

export function valuesAt({ values }: Plane, pixels: Int32Array): Float32Array {
  const picked = floats(pixels.length);
  for (let i = 0; i < pixels.length; i++) picked[i] = values[pixels[i]];
  return picked;
}

/** The box around a mask that is not empty, with a margin where the picture has room. */
export function boxAround({ width, height, inside }: Mask, margin: number): Box {
  let [left, right] = [width, 0];
  for (let y = 0; y < height; y++) {
    const row = inside.subarray(y * width, (y + 1) * width);
    if (!row.includes(1)) continue;
    left = Math.min(left, row.indexOf(1));
    right = Math.max(right, row.lastIndexOf(1));
  }
  left = Math.max(0, left - margin);
  const top = Math.max(0, Math.floor(inside.indexOf(1) / width) - margin);
  const bottom = Math.min(height - 1, Math.floor(inside.lastIndexOf(1) / width) + margin);
  return { left, top, width: Math.min(width - 1, right + margin) - left + 1, height: bottom - top + 1 };
}

function cropBytes(source: Uint8Array, width: number, bands: number, box: Box): Uint8Array {
  const cropped = bytes(box.width * box.height * bands);
  for (let y = 0; y < box.height; y++) {
    const start = ((box.top + y) * width + box.left) * bands;
    cropped.set(source.subarray(start, start + box.width * bands), y * box.width * bands);
  }
  return cropped;
}

export function cropPicture({ rgb, width }: Picture, box: Box): Picture {
  return { width: box.width, height: box.height, rgb: cropBytes(rgb, width, 3, box) };
}

export function cropMask({ inside, width }: Mask, box: Box): Mask {
  return { width: box.width, height: box.height, inside: cropBytes(inside, width, 1, box) };
}
