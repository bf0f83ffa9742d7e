// A few small slides in a folder for each class. Tumour fills the right column of a positive one.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '@core/numbers';
import { tissueTile, writeSlide } from './slides';

export const SIDE = 112;
export const [ACROSS, DOWN] = [3, 2];
export const TUMOUR_LEFT = (ACROSS - 1) * SIDE;

export function writeStudySlide(path: string, seed: number, hasTumour: boolean) {
  const tiles = range(ACROSS * DOWN).map((at) =>
    tissueTile(100 * seed + at, hasTumour && at % ACROSS === ACROSS - 1 ? 45 : 8 + (seed % 3), SIDE),
  );
  return writeSlide(path, {
    ...{ width: ACROSS * SIDE, height: DOWN * SIDE, side: SIDE, micronsPerPixel: 0.5, levels: 2 },
    tileAt: (column, row) => tiles[row * ACROSS + column],
  });
}

/** Gives the request to import them, but for its folder. Rows from `each` on are of tumour. */
export async function writeSlideStudy(folder: string, each: number) {
  for (const seed of range(2 * each)) {
    const name = seed < each ? 'normal' : 'tumour';
    mkdirSync(join(folder, name), { recursive: true });
    await writeStudySlide(join(folder, name, `Okafor-${10 + seed}.svs`), seed, seed >= each);
  }
  const tiling = { size: SIDE, most: ACROSS * DOWN };
  return { name: 'Slides', labels: 'folders', modality: 'slide', extraFeatures: [], tiling };
}
