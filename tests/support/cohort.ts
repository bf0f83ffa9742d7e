// Slides to import, and whole cohorts of generated features that need no slide file.
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { textColumn, type Dataset } from '@core/data/dataset';
import { meanOfTiles, type Tiles } from '@core/data/tiles';
import { tileTableText } from '@core/folders/tile-table';
import { chooseExtractor, findExtractor, withBlocks, type Description } from '@core/imaging/extractors';
import { range } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { writeOutput } from '../../main/files/io';
import { attachImages, stageImage } from '../../main/store/images';
import { createDataset } from '../../main/workflows/datasets/create';
import { tissueTile, writeSlide } from './slides';

/** Four tiles of tissue, of 224 pixels. One that is `malignant` by its path has more nuclei. */
export function smallSlide(folder: string, path: string, seed: number, micronsPerPixel = 0.5) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  const random = createRandom(seed, 'layout');
  const places = range(4).map((column) => 4 * Math.floor(4 * random()) + column);
  return writeSlide(join(folder, path), {
    ...{ width: 896, height: 896, micronsPerPixel, levels: 2 },
    tileAt: (column, row) =>
      places.includes(4 * row + column)
        ? tissueTile(10 * seed + column, path.includes('malignant') ? 120 : 30)
        : null,
  });
}

interface Cohort {
  readonly slides?: number;
  readonly tiles?: number;
  readonly describe?: Description;
  /** How many of the slides have a label. */
  readonly labelled?: number;
}

const FACTORS = 12;

/** Features are noisy copies of a few factors. Every other slide is malignant, and a quarter of its tiles differ in three. */
export function generatedCohort({
  slides = 1000,
  tiles = 128,
  describe = 'both',
  labelled = slides,
}: Cohort = {}): Dataset {
  const tiling = { size: 224, most: tiles };
  const origin = { extractor: { ...chooseExtractor('slide', describe), tiling, micronsPerPixel: 0.5 } };
  const names = findExtractor(origin.extractor).features.map(({ name }) => name);
  const random = createRandom(1, 'cohort');
  const ofRow = range(slides).map((slide): Tiles => {
    const own = range(FACTORS).map(() => normal(random) / 2);
    const features = new Float32Array(tiles * names.length);
    for (let tile = 0; tile < tiles; tile++) {
      const isTumour = slide % 2 === 1 && tile % 4 === 0;
      const factors = own.map((shift, factor) => normal(random, shift + (isTumour && factor < 3 ? 3 : 0)));
      for (let j = 0; j < names.length; j++)
        features[tile * names.length + j] = factors[j % FACTORS] + 3 * (random() - 0.5);
    }
    const places = Int32Array.from(range(tiles));
    return {
      side: 224,
      x: places.map((at) => 224 * (at % 16)),
      y: places.map((at) => 224 * (at >> 4)),
      features,
    };
  });
  const means = ofRow.map(meanOfTiles);
  const measured = names.map((name, j) => ({
    ...({ name, role: 'feature', type: 'numeric' } as const),
    values: Float64Array.from(means, (mean) => mean[j]),
  }));
  const ids = textColumn(
    'image',
    'id',
    range(slides).map((slide) => `s${slide + 1}.svs`),
    'text',
  );
  return {
    rows: slides,
    columns: [ids, ...withBlocks(measured, origin)],
    labelName: 'diagnosis',
    classes: ['benign', 'malignant'],
    labels: Int32Array.from(range(slides), (slide) => (slide < labelled ? slide % 2 : -1)),
    origin,
    tiles: { features: names, ofRow },
  };
}

export const writeCohort = (path: string, cohort: Dataset) => writeOutput(path, tileTableText(cohort));

/** As an import stores it, a slide at a time. */
export async function storeCohort(db: Database, cohort: Dataset): Promise<number> {
  const imageIds: number[] = [];
  const picture = new Uint8Array(1);
  for (const [row, tiles] of (cohort.tiles?.ofRow ?? []).entries()) {
    if (!tiles) continue;
    const [name, size] = [`s${row + 1}.svs`, { width: 3584, height: 3584 }];
    const slide = { ...size, micronsPerPixel: 0.5, tissueTiles: tiles.x.length, tiles };
    const image = {
      ...size,
      slide,
      sha256: name,
      hash: '',
      doubt: null,
      outline: [],
      view: picture,
      thumbnail: picture,
    };
    imageIds.push(stageImage(db, name, name, image, 'automatic'));
    await new Promise(setImmediate);
  }
  return createDataset(db, 'Cohort', 'generated', cohort, {
    alongside: (id) => attachImages(db, id, 0, imageIds),
  });
}
