// Round numbers, to stand in a shared file for those that are, or lead back to, one patient's value.

/** To a multiple of the largest step of 1, 2 or 5 times a power of ten that is at most `widest`. */
export function roundWithin(value: number, widest: number): number {
  const power = Number(`1e${Math.floor(Math.log10(widest))}`);
  const step = power * ([5, 2].find((times) => times * power <= widest) ?? 1);
  return Number((Math.round(value / step) * step).toPrecision(15)) + 0;
}

/** To one of ten sizes in each decade, which is within about an eighth. */
export const roundSize = (size: number) =>
  Number((10 ** (Math.round(10 * Math.log10(size)) / 10)).toPrecision(2));
