import { expect, it } from 'vitest';
import { accuracyOf } from '@core/evaluation/measures';
import { aucGain, pairedTest } from '@core/evaluation/paired-test';
import { formatGain } from '@core/evaluation/wording';
import { clamp, range } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { casesOf } from '../../support/scored-cases';
import reference from './delong-reference.json';

const scored = (truth, scores, units, weights) =>
  casesOf(
    truth,
    scores.map((score) => [-score, score]),
    units,
    weights,
  );

it.each(reference)('agrees with pROC’s DeLong interval (%#)', ({ truth, ours, theirs, low, high }) => {
  const gain = aucGain(scored(truth, ours), scored(truth, theirs), 1);
  expect(gain.low).toBeCloseTo(low, 8);
  expect(gain.high).toBeCloseTo(high, 8);
});

it('is not narrowed by recording each patient three times', () => {
  const [{ truth, ours, theirs, low, high }] = reference;
  const thrice = (values) => [...values, ...values, ...values];
  const [own, other] = [ours, theirs].map((scores) =>
    scored(thrice(truth), thrice(scores), thrice(range(truth.length))),
  );
  const gain = aucGain(own, other, 1);
  expect((gain.high - gain.low) / (high - low)).toBeCloseTo(1, 1);
});

it('claims no interval for two models that rank the cases alike', () => {
  const [{ truth, ours }] = reference;
  expect(formatGain(aucGain(scored(truth, ours), scored(truth, ours), 1))).toMatch(
    /^\+0\.000 AUC, with no interval/,
  );
});

it('keeps the sign of an interval’s end that rounds to zero', () => {
  expect(formatGain({ value: -0.003, low: -0.005, high: -0.0002 })).toBe(
    '−0.003 AUC, 95% CI −0.005 to −0.000',
  );
});

it('counts a case of weight 3 as three cases', () => {
  const [{ truth, ours, theirs }] = reference;
  const weights = truth.map((_, row) => 1 + (row % 3));
  const repeated = (values) => values.flatMap((value, row) => new Array(weights[row]).fill(value));
  const weighted = aucGain(
    scored(truth, ours, undefined, weights),
    scored(truth, theirs, undefined, weights),
    1,
  );
  const copied = aucGain(
    scored(repeated(truth), repeated(ours)),
    scored(repeated(truth), repeated(theirs)),
    1,
  );
  expect(weighted.value).toBeCloseTo(copied.value, 12);
  expect(weighted.high - weighted.low).toBeGreaterThan(copied.high - copied.low);
});

it('seldom calls equal methods different, even when their fitted models vary widely', () => {
  const random = createRandom(1, 'varying models');
  const method = () =>
    range(15).flatMap((split) => {
      const skill = clamp(normal(random, 0.75, 0.12), 0, 1);
      return range(30).map((at) => ({
        truth: 1,
        predicted: Number(random() < skill),
        weight: 1,
        unit: 30 * (split % 5) + at,
        split,
      }));
    });
  const different = range(300).filter(() => {
    const { low, high } = pairedTest(accuracyOf, method(), method(), 1, true);
    return low > 0 || high < 0;
  });
  expect(different.length / 300).toBeLessThan(0.08);
  expect(different.length).toBeGreaterThan(3);
});
