// Dots, network and streaks, told apart by how the pigment map bends. A naevus tends to repeat one of them.
import { range } from '../../numbers';
import { emptyPlane, type Size } from '../raster';
import { floats, integers } from '../scratch';
import { smooth } from '../smooth';
import { compressed, FLAT, median, momentsOf, summaryNamed, type Features } from '../statistics';
import { curvatureAt, type Curvature } from '../texture/curvature';
import { pixelSample, type Lesion } from './lesion';

/** Patches lie this many pixels apart, and blur into each other so that the grid's position hardly matters. */
const STEP = 4;

type Patches = ReturnType<typeof patchesOf>;

function patchesOf({ width, height }: Size, pixels: Int32Array) {
  // An empty frame, so that smoothing treats all sides alike.
  const grid = { width: Math.ceil(width / STEP) + 2, height: Math.ceil(height / STEP) + 2 };
  const [homes, counts] = [integers(pixels.length), floats(grid.width * grid.height)];
  for (let k = 0; k < pixels.length; k++) {
    const row = Math.floor(pixels[k] / width / STEP) + 1;
    homes[k] = row * grid.width + Math.floor((pixels[k] % width) / STEP) + 1;
    counts[homes[k]]++;
  }
  return {
    /** From one value for each pixel, one total for each patch. */
    totals(values: Float32Array) {
      const plane = emptyPlane(grid);
      for (let k = 0; k < homes.length; k++) plane.values[homes[k]] += values[k];
      return smooth(plane).values;
    },
    /** Of one value for each patch. A patch counts by how many of the pixels it holds. */
    mean(valueAt: (patch: number) => number) {
      let total = 0;
      for (let patch = 0; patch < counts.length; patch++)
        if (counts[patch] > 0) total += counts[patch] * valueAt(patch);
      return total / pixels.length;
    },
  };
}

/** Colour is recorded less sharply than lightness. */
const GAPS = { dark: 1, brown: 2 };
/** A dot that bends log lightness by this much in every direction is plain to the eye. */
const PLAIN_DOT = 0.004;

function kindsOf({ bowl, ridge }: Curvature) {
  const [dots, holes, lines, gaps] = range(4).map(() => floats(bowl.length));
  for (let k = 0; k < bowl.length; k++) {
    const size = Math.abs(bowl[k]);
    // What both eigenvalues share is a spot; what the larger has beyond the smaller is a line.
    (bowl[k] > 0 ? dots : holes)[k] = Math.max(0, size - ridge[k]);
    (bowl[k] > 0 ? lines : gaps)[k] = 2 * Math.min(size, ridge[k]);
  }
  return { dots, holes, lines, gaps };
}

function shareInCore({ pixels, depth, coreDepth }: Lesion, part: Float32Array, whole: Float32Array): number {
  let [some, all] = [0, FLAT];
  for (let k = 0; k < pixels.length; k++) {
    if (depth.values[pixels[k]] <= coreDepth) continue;
    some += part[k];
    all += whole[k];
  }
  return some / all;
}

/** From -1 when the rim's lines run along the border, to 1 when they point outwards. */
function streaks({ pixels, depth, coreDepth, ellipse }: Lesion, { cosine, sine, line }: Curvature): number {
  let [outwards, all] = [0, FLAT];
  for (let k = 0; k < pixels.length; k++) {
    if (depth.values[pixels[k]] > coreDepth) continue;
    const dx = (pixels[k] % depth.width) - ellipse.x;
    const dy = Math.floor(pixels[k] / depth.width) - ellipse.y;
    outwards -= (cosine[k] * (dx * dx - dy * dy) + sine[k] * 2 * dx * dy) / (dx * dx + dy * dy + FLAT);
    all += line[k];
  }
  return outwards / all;
}

function chaos(patches: Patches, kinds: Float32Array[], strength: Float32Array): number {
  const whole = patches.totals(strength);
  let variance = 0;
  for (const part of kinds.map(patches.totals)) {
    const share = (patch: number) => part[patch] / (whole[patch] + FLAT);
    const usual = patches.mean(share);
    variance += patches.mean((patch) => (share(patch) - usual) ** 2);
  }
  return Math.sqrt(variance);
}

function alignment(patches: Patches, curvature: Curvature): number {
  const [cosine, sine, line] = [curvature.cosine, curvature.sine, curvature.line].map(patches.totals);
  return patches.mean((patch) => Math.hypot(cosine[patch], sine[patch]) / (line[patch] + FLAT));
}

function plainShare(dots: Float32Array): number {
  let plain = 0;
  for (let k = 0; k < dots.length; k++) if (dots[k] > PLAIN_DOT) plain++;
  return compressed(plain / dots.length, 0.01);
}

function structuresOf(lesion: Lesion, patches: Patches, pigment: keyof typeof GAPS): Features {
  const [curvature, skin] = [lesion.pixels, pixelSample(lesion.skinPixels)].map((pixels) =>
    curvatureAt(lesion.pigments.scales[pigment][0], pixels, GAPS[pigment]),
  );
  const { strength } = curvature;
  const kinds = kindsOf(curvature);
  const { mean, sd } = momentsOf(strength);
  return summaryNamed(`structure_${pigment}`, {
    ...Object.fromEntries(
      Object.entries(kinds).map(([kind, part]) => [kind, shareInCore(lesion, part, strength)]),
    ),
    ...(pigment === 'dark' && { dotted_area: plainShare(kinds.dots) }),
    streaks: streaks(lesion, curvature),
    chaos: chaos(patches, Object.values(kinds), strength),
    alignment: alignment(patches, curvature),
    strength: compressed(mean, FLAT),
    contrast: compressed(mean, FLAT) - compressed(median(skin.strength), FLAT),
    patchiness: compressed(sd / (mean + FLAT), 0.1),
  });
}

export function structureFeatures(lesion: Lesion): Features {
  const patches = patchesOf(lesion.mask, lesion.pixels);
  return { ...structuresOf(lesion, patches, 'dark'), ...structuresOf(lesion, patches, 'brown') };
}
