import { describe, expect, it } from 'vitest';
import { randomEffects } from '@core/evaluation/across-sites';
import { fitCalibration, probabilitiesOf, thresholdFor } from '@core/evaluation/calibration';
import { meanOverFolds } from '@core/evaluation/intervals';
import { rileySize } from '@core/evaluation/sample-size';
import { nogueiraIndex } from '@core/evaluation/stability';
import { range } from '@core/numbers';
import { createRandom, normal } from '@core/random';

describe('calibration', () => {
  const random = createRandom(1);
  const scores = range(4000)
    .map(() => normal(random))
    .map((f) => [-f, f]);
  const truth = scores.map(([, f]) => Number(random() < 1 / (1 + Math.exp(3 - 2 * f))));

  it('recovers the slope and the intercept of a rare outcome', () => {
    const { slopes, intercepts } = fitCalibration({ truth, scores }, 2);
    expect(slopes[1]).toBeCloseTo(1, 0.7);
    expect(intercepts[1]).toBeCloseTo(-3, 0.3);
  });

  it('lets the risk rise with the score, even when the scores are wrong', () => {
    const calibration = fitCalibration({ truth: truth.map((label) => 1 - label), scores }, 2);
    expect(probabilitiesOf(calibration, [-1, 1])[1]).toBeGreaterThan(
      probabilitiesOf(calibration, [1, -1])[1],
    );
  });

  it('stays short of certainty when no case is wrong', () => {
    const labels = range(20).map((i) => i % 2);
    const perfect = labels.map((label) => (label ? [-1, 1] : [1, -1]));
    expect(probabilitiesOf(fitCalibration({ truth: labels, scores: perfect }, 2), [-1, 1])[1]).toBeCloseTo(
      11 / 12,
    );
  });

  it('declines when the labels are too few', () => {
    expect(fitCalibration({ truth: truth.slice(0, 19), scores: scores.slice(0, 19) }, 2)).toBeNull();
  });
});

it('sets the highest threshold that reaches the target sensitivity', () => {
  const validation = { truth: [0, ...range(10).map(() => 1)], scores: range(11).map((f) => [-f, f]) };
  expect([0.8, 0.9, 1, 0.3].map((target) => thresholdFor(validation, 1, target))).toEqual([2, 1, 1, 7]);
});

describe('a mean over folds', () => {
  it('matches a case worked by hand', () => {
    // Mean 0.03, variance 0.00025, error √(0.00025 × (1/5 + 1/4)) = 0.010607, on 4 degrees of freedom.
    expect(meanOverFolds([0.01, 0.02, 0.03, 0.04, 0.05], 5, 500)).toEqual({
      value: expect.closeTo(0.03, 6),
      low: expect.closeTo(0.00055, 5),
      high: expect.closeTo(0.05945, 5),
    });
  });

  it('is not made certain by folds that agree', () => {
    expect(meanOverFolds([0.25, 0.25], 2, 8).low).toBeLessThan(0);
  });
});

it("gives Nogueira's index", () => {
  const subsets = (...words) => words.map((word) => [...word]);
  expect(nogueiraIndex(subsets('ab', 'ab', 'ab'), 5)).toBe(1);
  // Shares 1, 2/3, 1/3, 0, 0: the variances sum to 2/3, so 1 − (2/15) / (0.4 × 0.6).
  expect(nogueiraIndex(subsets('ab', 'ab', 'ac'), 5)).toBeCloseTo(4 / 9);
  expect(nogueiraIndex(subsets('ab', 'ab'), 2)).toBeNull();
});

it('gives the sample size of the worked example in Riley et al. (2020)', () => {
  expect(rileySize(24, 0.174, 0.288)).toBe(662);
});

it('pools sites as statsmodels’ combine_effects does', () => {
  const variances = [0.05, 0.08, 0.12, 0.04, 0.1];
  expect(
    randomEffects([1.2, 0.4, 2.1, 1.6, 0.9].map((value, at) => ({ value, variance: variances[at] }))),
  ).toEqual({
    centre: expect.closeTo(1.23461049, 7),
    variance: expect.closeTo(0.08020699, 7),
    between: expect.closeTo(0.26512311, 7),
    iSquared: expect.closeTo(0.79363325, 7),
  });
});
