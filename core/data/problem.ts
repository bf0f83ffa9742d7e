import { range } from '../numbers';
import { takeColumns, takeRows, type Table } from './table';

/**
 * All that a learner or selector may see: one training part, imputed, encoded and scaled.
 * The first `y.length` rows are labelled and the rest are not, so a hidden label has nowhere to be.
 */
export interface Problem {
  readonly x: Table;
  /** Classes from 0 to `classes` − 1. A class may have no case here. */
  readonly y: Int32Array;
  readonly classes: number;
  /** What each labelled row counts for in a fit, 1 on average. Without them, all count alike. */
  readonly weights?: Float64Array;
  /** Per row; rows with one number belong to one patient or slide. */
  readonly groups: Int32Array;
  /** Per row, its row in the dataset. */
  readonly sourceRows: Int32Array;
  /** Feature f is the columns from `spans[f]` up to `spans[f + 1]`: one, or one for each category. */
  readonly spans: Int32Array;
  /** Per column, how many of the user's own units one scaled unit is. */
  readonly units: Float64Array;
}

export function featureCount(problem: Pick<Problem, 'spans'>): number {
  return problem.spans.length - 1;
}

export function columnsOfFeatures({ spans }: Pick<Problem, 'spans'>, features: readonly number[]): number[] {
  const columns: number[] = [];
  for (const feature of features) {
    for (let column = spans[feature]; column < spans[feature + 1]; column++) columns.push(column);
  }
  return columns;
}

export function withFeatures(problem: Problem, features: readonly number[]): Problem {
  const columns = columnsOfFeatures(problem, features);
  const spans = new Int32Array(features.length + 1);
  features.forEach((f, i) => (spans[i + 1] = spans[i] + problem.spans[f + 1] - problem.spans[f]));
  const units = new Float64Array(columns.map((column) => problem.units[column]));
  return { ...problem, x: takeColumns(problem.x, columns), spans, units };
}

const taken = (values: Int32Array, rows: readonly number[]) => new Int32Array(rows.map((row) => values[row]));

/** Keeps the rows `labelled` with their labels, then the rows `unlabelled` without any. */
export function withRows(
  problem: Problem,
  labelled: readonly number[],
  unlabelled: readonly number[] = [],
): Problem {
  const rows = [...labelled, ...unlabelled];
  const { weights } = problem;
  return {
    ...problem,
    ...(weights && { weights: Float64Array.from(labelled, (row) => weights[row]) }),
    x: takeRows(problem.x, rows),
    y: taken(problem.y, labelled),
    groups: taken(problem.groups, rows),
    sourceRows: taken(problem.sourceRows, rows),
  };
}

export function unlabelledRows(problem: Problem): number[] {
  return range(problem.x.rows - problem.y.length).map((i) => problem.y.length + i);
}

export function labelledPart(problem: Problem): Problem {
  return problem.y.length === problem.x.rows ? problem : withRows(problem, range(problem.y.length));
}

/** For a learner that knows no weights: each labelled row is repeated as its weight says, the lightest once. */
export function weightsAsCopies(problem: Problem): Problem {
  const { weights } = problem;
  if (!weights) return problem;
  const lightest = weights.reduce((least, weight) => Math.min(least, weight), Infinity);
  // What rounding leaves over is carried to the class's next row.
  const owed = new Array<number>(problem.classes).fill(0.5);
  const labelled = [...problem.y].flatMap((label, row) => {
    const copies = Math.floor((owed[label] += weights[row] / lightest));
    owed[label] -= copies;
    return range(copies).map(() => row);
  });
  return { ...withRows(problem, labelled, unlabelledRows(problem)), weights: undefined };
}
