import { z } from 'zod';
import { criticalValue, estimate } from '../evaluation/intervals';
import { formatKappa } from '../evaluation/wording';
import { clamp, countCodes, range, sum, variance } from '../numbers';

const Z_95 = 1.959963984540054;

export const agreement = z.object({
  /** Cases that both readers gave a class. */
  cases: z.int(),
  agreed: z.int(),
  /** `table[a][b]` counts the cases that the first reader called a and the second b. */
  table: z.array(z.array(z.int())),
  /** With its 95% interval. Null when it is undefined: no cases, or a reader used one class, which makes it 0 whatever the other did. */
  kappa: estimate.nullable(),
});
export type Agreement = z.infer<typeof agreement>;

/**
 * Cohen's kappa between two readers' classes for the same cases; a case with a negative code is passed
 * over. The interval is that of Fleiss, Cohen and Everitt (1969).
 */
export function cohenKappa(first: ArrayLike<number>, second: ArrayLike<number>, classes: number): Agreement {
  const codes = range(classes);
  const table = codes.map(() => new Array<number>(classes).fill(0));
  for (let i = 0; i < first.length; i++) if (first[i] >= 0 && second[i] >= 0) table[first[i]][second[i]]++;
  const cases = sum(table.map(sum));
  const agreed = sum(codes.map((a) => table[a][a]));
  const firstShares = table.map((row) => sum(row) / cases);
  const secondShares = codes.map((b) => sum(table.map((row) => row[b])) / cases);
  const chance = sum(codes.map((a) => firstShares[a] * secondShares[a]));
  if (cases === 0 || firstShares.includes(1) || secondShares.includes(1))
    return { cases, agreed, table, kappa: null };

  const kappaOf = (share: number) => (share - chance) / (1 - chance);
  const value = kappaOf(agreed / cases);
  const influence = (a: number, b: number) =>
    Number(a === b) - (secondShares[a] + firstShares[b]) * (1 - value);
  const squares = sum(
    table.flatMap((row, a) => row.map((count, b) => (count / cases) * influence(a, b) ** 2)),
  );
  const spread = Math.max(0, squares - (value - chance * (1 - value)) ** 2);
  const reach = (Z_95 * Math.sqrt(spread / cases)) / (1 - chance);
  // With no disagreement, or no agreement, that interval can lose its width. The exact limit of the share agreed stands in.
  const exact = 0.025 ** (1 / cases);
  const low = agreed === cases ? kappaOf(exact) : value - reach;
  const high = agreed === 0 ? Math.max(value + reach, kappaOf(1 - exact)) : value + reach;
  return { cases, agreed, table, kappa: { value, low: clamp(low, -1, 1), high: Math.min(1, high) } };
}

// Agreement among any number of readers. A case is the list of the classes that its readers gave, as codes from 0.

type Cases = readonly (readonly number[])[];

export interface Coefficient {
  /** Those with two reads or more. */
  readonly cases: number;
  readonly value: number;
  /** 95%. Null where the cases are too few or too alike to give one. */
  readonly interval: { readonly low: number; readonly high: number } | null;
}

export const formatCoefficient = ({ value, interval }: Coefficient) =>
  interval
    ? formatKappa({ value, ...interval })
    : `${value.toFixed(2)} (the cases are too few or too alike for an interval)`;

/** The chance that two of all the reads differ, from how often each class was given. */
type ChanceDisagreement = (totals: readonly number[]) => number;

const differingPairs = (counts: readonly number[]) =>
  sum(counts) ** 2 - sum(counts.map((count) => count * count));

/** One less observed over chance disagreement, with a jackknife over cases for the interval. */
function coefficient(allCases: Cases, classes: number, chance: ChanceDisagreement): Coefficient | null {
  const cases = allCases.filter((codes) => codes.length > 1);
  const totals = countCodes(cases.flat(), classes);
  if (differingPairs(totals) === 0) return null;
  const counts = cases.map((codes) => countCodes(codes, classes));
  const disagreements = counts.map((own) => differingPairs(own) / (sum(own) - 1));
  const observed = sum(disagreements);
  const valueOf = (disagreement: number, among: readonly number[]) =>
    1 - disagreement / sum(among) / chance(among);
  const found = { cases: cases.length, value: valueOf(observed, totals) };

  if (observed === 0) {
    // As for Cohen's kappa, the exact upper limit of the share of cases with a disagreement stands in.
    const low = 1 - (1 - 0.025 ** (1 / cases.length)) / chance(totals);
    return { ...found, interval: { low: clamp(low, -1, 1), high: 1 } };
  }
  const without = counts.map((own, i) =>
    valueOf(
      observed - disagreements[i],
      totals.map((total, code) => total - own[code]),
    ),
  );
  const error = Math.sqrt((cases.length - 1) * variance(without));
  if (!(error > 1e-9)) return { ...found, interval: null };
  const reach = criticalValue(cases.length - 1) * error;
  return {
    ...found,
    interval: { low: Math.max(-1, found.value - reach), high: Math.min(1, found.value + reach) },
  };
}

/** For nominal classes. Cases may have different numbers of readers. Null if only one class was given. */
export function krippendorffAlpha(cases: Cases, classes: number): Coefficient | null {
  return coefficient(cases, classes, (totals) => differingPairs(totals) / (sum(totals) * (sum(totals) - 1)));
}

/** Every case must have the same number of readers. Null if only one class was given. */
export function fleissKappa(cases: Cases, classes: number): Coefficient | null {
  return coefficient(cases, classes, (totals) => differingPairs(totals) / sum(totals) ** 2);
}
