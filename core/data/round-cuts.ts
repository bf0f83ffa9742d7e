// The cut points that a score on paper may choose among. They go by the values alone, and by no label.
import { FEWEST_PATIENTS } from '../limits';
import { clamp, quantile, range } from '../numbers';

const CENTILES = [0.01, 0.025, ...range(19).map((step) => (step + 1) / 20), 0.975, 0.99];
/** The share of the cases by which a cut may stray from its centile, for a rounder number. In the tails it is less. */
const LEEWAY = 0.08;

/** The roundest number above `low` and at most `high`: a multiple of 10, else of 5, else of 1, and so on down. */
function roundestBetween(low: number, high: number, near: number): number[] {
  const top = Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high))));
  for (const step of range(12).flatMap((down) => [10, 5].map((times) => times * 10 ** (top - down - 1)))) {
    const [cut] = [-1, 0, 1]
      .map((shift) => Number(((Math.round(near / step) + shift) * step).toPrecision(13)) + 0)
      .filter((one) => one > low && one <= high)
      .sort((a, b) => Math.abs(a - near) - Math.abs(b - near));
    if (cut !== undefined) return [cut];
  }
  return [];
}

/** Rising, with enough patients on either side of each that none is one patient's extreme. `patients` goes with `values`. */
export function roundCuts(values: readonly number[], patients: readonly number[]): number[] {
  const order = range(values.length).sort((a, b) => values[a] - values[b]);
  const sorted = order.map((at) => values[at]);
  const [lowest, highest] = [order, order.toReversed()].map((inwards) => {
    const seen = new Set<number>();
    return values[inwards.find((at) => seen.add(patients[at]).size >= FEWEST_PATIENTS) ?? -1];
  });
  if (!(lowest < highest)) return [];
  const valueAt = (share: number) =>
    clamp(sorted[Math.round(clamp(share, 0, 1) * (sorted.length - 1))], lowest, highest);
  const cuts = CENTILES.flatMap((share) => {
    const tail = Math.min(share, 1 - share);
    // The outermost reach the ends, where a rare value lies.
    const leeway = tail < 0.02 ? 0.015 : Math.min(LEEWAY, 0.35 * tail);
    const [low, high] = [valueAt(share - leeway), valueAt(share + leeway)];
    return low < high ? roundestBetween(low, high, clamp(quantile(sorted, share), low, high)) : [];
  });
  // Of cuts that part the cases alike, the shortest to write stays.
  const longestFirst = cuts.sort((a, b) => String(b).length - String(a).length);
  const distinct = new Map(longestFirst.map((cut) => [sorted.findIndex((value) => value >= cut), cut]));
  return [...distinct.values()].sort((a, b) => a - b);
}

/** How many cuts a value reaches. It is compared as it was read, and a small whole number survives 32 bits. */
export const cutsReached = (cuts: readonly number[], value: number) =>
  cuts.findLastIndex((cut) => value >= cut) + 1;
