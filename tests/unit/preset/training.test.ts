import { describe, expect, test } from 'vitest';
import { trainLearner } from '@core/experiment/fitting/training';
import { softBalancedAccuracy } from '@core/learners/fitness';
import { range } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { samplePath } from '../../support/data';
import { blobs, datasetOf, finalTask, keepLabels, readDataset } from '../methods/tables';

function train(dataset, settings = {}) {
  const { spec, task } = finalTask(dataset, settings);
  return trainLearner(task.problem, { selected: range(task.encoders.length) }, spec, task.context);
}

function tableOf(rows, draw, classOf) {
  const random = createRandom(1, 'tuning');
  const values = range(rows).map(() => draw(random));
  return datasetOf(
    values,
    values.map((row) => Number(classOf(row))),
  );
}

test('soft balanced accuracy gives part marks, whatever the scale of the scores', () => {
  const fitness = (decisions) =>
    softBalancedAccuracy(
      Int32Array.of(0, 1),
      decisions.map((f) => [-f, f]),
    );
  expect(fitness([-1, 1])).toBeCloseTo(1 / (1 + Math.exp(-4)), 12);
  expect(fitness([-0.01, 0.01])).toBeCloseTo(fitness([-1, 1]), 12);
  expect(fitness([0, 0])).toBe(0.5);
});

describe('tuning', () => {
  test('finds the narrow kernel that a chequerboard needs', () => {
    const draw = (random) => [4 * random(), 4 * random()];
    const { tuning } = train(tableOf(400, draw, ([a, b]) => (Math.floor(a) + Math.floor(b)) % 2));
    expect(tuning.gamma).toBeGreaterThan(0.9);
  });

  test('finds the high cost that a small difference between two features needs', () => {
    const draw = (random) => {
      const size = normal(random);
      return [size, normal(random, size, 0.02)];
    };
    expect(train(tableOf(400, draw, ([a, b]) => a > b)).tuning.cost).toBeGreaterThanOrEqual(256);
  });

  test.each([{ cost: 3 }, { gamma: 0.07 }, { cost: 3, gamma: 0.07 }])('leaves %o alone', (given) => {
    expect(train(blobs(), given).tuning).toMatchObject(given);
  });
});

test('without the graph, the plain SVM takes over exactly when the unlabelled cases lower inner validation', async () => {
  const sonar = await readDataset(samplePath('sonar'));
  const outcomes = range(12).map((seed) => {
    const dataset = keepLabels(sonar, (row) => row % 6 === seed % 6);
    const [plain, semi] = [{ learner: 'svm' }, { fallback: false }].map((settings) => {
      const trained = train(dataset, { seed, gamma: 0.01, graphAdvice: false, ...settings });
      const { truth, scores } = trained.validation();
      return { ...trained, fitness: softBalancedAccuracy(Int32Array.from(truth), scores) };
    });
    const { fellBackTo, model } = train(dataset, { seed, gamma: 0.01, graphAdvice: false });
    const fellBack = fellBackTo !== undefined;
    expect(fellBack).toBe(semi.fitness < plain.fitness);
    expect(model).toEqual((fellBack ? plain : semi).model);
    return fellBack;
  });
  expect(new Set(outcomes).size).toBe(2);
});

test.each([
  { classes: 4, gap: 5, gains: true },
  { classes: 4, gap: 0.8, gains: false },
  { classes: 2, gap: 5, gains: false },
])('unlabelled cases weigh more only where inner validation shows clusters: %o', ({ gains, ...shape }) => {
  const dataset = keepLabels(blobs({ rows: 300, features: 1, ...shape }), (row) => row < 40);
  const [guarded, usual] = [true, false].map((fallback) => train(dataset, { fallback, cost: 0.5, gamma: 2 }));
  expect(guarded.graph.verdict).toBe('advised');
  expect(JSON.stringify(guarded.model) !== JSON.stringify(usual.model)).toBe(gains);
});
