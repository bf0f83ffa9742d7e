let loading: ReturnType<typeof load> | undefined;

async function load() {
  const { default: start } = await import('@cornerstonejs/codec-openjpeg/decodewasmjs');
  const { default: wasm } = await import('@cornerstonejs/codec-openjpeg/decodewasm?url&inline');
  const wasmBinary = Buffer.from(wasm.slice(wasm.indexOf(',') + 1), 'base64');
  return start({ wasmBinary, print() {}, printErr() {} });
}

const SIZE_MARKER = Buffer.from([0xff, 0x4f, 0xff, 0x51]);
const CODING_MARKER = Buffer.from([0xff, 0x52]);
const MOST_PIXELS = 2 ** 24;

function fromYCbCr(samples: Uint8Array): void {
  const rgb = new Uint8ClampedArray(samples.buffer, samples.byteOffset, samples.length);
  for (let i = 0; i < rgb.length; i += 3) {
    const [luma, blue, red] = [rgb[i], rgb[i + 1] - 128, rgb[i + 2] - 128];
    rgb[i] = luma + 1.402 * red;
    rgb[i + 1] = luma - 0.34414 * blue - 0.71414 * red;
    rgb[i + 2] = luma + 1.772 * blue;
  }
}

/** The samples of a tile that is `width` pixels wide, pixel by pixel. */
export async function decodeJpeg2000(stream: Buffer, width: number, isYCbCr = false): Promise<Uint8Array> {
  const at = stream.indexOf(SIZE_MARKER);
  if (at < 0 || stream.readUInt32BE(at + 8) !== width || width * stream.readUInt32BE(at + 12) > MOST_PIXELS)
    throw new RangeError('A tile has another size.');
  const decoder = new (await (loading ??= load())).J2KDecoder();
  try {
    decoder.getEncodedBuffer(stream.length).set(stream);
    decoder.decode();
    const samples = new Uint8Array(decoder.getDecodedBuffer());
    // The decoder itself gives RGB where the stream names its colours, subsamples them, or has a transform.
    const isConverted = at > 0 || stream[46] > 1 || stream[stream.indexOf(CODING_MARKER, 51) + 8] > 0;
    if (isYCbCr && !isConverted) fromYCbCr(samples);
    return samples;
  } catch (error) {
    // Its memory may be spoilt, and the next slide must not suffer for it.
    loading = undefined;
    throw error;
  } finally {
    decoder.delete();
  }
}
