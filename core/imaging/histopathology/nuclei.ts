import { groupBy } from '../../group-by';
import { argMax } from '../../numbers';
import { distanceTo } from '../morphology';
import { maskWhere, pixelsOf, valuesAt, type Mask, type Plane } from '../raster';
import { ellipseOf, fillHoles } from '../regions';
import { smooth } from '../smooth';
import { median, momentsOf, otsuThreshold, type Features } from '../statistics';

/** Otsu's method splits even an empty tile; a nucleus is at least this dense. */
const LEAST_DENSITY = 0.15;
const LEAST_PIXELS = 12;
/** Two nuclei are told apart when the neck between them is this many pixels shallower than both. */
const LEAST_NECK = 1.2;

/** A watershed of the distance to the background: pixels join their deepest neighbour, from the deepest down. */
function splitClumps(mask: Mask): Int32Array[] {
  const { width } = mask;
  const depth = distanceTo(mask, 0).values;
  const parents = new Int32Array(depth.length).fill(-1);
  const peakOf = (pixel: number) => {
    while (parents[pixel] !== pixel) pixel = parents[pixel] = parents[parents[pixel]];
    return pixel;
  };
  const pixels = pixelsOf(mask).sort((a, b) => depth[b] - depth[a] || a - b);
  for (const pixel of pixels) {
    const x = pixel % width;
    const sides = [x > 0 ? pixel - 1 : -1, x < width - 1 ? pixel + 1 : -1, pixel - width, pixel + width];
    const neighbours = sides.filter((side) => parents[side] >= 0);
    const peaks = neighbours.map(peakOf);
    const highest = peaks[argMax(peaks.map((peak) => depth[peak]))];
    for (const peak of peaks) if (depth[peak] - depth[pixel] < LEAST_NECK) parents[peak] = highest;
    parents[pixel] = peaks[argMax(neighbours.map((side) => depth[side]))] ?? pixel;
  }
  return [...groupBy(pixels, peakOf).values()].map((nucleus) => new Int32Array(nucleus));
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
