// Brings samples of more than 8 bits down to 8. Cameras put 10 or 12 bits into 16 and seldom say so.
import { InputError } from '@core/errors';
import type { TiffLayout } from './tiff';
import { withImages, type Keep, type VipsImage } from './vips';

/** Opens the picture afresh, for one pass through the file. Each holds a copy of the file until it is freed. */
export type Load = (keep: Keep) => VipsImage;

const DEPTHS = [8, 10, 12, 14, 16];
/** A picture may pass its dataset's white by this much, and lose only highlights. */
const MOST_OVERSHOOT = 1.25;
/** What 8-bit levels are multiplied by to make 16. */
const WIDENINGS = [256, 257];

const coloursOf = (image: VipsImage, keep: Keep) =>
  keep(image.extractBand(0, { n: image.bands - Number(image.hasAlpha()) }));

const alphaOf = (image: VipsImage, keep: Keep) => keep(image.extractBand(image.bands - 1));
const highest = (load: Load) => withImages((keep) => load(keep).max());

/** Joins colours that run from 0 to 255 with the image's alpha, which has a range of its own. */
function toBytes(colours: VipsImage, image: VipsImage, load: Load, keep: Keep): VipsImage {
  const interpretation = colours.bands < 3 ? 'b-w' : 'srgb';
  let all = colours;
  if (image.hasAlpha()) {
    const opaque = highest((keep) => alphaOf(load(keep), keep)) || 1;
    all = keep(colours.bandjoin(keep(alphaOf(image, keep).linear(255 / opaque, 0.5))));
  }
  return keep(keep(all.cast('uchar')).copy({ interpretation }));
}

/** `leastBits` is what its brightest level needs, unless the file itself settles the matter. */
function bitsInUse(colours: Load, declared?: number, shared?: number): { bits: number; leastBits?: number } {
  const brightest = highest(colours);
  if (declared && brightest < 2 ** declared) return { bits: declared };
  const allAreMultiples = (step: number) =>
    brightest % step === 0 && highest((keep) => keep(colours(keep).remainder(step))) === 0;
  if (WIDENINGS.some(allAreMultiples)) return { bits: 16 };
  const leastBits = DEPTHS.find((depth) => brightest < 2 ** depth) ?? 16;
  if (shared && brightest > MOST_OVERSHOOT * 2 ** shared)
    throw new InputError(
      `The brightest level is ${brightest}, past the ${shared} bits that the other pictures were read with. Save it with 8 bits, or import them all together.`,
    );
  if (!shared && leastBits === 14)
    throw new InputError(
      `The brightest level is ${brightest} of 65535, so this is either a 14-bit picture or a very dark 16-bit one. Save it with 8 bits.`,
    );
  return { bits: shared ?? leastBits, leastBits };
}

/** Undefined if there is no depth to judge. `shared` is the dataset's. */
export function narrowPicture(
  image: VipsImage,
  load: Load,
  keep: Keep,
  tiff?: Pick<TiffLayout, 'bitsInUse' | 'whiteIsZero'>,
  shared?: number,
): { image: VipsImage; bits: number; leastBits?: number } | undefined {
  const { format, interpretation } = image;
  if (format === 'uchar') return undefined;
  if (format !== 'ushort')
    throw new InputError(
      'The image has signed, 32-bit or floating-point samples, which do not say what white is. Save it with 8 bits.',
    );
  if (interpretation === 'cmyk') return undefined;
  // libvips has turned such levels round within all 16 bits.
  const asStored = (levels: VipsImage, keep: Keep) => (tiff?.whiteIsZero ? keep(levels.invert()) : levels);
  const { bits, leastBits } = bitsInUse(
    (keep) => asStored(coloursOf(load(keep), keep), keep),
    tiff?.bitsInUse,
    shared,
  );
  if (bits === 16) return { image, bits, leastBits };
  const narrowed = keep(keep(asStored(coloursOf(image, keep), keep).rshift(bits - 8)).cast('uchar'));
  return { image: toBytes(asStored(narrowed, keep), image, load, keep), bits, leastBits };
}

/** A mask's highest level is its white, be that 1 or 65535. */
export function narrowMask(image: VipsImage, load: Load, keep: Keep): VipsImage {
  if (image.format === 'uchar') return image;
  const white = highest((keep) => coloursOf(load(keep), keep)) || 1;
  return toBytes(keep(coloursOf(image, keep).linear(255 / white, 0.5)), image, load, keep);
}
