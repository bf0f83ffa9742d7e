// How pigment is arranged. A naevus tends to be concentric; a melanoma, lopsided and patchy.
import { pixelsAbove, pixelsUpTo, valuesAt, type Plane } from '../raster';
import { ellipseOf } from '../regions';
import { compressed, FLAT, median, momentsOf, summaryNamed, type Features } from '../statistics';
import { curvatureAt } from '../texture/curvature';
import { detailAt } from '../texture/texture';
import { pixelSample, type Lesion } from './lesion';

/** Where the darker half lies, and how far it is from one round patch. */
function darkHalfFeatures({ mask, pixels, ellipse, radius, scales }: Lesion): Features {
  const lightness = scales[2];
  const dark = pixelsUpTo(lightness, pixels, median(valuesAt(lightness, pixels)) + 0.05);
  const { x, y, major, minor } = ellipseOf(dark, mask.width);
  return {
    asymmetry_dark_half_offset: compressed(Math.hypot(x - ellipse.x, y - ellipse.y) / radius, 0.05),
    asymmetry_dark_half_scatter: compressed(((Math.PI / 4) * major * minor) / dark.length - 1, 0.05),
  };
}

/** The summed change in lightness, and the part of it that runs straight outwards from the centre. */
function slopesOf({ pixels, ellipse }: Lesion, { width, values }: Plane) {
  let [outwards, total] = [0, 0];
  for (let k = 0; k < pixels.length; k++) {
    const i = pixels[k];
    const column = i % width;
    if (column === 0 || column === width - 1 || i < width || i + width >= values.length) continue;
    const dx = column - ellipse.x;
    const dy = (i - column) / width - ellipse.y;
    const across = (values[i + 1] - values[i - 1]) / 2;
    const down = (values[i + width] - values[i - width]) / 2;
    outwards += (across * dx + down * dy) / Math.sqrt(dx * dx + dy * dy + 1e-6);
    total += Math.sqrt(across * across + down * down);
  }
  return { outwards, total };
}

/** The mean slope, over that of a lesion which rises by its own spread in one radius. */
function winding(lesion: Lesion, lightness: Plane): number {
  const { pixels, radius } = lesion;
  const slope = slopesOf(lesion, lightness).total / pixels.length;
  return compressed((slope * radius) / (momentsOf(valuesAt(lightness, pixels)).sd + 0.1), 0.1);
}

export function patternFeatures(lesion: Lesion): Features {
  const { scales, skinPixels } = lesion;
  const { outwards, total } = slopesOf(lesion, scales[3]);
  const mottling = (level: number) =>
    compressed(median(detailAt(scales[level], scales[level + 1], skinPixels)), 0.01);
  return {
    ...darkHalfFeatures(lesion),
    asymmetry_fading: total > 0 ? compressed(1 - outwards / total, 0.05) : 0,
    relief_winding: winding(lesion, scales[2]),
    skin_mottling_fine: mottling(1),
    skin_mottling_coarse: mottling(2),
  };
}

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
