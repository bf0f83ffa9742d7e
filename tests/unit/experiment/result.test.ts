import { describe, expect, it, onTestFinished } from 'vitest';
import { measure } from '@core/evaluation/metrics';
import { assess } from '@core/evaluation/performance';
import { casesBySplit } from '@core/evaluation/predictions';
import { COMPARATORS, rival } from '@core/experiment/fitting/comparators';
import { dataHash } from '@core/experiment/model/data-hash';
import { compareResults } from '@core/experiment/results/compare';
import { heldOutCases, partsIn } from '@core/experiment/results/result';
import { readResult } from '@core/experiment/results/upgrades';
import { sum } from '@core/numbers';
import { comparisonBlocks } from '@core/report/documents/comparison';
import { runDocument, runSubgroups } from '@core/report/documents/run';
import { runManuscript } from '@core/report/documents/run-manuscript';
import { summarise } from '@core/report/sections/summary';
import { predictionRows, runPredictions } from '@core/report/spreadsheets';
import { toHtml } from '@core/report/writers/html';
import { toText } from '@core/report/writers/text';
import { toJson } from '@core/stored';
import { datasetOfText, QUICK, runInProcess, syntheticCsv } from '../../support/experiment';

const dataset = await datasetOfText(syntheticCsv());
const { result, json } = runInProcess(dataset);
const runWith = (settings, data = dataset) => runInProcess(data, { ...QUICK, ...settings });
const resultWith = (...how) => runWith(...how).result;
const column = (name) => dataset.columns.find((candidate) => candidate.name === name);

describe('a result', () => {
  it('survives storage as JSON, and equals its re-run', () => {
    expect(readResult(JSON.parse(toJson(result)))).toEqual(resultWith({}));
  });

  it('scores each labelled case once and suggests a label for the others', () => {
    expect(json.predictions.map(({ id, truth }) => [id, truth !== undefined])).toEqual(
      column('id').levels.map((id, row) => [id, row < 90]),
    );
    expect(json.errors.length).toBe(json.confusion[0][1] + json.confusion[1][0]);
    expect(json.ranking[0]).toMatchObject({ feature: 'strong', selected: true, foldShare: 1 });
    expect(json.distributions[0].counts.map(sum)).toEqual([45, 45]);
  });

  it.each(['benign', 'malignant'])('calls a case %s from the stated risk on', (positive) => {
    const { predictions, classes, decisionRisk: threshold } = runWith({ positive }).json;
    for (const { predicted, score, probabilities } of predictions.slice(90)) {
      expect(score > 0).toBe(predicted === positive);
      expect(probabilities[classes.indexOf(positive)] > threshold).toBe(predicted === positive);
    }
  });

  it('trades specificity for a higher target sensitivity', () => {
    const [low, high] = [0.5, 1].map(
      (targetSensitivity) => runWith({ targetSensitivity }).json.operatingPoint,
    );
    expect(low.sensitivity.value).toBeCloseTo(0.5, 0.5);
    expect(high.sensitivity.value).toBeGreaterThan(0.9);
    expect(high.specificity.value).toBeLessThan(low.specificity.value);
  });

  it('has margins and no probabilities when the labels are few', () => {
    const few = runWith({ labelledFraction: 0.15 }).json;
    expect(few).toMatchObject({
      calibrated: false,
      curves: [{ calibration: null }],
      decisionRisk: null,
    });
    expect(few.predictions.every(({ confidence }) => confidence === null)).toBe(true);
    expect(few.warnings.join()).toContain('too few to calibrate');
  });

  it('warns of few events and of accuracy at chance', async () => {
    const noise = await datasetOfText(syntheticCsv({ rows: 40, unlabelled: 0 }), {
      roles: ['strong', 'weak'].map((name) => [name, 'ignored']),
    });
    const chance = resultWith({}, noise);
    expect(chance.cautions.map(({ code }) => code).slice(0, 2)).toEqual(['chance', 'few-events']);
    expect(summarise(chance).items.join()).not.toContain('unlabelled');
    expect(result.cautions.map(({ code }) => code)).toEqual(['overfitting']);
    expect(result.sampleSize).toMatchObject({ candidates: 5, eventsPerFeature: 45 / 5 });
  });

  it('has a hash that follows the labels', () => {
    expect(dataHash(dataset)).toBe(result.dataHash);
    expect(dataHash({ ...dataset, labels: dataset.labels.with(0, 1) })).not.toBe(result.dataHash);
  });
});

it('gives metrics by a category, and by the halves or cut points of a number', () => {
  const sites = runSubgroups(result, 'fold', column('site'));
  const north = heldOutCases(result).filter(({ row }) => row % 5 < 2);
  expect(sites.map(({ name, cases }) => `${name} ${cases}`)).toEqual(['north 36', 'south 54']);
  expect(sites[0].metrics.accuracy.value).toBe(
    north.filter((one) => one.predicted === one.truth).length / 36,
  );
  expect(runSubgroups(result, 'fold', column('noise1')).map(({ cases }) => cases)).toEqual([46, 44]);
  const under = column('weak')
    .values.slice(0, 90)
    .filter((value) => value < 0.5).length;
  expect(runSubgroups(result, 'fold', column('weak'), [0.5]).map(({ cases }) => cases)).toEqual([
    under,
    90 - under,
  ]);
});

it('compares runs by the paired test, if they scored the same cases', () => {
  const relabelled = resultWith({}, { ...dataset, labels: dataset.labels.with(0, 1) });
  const runs = compareResults([result, resultWith({ features: 1 }), relabelled]);
  const [{ aucGain, sharedFeatures }] = runs[1].pairs;
  expect(aucGain.value).toBeCloseTo(runs[1].metrics.auc.value - runs[0].metrics.auc.value, 10);
  expect([sharedFeatures, runs[2].pairs[0].aucGain]).toEqual([0.5, null]);
  const text = toText(comparisonBlocks(runs.map((run, at) => ({ ...run, title: `No. ${at + 1}` })))).join(
    '\n',
  );
  expect(text).toMatch(/Features to keep +2 +1 +2\n/);
  expect(text).toMatch(/weak +Used +No +Used/);
});

it('has every figure again from its table of predictions alone', () => {
  const repeated = resultWith({ repeats: 2, baseline: ['weak'] });
  const { crossValidation, reference, design, positive } = repeated;
  expect(crossValidation).toMatchObject(assess(heldOutCases(repeated), repeated, design.overlap));
  expect(crossValidation.comparators.map(({ key }) => key)).toEqual([
    'baseline',
    'logistic',
    'labelledOnly',
    'allFeatures',
  ]);
  for (const { key, metrics } of crossValidation.comparators)
    expect(
      measure(casesBySplit(partsIn(repeated, 'fold', key), reference), positive, design.overlap).metrics,
    ).toEqual(metrics);
});

it('shows a comparator everywhere once it is in the registry', () => {
  COMPARATORS.push(rival('forest', 'Random forest', { learner: 'forest', selector: 'none', trees: 10 }));
  onTestFinished(() => void COMPARATORS.pop());
  const { result, json } = runWith({});
  const sections = runDocument(result, { colours: [] });
  expect(json.forest.aucGain.value).toBeCloseTo(json.metrics.auc.value - json.forest.metrics.auc.value, 10);
  for (const key of ['summary', 'performance', 'curves'])
    expect(JSON.stringify(sections.find((one) => one.key === key).blocks())).toContain('Random forest');
  expect(toHtml(runManuscript(result, { title: '', datasetName: '', dataset }))).toContain(
    'Random forest ran on the same splits.',
  );
  expect(predictionRows(runPredictions(result, dataset), result.classes)[0]).toContain('forest_score_benign');
});
