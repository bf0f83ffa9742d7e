import { describe, expect, test } from 'vitest';
import { runTask } from '@core/experiment/fitting/run-task';
import { scoreCases } from '@core/experiment/model/trained-model';
import { trainingPart } from '@core/experiment/planning/outcome';
import { scoredErrors } from '@core/experiment/results/result';
import { newestExtractor } from '@core/imaging/extractors';
import { patientVerdicts } from '@core/models/application';
import { applyModel } from '@core/models/apply';
import { caseFreeModel } from '@core/models/case-free/copy';
import { range } from '@core/numbers';
import { datasetOfText, runInProcess, shuffledLabelsAuc } from '../../support/experiment';
import { asTileCsv, drawSlides } from '../../support/tiled-slides';

const PLAIN = { selector: 'none', learner: 'svm', folds: 4, repeats: 1, cost: 1, gamma: 'scale' };
const slides = drawSlides();
const fresh = drawSlides({ seed: 2 });

describe('slides with tumour in a tenth of their tiles', () => {
  const { result, json, spec, plan } = runInProcess(slides, PLAIN);
  const withRegions = (rows) => ({
    ...slides,
    tiles: {
      ...slides.tiles,
      ofRow: slides.tiles.ofRow.map((own, row) =>
        rows.includes(row) && row % 2 === 1
          ? { ...own, labels: own.x.map((_, tile) => (tile < 2 ? 1 : -1)) }
          : own,
      ),
    },
  });

  test('are pooled by their highest tiles, with a threshold and risks of their own', () => {
    expect(result.model.pipeline.pooling.share).toBeLessThan(1);
    expect(json.byPatient).toMatchObject({ patients: 40, metrics: json.metrics });
    expect(json.metrics.auc.value).toBeGreaterThan(0.9);
    expect(json.metrics.balancedAccuracy.value).toBeGreaterThan(0.8);
    expect(json.verdict).toMatch(/^By slide/);
    expect(applyModel(result.model, fresh).validation.metrics.balancedAccuracy.value).toBeGreaterThan(0.85);
    expect(() => applyModel(result.model, { ...fresh, tiles: undefined })).toThrow('by its tiles');
  });

  test('keep their verdicts in a copy that holds no case', () => {
    const copy = caseFreeModel(result.model, { table: slides, trainedOn: 40, key: new Uint8Array(32) });
    const [exact, copied] = [result.model, copy].map((model) => applyModel(model, fresh).validation.metrics);
    expect(copied.auc.value).toBeCloseTo(exact.auc.value, 1);
    expect(copied.balancedAccuracy.value).toBeGreaterThan(exact.balancedAccuracy.value - 0.08);
  });

  test('give chance with shuffled labels', () => {
    expect(shuffledLabelsAuc(slides, { ...PLAIN, learner: 'logistic', penalty: 1 })).toBeCloseTo(0.5, 0.7);
  });

  test('regions are learned from, but not those of a slide that is held out or has its label hidden', () => {
    const [split] = plan.splits;
    const run = (dataset, labelledFraction = 1) =>
      runTask({ dataset, spec: { ...spec, labelledFraction }, outcome: plan.outcome, split }).model;
    expect(run(withRegions([...split.training]))).not.toEqual(run(slides));
    expect(run(withRegions([...split.test]))).toEqual(run(slides));
    expect(run(withRegions(trainingPart(plan.outcome, split, 0.5).unlabelled), 0.5)).toEqual(
      run(slides, 0.5),
    );
    expect(scoreCases(result.model.pipeline, withRegions(range(40)))).toEqual(
      scoreCases(result.model.pipeline, slides),
    );
  });
});

describe('a table of tiles with one label for each slide', async () => {
  const table = await datasetOfText(asTileCsv(slides), { group: 'slide' });
  const { result, json, plan } = runInProcess(table, { ...PLAIN, learner: 'logistic', testShare: 0.2 });

  test('leads with the slides’ figures, and keeps the rows’ under their keys', () => {
    expect(json.metrics.auc.value).toBeLessThan(0.7);
    expect(json.byPatient.metrics.auc.value).toBeGreaterThan(0.9);
    expect(json.byPatient.patients + json.byPatient.test.cases).toBe(40);
    expect(json.byPatient.logistic.metrics.auc.value).toBeGreaterThan(json.logistic.metrics.auc.value);
    expect(json.verdict).toMatch(/^On the test set, by slide/);
    const { confusion } = result.crossValidation;
    expect(scoredErrors(result)).toHaveLength(confusion[0][1] + confusion[1][0]);
  });

  const few = await datasetOfText(asTileCsv(drawSlides({ slides: 12 })), { group: 'slide' });

  test('gives no risks where the slides are too few, however many tiles they have', () => {
    const { model, predictions } = runInProcess(few, { ...PLAIN, learner: 'logistic' }).result;
    expect([model.calibration, model.byPatient.calibration, predictions[0].risks]).toEqual([
      null,
      null,
      null,
    ]);
  });

  test('says so if one corrected tile makes the figures those of tiles', () => {
    const origin = { extractor: newestExtractor('histopathology') };
    const corrected = { ...few, origin, labels: few.labels.with(0, 1 - few.labels[0]) };
    const { cautions } = runInProcess(corrected, { ...PLAIN, learner: 'logistic' }).result;
    expect(JSON.stringify(cautions)).toContain('by single case, as the labels differ within 1 group');
  });

  test('hides labels by slide', () => {
    const { labelled, unlabelled } = trainingPart(plan.outcome, plan.splits[0], 0.3);
    const known = new Set(labelled.map((row) => plan.outcome.patients[row]));
    expect(unlabelled.length).toBeGreaterThan(0);
    expect(unlabelled.filter((row) => known.has(plan.outcome.patients[row]))).toEqual([]);
  });

  test('gives each new slide a verdict', async () => {
    const applied = applyModel(result.model, await datasetOfText(asTileCsv(fresh), { group: 'slide' }));
    const right = patientVerdicts(applied).filter(({ labels, predicted }) => labels[0] === predicted);
    expect(right.length).toBeGreaterThan(32);
    expect(applied.validation.metrics.accuracy.value).toBe(right.length / 40);
    expect(applied.byCase.metrics.auc.value).toBeLessThan(0.7);
  });
});
