import { range, sum } from '../../numbers';
import type { Mask, Plane } from '../raster';
import type { Features } from '../statistics';

/** Uniform patterns go by their count of bright neighbours, 0 to 8; all others share this code. */
const IRREGULAR = 9;
/** Interpolating between equal greys must give a tie, whatever the rounding. */
const TIE = 1e-6;

const bitCount = (byte: number) => sum(range(8).map((bit) => (byte >> bit) & 1));
const CODES = Uint8Array.from(range(256), (pattern) =>
  bitCount(pattern ^ ((pattern >> 1) | (pattern << 7))) <= 2 ? bitCount(pattern) : IRREGULAR,
);

/** Shares of the rotation-invariant uniform local binary patterns (Ojala, 2002), eight neighbours on a circle. */
export function binaryPatternFeatures(
  { width, height, values }: Plane,
  { inside }: Mask,
  radius: number,
): Features {
  const near = Math.floor(radius * Math.SQRT1_2);
  const part = radius * Math.SQRT1_2 - near;
  const [nearWeight, sideWeight, farWeight] = [(1 - part) ** 2, part * (1 - part), part ** 2];
  const diagonal = (pixel: number, across: number, down: number) => {
    const i = pixel + near * (across + down);
    return (
      nearWeight * values[i] +
      sideWeight * (values[i + across] + values[i + down]) +
      farWeight * values[i + across + down]
    );
  };
  const counts = new Int32Array(IRREGULAR + 1);
  for (let y = radius; y < height - radius; y++) {
    for (let i = y * width + radius; i < (y + 1) * width - radius; i++) {
      if (!inside[i]) continue;
      const centre = values[i] - TIE;
      const pattern =
        Number(values[i + radius] >= centre) |
        (Number(diagonal(i, 1, -width) >= centre) << 1) |
        (Number(values[i - radius * width] >= centre) << 2) |
        (Number(diagonal(i, -1, -width) >= centre) << 3) |
        (Number(values[i - radius] >= centre) << 4) |
        (Number(diagonal(i, -1, width) >= centre) << 5) |
        (Number(values[i + radius * width] >= centre) << 6) |
        (Number(diagonal(i, 1, width) >= centre) << 7);
      counts[CODES[pattern]]++;
    }
  }
  const total = Math.max(1, sum(counts));
  return Object.fromEntries(range(counts.length).map((code) => [`lbp_${code}`, counts[code] / total]));
}
