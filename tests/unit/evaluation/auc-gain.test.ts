import { expect, it } from 'vitest';
import { aucGain } from '@core/evaluation/paired-test';
import { formatGain } from '@core/evaluation/wording';
import { range } from '@core/numbers';
import reference from './delong-reference.json';

const casesOf = (truth, scores, groups = range(truth.length)) => ({
  truth,
  groups,
  scores: scores.map((score) => [-score, score]),
});

it.each(reference)('agrees with pROC’s DeLong interval (%#)', ({ truth, ours, theirs, low, high }) => {
  const gain = aucGain(casesOf(truth, ours), casesOf(truth, theirs), 1);
  expect(gain.low).toBeCloseTo(low, 8);
  expect(gain.high).toBeCloseTo(high, 8);
});

it('is not narrowed by recording each patient three times', () => {
  const [{ truth, ours, theirs, low, high }] = reference;
  const thrice = (values) => [...values, ...values, ...values];
  const [own, other] = [ours, theirs].map((scores) =>
    casesOf(thrice(truth), thrice(scores), thrice(range(truth.length))),
  );
  const gain = aucGain(own, other, 1);
  expect((gain.high - gain.low) / (high - low)).toBeCloseTo(1, 1);
});

it('claims no interval for two models that rank the cases alike', () => {
  const [{ truth, ours }] = reference;
  expect(formatGain(aucGain(casesOf(truth, ours), casesOf(truth, ours), 1))).toMatch(
    /^\+0\.000 AUC, with no interval/,
  );
});
