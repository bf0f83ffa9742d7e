// What a model of slides makes of each tile. Its calibration is by slide, so a tile has a score and never a risk.
import type { Dataset } from '../data/dataset';
import type { Tiles } from '../data/tiles';
import { poolScores } from '../evaluation/pooling';
import { scoreTiles, type FittedPipeline } from '../experiment/model/trained-model';
import { HEAT } from '../palette';
import { descendingOrder } from '../numbers';

/** Above 0, a slide of nothing but such tiles would be called `finding`. None if the model did not learn from tiles. */
export function tileLeanings(
  pipeline: FittedPipeline,
  slides: Pick<Dataset, 'columns' | 'tiles'>,
  row: number,
  finding: number,
): number[] {
  const { pooling } = pipeline;
  if (!pooling || !slides.tiles?.ofRow[row]) return [];
  return scoreTiles(pipeline, slides, row).map((own) => {
    const scores = poolScores([own], pooling);
    return (scores[finding] - Math.max(...scores.toSpliced(finding, 1))) / 2;
  });
}

interface ScoredTiles {
  readonly tiles: Pick<Tiles, 'side' | 'x' | 'y'>;
  readonly scores: readonly number[];
  readonly finding: string;
}

/** As QuPath imports tiles, in the pixels of the finest level, the most suspicious first. It names no slide. */
export function tileGeoJson({ tiles: { side, x, y }, scores, finding }: ScoredTiles): string {
  const features = descendingOrder(scores).map((tile, rank) => {
    const ring = [
      [0, 0],
      [side, 0],
      [side, side],
      [0, side],
      [0, 0],
    ].map(([right, down]) => [x[tile] + right, y[tile] + down]);
    // In QuPath a colon divides a class from its parent.
    const name = finding.replaceAll(':', ' ');
    return {
      type: 'Feature',
      geometry: { type: 'Polygon', coordinates: [ring] },
      properties: {
        objectType: 'tile',
        classification:
          scores[tile] > 0
            ? { name: `For ${name}`, color: HEAT.raised }
            : { name: `Against ${name}`, color: HEAT.lowered },
        measurements: { [`Score for ${finding}`]: scores[tile], Rank: rank + 1 },
      },
    };
  });
  return JSON.stringify({ type: 'FeatureCollection', features });
}
