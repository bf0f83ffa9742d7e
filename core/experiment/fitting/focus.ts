// Where disease fills little of a slide, most tiles of a positive one are healthy, and would teach a learner noise.
import { labelledPart, unlabelledRows, withRows, type Problem } from '../../data/problem';
import type { Table } from '../../data/table';
import { choosePooling } from '../../evaluation/pooling';
import { groupBy } from '../../group-by';
import { innerSplits, outOfFoldScores } from '../../learners/inner-folds';
import { learnerNamed } from '../../learners/registry';
import type { Scores } from '../../learners/scores';
import { quietContext, type TrainingContext } from '../../method';
import { range } from '../../numbers';
import { createRandom } from '../../random';

/** The first look is by ridge logistic regression, with this penalty for each row. It need only rank a slide's tiles. */
const PENALTY = 1;
/** No smaller share of a positive slide is kept. */
const LEAST_SHARE = 0.1;
/** The log likelihood by which the highest scores must beat the mean, before any labelled row is given up. */
const LEAST_GAIN = 3;

export interface Focus {
  /** Of the positive rows. */
  readonly share: number;
  /** A problem without the positive rows that look least so. It learns from that problem alone. */
  apply(problem: Problem): Problem;
}

/** The slide or patient whose label a row of the dataset carries. Null where a row's label is its own. */
export type HolderOf = (sourceRow: number) => number | null;

function firstLook(training: Problem, x: Table): Scores {
  const learner = learnerNamed('logistic');
  const settings = { penalty: PENALTY * training.y.length, classWeight: 'balanced' };
  const { model } = learner.train(labelledPart(training), settings, {
    ...quietContext(createRandom(0)),
    seed: 0,
    isInner: true,
  });
  return learner.score(model, x);
}

const bagsOf = ({ y, sourceRows }: Problem, holderOf: HolderOf) => {
  const bags = groupBy(range(y.length), (row) => holderOf(sourceRows[row]));
  bags.delete(null);
  return [...bags.values()];
};

/** Null unless inner validation shows that slides are told by their highest tiles. Of two classes. */
export function findFocus(
  whole: Problem,
  holderOf: HolderOf,
  positive: number,
  context: TrainingContext,
): Focus | null {
  const splits = innerSplits(whole, false, context);
  const scores = outOfFoldScores(splits, firstLook);
  const bags = bagsOf(splits.problem, holderOf);
  const members = bags.map((rows) => rows.map((row) => scores[row]));
  const pooled = choosePooling(
    members,
    bags.map(([row]) => splits.problem.y[row]),
    2,
    positive,
    LEAST_GAIN,
  );
  if (pooled.share === 1) return null;
  const share = Math.max(LEAST_SHARE, pooled.share);
  function narrowed(problem: Problem): Problem {
    const own = firstLook(problem, problem.x);
    const highest = (rows: readonly number[]) =>
      rows.toSorted((a, b) => own[b][positive] - own[a][positive]).slice(0, Math.round(share * rows.length));
    const suspect = bagsOf(problem, holderOf).filter(([row]) => problem.y[row] === positive);
    const dropped = new Set(suspect.flat());
    // A large cohort gives too few tiles of each slide to rank within it.
    for (const row of [suspect.flat(), ...suspect].flatMap(highest)) dropped.delete(row);
    return withRows(
      problem,
      range(problem.y.length).filter((row) => !dropped.has(row)),
      unlabelledRows(problem),
    );
  }
  // Selection, the learner and each ablation all ask for the whole training part's.
  const ofWhole = narrowed(whole);
  return { share, apply: (problem) => (problem === whole ? ofWhole : narrowed(problem)) };
}
