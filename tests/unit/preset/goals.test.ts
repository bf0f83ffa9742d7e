import { describe, expect, test } from 'vitest';
import { cellValue, textColumn } from '@core/data/dataset';
import { probabilitiesOf } from '@core/evaluation/calibration';
import { fitFeatures } from '@core/experiment/fitting/task';
import { trainLearner } from '@core/experiment/fitting/training';
import { equationsOf } from '@core/experiment/model/equation';
import { scoreCases } from '@core/experiment/model/trained-model';
import { partsIn } from '@core/experiment/results/result';
import { readResult } from '@core/experiment/results/upgrades';
import { overruledQueue } from '@core/labelling/queues';
import { predictedClass } from '@core/learners/scores';
import { clamp, mean, range, sum } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { toJson } from '@core/stored';
import { drawStudy } from '../../support/simulated-studies';
import { datasetOfFile, QUICK, runInProcess } from '../../support/experiment';
import { blobs, datasetOf, finalTask, keepLabels } from '../methods/tables';

const ONCE = { folds: 4, repeats: 1, cost: 1, gamma: 'scale' };

/** f0 rises with the class and f1 is its copy; f2 falls with it; the rest are noise. */
function planted(rows = 160, noise = 7) {
  const random = createRandom(1, 'planted');
  const labels = range(rows).map((row) => row % 2);
  const values = labels.map((label) => {
    const first = normal(random, 1.8 * label);
    const others = range(noise).map(() => normal(random));
    return [first, 100 * normal(random, first, 0.05), normal(random, -1.4 * label), ...others];
  });
  return datasetOf(values, labels);
}

test.each(['semi-advised', 'logistic'])('four typos cost %s at most 0.03 of AUC', async (learner) => {
  const aucOf = async (name) => {
    const dataset = await datasetOfFile(`tests/fixtures/faults/22-typo-outliers/outlier-${name}.csv`);
    return runInProcess(dataset, { learner, folds: 5, repeats: 1 }).json.metrics.auc.value;
  };
  expect((await aucOf('clean')) - (await aucOf('typos'))).toBeLessThan(0.03);
});

describe('importance', () => {
  test('is led by the planted features, with a copy in its original’s cluster', () => {
    const settings = { ...ONCE, folds: 10, selector: 'none' };
    const [first, copy, second, ...rest] = runInProcess(planted(), settings).json.importance;
    expect([first.feature, copy.feature].sort()).toEqual(['f0', 'f1']);
    expect(copy).toMatchObject({ cluster: first.feature, value: first.value });
    expect(first.low).toBeGreaterThan(0);
    expect(first.alone).toMatchObject({ direction: 'higher', label: 1 });
    expect(first.alone.auc).toBeCloseTo(0.9, 1);
    expect(second).toMatchObject({ feature: 'f2', alone: { direction: 'lower', label: 1 } });
    expect(second.value).toBeGreaterThan(2 * rest[0].value);
  });

  test('of a large table is still led by the features that matter, when a class is rare', () => {
    const study = drawStudy({ cases: 2000, features: 6, informative: 2, gap: 1.5, prevalence: 0.04 }, 1);
    const { importance } = runInProcess(study, { ...QUICK, selector: 'none', folds: 10 }).json;
    const proved = importance.filter(({ low }) => low > 0.01).map(({ feature }) => feature);
    expect(proved.sort()).toEqual(['x0', 'x1']);
  });

  test('on noise, few intervals leave out zero, and chance accounts for the steady choices', () => {
    const results = range(4).map(
      (seed) =>
        runInProcess(blobs({ rows: 100, features: 30, gap: 0, seed }), { ...QUICK, features: 15, folds: 10 })
          .json,
    );
    const all = results.flatMap(({ importance }) => importance);
    expect(all).toHaveLength(120);
    expect(all.filter(({ low, high }) => low > 0 || high < 0).length).toBeLessThanOrEqual(12);
    const always = mean(
      results.map(({ ranking }) => ranking.filter(({ foldShare }) => foldShare === 1).length),
    );
    expect(Math.abs(30 * results[0].chosenByChance[10] - always)).toBeLessThan(2.5);
  });
});

describe('a short panel', () => {
  const settings = { ...ONCE, preset: 'short' };
  const { json: result } = runInProcess(planted(), settings);

  test('holds the planted features, but not the copy', () => {
    expect(result.selected).toContain('f2');
    expect(result.selected.filter((name) => ['f0', 'f1'].includes(name))).toHaveLength(1);
    expect(result.selected.length).toBeLessThanOrEqual(4);
  });

  test('has on its curve the AUC that a run of that size gets, which then says that it looked', () => {
    const again = runInProcess(planted(), { ...settings, features: 5, sizeAfterLooking: true }).json;
    expect(result.panelCurve.find(({ features }) => features === 5).auc).toBe(again.metrics.auc.value);
    expect(again.warnings.join()).toContain('chosen after looking');
    expect(result.warnings.join()).not.toContain('chosen after looking');
  });
});

test.each([
  { classes: 2, positive: 'class 0' },
  { classes: 2, positive: 'class 1' },
  { classes: 3, positive: null },
])('the printed equation gives the model’s own risks, with %o', ({ classes, positive }) => {
  const plain = blobs({ rows: 120, features: 2, gap: 1.5, classes });
  plain.columns[0].values = plain.columns[0].values.map((value) => 5000 + 300 * value);
  plain.columns[0].values.set([NaN, 5e6]);
  const sites = range(120).map((row) => (row === 7 ? null : 'abcab'[row % 5]));
  const dataset = { ...plain, columns: [...plain.columns, textColumn('site', 'feature', sites)] };
  const { model } = runInProcess(dataset, {
    ...ONCE,
    learner: 'logistic',
    selector: 'none',
    positive,
  }).result;
  const equations = equationsOf(model);
  const valueOf = ({ feature, level, fill, limits }, row) => {
    const cell = cellValue(
      dataset.columns.find(({ name }) => name === feature),
      row,
    );
    if (cell === null) return fill;
    return level === undefined ? clamp(Number(cell), limits[0], limits[1]) : Number(cell === level);
  };
  expect(equations).toHaveLength(classes - 1);
  expect(equations[0].terms.find(({ feature }) => feature === 'f0').per).toBe(100);
  scoreCases(model.pipeline, dataset).forEach((scores, row) => {
    const risks = probabilitiesOf(model.calibration, scores);
    const riskOf = (name) => risks[dataset.classes.indexOf(name)];
    for (const { of, against, intercept, terms } of equations) {
      const logOdds = intercept + sum(terms.map((term) => term.coefficient * valueOf(term, row)));
      expect(logOdds).toBeCloseTo(Math.log(riskOf(of) / riskOf(against)), 4);
    }
  });
});

test('the blend gives risks and each member’s figures, and is stored whole', () => {
  const dataset = keepLabels(planted(), (row) => row < 100);
  const { json: result, result: stored } = runInProcess(dataset, { ...ONCE, preset: 'accurate', trees: 30 });
  expect(result.members.map(({ title }) => title)).toEqual(['SVM', 'Ridge logistic regression', 'Forest']);
  const aucs = result.members.map(({ metrics }) => metrics.auc.value);
  expect(
    new Set([1, 2, 3].map((place) => partsIn(stored, 'fold', `member${place}`)[0].scores.join())).size,
  ).toBe(3);
  expect(result.metrics.auc.value).toBeGreaterThan(Math.min(...aucs));
  expect(result.calibration.brier).toBeLessThan(0.15);
  expect(readResult(JSON.parse(toJson(stored)))).toEqual(stored);
});

describe('the neighbour graph', () => {
  function train(truth, settings) {
    const { spec, task } = finalTask(
      keepLabels(truth, (row) => row < 20),
      settings,
    );
    return trainLearner(task.problem, { selected: range(task.encoders.length) }, spec, task.context);
  }

  test('is not asked when one class lies scattered around the other', () => {
    const random = createRandom(1, 'halo');
    const labels = range(200).map((row) => row % 2);
    const halo = datasetOf(
      labels.map((label) => range(10).map(() => normal(random, 0, label ? 5 : 1))),
      labels,
    );
    expect(train(halo)).toMatchObject({ graph: { verdict: 'scattered' }, fitted: { learner: 'svm' } });
    expect(train(halo, { fallback: false }).graph.verdict).toBe('advised');
  });

  test('overrules the SVM on unlabelled cases alone, which the queue then lists', () => {
    const truth = blobs({ rows: 200, features: 6, gap: 2.5 });
    const { result } = runInProcess(
      keepLabels(truth, (row) => row < 24),
      { ...ONCE, selector: 'none', fallback: false },
    );
    const rows = result.final.graph.overridden.map(({ row }) => row);
    expect(Math.min(...rows)).toBeGreaterThanOrEqual(24);
    expect(rows.length).toBeGreaterThan(0);
    const queue = overruledQueue(result, 'A run');
    expect(queue.map(({ row }) => row)).toEqual(expect.arrayContaining(rows));
    expect(queue.map(({ reason }) => reason).join()).toContain('the cases most like it');
  });

  test('makes better use of 10 labels a class than the SVM alone', () => {
    const accuracyOf = (settings) =>
      mean(
        range(12).flatMap((seed) => {
          const shape = { features: 6, gap: 2.5 };
          const { task } = finalTask(
            keepLabels(blobs({ ...shape, rows: 200, seed }), (row) => row < 20),
            { ...ONCE, ...settings },
          );

          const fresh = blobs({ ...shape, rows: 300, seed: 100 + seed });
          const scores = scoreCases(fitFeatures(task, range(6)).pipeline, fresh);
          return scores.map((own, row) => Number(predictedClass(own) === fresh.labels[row]));
        }),
      );
    expect(accuracyOf({}) - accuracyOf({ learner: 'svm' })).toBeGreaterThan(0.005);
  });
});
