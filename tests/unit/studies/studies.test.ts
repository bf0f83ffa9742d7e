import { describe, expect, test } from 'vitest';
import { scoreRows } from '@core/evaluation/predictions';
import { runTask } from '@core/experiment/fitting/run-task';
import { planExperiment } from '@core/experiment/planning/plan';
import { textsOf } from '@core/notice';
import { studyKinds } from '@core/studies/registry';
import { combineStudy, readStudyResult } from '@core/studies/result';
import { resolveStudy } from '@core/studies/spec';
import { runFold } from '@core/studies/study-kind';
import { planStudy, runStudyTask } from '@core/studies/tasks';
import { samplePath } from '../../support/data';
import { blobs, keepLabels, readDataset } from '../methods/tables';

const SMALL = { folds: 2, population: 6, generations: 2, hiddenUnits: 1 };
const POINTS = { 'subset-size': [2], 'label-ratio': [0.3], pareto: [0.5], 'label-budget': [4, 12] };
const small = (kind, settings = {}) =>
  resolveStudy(kind, { repeats: 1, points: POINTS[kind], settings: { ...SMALL, ...settings } });
const ignore = () => undefined;

function run(dataset, study) {
  const plan = planStudy(dataset, study);
  return combineStudy(
    study,
    plan,
    plan.tasks.map((task) => runStudyTask(dataset, study, plan.outcome, task)),
  );
}

function firstFold(dataset, spec) {
  const { outcome, splits } = planExperiment(dataset, spec);
  return { dataset, spec, outcome, split: splits[0], fold: 0, progress: ignore, note: ignore };
}

describe.each(Object.keys(studyKinds))('%s', (kind) => {
  test('measures every series at every point, with several classes and some cases unlabelled', () => {
    const result = run(
      keepLabels(blobs({ classes: 3, features: 2, gap: 12 }), (row) => row < 48),
      small(kind),
    );
    const { series, measure } = studyKinds[kind];
    expect(readStudyResult(JSON.parse(JSON.stringify(result)))).toEqual(result);
    expect(result.series.map(({ name }) => name)).toEqual(series.map(({ name }) => name));
    for (const { points } of result.series) expect(points.map(({ x }) => x)).toEqual(POINTS[kind]);
    const last = result.series[0].points.at(-1).mean;
    expect(measure === 'accuracy' ? last : 1 - last).toBeGreaterThan(0.6);
    expect(result.differences).toHaveLength(series.length - 1);
  });

  test('predicts the same whatever the test labels are, but for the oracle', () => {
    const at = firstFold(blobs({ gap: 1.5 }), small(kind).spec);
    const tested = new Set(at.split.test);
    const flip = (labels) => labels.map((label, row) => (tested.has(row) ? 1 - label : label));
    const flipped = {
      ...at,
      dataset: { ...at.dataset, labels: flip(at.dataset.labels) },
      outcome: { ...at.outcome, truth: flip(at.outcome.truth) },
    };
    const [before, after] = [at, flipped].map((fold) =>
      [...studyKinds[kind].run(fold, POINTS[kind])].filter(({ series }) => !series.includes('oracle')),
    );
    expect(after).toEqual(before);
  });

  test('has points of its own that fit a tiny table', () => {
    const { tasks } = planStudy(
      keepLabels(blobs({ features: 1 }), (row) => row < 8),
      resolveStudy(kind),
    );
    for (const x of tasks.flatMap(({ points }) => points)) expect(studyKinds[kind].point.parse(x)).toBe(x);
    expect(tasks.length).toBeGreaterThan(0);
  });
});

test('a study’s run scores as the same experiment does', () => {
  const at = firstFold(
    blobs({ gap: 1.5, rows: 200 }),
    small('subset-size', { selector: 'ade', labelledFraction: 0.3 }).spec,
  );
  expect(runFold(at).scores).toEqual(runTask(at).model.scores);
});

test('the oracle is marked, and no strategy beats it', () => {
  const [second, first, oracle] = run(blobs({ gap: 1.5 }), small('pareto')).series;
  expect([second.oracle, first.oracle, oracle.oracle]).toEqual([false, false, true]);
  expect(oracle.points[0].mean).toBeLessThanOrEqual(Math.min(first.points[0].mean, second.points[0].mean));
});

test('a difference is paired, so it is sure where two bands overlap', () => {
  const study = small('label-budget');
  const plan = planStudy(blobs({ rows: 400 }), study);
  const results = plan.tasks.map(({ split }) => ({
    notes: [],
    predictions: studyKinds['label-budget'].series.map(({ name }, worse) => {
      const called = Array.from(
        split.test,
        (row, at) => plan.outcome.truth[row] ^ Number(at < 40 + 14 * worse),
      );
      return {
        series: name,
        x: 4,
        ...scoreRows(
          split.test,
          called.map((label) => [1 - label, label]),
          2,
        ),
      };
    }),
  }));
  const { series, differences } = combineStudy(study, plan, results);
  expect(series[1].points[0].high).toBeGreaterThan(series[0].points[0].low);
  expect(differences[0].points[0].mean).toBeCloseTo(-0.07, 9);
  expect(differences[0].points[0].high).toBeLessThan(0);
});

test('a learner that always answers the common class scores its share, or a half when balanced', () => {
  const dataset = { ...blobs({ gap: 0 }), labels: blobs().labels.map((_, row) => Number(row < 12)) };
  const study = { ...small('label-ratio', { cost: 1e-6, classWeight: 'none' }), points: [1] };
  const [plain, balanced] = [false, true].map((on) => run(dataset, { ...study, balanced: on }));
  expect(plain.series[1].points[0].mean).toBeCloseTo(0.2, 9);
  expect(textsOf(plain.cautions).join()).toContain('Always answering "class 0" would be 80% accurate');
  expect(balanced.series[1].points[0].mean).toBeCloseTo(0.5, 9);
  expect(balanced.cautions).toEqual([]);
});

test('points that the kind or the table cannot take are refused', () => {
  expect(() => resolveStudy('label-ratio', { points: [50] })).toThrow(/50 cannot be a point/);
  expect(() => resolveStudy('pareto', { repeats: 101 })).toThrow(/1 to 100 repeats/);
  expect(() => planStudy(blobs(), resolveStudy('subset-size', { points: [2, 5] }))).toThrow(/goes up to 4/);
  expect(() => planStudy(blobs(), resolveStudy('label-budget', { points: [49] }))).toThrow(/goes up to 48/);
});

test('on WDBC, 60 labels from the queue come within two points of all labels and beat 60 random ones', async () => {
  const study = resolveStudy('label-budget', { repeats: 10, points: [60] });
  const { series } = run(await readDataset(samplePath('wdbc')), study);
  const [informative, random, all] = series.map(({ points }) => points[0].mean);
  expect(all - informative).toBeLessThan(0.02);
  expect(informative).toBeGreaterThan(random);
});
