import { textColumn } from '@core/data/dataset';
import { mean, range } from '@core/numbers';
import { createRandom, normal } from '@core/random';

/** Slides of generated features. In a positive one, the first `share` of the tiles lie `gap` away on two of them. */
export function drawSlides({ slides = 40, tiles = 20, width = 6, share = 0.1, gap = 4, seed = 1 } = {}) {
  const random = createRandom(seed, 'slides');
  const features = range(width).map((at) => `f${at}`);
  const ofRow = range(slides).map((row) => {
    const own = features.map(() => normal(random, 0, 0.3));
    const isTumour = (tile) => row % 2 === 1 && tile < share * tiles;
    const values = Float32Array.from({ length: tiles * width }, (_, at) =>
      normal(random, own[at % width] + (at % width < 2 && isTumour(Math.floor(at / width)) ? gap : 0)),
    );
    return {
      side: 224,
      x: Int32Array.from(range(tiles), (tile) => 224 * tile),
      y: new Int32Array(tiles),
      features: values,
    };
  });
  const info = (title) => ({ title, family: 'Generated', meaning: title, block: 'measures' });
  const columns = features.map((name, at) => ({
    name,
    info: info(name),
    role: 'feature',
    type: 'numeric',
    values: Float64Array.from(ofRow, (own) =>
      mean(range(tiles).map((tile) => own.features[tile * width + at])),
    ),
  }));
  return {
    rows: slides,
    columns: [
      textColumn(
        'slide',
        'id',
        range(slides).map((row) => `S${seed}-${row}`),
        'text',
      ),
      ...columns,
    ],
    labelName: 'diagnosis',
    classes: ['benign', 'malignant'],
    labels: Int32Array.from(range(slides), (row) => row % 2),
    origin: {},
    tiles: { features, ofRow },
  };
}

/** The same as an ordinary table, with a row for each tile. */
export function asTileCsv({ rows, columns: [ids], classes, labels, tiles: { features, ofRow } }) {
  const lines = range(rows).flatMap((row) =>
    range(ofRow[row].x.length).map((tile) => [
      ids.levels[row],
      ...ofRow[row].features.subarray(tile * features.length, (tile + 1) * features.length),
      classes[labels[row]],
    ]),
  );
  return [['slide', ...features, 'diagnosis'], ...lines].join('\n');
}
