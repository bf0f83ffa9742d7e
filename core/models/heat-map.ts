// Where a model looked. It only scores cases, so it serves every learner.
import { textColumn, type Column } from '../data/dataset';
import { scoreCases, type FittedPipeline } from '../experiment/model/trained-model';
import type { FeatureDescription } from '../imaging/descriptions';
import type { Extractor, ImageMeasures } from '../imaging/extractor';
import { findExtractor } from '../imaging/extractors';
import { patchHeat, regionHeat, type HeatGrid, type ScoreVariants } from '../imaging/heat-map';
import type { Picture } from '../imaging/raster';
import { predictedClass } from '../learners/scores';

export interface HeatMap extends HeatGrid {
  /** The block of predictors that it shows. */
  readonly of: 'network' | 'measures';
  /** The model has named measures too, which were held as they are. */
  readonly isPartial: boolean;
}

export interface HeatRequest {
  readonly pipeline: FittedPipeline;
  /** The class whose score is mapped. Null is the predicted one. */
  readonly label: number | null;
  /** The case's columns that are not measured in the picture. One that is absent counts as missing. */
  readonly values: Readonly<Record<string, number | string | null>>;
}

/** A larger picture takes too long to measure again for each region. */
const MOST_REMEASURED_PIXELS = 512 * 512;

/** Scores variants of the features `varied`, with all else as the case has it. */
function scorer({ pipeline, label, values }: HeatRequest, varied: FeatureDescription[]): ScoreVariants {
  const places = new Map(varied.map(({ name }, place) => [name, place]));
  return (variants) => {
    const columns = pipeline.encoders.map(({ name, type }): Column => {
      const place = places.get(name);
      const cells = variants.map((own) => (place === undefined ? (values[name] ?? null) : own[place]));
      const texts = () => cells.map((cell) => (cell === null ? null : String(cell)));
      return type === 'numeric'
        ? { name, type, role: 'feature', values: Float64Array.from(cells, (cell) => Number(cell ?? NaN)) }
        : textColumn(name, 'feature', texts());
    });
    const scores = scoreCases(pipeline, { columns, rows: variants.length });
    // The first variant is the whole picture.
    return scores.map((own) => own[label ?? predictedClass(scores[0])]);
  };
}

/**
 * `measured` is what `extractor` made of `picture`; the network does not run again. Null where no map would
 * reflect the model: it uses nothing of the picture, or the user's own network, which has no patches.
 */
export async function heatMap(
  request: HeatRequest,
  extractor: Extractor,
  picture: Picture,
  { features, patches, mask }: ImageMeasures,
): Promise<HeatMap | null> {
  const used = new Set(request.pipeline.encoders.map(({ name }) => name));
  const inBlock = (wanted: HeatMap['of']) => extractor.features.filter(({ block }) => block === wanted);
  const uses = (block: HeatMap['of']) => inBlock(block).some(({ name }) => used.has(name));
  const of = uses('network') ? 'network' : 'measures';
  const measured = Object.fromEntries(extractor.features.map(({ name }, at) => [name, features[at]]));
  const score = scorer({ ...request, values: { ...request.values, ...measured } }, inBlock(of));
  let grid: HeatGrid | undefined;
  if (of === 'network') grid = patches && patchHeat(patches, picture, score);
  else if (uses(of) && picture.width * picture.height <= MOST_REMEASURED_PIXELS) {
    const measures = findExtractor({ modality: extractor.modality, version: extractor.version });
    grid = await regionHeat(measures, picture, extractor.outlines ? mask : undefined, score);
  }
  if (!grid?.values.some(Boolean)) return null;
  return { ...grid, of, isPartial: of === 'network' && uses('measures') };
}
