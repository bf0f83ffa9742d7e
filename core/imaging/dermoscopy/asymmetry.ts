import { LAB_CHANNELS } from '../colour-spaces';
import type { Features } from '../statistics';
import type { Lesion } from './lesion';

/** Folds the lesion along a line through its centre and compares what meets. */
function fold({ mask, pixels, ellipse, lab }: Lesion, axis: string, angle: number): Features {
  const { width, height, inside } = mask;
  const [cos, sin] = [Math.cos(2 * angle), Math.sin(2 * angle)];
  const differences = new Float64Array(lab.length);
  let met = 0;
  for (let i = 0; i < pixels.length; i++) {
    const pixel = pixels[i];
    const dx = (pixel % width) - ellipse.x;
    const dy = Math.floor(pixel / width) - ellipse.y;
    const x = Math.round(ellipse.x + cos * dx + sin * dy);
    const y = Math.round(ellipse.y + sin * dx - cos * dy);
    if (x < 0 || x >= width || y < 0 || y >= height || !inside[y * width + x]) continue;
    met++;
    for (let c = 0; c < lab.length; c++)
      differences[c] += Math.abs(lab[c].values[pixel] - lab[c].values[y * width + x]);
  }
  const colours = LAB_CHANNELS.map((channel, c) => [
    `asymmetry_${channel}_${axis}`,
    differences[c] / Math.max(1, met),
  ]);
  return { [`asymmetry_shape_${axis}`]: 1 - met / pixels.length, ...Object.fromEntries(colours) };
}

function pigmentOffset({ mask, pixels, ellipse, lab, skin, radius }: Lesion): number {
  let [x, y, total] = [0, 0, 0];
  for (const pixel of pixels) {
    const pigment = Math.max(0, skin[0] - lab[0].values[pixel]);
    x += pigment * ((pixel % mask.width) - ellipse.x);
    y += pigment * (Math.floor(pixel / mask.width) - ellipse.y);
    total += pigment;
  }
  return total > 0 ? Math.hypot(x, y) / total / radius : 0;
}

export function asymmetryFeatures(lesion: Lesion): Features {
  return {
    ...fold(lesion, 'long', lesion.ellipse.angle),
    ...fold(lesion, 'short', lesion.ellipse.angle + Math.PI / 2),
    asymmetry_pigment_offset: pigmentOffset(lesion),
  };
}
