// Whether the labelled cases are plainly unlike the unlabelled ones, in which case figures on them hold only for their kind.
import { columnsOfFeatures, featureCount, unlabelledRows, withRows, type Problem } from '../data/problem';
import { tableColumn } from '../data/table';
import { countCodes, range, sum } from '../numbers';
import { shuffled, type Random } from '../random';

/** The first finding is the plainest. One without a `feature` is of how plainly a case belongs to one class. */
type Unlikeness = { feature: number | null; way: 'higher' | 'lower'; gap: number }[];

const [MOST_CASES, MOST_FINDINGS] = [1000, 3];
/** The two distributions must lie this far apart, by more than chance gives once in this many tables. */
const [PLAIN_GAP, FALSE_ALARMS] = [0.2, 500];

/** Kolmogorov and Smirnov's distance. It is positive where `ours` are the higher. */
function distance(ours: Float64Array, theirs: Float64Array): number {
  const [a, b] = [ours.toSorted(), theirs.toSorted()];
  let widest = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const value = Math.min(a[i], b[j]);
    while (a[i] === value) i++;
    while (b[j] === value) j++;
    const gap = j / b.length - i / a.length;
    if (Math.abs(gap) > Math.abs(widest)) widest = gap;
  }
  return widest;
}

/** How much nearer each case is to one class's mean than to the next. A labelled case is left out of its own. */
function plainness({ x, y, classes }: Problem): Float64Array {
  const counts = countCodes(y, classes);
  const distances = range(x.rows).map(() => new Array<number>(classes).fill(0));
  for (const column of range(x.cols)) {
    const values = tableColumn(x, column);
    const means = new Float64Array(classes);
    y.forEach((label, row) => (means[label] += values[row] / counts[label]));
    values.forEach((value, row) =>
      means.forEach((centre, label) => (distances[row][label] += (value - centre) ** 2)),
    );
  }
  return Float64Array.from(distances, (own, row) => {
    const [nearest, next] = own
      .map((far, label) =>
        counts[label] < 2
          ? Infinity
          : label === y[row]
            ? far * (counts[label] / (counts[label] - 1)) ** 2
            : far,
      )
      .sort((a, b) => a - b);
    return next - nearest;
  });
}

/** Empty unless they plainly differ. A patient's cases count as one in the test. */
export function findUnlikeness(whole: Problem, random: Random): Unlikeness {
  const sides = [range(whole.y.length), unlabelledRows(whole)].map((rows) =>
    shuffled(rows, random).slice(0, MOST_CASES),
  );
  if (sides[1].length === 0) return [];
  const problem = withRows(whole, sides[0], sides[1]);
  const rarity = sum(sides.map((rows) => 1 / new Set(rows.map((row) => whole.groups[row])).size));
  function test(values: Float64Array, feature: number | null, tests: number): Unlikeness {
    if (!values.every(Number.isFinite)) return [];
    const gap = distance(values.subarray(0, problem.y.length), values.subarray(problem.y.length));
    const byChance = Math.sqrt((rarity * Math.log(2 * tests * FALSE_ALARMS)) / 2);
    return Math.abs(gap) > Math.max(PLAIN_GAP, byChance)
      ? [{ feature, way: gap > 0 ? 'higher' : 'lower', gap: Math.abs(gap) }]
      : [];
  }
  const ofFeatures = range(featureCount(problem)).flatMap((feature) =>
    columnsOfFeatures(problem, [feature])
      .flatMap((column) => test(Float64Array.from(tableColumn(problem.x, column)), feature, problem.x.cols))
      .slice(0, 1),
  );
  const found = ofFeatures.length > 0 ? ofFeatures : test(plainness(problem), null, 1);
  return found.sort((a, b) => b.gap - a.gap).slice(0, MOST_FINDINGS);
}
