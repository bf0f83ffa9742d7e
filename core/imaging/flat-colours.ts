import { sum } from '../numbers';
import type { Picture } from './raster';

const SAMPLE = 4096;

/** How much of a picture its few commonest colours cover: nearly all of a mask, and little of a photograph. */
export function flatShare({ rgb }: Picture, colours: number): number {
  const pixels = rgb.length / 3;
  const counts = new Map<number, number>();
  for (let k = 0; k < SAMPLE; k++) {
    // Steps of the golden ratio spread evenly, and fall into step with no row length.
    const at = 3 * Math.floor(((k * 0.6180339887) % 1) * pixels);
    const colour = (rgb[at] << 16) | (rgb[at + 1] << 8) | rgb[at + 2];
    counts.set(colour, (counts.get(colour) ?? 0) + 1);
  }
  return sum([...counts.values()].sort((a, b) => b - a).slice(0, colours)) / SAMPLE;
}

/** Compression leaves grey a few levels of colour. */
const GREY_WITHIN = 3;

export const isGrey = ({ rgb }: Picture) =>
  rgb.every((level, i) => Math.abs(level - rgb[i - (i % 3)]) <= GREY_WITHIN);
