import { expect, test } from 'vitest';
import { probabilitiesOf } from '@core/evaluation/calibration';
import { equationsOf } from '@core/experiment/model/equation';
import { scoreCases } from '@core/experiment/model/trained-model';
import { caseFreeModel } from '@core/models/case-free/copy';
import { sum } from '@core/numbers';
import { QUICK, runInProcess } from '../../support/experiment';
import { drawStudy } from '../../support/simulated-studies';

const study = drawStudy({ cases: 80, gap: 1.2 }, 1);

test.each([
  [{}, 2],
  [{ selector: 'sieve', features: 1 }, 1],
  [{ preset: 'short', selector: 'panel', features: 'auto' }, null],
  [{ predictors: ['x0', 'x1'] }, 2],
])('a predictor that is insisted on stays in every fold: %j', (settings, size) => {
  const { final, folds } = runInProcess(study, { ...QUICK, ...settings, keep: ['x9'] }).result;
  for (const { selected } of [final, ...folds]) {
    expect(selected).toContain('x9');
    expect(selected).toHaveLength(size ?? selected.length);
  }
});

const wide = drawStudy({ cases: 120, features: 301, informative: 1, gap: 2 }, 1);
const info = { title: 'Network', family: 'Network', meaning: '', block: 'network' };
const pictured = {
  ...wide,
  columns: wide.columns.map((column, at) => (at > 0 ? { ...column, info } : column)),
};
const runOn = (settings) =>
  runInProcess(pictured, { ...QUICK, selector: 'none', features: 'auto', ...settings }).result;

test('a network’s columns do not drown a clinical one, in the model or in its copy', () => {
  const [weighted, drowned] = [runOn({}), runOn({ scale: 'tempered' })];
  const aucOf = ({ crossValidation }) => crossValidation.metrics.auc.value;
  expect(aucOf(weighted)).toBeGreaterThan(aucOf(drowned) + 0.1);
  const { copy } = caseFreeModel(weighted.model, {
    trainedOn: 120,
    table: pictured,
    key: new Uint8Array(32),
  });
  expect(copy.agreement.correlation).toBeGreaterThan(0.95);
});

test('the equation allows for that weight', () => {
  const { model } = runOn({ learner: 'logistic' });
  const [{ intercept, terms }] = equationsOf(model);
  const valueOf = ({ feature, limits: [low, high] }) =>
    Math.min(high, Math.max(low, pictured.columns.find(({ name }) => name === feature).values[0]));
  const [no, yes] = probabilitiesOf(model.calibration, scoreCases(model.pipeline, pictured, [0])[0]);
  expect(intercept + sum(terms.map((term) => term.coefficient * valueOf(term)))).toBeCloseTo(
    Math.log(yes / no),
    3,
  );
});
