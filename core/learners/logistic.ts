// Ridge logistic regression. It minimises Σ weight × log loss + ½ penalty ‖w‖², with a free intercept.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { z } from 'zod';
import type { Problem } from '../data/problem';
import { tableFromRows, tableRow, type Table } from '../data/table';
import type { TrainingContext } from '../method';
import { argMax, dot, range, roundedPower, sum } from '../numbers';
import { reweighted } from './copying';
import { innerSplits, outOfFoldScores, refittingValidator } from './inner-folds';
import { classWeight, type ClassWeight, type Learner } from './learner';
import { decisionCount, scoresOfDecisions, softmax, type Scores } from './scores';

/** Half decades, from the strongest down, so that each fit starts from the one before. */
const PENALTIES = range(13).map((step) => roundedPower(10, 4 - step / 2));
/** The path stops once this many weaker penalties have all done worse. */
const PATIENCE = 2;
/** For the many candidates of a search, which are not tuned one by one. */
export const USUAL_PENALTY = 1;
/** The gradient, as a share of the number of cases, at which a fit stops. */
const TOLERANCE = { final: 1e-9, inner: 1e-4 };
const MOST_NEWTON_STEPS = 100;
const MOST_CONJUGATE_STEPS = 200;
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

/** Each equation's value for every row. `weights` holds each equation's coefficients, then its intercept. */
function linear({ rows, cols, values }: Table, weights: Float64Array): Float64Array[] {
  return range(weights.length / (cols + 1)).map((k) => {
    const own = weights.subarray(k * (cols + 1));
    const sums = new Float64Array(rows).fill(own[cols]);
    let j = 0;
    // Four columns at a time take half as long.
    for (; j + 4 <= cols; j += 4) {
      const [a, b, c, d] = own.subarray(j, j + 4);
      for (let i = 0, at = j * rows; i < rows; i++, at++)
        sums[i] +=
          a * values[at] + b * values[at + rows] + (c * values[at + 2 * rows] + d * values[at + 3 * rows]);
    }
    for (; j < cols; j++) for (let i = 0, at = j * rows; i < rows; i++, at++) sums[i] += own[j] * values[at];
    return sums;
  });
}

/** The transpose of `linear`, plus the penalty's pull on `weights`. */
function pullBack(
  { rows, cols, values }: Table,
  byRow: Float64Array[],
  weights: Float64Array,
  penalty: number,
) {
  const slopes = weights.map((weight) => penalty * weight);
  for (const [k, own] of byRow.entries()) {
    const into = slopes.subarray(k * (cols + 1));
    let j = 0;
    for (; j + 4 <= cols; j += 4) {
      let [a, b, c, d] = [0, 0, 0, 0];
      for (let i = 0, at = j * rows; i < rows; i++, at++) {
        a += own[i] * values[at];
        b += own[i] * values[at + rows];
        c += own[i] * values[at + 2 * rows];
        d += own[i] * values[at + 3 * rows];
      }
      into.set([into[j] + a, into[j + 1] + b, into[j + 2] + c, into[j + 3] + d], j);
    }
    for (; j < cols; j++) for (let i = 0, at = j * rows; i < rows; i++, at++) into[j] += own[i] * values[at];
    into[cols] = sum(own);
  }
  return slopes;
}

type Labelled = Pick<Problem, 'x' | 'y' | 'classes' | 'weights'>;

function caseWeights({ y, classes, weights }: Labelled, weighting: ClassWeight): Float64Array {
  const own = Float64Array.from(y, (_, row) => weights?.[row] ?? 1);
  if (weighting === 'none') return own;
  const totals = new Float64Array(classes);
  y.forEach((label, row) => (totals[label] += own[row]));
  const present = totals.filter((total) => total > 0).length;
  return own.map((weight, row) => (weight * y.length) / present / totals[y[row]]);
}

/** Turns the equations' values into probabilities, in place, and returns the weighted log loss. */
function toProbabilities(sums: Float64Array[], y: Int32Array, cases: Float64Array): number {
  // With one equation, the first class stands at 0.
  const firstClass = sums.length === 1 ? 1 : 0;
  let loss = 0;
  for (let i = 0; i < y.length; i++) {
    let top = firstClass ? 0 : -Infinity;
    for (const own of sums) top = Math.max(top, own[i]);
    const given = y[i] < firstClass ? 0 : sums[y[i] - firstClass][i];
    let total = firstClass ? Math.exp(-top) : 0;
    for (const own of sums) total += own[i] = Math.exp(own[i] - top);
    for (const own of sums) own[i] /= total;
    loss += cases[i] * (Math.log(total) + top - given);
  }
  return loss;
}

/** Solves `times(step) = −gradient` by conjugate gradients, to a twentieth of the gradient. */
function newtonStep(times: (direction: Float64Array) => Float64Array, gradient: Float64Array): Float64Array {
  const step = new Float64Array(gradient.length);
  const residual = gradient.map((slope) => -slope);
  const direction = residual.slice();
  let squares = dot(residual, residual);
  const enough = squares / 400;
  for (let round = 0; round < MOST_CONJUGATE_STEPS && squares > enough; round++) {
    const image = times(direction);
    const length = squares / dot(direction, image);
    if (!(length > 0 && length < Infinity)) break;
    for (let i = 0; i < step.length; i++) {
      step[i] += length * direction[i];
      residual[i] -= length * image[i];
    }
    const before = squares;
    squares = dot(residual, residual);
    for (let i = 0; i < step.length; i++) direction[i] = residual[i] + (squares / before) * direction[i];
  }
  return step;
}

/** Truncated Newton with backtracking (Lin, Weng and Keerthi 2008), on a labelled problem. */
function minimise(
  problem: Labelled,
  weighting: ClassWeight,
  penalty: number,
  tolerance: number,
  start?: Float64Array,
) {
  const { x, y, classes } = problem;
  const cases = caseWeights(problem, weighting);
  const evaluate = (weights: Float64Array) => {
    const probabilities = linear(x, weights);
    const squares = sum(weights.map((weight, i) => (i % (x.cols + 1) === x.cols ? 0 : weight ** 2)));
    return {
      weights,
      probabilities,
      loss: toProbabilities(probabilities, y, cases) + (penalty * squares) / 2,
    };
  };
  let now = evaluate(start ?? new Float64Array(decisionCount(classes) * (x.cols + 1)));
  for (let round = 0; round < MOST_NEWTON_STEPS; round++) {
    const { weights, probabilities, loss } = now;
    const residuals = probabilities.map((own, k) =>
      own.map((p, i) => cases[i] * (p - Number(y[i] === (classes === 2 ? 1 : k)))),
    );
    const gradient = pullBack(x, residuals, weights, penalty);
    if (gradient.every((slope) => Math.abs(slope) <= tolerance * y.length))
      return { weights, converged: true };
    const step = newtonStep((direction) => {
      const changes = linear(x, direction);
      for (let i = 0; i < y.length; i++) {
        let shared = 0;
        for (let k = 0; k < changes.length; k++) shared += probabilities[k][i] * changes[k][i];
        for (let k = 0; k < changes.length; k++)
          changes[k][i] = cases[i] * probabilities[k][i] * (changes[k][i] - shared);
      }
      return pullBack(x, changes, direction, penalty);
    }, gradient);
    for (let length = 1; length > 1e-9; length /= 2) {
      now = evaluate(weights.map((weight, i) => weight + length * step[i]));
      // The allowance is for rounding, which hides the gain of the last steps.
      if (now.loss <= loss * (1 + 1e-12)) break;
    }
  }
  return { weights: now.weights, converged: false };
}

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

function scoresOf(weights: Float64Array, x: Table): Scores {
  const sums = linear(x, weights);
  return range(x.rows).map((row) => scoresOfDecisions(sums.map((own) => own[row])));
}

/** Each class's probability for the rows of `x`, with the classes balanced. */
export function logisticProbabilities(problem: Labelled, penalty: number, x: Table): number[][] {
  const sums = linear(x, minimise(problem, 'balanced', penalty, TOLERANCE.inner).weights);
  return range(x.rows).map((row) =>
    softmax(sums.length === 1 ? [0, sums[0][row]] : sums.map((own) => own[row])),
  );
}

/** The penalty with the least inner log loss, and its out-of-fold scores. */
function tunePenalty(
  whole: Problem,
  { penalty: given, classWeight }: LogisticParams,
  context: TrainingContext,
) {
  const { problem, folds } = innerSplits(whole, false, context);
  const splits = { problem: narrowed(problem), folds };
  const cases = caseWeights(problem, classWeight);
  const starts: Float64Array[] = [];
  const tried: { penalty: number; scores: Scores; loss: number }[] = [];
  const best = () => argMax(tried.map(({ loss }) => -loss));
  for (const penalty of given === 'auto' ? PENALTIES : [given]) {
    const scores = outOfFoldScores(splits, (training, heldOut, fold) => {
      starts[fold] = minimise(training, classWeight, penalty, TOLERANCE.inner, starts[fold]).weights;
      return scoresOf(starts[fold], heldOut);
    });
    const equations = range(problem.classes).slice(-decisionCount(problem.classes));
    const sums = equations.map((k) => Float64Array.from(scores, (own) => own[k]));
    tried.push({ penalty, scores, loss: toProbabilities(sums, problem.y, cases) });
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
    const { weights, converged } = minimise(
      problem,
      params.classWeight,
      penalty,
      context.isInner ? TOLERANCE.inner : TOLERANCE.final,
    );
    if (!converged) context.note('Logistic regression did not converge. A larger penalty may help.');
    const { cols } = problem.x;
    const equations = range(decisionCount(problem.classes)).map((k) => ({
      coefficients: [...weights.subarray(k * (cols + 1), k * (cols + 1) + cols)],
      intercept: weights[k * (cols + 1) + cols],
    }));
    return { model: { equations }, converged, tuning: { penalty }, validation };
  },
  validator: (problem, { penalty, classWeight }, context) =>
    refittingValidator(innerSplits(problem, false, context), (training, heldOut) => {
      const fixed = penalty === 'auto' ? USUAL_PENALTY : penalty;
      return scoresOf(minimise(training, classWeight, fixed, TOLERANCE.inner).weights, heldOut);
    }),
  score: ({ equations }, x) =>
    scoresOf(
      Float64Array.from(equations.flatMap(({ coefficients, intercept }) => [...coefficients, intercept])),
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
