import { dot, range } from '../numbers';
import type { Picture } from './raster';

/** The hash has a bit for each of 16 × 16 frequencies. */
const SIDE = 16;
const CELLS = 64;
const COSINES = range(SIDE).map((k) =>
  range(CELLS).map((cell) => Math.cos((Math.PI * (k + 1) * (cell + 0.5)) / CELLS)),
);

/** The pixels from and to which a cell reaches: at least one. */
function spanOf(cell: number, length: number): [number, number] {
  const from = Math.min(length - 1, Math.round((cell * length) / CELLS));
  return [from, Math.max(from + 1, Math.round(((cell + 1) * length) / CELLS))];
}

/** Of green, which is most of brightness. */
function cellMeans({ width, height, rgb }: Picture): Float64Array[] {
  const columns = range(CELLS).map((cell) => spanOf(cell, width));
  return range(CELLS).map((row) => {
    const [top, bottom] = spanOf(row, height);
    const means = new Float64Array(CELLS);
    for (let cell = 0; cell < CELLS; cell++) {
      const left = columns[cell][0];
      const right = columns[cell][1];
      let total = 0;
      for (let y = top; y < bottom; y++)
        for (let x = left; x < right; x++) total += rgb[3 * (y * width + x) + 1];
      means[cell] = total / ((bottom - top) * (right - left));
    }
    return means;
  });
}

function hashOf(bitAt: (across: number, down: number) => number): string {
  const row = (down: number) => range(SIDE).reduce((bits, across) => (bits << 1) | bitAt(across, down), 0);
  return range(SIDE)
    .map((down) => row(down).toString(16).padStart(4, '0'))
    .join('');
}

/**
 * The signs of the low cosine frequencies, as 64 hex digits. They survive resizing, recompression and
 * a change of exposure. The usual 64 bits are too few when every picture is a dark spot on skin.
 */
export function perceptualHash(picture: Picture): string {
  const rows = cellMeans(picture);
  const byRow = range(SIDE).map((across) => rows.map((row) => dot(row, COSINES[across])));
  return hashOf((across, down) => Number(dot(byRow[across], COSINES[down]) > 1e-6));
}

/** The hashes of the same picture in its eight turned and mirrored positions: a mirror negates odd frequencies. */
export function turnedHashes(hash: string): string[] {
  const rows = range(SIDE).map((down) => parseInt(hash.slice(4 * down, 4 * down + 4), 16));
  const bit = (across: number, down: number) => (rows[down] >> (SIDE - 1 - across)) & 1;
  return range(8).map((turn) =>
    hashOf(
      (across, down) =>
        (turn & 4 ? bit(down, across) : bit(across, down)) ^ (turn & ~across & 1) ^ ((turn >> 1) & ~down & 1),
    ),
  );
}
