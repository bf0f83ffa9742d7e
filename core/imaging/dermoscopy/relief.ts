import { pixelsAbove, type Plane } from '../raster';
import { FLAT, summaryNamed, type Features } from '../statistics';
import { curvatureAt } from '../texture/curvature';
import { pixelSample, type Lesion } from './lesion';

/** The mean and mean square of the bowl's share of the curvature, weighted by its strength. */
function reliefOf(plane: Plane, pixels: Int32Array, gap: number): Features {
  const { bowl, strength } = curvatureAt(plane, pixelSample(pixels), gap);
  let [signed, squares, all] = [0, 0, FLAT];
  for (let k = 0; k < bowl.length; k++) {
    if (strength[k] === 0) continue;
    signed += bowl[k];
    squares += (bowl[k] * bowl[k]) / strength[k];
    all += strength[k];
  }
  return { heaping: signed / all, roundness: squares / all };
}

/** Pigment as a landscape. A naevus tends to be one smooth hill; a melanoma has pits, spurs and outlying mounds. */
export function reliefFeatures(lesion: Lesion): Features {
  const { pigments, pixels, depth, coreDepth, borderPixels, skinPixels } = lesion;
  const core = pixelsAbove(depth, pixels, coreDepth);
  const features = Object.entries(pigments.scales).flatMap(([pigment, [, medium, coarse]]) => [
    summaryNamed(`relief_${pigment}_centre`, reliefOf(coarse, core, 4)),
    summaryNamed(`relief_${pigment}_border`, reliefOf(coarse, borderPixels, 4)),
    summaryNamed(`relief_${pigment}_fringe`, reliefOf(medium, borderPixels, 2)),
    summaryNamed(`relief_${pigment}_skin`, reliefOf(coarse, skinPixels, 4)),
  ]);
  return Object.assign({}, ...features);
}
