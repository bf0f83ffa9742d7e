// Cases worked on paper. With γ = ln 2, points d apart have k = 2^(−d²), so their kernel distance
// √(2 − 2k) is 1 at d = 1, √1.875 at d = 2, and √(2 − 2^0.75) = 0.56410 at d = 0.5.
import { describe, expect, test } from 'vitest';
import { tableFromRows } from '@core/data/table';
import { kernelDistance, KernelMatrix } from '@core/kernels/kernel-matrix';
import { advisedScores, findAdvisers, overridingAdvice, weighAdvice } from '@core/learners/svm/advice';
import { selfTraining, splitIntoBatches } from '@core/learners/svm/batch-labelling';
import { svm } from '@core/learners/svm/kernel-learner';
import { semiAdvised } from '@core/learners/svm/semi-advised';
import { quietContext } from '@core/method';
import { range } from '@core/numbers';
import { createRandom } from '@core/random';
import { createProblem } from '../../support/problem';

const gamma = Math.LN2;
const line = (points) => tableFromRows(points.map((point) => [point]));
const near = (value) => expect.closeTo(value, 4);

describe('the equations', () => {
  test('7: the kernel distance', () => {
    const distances = [...new KernelMatrix(line([0, 0.5, 1, 2]), { gamma }).row(0)].map(kernelDistance);
    expect(distances).toEqual([0, 0.5641, 1, Math.sqrt(1.875)].map(near));
  });

  function advisersAmong(points, real, training, predicted) {
    const kernel = new KernelMatrix(line(points), { gamma });
    const machines = { kernel, classes: 3, predict: (row) => predicted[row] };
    return findAdvisers(machines, Int32Array.from(real), Int32Array.from(training));
  }

  test('5 and 6: a misclassified case reaches to the nearest correct case of another class', () => {
    // Rows 0 and 1 are wrong. Row 2 is right but of row 0's class, and row 3 is not in training.
    const labels = [1, 0, 1, -1, 0, 2];
    expect(advisersAmong([0, 0.5, 1, 0.1, -2, 3], labels, labels, [0, 1, 1, 0, 0, 2])).toEqual([
      { row: 1, label: 0, radius: near(0.5641) },
      { row: 0, label: 1, radius: near(Math.sqrt(1.875)) },
    ]);
  });

  test('5 and 6: a case that the SVM labelled cannot advise, but can bound a radius', () => {
    expect(advisersAmong([0, 1, 2, 5], [1, -1, 0, -1], [1, 0, 0, 1], [0, 0, 0, 0])).toEqual([
      { row: 0, label: 1, radius: near(1) },
    ]);
  });

  test('6: a case that coincides with its opposite gives no advice', () => {
    expect(advisersAmong([1, 1], [0, 1], [0, 1], [0, 0])).toEqual([]);
  });

  const advisers = [
    { row: 0, label: 0, radius: 0.4 },
    { row: 1, label: 1, radius: 1.2 },
    { row: 2, label: 0, radius: 0.1 },
  ];
  const at = (...distances) => distances.map((distance) => 1 - distance ** 2 / 2);

  test('8: only covering advisers count, and the relatively nearest gives the label', () => {
    // AW = 1 − (0.2 + 0.3) / (0.4 + 1.2); the ratios are 0.5 and 0.25.
    expect(weighAdvice(advisers, at(0.2, 0.3, 0.15))).toEqual({ adviser: advisers[1], weight: near(0.6875) });
    expect(weighAdvice(advisers, at(0.5, 1.3, 0.15))).toBeNull();
  });

  test.each([
    { decision: -0.68, threshold: 1, overturned: true },
    { decision: -0.69, threshold: 1, overturned: false },
    { decision: -1.3, threshold: 2, overturned: true },
    { decision: -0.5, threshold: 0.5, overturned: false },
    { decision: 0.1, threshold: 1, overturned: false },
  ])(
    'AW 0.6875 for class 1 against f = $decision, Th = $threshold',
    ({ decision, threshold, overturned }) => {
      const advice = overridingAdvice([-decision, decision], advisers, () => at(0.2, 0.3, 0.15), threshold);
      expect(advice !== null).toBe(overturned);
    },
  );

  test('advised scores favour the advised class', () => {
    const advice = { adviser: advisers[1], weight: 0.25 };
    expect(advisedScores([0.1, -0.1], advice, 2)).toEqual([-0.5, 0.5]);
    expect(advisedScores([0.5, -1, 0.25], advice, 1)).toEqual([0.5, 1, 0.25]);
  });
});

function fit(learner, points, y, settings = {}) {
  const params = learner.params.parse({ gamma, cost: 0.1, classWeight: 'none', ...settings });
  const fitted = learner.fit(createProblem(line(points), y, 2), params, quietContext(createRandom(1)));
  return { ...fitted, decision: (point) => learner.score(fitted.model, line([point]))[0][1] };
}

describe('advice overturns the SVM', () => {
  // Class 1 at 0 and, twice, at 20; class 0 three times at 1. With C = 0.1 every α is C, so before the bias
  // f(0) = 0.1 − 0.3 / 2, f(1) = 0.05 − 0.3 and f(20) = 0.2. The bias lies in [−0.75, 0.8] and is taken as
  // its middle, 0.025. So the case at 0 is wrong (f = −0.025), and NL = 1. At 0.5, f = 0.025 − 0.2 × 2^−0.25
  // = −0.14318, and AW = 1 − 0.56410 outweighs it. At 1.5, NL does not reach.
  const points = [0, 20, 20, 1, 1, 1];
  const y = [1, 1, 1, 0, 0, 0];

  test('the plain SVM is as worked out', () => {
    expect([0, 0.5, 20].map(fit(svm, points, y).decision)).toEqual([-0.025, -0.14318, 0.225].map(near));
  });

  test('in training, where the new label moves the boundary', () => {
    const advised = fit(semiAdvised, [...points, 0.5, 1.5], y, { batches: 1 });
    const overridden = [{ row: 6, adviser: 0, from: 0, to: 1, weight: near(0.4359) }];
    expect(advised.advice).toEqual([{ confident: 0, queries: 2, advisers: 1, overridden }]);
    const unadvised = fit(selfTraining, [...points, 0.5, 1.5], y, { batches: 1 });
    expect(unadvised.advice[0].overridden).toEqual([]);
    expect(advised.decision(0.5)).toBeGreaterThan(unadvised.decision(0.5) + 0.1);
  });

  test('not for a confident case', () => {
    const { advice } = fit(semiAdvised, [...points, 0.5], y, { threshold: 0.14 });
    expect(advice).toEqual([{ confident: 1, queries: 0, advisers: 1, overridden: [] }]);
  });

  test('in prediction, only when asked to', () => {
    expect(fit(semiAdvised, points, y).decision(0.5)).toEqual(near(-0.14318));
    expect(fit(semiAdvised, points, y, { adviseAtPrediction: true }).decision(0.5)).toEqual(near(0.4359));
  });
});

describe('batches', () => {
  test('with no misclassified case, the learner is self-training', () => {
    const points = [-1, -2, 1, 2, -0.3, 0.4, 1.5, -1.5, 0.7];
    const [advised, plain] = [semiAdvised, selfTraining].map((learner) =>
      fit(learner, points, [0, 0, 1, 1], { cost: 10, graphAdvice: false }),
    );
    expect(advised.advice.map(({ advisers }) => advisers)).toEqual([0, 0, 0, 0, 0]);
    expect(advised.model).toEqual(plain.model);
  });

  test('with fewer unlabelled cases than batches, each is a batch and the last is learned from', () => {
    const { advice, decision } = fit(semiAdvised, [-1, 1, -0.4, 0.6], [0, 1], {
      cost: 10,
      graphAdvice: false,
    });
    expect(advice.map(({ confident, queries }) => confident + queries)).toEqual([1, 1]);
    const supervised = fit(svm, [-1, 1, -0.4, 0.6], [0, 1, 0, 1], { cost: 10 });
    for (const point of [-0.4, 0, 0.6]) expect(decision(point)).toBeCloseTo(supervised.decision(point), 2);
  });

  test('they are as equal as they can be, and hold every case once', () => {
    expect(splitIntoBatches(range(7), 3)).toEqual([
      [0, 1],
      [2, 3],
      [4, 5, 6],
    ]);
    expect(splitIntoBatches([], 5)).toEqual([]);
  });
});
