// Sorts a table's cases by their values.
import { range } from './numbers';

const DIGIT_BITS = 16;
const DIGIT_MASK = 2 ** DIGIT_BITS - 1;
const SIGN = 0x8000_0000;

/**
 * `indices` by their `keys`, with ties as they were and NaN last. A radix sort, as comparing half a million numbers
 * would hold up the window. A double's bits sort as it does once the sign is flipped, and all bits of a negative one.
 */
export function orderedBy(
  keys: ArrayLike<number>,
  indices: ArrayLike<number>,
  descending = false,
): Int32Array {
  const { length } = indices;
  const [low, high] = [new Uint32Array(keys.length), new Uint32Array(keys.length)];
  const bits = new DataView(new ArrayBuffer(8));
  for (let at = 0; at < length; at++) {
    const index = indices[at];
    // Adding 0 makes −0 into 0.
    bits.setFloat64(0, (descending ? -keys[index] : keys[index]) + 0);
    const flipped = bits.getInt32(0) >> 31;
    const isMissing = Number.isNaN(keys[index]);
    high[index] = isMissing ? -1 : bits.getUint32(0) ^ (flipped | SIGN);
    low[index] = isMissing ? -1 : bits.getUint32(4) ^ flipped;
  }
  let [from, to] = [new Int32Array(indices), new Int32Array(length)];
  for (const words of [low, high])
    for (const shift of [0, DIGIT_BITS]) {
      placeByDigit(words, shift, from, to);
      [from, to] = [to, from];
    }
  return from;
}

function placeByDigit(words: Uint32Array, shift: number, from: Int32Array, to: Int32Array): void {
  const starts = new Int32Array(DIGIT_MASK + 2);
  for (let at = 0; at < from.length; at++) starts[((words[from[at]] >>> shift) & DIGIT_MASK) + 1]++;
  for (let digit = 0; digit <= DIGIT_MASK; digit++) starts[digit + 1] += starts[digit];
  for (let at = 0; at < from.length; at++) to[starts[(words[from[at]] >>> shift) & DIGIT_MASK]++] = from[at];
}

/** Day-first dates sort by their year first. */
const sortable = (text: string) => text.replace(/^(\d\d?)\.(\d\d?)\.(\d{4})/, '$3-$2-$1');

/** Each text's place in the order that people expect, with "2" before "10". */
export function textRanks(texts: readonly string[]): Float64Array {
  const [keys, { compare }] = [texts.map(sortable), new Intl.Collator('en', { numeric: true })];
  const ranks = new Float64Array(texts.length);
  range(texts.length)
    .sort((a, b) => compare(keys[a], keys[b]))
    .forEach((index, rank) => (ranks[index] = rank));
  return ranks;
}
