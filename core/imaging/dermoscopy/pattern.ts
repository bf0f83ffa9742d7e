// How pigment and structure are arranged. A naevus tends to be concentric; a melanoma, lopsided and patchy.
import { ellipseOf } from '../ellipse';
import { pixelsUpTo, valuesAt, type Plane } from '../raster';
import { compressed, median, momentsOf, percentiles, type Features } from '../statistics';
import { detailAt } from '../texture/wavelets';
import type { Lesion } from './lesion';

const SECTORS = 8;
export const PIGMENT_CORES = { quarter: 0.25, half: 0.5 };

/** How much the outer parts of eight sectors differ. The sectors turn with the long axis. */
function sectorFeatures({ mask, pixels, ellipse, depth, maps }: Lesion): Features {
  const [outer] = percentiles(valuesAt(depth, pixels), [0.6]);
  const rim = pixelsUpTo(depth, pixels, Math.ceil(outer));
  const sectors = new Uint8Array(rim.length);
  const [cos, sin] = [Math.cos(ellipse.angle), Math.sin(ellipse.angle)];
  for (let i = 0; i < rim.length; i++) {
    const dx = (rim[i] % mask.width) - ellipse.x;
    const dy = Math.floor(rim[i] / mask.width) - ellipse.y;
    const along = cos * dx + sin * dy;
    const across = cos * dy - sin * dx;
    sectors[i] = (along > 0 ? 4 : 0) + (across > 0 ? 2 : 0) + (Math.abs(along) > Math.abs(across) ? 1 : 0);
  }
  const features: Features = {};
  for (const [quantity, { values }] of Object.entries(maps)) {
    const [totals, counts] = [new Float32Array(SECTORS), new Int32Array(SECTORS)];
    for (let i = 0; i < rim.length; i++) {
      totals[sectors[i]] += values[rim[i]];
      counts[sectors[i]]++;
    }
    const means = totals.map((total, sector) => total / counts[sector]).filter(Number.isFinite);
    features[`asymmetry_${quantity}_sectors`] = compressed(momentsOf(means).sd, 0.1);
  }
  return features;
}

/** Where the darkest parts lie, and how far they are from one round patch. */
function coreFeatures({ mask, pixels, ellipse, radius, scales }: Lesion): Features {
  const lightness = scales[2];
  const features: Features = {};
  for (const [name, share] of Object.entries(PIGMENT_CORES)) {
    const [limit] = percentiles(valuesAt(lightness, pixels), [share]);
    const core = pixelsUpTo(lightness, pixels, limit + 0.05);
    const { x, y, major, minor } = ellipseOf(core, mask.width);
    features[`asymmetry_dark_${name}_offset`] = compressed(
      Math.hypot(x - ellipse.x, y - ellipse.y) / radius,
      0.05,
    );
    features[`asymmetry_dark_${name}_scatter`] = compressed(
      ((Math.PI / 4) * major * minor) / core.length - 1,
      0.05,
    );
  }
  return features;
}

/** The share of the change in lightness that does not run straight outwards from the centre. */
function disorderOfSlopes({ pixels, ellipse }: Lesion, { width, values }: Plane): number {
  let [outwards, total] = [0, 0];
  for (let k = 0; k < pixels.length; k++) {
    const i = pixels[k];
    const column = i % width;
    if (column === 0 || column === width - 1 || i < width || i + width >= values.length) continue;
    const dx = column - ellipse.x;
    const dy = (i - column) / width - ellipse.y;
    const across = values[i + 1] - values[i - 1];
    const down = values[i + width] - values[i - width];
    outwards += (across * dx + down * dy) / Math.sqrt(dx * dx + dy * dy + 1e-6);
    total += Math.sqrt(across * across + down * down);
  }
  return total > 0 ? compressed(1 - outwards / total, 0.05) : 0;
}

export function patternFeatures(lesion: Lesion): Features {
  const { scales, skinPixels } = lesion;
  const mottling = (level: number) =>
    compressed(median(detailAt(scales[level], scales[level + 1], skinPixels)), 0.01);
  return {
    ...sectorFeatures(lesion),
    ...coreFeatures(lesion),
    asymmetry_fading_fine: disorderOfSlopes(lesion, scales[1]),
    asymmetry_fading_coarse: disorderOfSlopes(lesion, scales[3]),
    skin_mottling_fine: mottling(1),
    skin_mottling_coarse: mottling(2),
  };
}
