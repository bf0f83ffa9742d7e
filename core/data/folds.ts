import { groupBy } from '../group-by';
import { countCodes, range } from '../numbers';
import { shuffled, type Random } from '../random';

/** How many different groups each class occurs in. Rows with a negative label are passed over. */
export function groupsPerClass(
  labels: ArrayLike<number>,
  groups: ArrayLike<number>,
  classes: number,
): number[] {
  const seen = range(classes).map(() => new Set<number>());
  for (let row = 0; row < labels.length; row++) if (labels[row] >= 0) seen[labels[row]].add(groups[row]);
  return seen.map((set) => set.size);
}

/**
 * Stratified, grouped folds: the fold of each group that has a labelled row. Largest first, each
 * group joins the fold that holds the least of its classes so far.
 */
export function foldsOfGroups(
  labels: ArrayLike<number>,
  groups: ArrayLike<number>,
  classes: number,
  folds: number,
  random: Random,
): Map<number, number> {
  const labelled = range(labels.length).filter((row) => labels[row] >= 0);
  const members = groupBy(labelled, (row) => groups[row]);
  const totals = countCodes(labels, classes);
  const tallies = range(folds).map(() => ({ size: 0, counts: new Int32Array(classes) }));
  const foldOf = new Map<number, number>();
  for (const [group, held] of shuffled(members, random).sort((a, b) => b[1].length - a[1].length)) {
    const crowding = tallies.map(({ counts }) =>
      held.reduce((all, row) => all + counts[labels[row]] / totals[labels[row]] ** 2, 0),
    );
    const fold = range(folds).reduce((best, next) =>
      (crowding[next] - crowding[best] || tallies[next].size - tallies[best].size) < 0 ? next : best,
    );
    for (const row of held) tallies[fold].counts[labels[row]]++;
    tallies[fold].size += held.length;
    foldOf.set(group, fold);
  }
  return foldOf;
}

/** A seeded share of `rows`, in their order: that share of each class, but at least 2 where there are 2. */
export function stratifiedSample(
  rows: readonly number[],
  labels: ArrayLike<number>,
  share: number,
  random: Random,
): number[] {
  const sizes = new Map<number, number>();
  for (const row of rows) sizes.set(labels[row], (sizes.get(labels[row]) ?? 0) + 1);
  const room = new Map([...sizes].map(([label, size]) => [label, Math.max(2, Math.round(share * size))]));
  const kept = new Set<number>();
  for (const row of shuffled(rows, random)) {
    const left = room.get(labels[row]) ?? 0;
    if (left > 0) kept.add(row);
    room.set(labels[row], left - 1);
  }
  return rows.filter((row) => kept.has(row));
}
