import { describe, expect, it } from 'vitest';
import { decisionRisk } from '@core/evaluation/calibration';
import { metricsByColumn } from '@core/evaluation/subgroups';
import { dataHash } from '@core/experiment/model/data-hash';
import { compareResults } from '@core/experiment/results/compare';
import { experimentResult } from '@core/experiment/results/result';
import { sum } from '@core/numbers';
import { summarise } from '@core/report/sections/summary';
import { datasetOfText, QUICK, runInProcess, syntheticCsv } from '../../support/experiment';

const dataset = await datasetOfText(syntheticCsv());
const { result } = runInProcess(dataset);
const resultWith = (settings, data = dataset) => runInProcess(data, { ...QUICK, ...settings }).result;
const column = (name) => dataset.columns.find((candidate) => candidate.name === name);

describe('a result', () => {
  it('survives storage as JSON, and equals its re-run', () => {
    expect(experimentResult.parse(JSON.parse(JSON.stringify(result)))).toEqual(resultWith({}));
  });

  it('scores each labelled case once and suggests a label for the others', () => {
    expect(result.predictions.map(({ id }) => id)).toEqual(column('id').levels.slice(0, 90));
    expect(result.suggestions.map(({ id }) => id)).toEqual(column('id').levels.slice(90));
    expect(result.errors.length).toBe(result.confusion[0][1] + result.confusion[1][0]);
    expect(result.ranking[0]).toMatchObject({ feature: 'strong', selected: true, foldShare: 1 });
    expect(result.distributions[0].counts.map(sum)).toEqual([45, 45]);
  });

  it.each(['benign', 'malignant'])('calls a case %s from the stated risk on', (positive) => {
    const { suggestions, classes, model } = resultWith({ positive });
    const threshold = decisionRisk(model.calibration, classes.indexOf(positive));
    for (const { predicted, score, probabilities } of suggestions) {
      expect(score > 0).toBe(predicted === positive);
      expect(probabilities[classes.indexOf(positive)] > threshold).toBe(predicted === positive);
    }
  });

  it('trades specificity for a higher target sensitivity', () => {
    const [low, high] = [0.5, 1].map((targetSensitivity) => resultWith({ targetSensitivity }).operatingPoint);
    expect(low.sensitivity.value).toBeCloseTo(0.5, 0.5);
    expect(high.sensitivity.value).toBeGreaterThan(0.9);
    expect(high.specificity.value).toBeLessThan(low.specificity.value);
  });

  it('has margins and no probabilities when the labels are few', () => {
    const few = resultWith({ labelledFraction: 0.15 });
    expect(few).toMatchObject({
      calibrated: false,
      curves: [{ calibration: null }],
      model: { calibration: null },
    });
    expect(few.predictions.every(({ confidence }) => confidence === null)).toBe(true);
    expect(few.warnings.join()).toContain('too few to calibrate');
  });

  it('warns of few events and of accuracy at chance', async () => {
    const noise = await datasetOfText(syntheticCsv({ rows: 40, unlabelled: 0 }), {
      roles: ['strong', 'weak'].map((name) => [name, 'ignored']),
    });
    const chance = resultWith({}, noise);
    expect(chance.warnings.join()).toMatch(/Few events.*not shown to be better than chance/);
    expect(summarise(chance).answers.map(({ answer }) => answer)).toContain('There were none to learn from.');
    expect(result.warnings).toEqual([]);
  });

  it('has a hash that follows the labels', () => {
    expect(dataHash(dataset)).toBe(result.dataHash);
    expect(dataHash({ ...dataset, labels: dataset.labels.with(0, 1) })).not.toBe(result.dataHash);
  });
});

it('gives metrics by a category, and by the quartiles of a number', () => {
  const sites = metricsByColumn(result, column('site'));
  const north = result.predictions.filter(({ row }) => (row - 1) % 5 < 2);
  expect(sites.map(({ name, cases }) => `${name} ${cases}`)).toEqual(['north 36', 'south 54']);
  expect(sites[0].metrics.accuracy.value).toBe(
    north.filter((one) => one.predicted === one.truth).length / 36,
  );
  expect(metricsByColumn(result, column('noise1')).map(({ cases }) => cases)).toEqual([23, 22, 22, 23]);
});

it('compares runs, with a paired test only when their folds match', () => {
  const runs = [result, resultWith({ features: 1 }), resultWith({ seed: 2 })];
  const { settings, features, pairs, sameData } = compareResults(runs);
  expect(sameData).toBe(true);
  expect(settings).toEqual([
    { name: 'features', title: 'Features to keep', values: [2, 1, 2] },
    { name: 'seed', title: 'Seed', values: [1, 1, 2] },
  ]);
  expect(features[1]).toEqual({ feature: 'weak', selected: [true, false, true] });
  expect(pairs.map(({ overlap, test }) => [overlap, test !== null])).toEqual([
    [0.5, true],
    [1, false],
    [0.5, false],
  ]);
  const total = ({ folds }) => sum(folds.map((fold) => fold.balancedAccuracy));
  expect(pairs[0].test.difference.value).toBeCloseTo((total(runs[1]) - total(runs[0])) / 4, 10);
});
