import { range } from '../../numbers';
import { emptyMask, type Mask, type Picture } from '../raster';
import { copyOf } from '../scratch';

// In pixels of the working picture.
const HALF_WIDTH = 4;
const HALF_LENGTH = 12;
const LONGEST_GAP = 12;
const DIRECTIONS = 16;
/** How much darker than both of its sides a strand is, out of 255. */
const LEAST_CONTRAST = 10;

/** Thin dark lines, in the red channel, where pigment is palest and hair still dark. */
function darkRidges(picture: Picture): Mask {
  const { width, height, rgb } = picture;
  const ridges = emptyMask(picture);
  const [across, down] = [3 * HALF_WIDTH, 3 * HALF_WIDTH * width];
  for (let y = HALF_WIDTH; y < height - HALF_WIDTH; y++) {
    for (let i = y * width + HALF_WIDTH; i < (y + 1) * width - HALF_WIDTH; i++) {
      const red = 3 * i;
      const side = rgb[red] + LEAST_CONTRAST;
      if (
        (rgb[red - across] > side && rgb[red + across] > side) ||
        (rgb[red - down] > side && rgb[red + down] > side)
      ) {
        ridges.inside[i] = 1;
      }
    }
  }
  return ridges;
}

/** Ridges that run straight for a while, which the lines of a pigment network do not. */
export function findHair(picture: Picture): Mask {
  const { width } = picture;
  const ridges = darkRidges(picture).inside;
  const lines = range(DIRECTIONS).map((direction) => {
    const angle = (Math.PI * direction) / DIRECTIONS;
    // Ends first: that is where a wrong direction fails.
    const steps = range(HALF_LENGTH + 1).flatMap((step) => [HALF_LENGTH - step, step - HALF_LENGTH]);
    return Int32Array.from(
      steps,
      (step) => Math.round(step * Math.sin(angle)) * width + Math.round(step * Math.cos(angle)),
    );
  });
  const hair = emptyMask(picture);
  const { inside } = hair;
  for (let i = HALF_LENGTH * (width + 1); i < ridges.length - HALF_LENGTH * (width + 1); i++) {
    if (!ridges[i]) continue;
    for (const line of lines) {
      let step = 0;
      while (step < line.length && ridges[i + line[step]]) step++;
      if (step < line.length) continue;
      for (const offset of line) {
        const at = i + offset;
        inside[at] = inside[at - 1] = inside[at + 1] = inside[at - width] = inside[at + width] = 1;
      }
      break;
    }
  }
  return hair;
}

/** Paints each hair pixel from the nearest clear pixels on its four sides, the nearer the stronger. */
export function removeHair(picture: Picture): Picture {
  const { width, height } = picture;
  const hair = findHair(picture).inside;
  const rgb = copyOf(picture.rgb);
  const steps = [-1, 1, -width, width];
  for (let i = hair.indexOf(1); i >= 0; i = hair.indexOf(1, i + 1)) {
    let red = 0;
    let green = 0;
    let blue = 0;
    let weights = 0;
    for (const step of steps) {
      let gap = 1;
      while (gap < LONGEST_GAP && hair[i + gap * step] === 1) gap++;
      const clear = i + gap * step;
      if (hair[clear] !== 0) continue;
      red += rgb[3 * clear] / gap;
      green += rgb[3 * clear + 1] / gap;
      blue += rgb[3 * clear + 2] / gap;
      weights += 1 / gap;
    }
    if (weights === 0) continue;
    rgb[3 * i] = Math.round(red / weights);
    rgb[3 * i + 1] = Math.round(green / weights);
    rgb[3 * i + 2] = Math.round(blue / weights);
  }
  return { width, height, rgb };
}
