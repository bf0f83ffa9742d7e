export function range(length: number): number[] {
  const indices: number[] = [];
  for (let index = 0; index + 1 <= length; index++) indices.push(index);
  return indices;
}

/** `range(length).filter(test)`, without the list of them all. */
export function indicesWhere(length: number, test: (index: number) => unknown): number[] {
  const indices: number[] = [];
  for (let index = 0; index < length; index++) if (test(index)) indices.push(index);
  return indices;
}

/** `Array.from`, which on a long typed array takes several times as long. */
export function listOf(values: ArrayLike<number>): number[] {
  const list = new Array<number>(values.length);
  for (let i = 0; i < values.length; i++) list[i] = values[i];
  return list;
}

/** Answers `test` for every index in order, which is far quicker than asking it of them at random. */
export function tabulated(length: number, test: (index: number) => boolean): (index: number) => boolean {
  const answers = new Uint8Array(length);
  for (let index = 0; index < length; index++) if (test(index)) answers[index] = 1;
  return (index) => answers[index] === 1;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  // A loop that has met only one kind of array is several times as quick.
  if (values instanceof Float64Array) for (let i = 0; i < values.length; i++) total += values[i];
  else for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** Divides by the count, not by the count less one. */
export function variance(values: ArrayLike<number>): number {
  const centre = mean(values);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += (values[i] - centre) ** 2;
  return total / values.length;
}

/** Interpolates between the two nearest of the ascending `sorted` values. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const position = share * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** The last digit of `**` differs between JavaScript engines, so a value that steers a fit is rounded. */
export const roundedPower = (base: number, exponent: number) => Number((base ** exponent).toPrecision(12));

/** A tie goes to the lower index. */
export function argMax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** Indices from the largest value to the smallest; a tie goes to the lower index. */
export function descendingOrder(values: ArrayLike<number>): number[] {
  return range(values.length).sort((a, b) => values[b] - values[a] || a - b);
}

/** How often each of the codes 0 to `kinds` − 1 occurs. Negative codes are not counted. */
export function countCodes(codes: ArrayLike<number>, kinds: number): number[] {
  const counts = new Array<number>(kinds).fill(0);
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) counts[codes[i]]++;
  return counts;
}
