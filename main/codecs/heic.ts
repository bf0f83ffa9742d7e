// A phone's photographs. libheif turns them upright; their colour profile is left to libvips.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import start, { type Handle } from 'libheif-js/libheif-wasm/libheif.js';
import { InputError } from '@core/errors';
import type { Photo } from './decode';
import { checkPixels } from './vips';

const wasmBinary = readFileSync(
  createRequire(import.meta.url).resolve('libheif-js/libheif-wasm/libheif.wasm'),
);
const heif = start({ wasmBinary, print() {}, printErr() {} });

/** A C function writes its error and then its result into memory that the caller gives it. */
const ERROR_BYTES = 16;
/** The code points of ITU-T H.273. */
const DISPLAY_P3 = 12;
const WIDE_GAMUT = 9;
const HIGH_DYNAMIC_RANGE = [16, 18];

function resultOf(bytes: number, call: (error: number, to: number) => void): Buffer | undefined {
  const at = heif._malloc(ERROR_BYTES + bytes);
  call(at, at + ERROR_BYTES);
  const written = Buffer.from(heif.HEAPU8.subarray(at, at + ERROR_BYTES + bytes));
  heif._free(at);
  return written.readInt32LE() === 0 ? written.subarray(ERROR_BYTES) : undefined;
}

function profileOf({ $$: { ptr } }: Handle): Photo['profile'] {
  const size = heif._heif_image_handle_get_raw_color_profile_size(ptr);
  if (size > 0)
    return resultOf(size, (error, to) => heif._heif_image_handle_get_raw_color_profile(error, ptr, to));
  const at = resultOf(4, (error, to) =>
    heif._heif_image_handle_get_nclx_color_profile(error, ptr, to),
  )?.readUInt32LE();
  if (!at) return undefined;
  const [primaries, transfer] = [heif.HEAPU8[at + 4], heif.HEAPU8[at + 8]];
  heif._heif_nclx_color_profile_free(at);
  if (primaries === WIDE_GAMUT || HIGH_DYNAMIC_RANGE.includes(transfer))
    throw new InputError(
      'The HEIC file has HDR colours, which are not read. Export it as JPEG from your photo app.',
    );
  return primaries === DISPLAY_P3 ? 'p3' : undefined;
}

async function decode(handle: Handle): Promise<Photo> {
  checkPixels({
    width: heif.heif_image_handle_get_width(handle),
    height: heif.heif_image_handle_get_height(handle),
  });
  const profile = profileOf(handle);
  const { heif_colorspace, heif_chroma } = heif;
  const decoded = await heif.heif_js_decode_image2(
    handle,
    heif_colorspace.heif_colorspace_RGB,
    heif_chroma.heif_chroma_interleaved_RGB,
  );
  if ('code' in decoded) throw new RangeError('The picture cannot be decoded.');
  const [{ width, height, stride, data }] = decoded.channels;
  const rgb = new Uint8Array(3 * width * height);
  for (let y = 0; y < height; y++) rgb.set(data.subarray(y * stride, y * stride + 3 * width), 3 * y * width);
  heif.heif_image_release(decoded.image);
  return { picture: { width, height, rgb }, profile };
}

/** The main picture alone: no depth map, thumbnail or other shot of a burst. */
export async function readHeic(file: Buffer): Promise<Photo> {
  const context = heif.heif_context_alloc();
  try {
    heif.heif_context_read_from_memory(context, file);
    const handle = heif.heif_js_context_get_primary_image_handle(context);
    if ('code' in handle) throw new RangeError('The file has no main picture.');
    return await decode(handle).finally(() => heif.heif_image_handle_release(handle));
  } finally {
    heif.heif_context_free(context);
  }
}
