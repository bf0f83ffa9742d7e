import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tableFromRows } from '@core/data/table';
import { coxRisks, fitCox } from '@core/evaluation/cox';
import { assess } from '@core/evaluation/performance';
import {
  censoringWeights,
  concordance,
  cumulativeIncidence,
  medianFollowUp,
} from '@core/evaluation/survival';
import { range } from '@core/numbers';

// The expected values are R's: see scripts/reference/follow-up.R.
const read = (name) => readFileSync(`tests/fixtures/follow-up/${name}`, 'utf8');
const expected = JSON.parse(read('expected.json'));
const patients = read('cohort.csv')
  .trim()
  .split(/\r?\n/)
  .slice(1)
  .map((line) => line.split(',').map(Number));
const rows = range(patients.length);
const [months, endings, scores] = [3, 4, 5].map((column) => patients.map((own) => own[column]));
const competing = {
  times: Float64Array.from(months),
  endings: Int32Array.from(endings),
  horizon: 36,
  unit: null,
};
const single = { ...competing, endings: competing.endings.map((ending) => ending % 2) };
const close = (values, digits) => values.map((value) => expect.closeTo(value, digits));

test('curves equal Kaplan and Meier’s, and Aalen and Johansen’s with a competing event', () => {
  const at = (followUp) => [12, 24, 36, 48].map(cumulativeIncidence(followUp, rows));
  expect(at(single).map((risk) => 1 - risk)).toEqual(close(expected.survival, 6));
  expect(at(competing)).toEqual(close(expected.incidence, 6));
  expect([medianFollowUp(single, rows)]).toEqual(expected.medianFollowUp);
});

test.each([
  ['aucAndBrier', single],
  ['competingAucAndBrier', competing],
])('a fixed score has riskRegression’s %s, and the observed risk of the curve', (name, followUp) => {
  const cases = censoringWeights(followUp, rows).flatMap((weight, row) => {
    const truth = Number(endings[row] === 1 && months[row] <= 36);
    const risks = [1 - scores[row], scores[row]];
    const one = { row, truth, weight, patient: row, unit: row, scores: risks, probabilities: risks };
    return weight > 0 ? { ...one, predicted: Number(scores[row] > 0.5), reachesThreshold: null } : [];
  });
  const { metrics, calibration } = assess(cases, { classes: ['no', 'yes'], positive: 1 });
  expect([metrics.auc.value, calibration.brier]).toEqual(close(expected[name], 6));
  expect(calibration.observed).toBeCloseTo(cumulativeIncidence(followUp, rows)(36), 9);
});

test('Harrell’s C equals survival’s', () => {
  const order = rows.map((row) => ({ row, score: scores[row] }));
  expect([concordance(single, [order], Int32Array.from(rows)).value]).toEqual(close(expected.concordance, 6));
});

test('Cox regression has survival’s coefficients and risks', () => {
  const values = patients.map((own) => own.slice(0, 3));
  const cases = { x: tableFromRows(values), times: months, endings: [...single.endings] };
  expect(fitCox(cases, 1, 0).coefficients).toEqual(close(expected.coefficients, 5));
  expect(coxRisks(cases, 1e-9, 36, tableFromRows(values.slice(0, 5)))).toEqual(close(expected.coxRisks, 5));
});
