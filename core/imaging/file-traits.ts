import { mean } from '../numbers';
import type { Size } from './raster';

const QUANTISATION = 0xdb;
const START_OF_SCAN = 0xda;

/** The mean step of a JPEG's first quantisation table and the length of its metadata, which cameras and programs each have their own of. */
function jpegHeader(file: Uint8Array): number[] {
  let [step, metadata] = [0, 0];
  for (let at = 2; at + 69 < file.length && file[at] === 0xff && file[at + 1] !== START_OF_SCAN;) {
    const length = 256 * file[at + 2] + file[at + 3];
    if (file[at + 1] === QUANTISATION) step ||= mean(file.subarray(at + 5, at + 69));
    else if (file[at + 1] >= 0xe0) metadata += length;
    at += 2 + length;
  }
  return [step, metadata];
}

/**
 * A picture's size and shape, and what wrote its file. The length of the file is not among them: it
 * tells how much detail a picture has, and so tells tissues apart by right.
 */
export function fileTraits(file: Uint8Array, { width, height }: Size): number[] {
  const [isJpeg, isPng] = [file[0] === 0xff, file[0] === 0x89];
  const header = isJpeg ? jpegHeader(file) : [0, 0];
  return [width, height, width / height, Number(isJpeg), Number(isPng), ...header].map(Math.log1p);
}
