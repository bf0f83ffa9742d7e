import { argMax, range } from '../../numbers';
import { toLab } from '../colour-spaces';
import type { ImageMeasures } from '../extractor';
import { dilate, distanceTo, erode, open } from '../morphology';
import { convexHull, fillPolygon, traceOutline } from '../polygon';
import {
  areaOf,
  emptyPlane,
  maskWhere,
  pixelsAbove,
  pixelsOf,
  pixelsUpTo,
  planeOf,
  valuesAt,
  type Mask,
  type Picture,
  type Plane,
  type Size,
} from '../raster';
import { fillHoles, maskOfRegions, regionsOf } from '../regions';
import { smooth } from '../smooth';
import { median, otsuThreshold, percentiles } from '../statistics';

// Lengths are in pixels of a picture 128 long.
const THINNEST_PART = 2;
const WIDEST_BAY = 8;
const SKIN_FROM = 4;
const SURROUNDINGS = 30;
const LEAST_SKIN_PIXELS = 200;
/** Shadows change lightness more than colour, so colour is the surer sign of a lesion. */
const COLOUR_WEIGHT = 1.5;
/** Below 1, so that a black blotch does not pull the threshold above the paler pigment around it. */
const COMPRESSION = 0.7;
/** A lesion ends where its pigment fades out, short of Otsu's threshold on the way from skin. */
const THRESHOLD_SHARE = 0.85;
/** Clinicians draw just outside the pigment. As a share of the lesion's radius. */
const MARGIN = 0.06;
/** In L*a*b* units: about one just noticeable difference. */
const LEAST_DIFFERENCE = 2;

/** A bell over the picture: whoever took it aimed at the lesion. */
function centrality(size: Size): Plane {
  const bell = (length: number) =>
    range(length).map((i) => Math.exp(-(((i + 0.5) / length - 0.5) ** 2) / 0.08));
  const [across, down] = [bell(size.width), bell(size.height)];
  return planeOf(size, (i) => across[i % size.width] * down[Math.floor(i / size.width)]);
}

/** How far each pixel's colour is from that of the skin. Being lighter, like glare, does not count. */
function distanceFromSkin(lab: readonly Plane[], skin: Int32Array): Plane {
  const [lightness, redness, yellowness] = lab.map(({ values }) => values);
  const [skinLightness, skinRedness, skinYellowness] = lab.map((plane) => median(valuesAt(plane, skin)));
  const map = emptyPlane(lab[0]);
  for (let i = 0; i < map.values.length; i++) {
    const colour = (redness[i] - skinRedness) ** 2 + (yellowness[i] - skinYellowness) ** 2;
    const darker = Math.max(0, skinLightness - lightness[i]);
    map.values[i] = Math.exp(
      (COMPRESSION / 2) * Math.log(darker * darker + COLOUR_WEIGHT * COLOUR_WEIGHT * colour),
    );
  }
  return map;
}

/** The region that stands out from the skin. Position counts for more than size, or a sticker would win. */
function standingOut(map: Plane, zone: Int32Array, visible: Int32Array, central: Plane) {
  const cut = otsuThreshold(valuesAt(map, zone));
  const skinLevel = median(valuesAt(map, pixelsUpTo(map, zone, cut)));
  const threshold = Math.max(
    LEAST_DIFFERENCE ** COMPRESSION,
    skinLevel + THRESHOLD_SHARE * (cut - skinLevel),
  );
  const regions = regionsOf(open(maskOfRegions(map, [pixelsAbove(map, visible, threshold)]), THINNEST_PART));
  const scores = regions.map(
    (region) => region.reduce((all, i) => all + central.values[i], 0) / Math.sqrt(region.length),
  );
  const best = argMax(scores);
  const rivalled = scores.some((score, index) => index !== best && score > 0.5 * scores[best]);
  return { mask: fillHoles(maskOfRegions(map, regions.slice(best, best + 1))), threshold, rivalled };
}

/** Bridges narrow bays and adds the margin. The hull keeps the bridging from reaching for the picture's edge. */
function drawAround(pigment: Mask, field: Mask): Mask {
  const hull = fillPolygon(pigment, convexHull(traceOutline(pigment))).inside;
  const closed = erode(dilate(pigment, WIDEST_BAY), WIDEST_BAY).inside;
  const bridged = fillHoles(maskWhere(pigment, (i) => (pigment.inside[i] | (closed[i] & hull[i])) === 1));
  const grown = dilate(bridged, MARGIN * Math.sqrt(areaOf(bridged) / Math.PI)).inside;
  return maskWhere(pigment, (i) => (grown[i] & field.inside[i]) === 1);
}

/** Finds the lesion twice: against the skin at the picture's edge, then against the skin around that first find. */
export function segmentLesion(picture: Picture, field: Mask): Pick<ImageMeasures, 'mask' | 'doubt'> {
  const lab = toLab(picture).map((plane) => smooth(plane));
  const central = centrality(picture);
  const visible = pixelsOf(field);
  const [edge] = percentiles(valuesAt(central, visible), [0.4]);
  const rim = pixelsUpTo(central, visible, edge);
  const [shadow] = percentiles(valuesAt(lab[0], rim), [0.3]);
  const litRim = pixelsAbove(lab[0], rim, shadow - 0.1);
  const firstMap = distanceFromSkin(lab, litRim);
  const first = standingOut(firstMap, pixelsAbove(central, visible, edge), visible, central);

  const away = distanceTo(first.mask, 1);
  const skin = pixelsUpTo(firstMap, pixelsAbove(away, visible, SKIN_FROM), first.threshold);
  const map = skin.length >= LEAST_SKIN_PIXELS ? distanceFromSkin(lab, skin) : firstMap;
  const { mask, threshold, rivalled } = standingOut(
    map,
    pixelsUpTo(away, visible, SURROUNDINGS),
    visible,
    central,
  );
  const area = areaOf(mask);
  if (area === 0) {
    return {
      mask: maskWhere(picture, (i) => central.values[i] > 0.5),
      doubt: 'No lesion stands out from the skin, so the middle of the picture was measured.',
    };
  }
  const firm = pixelsAbove(map, pixelsOf(mask), 1.25 * threshold).length / area;
  const doubts: [boolean, string][] = [
    [rivalled, 'Another patch could be the lesion, or a part of it.'],
    [area > 0.7 * visible.length, 'The lesion leaves little skin to compare it with.'],
    [firm < 0.72, 'The lesion fades into the skin, so its border is uncertain.'],
  ];
  return { mask: drawAround(mask, field), doubt: doubts.find(([applies]) => applies)?.[1] ?? null };
}
