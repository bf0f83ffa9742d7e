import { Matrix, solve } from 'ml-matrix';
import { argMax, range } from '../../numbers';
import { toLab, type Lab } from '../colour-spaces';
import { dilate, erode, open } from '../morphology';
import { convexHull, fillPolygon, traceOutline } from '../polygon';
import {
  areaOf,
  maskWhere,
  pixelsOf,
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

export const T = {
  chroma: 1.5,
  level: 0.8,
  power: 1,
  grow: 2,
  close: 8,
  open: 2,
  sigma: 0.2,
  ridge: 0.01,
  hull: 0,
  otsuSigma: 0.35,
  bright: 0,
  rounds: 2,
  join: 0.3,
};

export interface Segmentation {
  readonly mask: Mask;
  readonly doubt: string | null;
}

function centreWeights({ width, height }: Size, spread: number): Float32Array {
  const bell = (length: number) =>
    range(length).map((i) => Math.exp(-(((i + 0.5) / length - 0.5) ** 2) / (2 * spread ** 2)));
  const [across, down] = [bell(width), bell(height)];
  return planeOf({ width, height }, (i) => across[i % width] * down[Math.floor(i / width)]).values;
}

function shadingOf(plane: Plane, skin: Int32Array): Plane {
  const { width, height, values } = plane;
  const side = Math.max(width, height) / 2;
  const xOf = (i: number) => ((i % width) + 0.5 - width / 2) / side;
  const yOf = (i: number) => (Math.floor(i / width) + 0.5 - height / 2) / side;
  const normal = new Float64Array(16);
  const moments = new Float64Array(4);
  const terms = Float64Array.of(1, 0, 0, 0);
  for (const i of skin) {
    terms[1] = xOf(i);
    terms[2] = yOf(i);
    terms[3] = terms[1] ** 2 + terms[2] ** 2;
    for (let a = 0; a < 4; a++) {
      moments[a] += terms[a] * values[i];
      for (let b = 0; b < 4; b++) normal[4 * a + b] += terms[a] * terms[b];
    }
  }
  for (let a = 1; a < 4; a++) normal[5 * a] += T.ridge * skin.length;
  const [level, tiltX, tiltY, bowl] = solve(
    Matrix.from1DArray(4, 4, [...normal]),
    Matrix.columnVector([...moments]),
  ).to1DArray();
  return planeOf(plane, (i) => level + xOf(i) * (tiltX + bowl * xOf(i)) + yOf(i) * (tiltY + bowl * yOf(i)));
}

function unlikeness(lab: readonly Plane[], skin: Int32Array): Plane {
  const [l, a, b] = lab.map((p) => p.values);
  const [sl, sa, sb] = lab.map((plane) => shadingOf(plane, skin).values);
  return planeOf(
    lab[0],
    (i) =>
      Math.sqrt(
        Math.max(0, sl[i] - l[i]) ** 2 + T.chroma ** 2 * ((a[i] - sa[i]) ** 2 + (b[i] - sb[i]) ** 2),
      ) ** T.power,
  );
}

function central(mask: Mask, weights: Float32Array): Int32Array[] {
  const regions = regionsOf(mask);
  const scores = regions.map((region) => region.reduce((all, i) => all + weights[i], 0));
  return regions.length ? [regions[argMax(scores)]] : [];
}

export function segmentLesion(picture: Picture, field: Mask): Segmentation {
  const lab = toLab(picture).map((p) => smooth(p));
  const weights = centreWeights(picture, T.sigma);
  const inField = pixelsOf(field);
  const cut = otsuThreshold(valuesAt(lab[0], inField));
  const [outer] = percentiles(valuesAt({ ...lab[0], values: weights }, inField), [0.4]);
  const ring = inField.filter((i) => weights[i] <= outer);
  const [low] = percentiles(valuesAt(lab[0], ring), [0.3]);
  let skin = ring.filter((i) => lab[0].values[i] >= low);
  if (!skin.length) skin = inField;
  let mask = field;
  for (let round = 0; round < T.rounds; round++) {
    const map = unlikeness(lab, skin);
    const zone =
      round === 0
        ? inField.filter((i) => weights[i] > outer)
        : (() => {
            const d = dilate(mask, T.otsuSigma * 60).inside;
            return inField.filter((i) => d[i] === 1);
          })();
    const v = valuesAt(map, zone);
    const t0 = otsuThreshold(v);
    const base = median(v.filter((x) => x <= t0));
    const t = base + T.level * (t0 - base);
    mask = fillHoles(
      maskOfRegions(
        picture,
        central(
          open(
            maskWhere(picture, (i) => field.inside[i] === 1 && map.values[i] > t),
            T.open,
          ),
          weights,
        ),
      ),
    );
    const near = dilate(mask, 4).inside;
    const rest = inField.filter((i) => !near[i] && map.values[i] <= t);
    if (rest.length > 200) skin = rest;
  }
  if (areaOf(mask) < 10) return { mask: maskWhere(picture, (i) => weights[i] > 0.5), doubt: 'none' };
  const hull = fillPolygon(picture, convexHull(traceOutline(mask)));
  const closed = erode(dilate(mask, T.close), T.close);
  const grown = dilate(
    T.hull
      ? hull
      : fillHoles(
          maskWhere(picture, (i) => mask.inside[i] === 1 || (closed.inside[i] & hull.inside[i]) === 1),
        ),
    T.grow,
  );
  return { mask: maskWhere(picture, (i) => (grown.inside[i] & field.inside[i]) === 1), doubt: null };
}
