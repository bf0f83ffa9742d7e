let loading: ReturnType<typeof load> | undefined;

async function load() {
  const { default: start } = await import('@cornerstonejs/codec-openjpeg/decodewasmjs');
  const { default: wasm } = await import('@cornerstonejs/codec-openjpeg/decodewasm?url&inline');
  const wasmBinary = Buffer.from(wasm.slice(wasm.indexOf(',') + 1), 'base64');
  return start({ wasmBinary, print() {}, printErr() {} });
}

const SIZE_MARKER = Buffer.from([0xff, 0x4f, 0xff, 0x51]);
const MOST_PIXELS = 2 ** 24;

/** The samples of a tile that is `width` pixels wide, pixel by pixel. */
export async function decodeJpeg2000(stream: Buffer, width: number): Promise<Uint8Array> {
  const at = stream.indexOf(SIZE_MARKER);
  if (at < 0 || stream.readUInt32BE(at + 8) !== width || width * stream.readUInt32BE(at + 12) > MOST_PIXELS)
    throw new RangeError('A tile has another size.');
  const decoder = new (await (loading ??= load())).J2KDecoder();
  try {
    decoder.getEncodedBuffer(stream.length).set(stream);
    decoder.decode();
    return Uint8Array.from(decoder.getDecodedBuffer());
  } finally {
    decoder.delete();
  }
}
