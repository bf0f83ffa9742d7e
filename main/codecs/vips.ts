import type Vips from 'wasm-vips';
import { InputError } from '@core/errors';
import type { Mask, Picture, Size } from '@core/imaging/raster';
import { LIMITS } from '@core/limits';

export type Library = Awaited<ReturnType<typeof Vips>>;
export type VipsImage = InstanceType<Library['Image']>;
/** Registers an image to be freed, and returns it. */
export type Keep = (image: VipsImage) => VipsImage;

let loading: Promise<Library> | undefined;

// Loaded on first use: most workers never see an image.
async function load(): Promise<Library> {
  const { default: start } = await import('wasm-vips');
  const settings: Parameters<typeof Vips>[0] & { noFSInit: boolean } = {
    dynamicLibraries: [],
    // Else it inspects the standard streams, and does not start where Windows refuses that.
    noFSInit: true,
    // Failures arrive as exceptions; the library's warnings would only repeat them.
    preRun: (runtime) => (runtime.ENV.VIPS_WARNING = 'off'),
  };
  const vips = await start(settings);
  vips.blockUntrusted(true);
  // The pool already runs a worker on each core, and no image is read twice.
  vips.concurrency(1);
  vips.Cache.max(0);
  return vips;
}

/** WebAssembly memory is not garbage collected, so every image made in `work` goes through `keep`. */
export function withImages<T>(work: (keep: Keep) => T): T {
  const kept: VipsImage[] = [];
  try {
    return work((image) => (kept.push(image), image));
  } finally {
    for (const image of kept.reverse()) image.delete();
  }
}

export async function withVips<T>(work: (vips: Library, keep: Keep) => T): Promise<T> {
  const vips = await (loading ??= load());
  return withImages((keep) => work(vips, keep));
}

/** Longer rows exhaust the decoder's memory, and no picture within the limit is then wide enough to measure. */
const LONGEST_SIDE = 60_000;

export function checkPixels({ width, height }: Size): void {
  const size = `The image is ${width} × ${height} pixels`;
  if (width * height > LIMITS.imagePixels)
    throw new InputError(
      `${size}, past the limit of ${LIMITS.imagePixels / 1e6} megapixels. Save a smaller copy.`,
    );
  if (Math.max(width, height) > LONGEST_SIDE) throw new InputError(`${size}: too narrow to measure.`);
}

const QUALITY = 88;

/** At most `side` pixels long. It is made from bare pixels, so it carries nothing of the original's EXIF. */
export function encodeJpeg({ rgb, width, height }: Picture, side: number): Promise<Uint8Array> {
  return withVips((vips, keep) => {
    const image = keep(vips.Image.newFromMemory(rgb, width, height, 3, vips.BandFormat.uchar));
    const fitted = keep(image.thumbnailImage(side, { height: side, size: 'down' }));
    return fitted.jpegsaveBuffer({ Q: QUALITY, keep: 'none' });
  });
}

/** White inside, black outside, stretched to `size`. */
export function encodeMask({ inside, width, height }: Mask, size: Size): Promise<Uint8Array> {
  return withVips((vips, keep) => {
    const levels = inside.map((value) => 255 * value);
    const image = keep(vips.Image.newFromMemory(levels, width, height, 1, vips.BandFormat.uchar));
    const stretched = keep(image.thumbnailImage(size.width, { height: size.height, size: 'force' }));
    return keep(stretched.more(127)).pngsaveBuffer({ keep: 'none' });
  });
}
