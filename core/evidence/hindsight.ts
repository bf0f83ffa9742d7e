// What is known when the prediction is made? Finds the predictors that may have been written down after the outcome.
import { isFollowUpName, isTimeName, sharesStem } from '../data/column-names';
import { featureColumns, rowsWhere, type Dataset } from '../data/dataset';
import { groupCodes } from '../data/identity';
import { evenSample } from '../data/likeness';
import { confirmedColumns } from '../data/recipe';
import { countCodes, quantile, range } from '../numbers';
import { byEmptiness, byExclusives, byValues, isMeasurement, sortedCells, type Telling } from './telling';

const CASES_PER_SIDE = 1000;
/** Youden's index at which a column all but settles the label. A measurement may also do so by its AUC. */
const SETTLES = { measured: 0.9, coded: 0.8, auc: 0.99 };
/** A little less will do where no other column tells much, as a leak seldom has company. */
const ALONE = { coded: 0.7, auc: 0.98, others: 0.35 };
/** Among this many strong measurements, one may be flawless on a few labels by luck. */
const FAMILY = { size: 4, index: 0.7 };
/** Chance must explain it less than once in twenty tables. */
const SURPRISE = Math.log(20);
/** An entry that this share of one class has, and none of so many cases of the other. */
const ONE_SIDED = { index: 0.4, others: 30 };
const SHORTER = { named: 0.2, unnamed: 0.35 };
const FEWEST_TIMES = 12;

export interface Hindsight {
  readonly column: string;
  readonly sign: 'values' | 'emptiness' | 'time' | 'spread' | 'one-sided';
  /** The balanced accuracy of the column alone. */
  readonly accuracy: number;
}

/** A class against the rest. Of two classes there is one such contrast. */
function contrastsOf({ labels, classes }: Dataset): (readonly number[])[][] {
  const counts = countCodes(labels, classes.length);
  const present = range(classes.length).filter((label) => counts[label] >= 2);
  const side = (test: (label: number) => boolean) =>
    evenSample(rowsWhere({ labels }, test), CASES_PER_SIDE / (present.length > 2 ? 4 : 1));
  return present
    .slice(0, present.length > 2 ? undefined : present.length - 1)
    .map((own) => [
      side((label) => label === own),
      side((label) => label !== own && present.includes(label)),
    ]);
}

/** Times start near 0. Those of the longer class are spread up to the study's end, where a measurement thins out. */
function spreadLikeTimes(sides: readonly Float64Array[]): boolean {
  const [short, long] = sides.toSorted((a, b) => quantile(a, 0.5) - quantile(b, 0.5));
  const end = long[long.length - 1];
  return (
    new Set([...short, ...long]).size >= FEWEST_TIMES &&
    short[0] <= 0.1 * end &&
    quantile(long, 0.75) >= 0.65 * end &&
    quantile(short, 0.5) <= 0.4 * end
  );
}

/** The predictors in doubt, the most telling first. What was measured in an image is known beforehand. */
export function hindsightEvidence(dataset: Dataset): Hindsight[] {
  const contrasts = contrastsOf(dataset);
  if (contrasts.length === 0) return [];
  const columns = featureColumns(dataset).filter(({ info }) => !info);
  const labelled = rowsWhere(dataset, (label) => label >= 0);
  const groups = groupCodes(dataset);
  // A patient's rows repeat the same evidence.
  const independent = new Set(labelled.map((row) => groups[row])).size / labelled.length;
  const isReal = ({ surprise }: Telling, tried = columns.length * contrasts.length) =>
    surprise * independent > SURPRISE + Math.log(tried);
  const isMany = contrasts.length > 1;

  const judged = columns.map((column) => {
    const measured = isMeasurement(column);
    const each = contrasts.map((sides) => {
      const cells = sides.map((rows) => sortedCells(column, rows));
      const lengths = (lists: readonly ArrayLike<number>[]) => lists.map(({ length }) => length);
      return {
        cells,
        values: byValues(measured, cells[0], cells[1], isMany),
        emptiness: byEmptiness(lengths(cells), lengths(sides)),
      };
    });
    // Of several classes, one may well have a sign of its own. A column that settles the label tells every class.
    const byIndex = each.map(({ values }) => values).sort((a, b) => a.index - b.index);
    const [emptiness] = each.map((one) => one.emptiness).sort((a, b) => b.index - a.index);
    const { cells } = each[0];
    // A few negative times are slips, and must not let the column pass as a predictor.
    const mayBeTime =
      column.type === 'numeric' && cells.every((side) => side[Math.floor(side.length / 10)] >= 0);
    return {
      name: column.name,
      weakest: byIndex[0],
      strongest: byIndex[byIndex.length - 1],
      emptiness,
      exclusive:
        isMany || contrasts[0].every(({ length }) => length < ONE_SIDED.others)
          ? undefined
          : byExclusives(
              measured,
              cells,
              contrasts[0].map(({ length }) => length),
            ),
      mayBeTime,
      likeTimes: mayBeTime && !isMany && spreadLikeTimes(cells),
    };
  });
  const informative = judged.filter(({ strongest }) => strongest.index > ALONE.others && isReal(strongest));
  const inFamily =
    informative.filter(({ weakest }) => weakest.measured && weakest.index >= FAMILY.index).length >=
    FAMILY.size;

  const found = judged.flatMap(
    ({ name, weakest, strongest, emptiness, exclusive, mayBeTime, likeTimes }): Hindsight | [] => {
      const finding = (sign: Hindsight['sign'], { index }: Telling) => ({
        column: name,
        sign,
        accuracy: (1 + index) / 2,
      });
      const isAlone = informative.every((other) => other.name === name);
      const coded = isAlone ? ALONE.coded : SETTLES.coded;
      if (emptiness.index >= coded && isReal(emptiness)) return finding('emptiness', emptiness);

      const telling = isAlone ? strongest : weakest;
      const isNamedTime = isTimeName(name) || sharesStem(name, dataset.labelName ?? '');
      const isCalledTime =
        isFollowUpName(name) || (isNamedTime && strongest.index >= SHORTER.named && isReal(strongest, 1));
      if (mayBeTime && telling.measured && isCalledTime) return finding('time', telling);
      const settles = telling.measured
        ? telling.cautious >= SETTLES.measured ||
          (!inFamily && telling.auc >= (isAlone ? ALONE.auc : SETTLES.auc))
        : telling.index >= coded;
      if (settles && isReal(telling)) return finding('values', telling);
      if (exclusive && exclusive.index >= ONE_SIDED.index && isReal(exclusive))
        return finding('one-sided', exclusive);
      return likeTimes && isAlone && telling.index >= SHORTER.unnamed && isReal(telling)
        ? finding('spread', telling)
        : [];
    },
  );
  const confirmed = confirmedColumns(dataset.origin, 'known-beforehand');
  return found.filter(({ column }) => !confirmed.has(column)).sort((a, b) => b.accuracy - a.accuracy);
}
