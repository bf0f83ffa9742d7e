import { describe, expect, test } from 'vitest';
import { withRows } from '@core/data/problem';
import { KernelMatrix } from '@core/kernels/kernel-matrix';
import { svm } from '@core/learners/svm/kernel-learner';
import { OneVsRest } from '@core/learners/svm/one-vs-rest';
import { quietContext } from '@core/method';
import { range } from '@core/numbers';
import { createRandom } from '@core/random';
import { createProblem } from '../../support/problem';
import { largestDifference, readCells, standardSample } from './samples';

const references = readCells('tests/unit/svm/libsvm-decisions.csv').map(
  ([table, cost, gamma, classWeight, ...values]) => ({
    table,
    params: { cost: Number(cost), gamma: Number(gamma), classWeight },
    expected: values.map(Number),
  }),
);

describe.each(['wisconsin-683', 'wdbc', 'sonar', 'ionosphere'])('decision values on %s', (name) => {
  const { x, y } = standardSample(name);
  const labels = y.map((label, row) => (row % 4 === 0 ? -1 : label));
  const cases = references.filter(({ table }) => table === name);

  function expectAgreement(chosen, decide) {
    expect(chosen.length).toBeGreaterThanOrEqual(12);
    const differences = chosen.map(({ params, expected }) => {
      const found = decide(params).filter((_, row) => row % 3 === 0);
      return largestDifference(found, expected);
    });
    console.info(`Largest difference from LIBSVM: ${Math.max(...differences).toFixed(4)}`);
    expect(Math.max(...differences)).toBeLessThan(0.01);
  }

  test('a stored model agrees with LIBSVM', () => {
    const training = range(x.rows).filter((row) => labels[row] >= 0);
    const problem = withRows(createProblem(x, y, 2), training);
    expectAgreement(cases, (params) => {
      const { model, converged } = svm.fit(problem, params, quietContext(createRandom(1)));
      expect(converged).toBe(true);
      return svm.score(JSON.parse(JSON.stringify(model)), x).map(([, decision]) => decision);
    });
  });

  test('so does a fit that starts from other folds, labels and costs', () => {
    expectAgreement(cases, ({ cost, gamma, classWeight }) => {
      const machines = new OneVsRest(x, 2, gamma);
      const someFlipped = y.map((label, row) => (row % 7 === 0 ? 1 - label : label));
      const otherFold = y.map((label, row) => (row % 4 === 1 ? -1 : label));
      machines.fit(someFlipped, 3, 'balanced');
      machines.fit(otherFold, cost, classWeight);
      machines.fit(labels, cost, classWeight);
      return range(x.rows).map((row) => machines.scores(row)[1]);
    });
  });

  test('so does a fit with room for only a few kernel rows', () => {
    const unweighted = cases.filter(({ params }) => params.classWeight === 'none');
    expectAgreement(unweighted, ({ cost, gamma }) => {
      const [machine] = new KernelMatrix(x, { gamma, machines: 1, storeBytes: 40 * x.rows }).machines;
      machine.solve(labels, 1, new Float32Array(x.rows).fill(cost));
      return machine.decisions;
    });
  });
});
