// How pigment and structure are arranged. A naevus tends to be concentric; a melanoma, lopsided and patchy.
import { ellipseOf } from '../ellipse';
import { valuesAt } from '../raster';
import { smooth } from '../smooth';
import { momentsOf, percentiles, type Features } from '../statistics';
import type { Lesion } from './lesion';

const SECTORS = 8;
export const PIGMENT_CORES = { quarter: 0.25, half: 0.5 };

/** How much the outer parts of eight sectors differ. The sectors turn with the long axis. */
function sectorFeatures({ mask, pixels, ellipse, depth, maps }: Lesion): Features {
  const [outer] = percentiles(valuesAt(depth, pixels), [0.6]);
  const rim = pixels.filter((pixel) => depth.values[pixel] <= Math.ceil(outer));
  const sectors = rim.map((pixel) => {
    const bearing = Math.atan2(Math.floor(pixel / mask.width) - ellipse.y, (pixel % mask.width) - ellipse.x);
    return Math.floor(((bearing - ellipse.angle) / (2 * Math.PI) + 1) * SECTORS) % SECTORS;
  });
  const features: Features = {};
  for (const [quantity, { values }] of Object.entries(maps)) {
    const [totals, counts] = [new Float32Array(SECTORS), new Int32Array(SECTORS)];
    for (let i = 0; i < rim.length; i++) {
      totals[sectors[i]] += values[rim[i]];
      counts[sectors[i]]++;
    }
    const means = totals.map((total, sector) => total / counts[sector]).filter(Number.isFinite);
    features[`asymmetry_${quantity}_sectors`] = Math.sqrt(momentsOf(means).sd);
  }
  return features;
}

/** Where the darkest parts lie, and how far they are from one round patch. */
function coreFeatures({ mask, pixels, ellipse, radius, lab }: Lesion): Features {
  const lightness = smooth(smooth(lab[0]), 2);
  const features: Features = {};
  for (const [name, share] of Object.entries(PIGMENT_CORES)) {
    const [limit] = percentiles(valuesAt(lightness, pixels), [share]);
    const core = pixels.filter((pixel) => lightness.values[pixel] <= limit + 0.05);
    const { x, y, major, minor } = ellipseOf(core, mask.width);
    features[`asymmetry_dark_${name}_offset`] = Math.hypot(x - ellipse.x, y - ellipse.y) / radius;
    features[`asymmetry_dark_${name}_scatter`] = Math.log(((Math.PI / 4) * major * minor) / core.length);
  }
  return features;
}

export function patternFeatures(lesion: Lesion): Features {
  return { ...sectorFeatures(lesion), ...coreFeatures(lesion) };
}
