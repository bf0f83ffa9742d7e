// A score on paper: whole points for a few bands of each feature.
import { z } from 'zod';
import { featureCount, type Problem } from '../../data/problem';
import type { Table } from '../../data/table';
import { groupBy } from '../../group-by';
import { argMax, range, sum } from '../../numbers';
import { innerSplits, refittingValidator, validate } from '../inner-folds';
import type { Learner } from '../learner';
import { twoClassScores } from '../scores';
import { growSteps, priorLogOdds } from './steps';

/** A point is worth at least this much log odds, and more where the totals would run much past `LONGEST`. */
const LEAST_POINT = 0.25;
const LONGEST = 30;
/** No fitted step comes near it. It bounds the table of totals that a file from outside can ask for. */
const MOST_POINTS = 100;

/** The second class's score is `intercept` + `slope` × the points of the steps whose column is `from` or more. */
const cardModel = z
  .object({
    cols: z.int().min(1),
    steps: z
      .array(
        z.object({
          column: z.int().min(0),
          from: z.int().min(1),
          points: z.int().min(-MOST_POINTS).max(MOST_POINTS),
        }),
      )
      .max(MOST_POINTS),
    slope: z.number().positive(),
    intercept: z.number(),
  })
  .refine(({ cols, steps }) => steps.every(({ column }) => column < cols));
export type CardModel = z.infer<typeof cardModel>;

const totalsOf = ({ steps }: Pick<CardModel, 'steps'>, x: Table) =>
  range(x.rows).map((row) =>
    sum(steps.map(({ column, from, points }) => (x.values[column * x.rows + row] >= from ? points : 0))),
  );

export const scoresOfTotal = ({ slope, intercept }: CardModel, total: number) =>
  twoClassScores(intercept + slope * total);

/** The intercept at which the cases' mean risk is their share of the second class. */
function fitIntercept({ y, weights }: Problem, logOdds: readonly number[]): number {
  let [low, high] = [-100, 100];
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    const excess = sum(
      Array.from(y, (own, i) => (weights?.[i] ?? 1) * (1 / (1 + Math.exp(-middle - logOdds[i])) - own)),
    );
    [low, high] = excess > 0 ? [low, middle] : [middle, high];
  }
  return low;
}

/** Every feature that can be cut is an item, and gets a point at least. */
function fitCard(problem: Problem): CardModel {
  const grown = growSteps(problem, range(featureCount(problem)), 'auto').steps;
  const slope = Math.max(LEAST_POINT, sum(grown.map(({ weight }) => Math.abs(weight))) / LONGEST);
  const steps = [...groupBy(grown, ({ feature }) => feature).values()].flatMap((own) => {
    const strongest = argMax(own.map(({ weight }) => Math.abs(weight)));
    return own.flatMap(({ column, from, weight, rises }, at) => {
      // A step that the others have turned round would make the item zigzag.
      const counts = at === strongest || weight > 0 === rises;
      const size = Math.max(Number(at === strongest), Math.round(Math.abs(weight) / slope));
      return counts && size > 0 ? { column, from, points: weight < 0 ? -size : size } : [];
    });
  });
  const logOdds = totalsOf({ steps }, problem.x).map((total) => slope * total);
  // As with balanced classes, a case is called what it is likelier to be than the average case is.
  const intercept = fitIntercept(problem, logOdds) - priorLogOdds(problem);
  return { cols: problem.x.cols, steps, slope, intercept };
}

const score = (model: CardModel, x: Table) => totalsOf(model, x).map((total) => scoresOfTotal(model, total));

export const card: Learner<object, CardModel> = {
  title: 'Points score',
  help: 'Whole points for a few bands of each feature, from the labelled cases alone. It is the learner of a score on paper.',
  params: z.object({}),
  model: cardModel,
  usesUnlabelled: false,
  readsBands: true,
  train: (problem, params, context) => ({
    model: fitCard(problem),
    converged: true,
    tuning: null,
    validation: () => validate(card.validator(problem, params, context), null),
  }),
  validator: (problem, _, context) =>
    refittingValidator(innerSplits(problem, false, context), (training, heldOut) =>
      score(fitCard(training), heldOut),
    ),
  score,
  // Its bands hold no case, so a copy keeps every column as it is.
  caseFree: (model) => model,
  shape: ({ cols }) => ({ cols, classes: 2 }),
};
