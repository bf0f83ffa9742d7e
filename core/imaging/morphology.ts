import { emptyMask, emptyPlane, type Mask, type Plane } from './raster';
import { floats } from './scratch';

/** Chamfer steps with the least worst-case error, 4%, against Euclidean distance. */
const STRAIGHT = 0.9619;
const DIAGONAL = 1.3604;
const FAR = 1e6;

/** How far each pixel is from the nearest one whose mask value is `target`. */
export function distanceTo(mask: Mask, target: 0 | 1): Plane {
  const { width, height, inside } = mask;
  // A frame of one pixel spares the loops their bounds checks.
  const stride = width + 2;
  const framed = floats(stride * (height + 2)).fill(FAR);
  const relax = (i: number, side: number, row: number) => {
    let best = framed[i];
    if (framed[i + side] + STRAIGHT < best) best = framed[i + side] + STRAIGHT;
    if (framed[i + row] + STRAIGHT < best) best = framed[i + row] + STRAIGHT;
    if (framed[i + row - 1] + DIAGONAL < best) best = framed[i + row - 1] + DIAGONAL;
    if (framed[i + row + 1] + DIAGONAL < best) best = framed[i + row + 1] + DIAGONAL;
    return best;
  };
  for (let y = 0; y < height; y++) {
    for (let x = 0, i = (y + 1) * stride + 1; x < width; x++, i++) {
      framed[i] = inside[y * width + x] === target ? 0 : relax(i, -1, -stride);
    }
  }
  const distance = emptyPlane(mask);
  for (let y = height - 1; y >= 0; y--) {
    for (let x = width - 1, i = (y + 1) * stride + width; x >= 0; x--, i--) {
      if (framed[i] > 0) distance.values[y * width + x] = framed[i] = relax(i, 1, stride);
    }
  }
  return distance;
}

function spread(mask: Mask, value: 0 | 1, radius: number): Mask {
  const { values } = distanceTo(mask, value);
  const result = emptyMask(mask);
  for (let i = 0; i < values.length; i++) result.inside[i] = values[i] <= radius ? value : 1 - value;
  return result;
}

export const dilate = (mask: Mask, radius: number) => spread(mask, 1, radius);
export const erode = (mask: Mask, radius: number) => spread(mask, 0, radius);
/** Removes parts that are thinner than a disc. */
export const open = (mask: Mask, radius: number) => dilate(erode(mask, radius), radius);
