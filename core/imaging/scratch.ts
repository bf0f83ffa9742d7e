// Measuring one picture takes some hundred short-lived arrays. Left to the garbage collector, their
// megabytes cause a full collection for nearly every picture, which costs more than half as much
// as the measuring. So they are cut from one buffer that is used again.
const CAPACITY = 32 * 1024 ** 2;

let buffer: ArrayBuffer | undefined;
/** Bytes handed out. Outside `withScratch` the buffer counts as full. */
let used = CAPACITY;

/** Arrays made during `work` are overwritten by the next call: copy any that must outlive it. */
export function withScratch<T>(work: () => T): T {
  used = 0;
  try {
    return work();
  } finally {
    used = CAPACITY;
  }
}

function reserve(size: number): [buffer: ArrayBuffer, offset: number] {
  if (used + size >= CAPACITY) return [new ArrayBuffer(size), 0];
  buffer ??= new ArrayBuffer(CAPACITY);
  const offset = used;
  used += 8 * Math.ceil(size / 8);
  new Uint8Array(buffer, offset, size).fill(0);
  return [buffer, offset];
}

/** These are all zero at first. */
export const bytes = (length: number) => new Uint8Array(...reserve(length), length);
export const integers = (length: number) => new Int32Array(...reserve(4 * length), length);
export const floats = (length: number) => new Float32Array(...reserve(4 * length), length);

export function copyOf(source: Uint8Array): Uint8Array {
  const copy = bytes(source.length);
  copy.set(source);
  return copy;
}
