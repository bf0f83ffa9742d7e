// Ridge logistic regression. It minimises Σ weight × log loss + ½ penalty ‖w‖², with a free intercept.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { z } from 'zod';
import type { Problem } from '../data/problem';
import { tableFromRows, tableRow, type Table } from '../data/table';
import { RidgeSolver } from '../kernels/ridge';
import type { TrainingContext } from '../method';
import { argMax, dot, mean, range, roundedPower } from '../numbers';
import { reweighted } from './copying';
import { innerSplits, refittingValidator } from './inner-folds';
import { classWeight, type ClassWeight, type Learner } from './learner';
import { decisionCount, scoresOfDecisions, softmax, type Scores } from './scores';

/** Half decades, from the strongest down, so that each fit starts from the one before. */
const PENALTIES = range(13).map((step) => roundedPower(10, 4 - step / 2));
/** The path stops once this many weaker penalties have all done worse. */
const PATIENCE = 2;
/** For the many candidates of a search, which are not tuned one by one. */
export const USUAL_PENALTY = 1;

/** Above this many rows, their Gram matrix costs more than it saves. */
const MOST_ROTATED_ROWS = 500;

export const logisticParams = z.object({
  penalty: z
    .union([z.number().min(1e-6).max(1e6), z.literal('auto')])
    .default('auto')
    .meta({
      title: 'Ridge penalty',
      description: 'How strongly the coefficients are pulled towards zero; auto tunes it.',
    }),
  classWeight,
});
type LogisticParams = z.infer<typeof logisticParams>;

/** One equation for two classes, which gives the second's log odds; else one for each class. */
const logisticModel = z
  .object({
    equations: z.array(z.object({ coefficients: z.array(z.number()).min(1), intercept: z.number() })).min(1),
  })
  .refine(
    ({ equations }) =>
      equations.length !== 2 &&
      equations.every(({ coefficients }) => coefficients.length === equations[0].coefficients.length),
  );
type LogisticModel = z.infer<typeof logisticModel>;

/** `weights` has each equation's coefficients, then its intercept. */
function decisionsOf(weights: readonly number[][], { rows, cols, values }: Table): number[][] {
  const sums = weights.map((own) => {
    const totals = new Float64Array(rows).fill(own[cols]);
    for (let j = 0, at = 0; j < cols; j++) {
      const weight = own[j];
      for (let i = 0; i < rows; i++) totals[i] += weight * values[at++];
    }
    return totals;
  });
  return range(rows).map((row) => sums.map((own) => own[row]));
}

const scoresOf = (weights: readonly number[][], x: Table): Scores =>
  decisionsOf(weights, x).map(scoresOfDecisions);

type Labelled = Pick<Problem, 'x' | 'y' | 'classes' | 'weights'>;

/** The rows that are `heldOut` weigh nothing. */
function caseWeights(
  { y, classes, weights }: Labelled,
  weighting: ClassWeight,
  heldOut: readonly number[] = [],
) {
  const own = weights?.slice() ?? new Float64Array(y.length).fill(1);
  for (const row of heldOut) own[row] = 0;
  if (weighting === 'none') return own;
  const totals = new Float64Array(classes);
  y.forEach((label, row) => (totals[label] += own[row]));
  const share = (y.length - heldOut.length) / totals.filter((total) => total > 0).length;
  return own.map((weight, row) => weight && (weight * share) / totals[y[row]]);
}

const solverOf = ({ x, y, classes }: Labelled) => new RidgeSolver(x, y, decisionCount(classes));

const roughWeights = (problem: Labelled, weighting: ClassWeight, penalty: number) =>
  solverOf(problem).fit(caseWeights(problem, weighting), penalty, 'rough').weights;

/**
 * A wide problem with as many columns as rows, and the same inner products between rows. Ridge sees
 * nothing else of them, so it gives the same scores on either.
 */
function narrowed(problem: Problem): Problem {
  const { rows, cols } = problem.x;
  if (cols <= 2 * rows || rows > MOST_ROTATED_ROWS) return problem;
  const cases = range(rows).map((row) => tableRow(problem.x, row));
  const gram = new Matrix(rows, rows);

  for (let a = 0; a < rows; a++) {
    for (let b = 0; b <= a; b++) gram.set(a, b, dot(cases[a], cases[b])).set(b, a, gram.get(a, b));
  }
  // Centred or repeated rows make the matrix singular.
  gram.add(Matrix.eye(rows, rows, 1e-9 * (gram.trace() / rows || 1)));
  const factor = new CholeskyDecomposition(gram).lowerTriangularMatrix;
  return { ...problem, x: tableFromRows(factor.to2DArray()) };
}

/** Each class's probability for the rows of `x`, with the classes balanced. */
export const logisticProbabilities = (problem: Labelled, penalty: number, x: Table): number[][] =>
  decisionsOf(roughWeights(problem, 'balanced', penalty), x).map((own) =>
    softmax(own.length === 1 ? [0, own[0]] : own),
  );

/** The penalty with the least inner log loss, and its out-of-fold scores. */
function tunePenalty(
  whole: Problem,
  { penalty: given, classWeight }: LogisticParams,
  context: TrainingContext,
) {
  const { problem, folds } = innerSplits(whole, false, context);
  const solver = solverOf(narrowed(problem));
  const cases = caseWeights(problem, classWeight);
  const byFold = folds.map(({ heldOut }) => caseWeights(problem, classWeight, heldOut));
  const starts: number[][][] = [];
  const tried: { penalty: number; scores: Scores; loss: number }[] = [];
  const best = () => argMax(tried.map(({ loss }) => -loss));
  for (const penalty of given === 'auto' ? PENALTIES : [given]) {
    const scores: Scores = new Array(problem.y.length);
    let loss = 0;
    folds.forEach(({ heldOut }, fold) => {
      const { weights, sums, losses } = solver.fit(byFold[fold], penalty, 'rough', starts[fold]);
      starts[fold] = weights;
      for (const row of heldOut) {
        scores[row] = scoresOfDecisions(sums.map((own) => own[row]));
        loss += cases[row] * losses[row];
      }
    });
    tried.push({ penalty, scores, loss });
    if (tried.length - 1 - best() >= PATIENCE) break;
  }
  const { penalty, scores } = tried[best()];
  return { penalty, validation: { truth: [...problem.y], scores } };
}

export const logistic: Learner<LogisticParams, LogisticModel> = {
  title: 'Ridge logistic regression',
  help: 'A linear model of the log odds, trained on the labelled cases alone, with its coefficients kept small.',
  params: logisticParams,
  model: logisticModel,
  usesUnlabelled: false,
  train(problem, params, context, found) {
    const given = found?.penalty ?? params.penalty;
    const tuned =
      given === 'auto' ? tunePenalty(problem, params, context) : { penalty: given, validation: null };
    const { penalty } = tuned;
    const validation = () =>
      tuned.validation ?? tunePenalty(problem, { ...params, penalty }, context).validation;
    const [solver, cases] = [solverOf(problem), caseWeights(problem, params.classWeight)];
    const rough = solver.fit(cases, penalty, 'rough');
    const { weights, converged } = context.isInner
      ? rough
      : solver.fit(cases, penalty, 'exact', rough.weights);
    if (!converged) context.note('Logistic regression did not converge. A larger penalty may help.');
    const { cols } = problem.x;
    // Only the differences between several intercepts count, so rounding may shift them all.
    const shift = weights.length > 1 ? mean(weights.map((own) => own[cols])) : 0;
    const equations = weights.map((own) => ({
      coefficients: own.slice(0, cols),
      intercept: own[cols] - shift,
    }));
    return { model: { equations }, converged, tuning: { penalty }, validation };
  },
  validator: (problem, { penalty, classWeight }, context) =>
    refittingValidator(innerSplits(problem, false, context), (training, heldOut) => {
      const fixed = penalty === 'auto' ? USUAL_PENALTY : penalty;
      return scoresOf(roughWeights(training, classWeight, fixed), heldOut);
    }),
  score: ({ equations }, x) =>
    scoresOf(
      equations.map(({ coefficients, intercept }) => [...coefficients, intercept]),
      x,
    ),
  linear({ equations }) {
    if (equations.length > 1) return equations;
    const [{ coefficients, intercept }] = equations;
    return [{ coefficients: coefficients.map((weight) => -weight), intercept: -intercept }, ...equations];
  },
  caseFree: ({ equations }, copying) => ({
    equations: equations.map(({ coefficients, intercept }) => reweighted(coefficients, intercept, copying)),
  }),
  shape: ({ equations }) => ({
    cols: equations[0].coefficients.length,
    classes: Math.max(2, equations.length),
  }),
};
