// The space in which the map's cases are alike or not. Labels play no part.
import { blockOf } from '../../data/blocks';
import { EXCLUDED, rowsWhere } from '../../data/dataset';
import { encode } from '../../data/encoding';
import { evenSample } from '../../data/likeness';
import { columnsOfFeatures } from '../../data/problem';
import { columnVariances, scaleColumns, tableColumn, type Table } from '../../data/table';
import { prepare, type TrainingCases } from '../../data/training-cases';
import { groupBy } from '../../group-by';
import { range, sum } from '../../numbers';

const SCALE_SAMPLE = 2000;
/** No block weighs more than this many predictors. So a network cannot drown the measures, nor sex alone split a map of pictures. */
const HEAVIEST_BLOCK = 16;

export const mappedRows = (dataset: TrainingCases) => rowsWhere(dataset, (label) => label !== EXCLUDED);

/** A point for each of `rows`. The columns' variances add up to 1. */
export function pointsOf(dataset: TrainingCases, rows: readonly number[]): Table {
  const part = { labelled: [], y: [], unlabelled: evenSample(rows, SCALE_SAMPLE), classes: 0 };
  const { problem, encoders, predictors } = prepare(dataset, part, 'robust');
  const [x, variances] = [encode(encoders, dataset, rows), columnVariances(problem.x)];
  const blocks = [...groupBy(range(predictors.length), (feature) => blockOf(predictors[feature])).values()];
  const weightOf = (features: number[]) => Math.min(features.length, HEAVIEST_BLOCK);
  for (const features of blocks) {
    const columns = columnsOfFeatures(problem, features);
    const share = weightOf(features) / sum(blocks.map(weightOf));
    const factor = Math.sqrt(share / sum(columns.map((column) => variances[column])));
    for (const column of columns) scaleColumns(x, column, column + 1, factor);
  }
  return x;
}

/** The places of the `count` largest values, the largest first. */
export function largest(values: Float32Array, count: number): number[] {
  const found: number[] = [];
  for (let place = 0, least = -Infinity; place < values.length; place++) {
    if (values[place] <= least) continue;
    let at = Math.min(found.length, count - 1);
    for (; at > 0 && values[found[at - 1]] < values[place]; at--) found[at] = found[at - 1];
    found[at] = place;
    if (found.length === count) least = values[found[count - 1]];
  }
  return found;
}

/** `row`, and then the cases most like it: by their features, since a flat map must bend some distances. */
export function casesLike({ dataset, row, count }: { dataset: TrainingCases; row: number; count: number }) {
  const rows = mappedRows(dataset);
  const [x, own] = [pointsOf(dataset, rows), rows.indexOf(row)];
  const likeness = new Float32Array(x.rows);
  for (const values of range(x.cols).map((column) => tableColumn(x, column)))
    for (let i = 0; i < x.rows; i++) likeness[i] -= (values[i] - values[own]) ** 2;
  likeness[own] = Infinity;
  // The list comes ticked, so in a small dataset it stops at a quarter of the cases.
  return largest(likeness, Math.min(count, Math.ceil(rows.length / 4))).map((place) => rows[place]);
}
