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

/** The fold that holds the least of these labels' classes, and of two such the smaller. */
function emptiest(
  tallies: readonly { size: number; counts: Int32Array }[],
  held: number[],
  totals: number[],
): number {
  let best = 0;
  let least = Infinity;
  for (let fold = 0; fold < tallies.length; fold++) {
    let crowding = 0;
    for (let i = 0; i < held.length; i++) crowding += tallies[fold].counts[held[i]] / totals[held[i]] ** 2;
    if (crowding > least || (crowding === least && tallies[fold].size >= tallies[best].size)) continue;
    best = fold;
    least = crowding;
  }
  return best;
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
  shuffled(members.values(), random)
    .sort((a, b) => b.length - a.length)
    .forEach((rows) => {
      const held = rows.map((row) => labels[row]);
      const fold = emptiest(tallies, held, totals);
      held.forEach((label) => tallies[fold].counts[label]++);
      tallies[fold].size += held.length;
      foldOf.set(groups[rows[0]], fold);
    });
  return foldOf;
}

/** A seeded share of `rows`, in their order: that share of each class, but at least 2 where there are 2. */
export function stratifiedSample(
  rows: readonly number[],
  labels: ArrayLike<number>,
  share: number,
  random: Random,
): number[] {
  const order = shuffled(rows, random);
  if (share >= 1) return [...rows];
  const kept = new Set(
    [...groupBy(order, (row) => labels[row]).values()].flatMap((own) =>
      own.slice(0, Math.max(2, Math.round(share * own.length))),
    ),
  );
  return rows.filter((row) => kept.has(row));
}
