import { describe, expect, it } from 'vitest';
import { learnerName } from '@core/learners/registry';
import { mean, range, variance } from '@core/numbers';
import { externalPath, hasExternalData } from '../support/data';
import { datasetOfFile, runInProcess } from '../support/experiment';
import {
  drawStudy,
  falseDifferences,
  gainBiases,
  headlineOf,
  pipelineCoverage,
  riskCheck,
} from '../support/simulated-studies';
import { withLearner } from '../support/experiment';

const STUDIES = Number(process.env.STUDIES ?? 200);
const show = (about, found) => console.log(JSON.stringify({ ...about, ...found }));

describe.each(learnerName.options)('the risks of %s', (learner) => {
  it.each([0.05, 0.1, 0.5])('at a prevalence of %f', (prevalence) => {
    const found = riskCheck(prevalence, { ...withLearner(learner), repeats: 1, folds: 5 });
    show({ learner, prevalence }, found);
    expect(found.ratio).toBeGreaterThanOrEqual(0.8);
    expect(found.ratio).toBeLessThanOrEqual(1.25);
    expect(found.brier).toBeLessThanOrEqual(found.ofPrevalence);
  });
});

it.each([
  ['noise, 40', { cases: 40 }],
  ['signal, 40', { cases: 40, gap: 0.8 }],
  ['grouped', { cases: 90, gap: 0.8, perPatient: 3 }],
  ['wide', { cases: 40, features: 300, informative: 10, gap: 0.9 }],
  ['noise, 200', { cases: 200 }],
  ['signal, 200', { cases: 200, gap: 0.6 }],
])('the default run’s AUC interval covers the truth: %s', (name, design) => {
  const first = drawStudy(design, 1);
  const {
    crossValidation: { metrics },
    model,
  } = runInProcess(first, {}).result;
  expect(headlineOf(first, {})).toEqual({
    auc: metrics.auc,
    pipeline: model.pipeline,
    pooling: model.byPatient?.pooling,
  });
  const found = pipelineCoverage(design, STUDIES, {});
  show({ name, studies: STUDIES }, found);
  expect(found.covered).toBeGreaterThanOrEqual(0.92);
});

it.each([
  [60, {}],
  [60, undefined],
  [200, undefined],
])('equally good models are seldom called different, with %i cases', (cases, design) => {
  const share = falseDifferences(cases, STUDIES, design);
  show({ cases, design, studies: STUDIES }, { share });
  expect(share).toBeLessThanOrEqual(0.07);
});

it('each comparator’s reported gain is its gain on fresh cases', () => {
  const found = gainBiases(STUDIES, { baseline: ['x0'] });
  for (const one of found) show({ studies: STUDIES }, one);
  for (const { bias, error } of found) expect(Math.abs(bias)).toBeLessThanOrEqual(Math.max(0.005, 2 * error));
});

it.skipIf(!hasExternalData)('repeats halve how much Parkinson’s AUC varies with the seed', async () => {
  const dataset = await datasetOfFile(externalPath('tables', 'parkinsons.csv'), { group: 'subject' });
  const [once, repeated] = [1, 'auto'].map((repeats) => {
    const aucs = range(8).map(
      (seed) => runInProcess(dataset, { seed: seed + 1, repeats }).json.metrics.auc.value,
    );
    show({ repeats }, { mean: mean(aucs), low: Math.min(...aucs), high: Math.max(...aucs) });
    return Math.sqrt(variance(aucs));
  });
  show({}, { once, repeated });
  expect(repeated).toBeLessThanOrEqual(once / 2);
});
