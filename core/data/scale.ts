// The one scale and depth at which a dataset's pictures are measured. Its models keep them.
import { z } from 'zod';
import { tiling } from './tiles';

export const imageScale = z.object({
  /** Only of slides. */
  tiling: tiling.optional(),
  /** The µm that a measured pixel spans, where the files say so. */
  micronsPerPixel: z.number().positive().optional(),
  /** Only of histopathology: the usual picture's longer side, in its own pixels. */
  side: z.int().min(32).optional(),
  /** The bits in use in files that store 16 and do not say. Without it, each file is judged alone. */
  bits: z.int().min(8).max(16).optional(),
});
export type ImageScale = z.infer<typeof imageScale>;

const LONGEST_FIELD = 1024;
/** The longer side at which the usual picture is measured. */
export const fieldOf = (side = LONGEST_FIELD) => Math.min(side, LONGEST_FIELD);
/** How many of the usual picture's pixels make one that is measured. */
export const reductionOf = (side = LONGEST_FIELD) => side / fieldOf(side);

/** Scanners differ by so much at one magnification, and resizing would only blur. */
export const SAME_SCALE = 1.05;
/** A network fits any picture to its own size, and bears this much. */
export const SAME_FIELD = 1.5;
export const differBy = (first: number, second: number) => Math.max(first / second, second / first);

/** Whether features that were measured in these two ways can be compared. What only one of them states is not held against it. */
export function isSameScale(ours: ImageScale, theirs: ImageScale, byNetwork: boolean): boolean {
  const agree = (value: (scale: ImageScale) => number | undefined, within = 1) => {
    const [first, second] = [value(ours), value(theirs)];
    return first && second ? differBy(first, second) <= within : undefined;
  };
  return ![
    agree(({ bits }) => bits),
    agree(({ tiling }) => tiling?.size),
    agree(({ micronsPerPixel }) => micronsPerPixel, SAME_SCALE) ??
      agree(({ side }) => side && reductionOf(side), SAME_SCALE),
    !byNetwork || agree(({ side }) => side && fieldOf(side), SAME_FIELD),
  ].includes(false);
}

/** As "@0.5um@512px@12bit", or for slides ":224x128@0.5um". */
export function scaleStamp({ tiling, micronsPerPixel: um, side: px, bits: bit }: ImageScale): string {
  const parts = Object.entries({ um, px, bit }).map(([unit, value]) => (value ? `@${value}${unit}` : ''));
  return (tiling ? `:${tiling.size}x${tiling.most}` : '') + parts.join('');
}

const STAMP = /^(?::(\d+)x(\d+))?(?:@([\d.]+)um)?(?:@(\d+)px)?(?:@(\d+)bit)?$/;

export function parseScaleStamp(stamp: string): ImageScale | undefined {
  const [whole, size, most, microns, side, bits] = STAMP.exec(stamp) ?? [];
  if (whole === undefined) return undefined;
  return imageScale.safeParse({
    ...(size && { tiling: { size: Number(size), most: Number(most) } }),
    ...(microns && { micronsPerPixel: Number(microns) }),
    ...(side && { side: Number(side) }),
    ...(bits && { bits: Number(bits) }),
  }).data;
}

export function scaleName({ tiling, micronsPerPixel, side, bits }: ImageScale): string[] {
  return [
    tiling && `up to ${tiling.most} tiles of ${tiling.size} pixels`,
    side && `pictures of ${side} pixels`,
    micronsPerPixel && `${micronsPerPixel} µm a pixel`,
    bits && `${bits} bits`,
  ].filter((part) => typeof part === 'string');
}
