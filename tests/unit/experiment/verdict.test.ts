import { expect, test } from 'vitest';
import { disclosedRun } from '@core/report/disclosed';
import { plainText } from '@core/report/document';
import { runManuscript } from '@core/report/documents/run-manuscript';
import { nextStep, verdictCaution, verdictOf } from '@core/report/sections/verdict';
import { datasetOfFile, knownBeforehand, QUICK, runInProcess } from '../../support/experiment';
import { drawStudy } from '../../support/simulated-studies';

const ONCE = { repeats: 1, folds: 5 };
const runOn = async (path, settings = {}) =>
  runInProcess(knownBeforehand(await datasetOfFile(`tests/fixtures/faults/${path}`)), {
    ...ONCE,
    ...settings,
  });

test('a score that falls with disease is read that way, and the model is no better', async () => {
  const { result, json } = await runOn('26-baseline-score-reversed/a.csv', { baselineScore: 'mmse' });
  expect(json.baseline).toMatchObject({
    direction: 'lower',
    metrics: { auc: { value: expect.closeTo(0.914, 1) } },
  });
  expect(verdictOf(result)).toContain('is not shown to beat the baseline');
});

test('one training case with a rare value does not spoil the baseline', async () => {
  const aucWith = async (...baseline) =>
    (await runOn('47-rare-column-in-baseline/nc.csv', { testWhere: 'study=B', baseline })).result.test
      .comparators[0].metrics.auc.value;
  expect(await aucWith('er', 'grade', 'node')).toBeGreaterThan((await aucWith('er', 'grade')) - 0.02);
});

test.each(['unrep', 'unrep-shift'])(
  'the verdict on %s says whom it holds for, and asks for a fair sample',
  async (name) => {
    const { result } = await runOn(`48-untypical-labels/${name}.csv`);
    expect(verdictOf(result)).toMatch(/^Only among cases like the labelled ones/);
    expect(nextStep(result).action).toBe('fair-sample');
  },
);

test('labels that were drawn at random are not called untypical', () => {
  for (const seed of [1, 2, 3]) {
    const study = drawStudy({ cases: 240, gap: 1 }, seed);
    const labels = study.labels.map((label, row) => (row % 4 ? -1 : label));
    expect(verdictOf(runInProcess({ ...study, labels }, { ...QUICK, learner: 'logistic' }).result)).toMatch(
      /^The model/,
    );
  }
});

test('a model that stops working in the later half says so', async () => {
  const { result } = await runOn('48-untypical-labels/drift.csv');
  const { column, halves } = result.periods;
  expect([column, halves[1].metrics.auc.value]).toEqual(['visit_date', expect.closeTo(0.465, 1)]);
  expect(verdictCaution(result)[0].code).toBe('drift');
  expect(nextStep(result).action).toBe('subgroups');
});

test('a logistic regression is not set against itself', () => {
  const study = drawStudy({ cases: 120, gap: 1.5 }, 1);
  const labels = study.labels.map((label, row) => (row % 4 ? label : -1));
  const { result } = runInProcess({ ...study, labels }, { ...ONCE, learner: 'logistic', selector: 'none' });
  expect(verdictOf(result)).toMatch(/^The model tells .*\d\)\.$/);
});

test('a class that is hardly ever found is named, though the mean AUC is good', () => {
  const study = drawStudy({ cases: 240, gap: 3 }, 1);
  const labels = study.labels.map((label, row) => (label === 0 && row % 4 === 0 ? 2 : label));
  const { result } = runInProcess(
    { ...study, labels, classes: ['naevus', 'melanoma', 'keratosis'] },
    { ...ONCE, learner: 'logistic', selector: 'none', classWeight: 'none' },
  );
  expect(verdictOf(result)).toMatch(
    /^The model tells the 3 classes .* It misses most cases of “keratosis”\.$/,
  );
});

test('a report draws no yes/no column whose yes is too rare to describe', () => {
  const drawn = drawStudy({ cases: 60, gap: 1 }, 1);
  const flag = (name, count) => ({
    ...drawn.columns.at(-1),
    name,
    values: Float64Array.from(drawn.labels, (_, row) => Number((7 * row) % 60 < count)),
  });
  const dataset = { ...drawn, columns: [drawn.columns[0], flag('transplant', 3), flag('diabetes', 20)] };
  const { result } = runInProcess(dataset, { ...ONCE, learner: 'logistic', selector: 'none' });
  const [disclosed, context] = disclosedRun(result, { title: 'Trial', datasetName: 'Clinic', dataset });
  const text = JSON.stringify(runManuscript(disclosed, context));
  expect(text).toContain('Distribution by class: diabetes');
  expect(text).not.toContain('Distribution by class: transplant');
  expect(text).toContain('A value is too rare to describe');
});

test('a size that was tried has the AUC of a run of that size', () => {
  const study = drawStudy({ cases: 80, gap: 0.8 }, 1);
  const { result } = runInProcess(study, { preset: 'short', folds: 4, repeats: 2 });
  const sizes = result.crossValidation.comparators.filter(({ role }) => role === 'size');
  const { features, metrics } = sizes[1];
  expect(runInProcess(study, { ...result.spec, features }).json.metrics.auc).toEqual(metrics.auc);
});

test('a manuscript’s main part is what a journal takes', async () => {
  const dataset = await datasetOfFile('resources/samples/wdbc.csv');
  const labels = dataset.labels.map((label, row) => (row % 3 ? -1 : label));
  const settings = { ...ONCE, testShare: 0.25, baseline: [dataset.columns[2].name] };
  const { result } = runInProcess({ ...dataset, labels }, settings);
  const main = runManuscript(result, { title: 'Trial', datasetName: 'WDBC', dataset: { ...dataset, labels } })
    .chapters.filter(({ supplementary, title }) => !supplementary && title !== 'References')
    .flatMap(({ blocks }) => blocks);
  const count = (kind) => main.filter((block) => block.kind === kind).length;
  const words = main
    .flatMap(({ text = '', items = [] }) => [text, ...items.map((item) => item.text ?? item)])
    .map(plainText)
    .join(' ')
    .split(/\s+/);
  expect(words.length).toBeLessThanOrEqual(1800);
  expect([count('table') <= 3, count('figure') <= 4]).toEqual([true, true]);
});
