import { ellipseOf } from '../ellipse';
import { distanceTo } from '../morphology';
import { maskWhere, valuesAt, type Mask, type Plane } from '../raster';
import { fillHoles, regionsOf } from '../regions';
import { smooth } from '../smooth';
import { median, momentsOf, otsuThreshold, type Features } from '../statistics';

/** Otsu's method splits even an empty tile; a nucleus is at least this dense. */
const LEAST_DENSITY = 0.15;
const LEAST_PIXELS = 12;
/** A nucleus's core is the part this deep, as a share of its clump's greatest depth. */
const CORE_DEPTH = 0.7;

/** Touching nuclei meet at a neck, so each has a core of its own, from which it is grown back. */
function splitClumps(mask: Mask): Int32Array[] {
  const { width, inside } = mask;
  const depth = distanceTo(mask, 0).values;
  const coreFrom = new Float32Array(depth.length).fill(Infinity);
  for (const clump of regionsOf(mask)) {
    const deepest = clump.reduce((most, pixel) => Math.max(most, depth[pixel]), 0);
    for (const pixel of clump) coreFrom[pixel] = CORE_DEPTH * deepest;
  }
  const nuclei = regionsOf(maskWhere(mask, (i) => depth[i] >= coreFrom[i])).map((core) => [...core]);
  const owner = new Int32Array(depth.length).fill(-1);
  nuclei.forEach((core, index) => core.forEach((pixel) => (owner[pixel] = index)));
  const queue = nuclei.flat();
  for (const pixel of queue) {
    const x = pixel % width;
    for (const next of [
      x > 0 ? pixel - 1 : -1,
      x < width - 1 ? pixel + 1 : -1,
      pixel - width,
      pixel + width,
    ]) {
      if (inside[next] !== 1 || owner[next] >= 0) continue;
      owner[next] = owner[pixel];
      nuclei[owner[pixel]].push(next);
      queue.push(next);
    }
  }
  return nuclei.map((pixels) => Int32Array.from(pixels));
}

/** Each nucleus as its pixel indices. */
export function findNuclei(haematoxylin: Plane): Int32Array[] {
  const { values } = smooth(haematoxylin);
  const threshold = Math.max(LEAST_DENSITY, otsuThreshold(values));
  const stained = fillHoles(maskWhere(haematoxylin, (i) => values[i] > threshold));
  return splitClumps(stained).filter((nucleus) => nucleus.length >= LEAST_PIXELS);
}

/** All zero when there are no nuclei. */
export function nuclearFeatures(nuclei: readonly Int32Array[], haematoxylin: Plane): Features {
  const pixels = haematoxylin.values.length;
  const areas = Float32Array.from(nuclei, (nucleus) => nucleus.length);
  const ellipses = nuclei.map((nucleus) => ellipseOf(nucleus, haematoxylin.width));
  const stains = nuclei.map((nucleus) => momentsOf(valuesAt(haematoxylin, nucleus)));
  const over = (measure: (index: number) => number) => momentsOf(areas.map((_, index) => measure(index)));
  const area = momentsOf(areas);
  const elongation = over((i) => 1 - ellipses[i].minor / ellipses[i].major);
  const alignment = [Math.cos, Math.sin].map((part) => over((i) => part(2 * ellipses[i].angle)).mean);
  return {
    nuclei_density: (10_000 * nuclei.length) / pixels,
    nuclei_area_share: (area.mean * nuclei.length) / pixels,
    nuclei_size: median(areas),
    nuclei_size_variation: area.sd / Math.max(1, area.mean),
    nuclei_elongation: elongation.mean,
    nuclei_elongation_sd: elongation.sd,
    nuclei_regularity: over((i) => areas[i] / ((Math.PI / 4) * ellipses[i].major * ellipses[i].minor)).mean,
    nuclei_alignment: Math.hypot(...alignment),
    nuclei_stain: over((i) => stains[i].mean).mean,
    nuclei_chromatin: over((i) => stains[i].sd).mean,
  };
}
