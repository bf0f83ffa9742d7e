// Quick versions of tests/bench/{honesty,queue}.bench.ts, and the sentences that a result makes of itself.
import { draftPlan } from '@core/experiment/planning/plan';
import { resolveSpec } from '@core/experiment/planning/spec';
import { describe, expect, it } from 'vitest';
import { cautioned } from '@core/cautions';
import { columnAtRows } from '@core/data/dataset';
import { modelFileOf } from '@core/models/model-file';
import { summariseModel } from '@core/models/summary';
import { range, sum, variance } from '@core/numbers';
import { headline, summarise } from '@core/report/sections/summary';
import { samplePath } from '../../support/data';
import { datasetOfFile, QUICK, runInProcess } from '../../support/experiment';
import { drawFromQueue } from '../../support/queue-draws';
import { drawStudy, falseDifferences, pipelineCoverage, riskCheck } from '../../support/simulated-studies';

const outcomeOf = (dataset, settings, record) => runInProcess(dataset, { ...QUICK, ...settings }, record);
const run = (...how) => outcomeOf(...how).json;
const signal = drawStudy({ cases: 120, features: 4, gap: 1 }, 1);

it.each(['semi-advised', 'logistic'])('the risks of %s match a 5%% outcome', (learner) => {
  const { ratio, brier, ofPrevalence } = riskCheck(0.05, { ...QUICK, features: 3, learner });
  expect(Math.abs(Math.log(ratio))).toBeLessThan(Math.log(1.25));
  expect(brier).toBeLessThan(ofPrevalence);
});

it('on noise with 40 cases, the AUC’s interval holds 0.5', () => {
  expect(pipelineCoverage({ cases: 40 }, 40, QUICK).covered).toBeGreaterThanOrEqual(0.9);
});

it('repeats steady the AUC, and each case is still predicted once', () => {
  const small = drawStudy({ cases: 40, gap: 0.6 }, 2);
  const [once, repeated] = [1, 8].map((repeats) => range(6).map((seed) => run(small, { repeats, seed })));
  const spread = (results) => Math.sqrt(variance(results.map(({ metrics }) => metrics.auc.value)));
  expect(spread(repeated)).toBeLessThan(0.6 * spread(once));
  expect(repeated[0].predictions.map(({ row }) => row - 1)).toEqual(range(40));
});

it('equally good models are seldom called different', () => {
  expect(falseDifferences(60, 25)).toBeLessThanOrEqual(0.08);
});

it('shuffled labels tell signal from noise', () => {
  const p = (dataset) => run(dataset, { permutations: 19 }).permutation.p;
  expect(p(signal)).toBe(0.05);
  expect(p(drawStudy({ cases: 60, features: 4 }, 3))).toBeGreaterThan(0.1);
});

it('copies of a row share a fold, so noise stays noise', () => {
  const noise = drawStudy({ cases: 80, features: 8 }, 1);
  const rows = [...range(80), ...range(80)];
  const twice = {
    ...noise,
    rows: 160,
    columns: noise.columns.map((one) => columnAtRows(one, rows)),
    labels: Int32Array.from(rows, (row) => noise.labels[row]),
  };
  const together = run(twice, { selector: 'none', cost: 100, gamma: 1 });
  expect(together.metrics.auc.low).toBeLessThan(0.5);
  expect(together.warnings.join()).toContain('80 rows are copies');
});

it('counts patients, and not their recordings', () => {
  const { warnings, byPatient, data } = run(drawStudy({ cases: 120, gap: 1, perPatient: 6 }, 1));
  expect(warnings.join()).toContain('"yes" has 8 scored');
  expect(data.groups.count).toBe(20);
  expect(byPatient.patients).toBe(20);
});

describe('the fair sample', () => {
  it('is scored alone, while every label is learned from', () => {
    const { confusion, final, fairSample } = run(
      signal,
      {},
      { picked: range(120).filter((row) => row % 3 === 0) },
    );
    expect(fairSample).toEqual({ cases: 80, picked: 40, used: true });
    expect([sum(confusion.flat()), final.fitted.labelled]).toEqual([80, 120]);
  });

  it('says when it is too small', () => {
    expect(run(signal, {}, { picked: range(118) }).warnings.join()).toContain('still too small');
  });

  it('reports WDBC truly after 60 labels from the default queue', async () => {
    const wdbc = await datasetOfFile(samplePath('wdbc'));
    for (const draw of [1, 2, 3]) {
      const { reported, truth } = drawFromQueue(wdbc, draw, 60, { ...QUICK, features: 15 });
      expect(truth).toBeGreaterThan(reported.low);
      expect(truth).toBeLessThan(reported.high);
    }
  });
});

it('a saved model has the cautions of its run, and the counts that it was fitted on', () => {
  const { result } = outcomeOf(
    signal,
    { learner: 'svm', labelledFraction: 0.25 },
    { cautions: cautioned('model-aided-labels', 'From suggestions.') },
  );
  const model = summariseModel(modelFileOf(result, 'Model'));
  expect(model).toMatchObject({ labelled: 30, unlabelled: 0, scored: 120 });
  expect(model.cautions.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['model-aided-labels', 'overfitting']),
  );
});

it('a class of one case is accounted for', () => {
  const { data, classes, positive } = run({
    ...signal,
    classes: ['no', 'yes', 'odd'],
    labels: signal.labels.with(0, 2),
  });
  expect([data.labelled, data.excluded, data.setAside[0].count, classes[positive]]).toEqual([
    119,
    1,
    1,
    'yes',
  ]);
});

it('leads with the AUC, and asks first about the baseline', () => {
  const { result } = outcomeOf(signal, { baseline: ['x3'] });
  const { items } = summarise(result);
  expect(headline(result)).toMatch(/AUC.*sensitivity.*specificity/s);
  expect(items[0].join(' ')).toMatch(/^Is it better than .* “Baseline \(x3\)”.* “Logistic regression”/);
});

it.each([
  [{ cases: 120, perPatient: 3 }, 10],
  [{ cases: 300 }, 5],
  [{ cases: 301 }, 2],
  [{ cases: 1000 }, 2],
  [{ cases: 1001 }, 1],
])('repeats go by the counts alone, whatever the signal: %o', (design, repeats) => {
  const planned = [0, 1].map(
    (gap) => draftPlan(drawStudy({ ...design, gap }, 1), resolveSpec()).plan.repeats,
  );
  expect(planned).toEqual([repeats, repeats]);
});
