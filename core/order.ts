// Sorts a table's cases by their values.
import { range } from './numbers';

const DIGIT_BITS = 11;
const DIGIT_MASK = 2 ** DIGIT_BITS - 1;
const SIGN = 0x8000_0000;
/** A key's low and high words move with its index, so that memory is read in order. */
const ENTRY = 3;

/**
 * `indices` by their `keys`, with ties as they were and NaN last. A radix sort, as comparing half a million numbers
 * would hold up the window. A double's bits sort as it does once the sign is flipped, and all bits of a negative one.
 */
export function orderedBy(
  keys: ArrayLike<number>,
  indices: ArrayLike<number>,
  descending = false,
): Int32Array {
  let [from, to] = [0, 1].map(() => new Int32Array(ENTRY * indices.length));
  const bits = new DataView(new ArrayBuffer(8));
  for (let at = 0; at < indices.length; at++) {
    const key = keys[indices[at]];
    // Adding 0 makes −0 into 0.
    bits.setFloat64(0, (descending ? -key : key) + 0);
    const flipped = bits.getInt32(0) >> 31;
    from[ENTRY * at] = Number.isNaN(key) ? -1 : bits.getInt32(4) ^ flipped;
    from[ENTRY * at + 1] = Number.isNaN(key) ? -1 : bits.getInt32(0) ^ (flipped | SIGN);
    from[ENTRY * at + 2] = indices[at];
  }
  for (const word of [0, 1])
    for (const shift of [0, DIGIT_BITS, 2 * DIGIT_BITS]) {
      placeByDigit(word, shift, from, to);
      [from, to] = [to, from];
    }
  const ordered = new Int32Array(indices.length);
  for (let at = 0; at < ordered.length; at++) ordered[at] = from[ENTRY * at + 2];
  return ordered;
}

function placeByDigit(word: number, shift: number, from: Int32Array, to: Int32Array): void {
  const starts = new Int32Array(DIGIT_MASK + 2);
  for (let at = word; at < from.length; at += ENTRY) starts[((from[at] >>> shift) & DIGIT_MASK) + 1] += ENTRY;
  for (let digit = 0; digit <= DIGIT_MASK; digit++) starts[digit + 1] += starts[digit];
  for (let at = 0; at < from.length; at += ENTRY) {
    const digit = (from[at + word] >>> shift) & DIGIT_MASK;
    const place = starts[digit];
    starts[digit] += ENTRY;
    to[place] = from[at];
    to[place + 1] = from[at + 1];
    to[place + 2] = from[at + 2];
  }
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
