import { sum } from '../numbers';

/** For each feature that any subset holds, the share of the subsets that do. */
export function selectionShares(subsets: readonly (readonly string[])[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const feature of subsets.flat()) counts.set(feature, (counts.get(feature) ?? 0) + 1);
  return new Map([...counts].map(([feature, count]) => [feature, count / subsets.length]));
}

/**
 * Nogueira, Sechidis and Brown (2018), definition 4: 1 when all subsets are the same, about 0 when they
 * are drawn at random. Null when every subset holds every feature.
 */
export function nogueiraIndex(subsets: readonly (readonly string[])[], features: number): number | null {
  const shares = [...selectionShares(subsets).values()];
  const kept = sum(shares) / features;
  if (kept >= 1) return null;
  const spread = (sum(shares.map((p) => p * (1 - p))) * subsets.length) / (subsets.length - 1);
  return 1 - spread / features / (kept * (1 - kept));
}
