import { expect, test } from 'vitest';
import { tableFromRows } from '@core/data/table';
import { validate } from '@core/learners/inner-folds';
import { logistic } from '@core/learners/logistic';
import { sum } from '@core/numbers';
import { runInProcess } from '../../support/experiment';
import { createProblem } from '../../support/problem';
import reference from './logistic-reference.json';
import { blobs } from './tables';

const context = { seed: 1, note: () => undefined, progress: () => undefined };
const largestGap = (ours, theirs) =>
  Math.max(...ours.flat().map((value, i) => Math.abs(value - theirs.flat()[i])));

function probabilities(scores) {
  const odds = (scores.length === 2 ? [0, scores[1]] : scores).map(Math.exp);
  return odds.map((value) => value / sum(odds));
}

test.each(reference)('agrees with scikit-learn on $name', ({ x, y, params, ...theirs }) => {
  const problem = createProblem(tableFromRows(x), y, Math.max(...y) + 1);
  const { model, converged, tuning } = logistic.train(problem, params, context);
  const gaps = [
    largestGap(
      model.equations.map(({ coefficients }) => coefficients),
      theirs.coefficients,
    ),
    largestGap(
      model.equations.map(({ intercept }) => intercept),
      theirs.intercepts,
    ),
    largestGap(logistic.score(model, problem.x).map(probabilities), theirs.probabilities),
  ];
  expect({ converged, tuning }).toEqual({ converged: true, tuning: { penalty: params.penalty } });
  expect(Math.max(...gaps)).toBeLessThan(1e-6);
});

test('a wide table is tuned on fewer columns that give the same inner scores', () => {
  const { x, y, params } = reference[3];
  const problem = createProblem(tableFromRows(x), y, 2);
  const direct = validate(logistic.validator(problem, params, context), null);
  expect(
    largestGap(logistic.train(problem, params, context).validation().scores, direct.scores),
  ).toBeLessThan(0.01);
});

test('inner validation takes a weak penalty for a clear signal, and a strong one for noise', () => {
  const penaltyAt = (gap) =>
    runInProcess(blobs({ rows: 120, features: 10, gap }), { learner: 'logistic', selector: 'none', folds: 2 })
      .result.final.fitted.settings.penalty;
  expect(penaltyAt(6)).toBeLessThan(1);
  expect(penaltyAt(0)).toBeGreaterThan(10);
});
