// The figures that these tests print are in docs/results.md.
import { expect, test } from 'vitest';
import { selectOnce } from '@core/experiment/fitting/run-task';
import { fitFeatures } from '@core/experiment/fitting/task';
import { scoreCases } from '@core/experiment/model/trained-model';
import { resolveSpec } from '@core/experiment/planning/spec';
import { chooseSolution, sweepNetworks } from '@core/learners/mlp/pareto';
import { predictedClass } from '@core/learners/scores';
import { mean, range } from '@core/numbers';
import { createRandom, normal, shuffled } from '@core/random';
import { externalPath, hasExternalData, samplePath } from '../../support/data';
import { datasetOf, finalTask, keepLabels, readDataset } from './tables';

const wisconsin = await readDataset(samplePath('wisconsin-683'));
const DRAWS = range(30);
const select = (dataset, settings) => selectOnce(dataset, resolveSpec(settings)).selected;
const percent = (share) => `${(100 * share).toFixed(1)}%`;

test('with 20 labels, strategy 2 picks the paper’s three Wisconsin features in at least 80% of draws', () => {
  const wanted = 'bare_nuclei,cell_shape_uniformity,cell_size_uniformity';
  const [strategy2, pearson] = ['mobj', 'pearson'].map((selector) => {
    const settings = { preset: 'coelho', selector, features: 3, labelledFraction: 20 / 683 };
    expect(finalTask(wisconsin, settings).task.problem.y).toHaveLength(20);
    return DRAWS.filter(
      (seed) =>
        select(wisconsin, { ...settings, seed })
          .sort()
          .join() === wanted,
    ).length;
  });
  console.info(`Of 30 draws: strategy 2 ${strategy2}, Pearson on the labels alone ${pearson}.`);
  expect(strategy2).toBeGreaterThanOrEqual(24);
  expect(pearson).toBeLessThan(strategy2);
});

test('with 50 labels, the chosen network is within 1.5 points of the best Pareto solution', () => {
  const errors = DRAWS.map((seed) => {
    const kept = new Set(shuffled(range(683), createRandom(seed, 'draw')).slice(0, 50));
    const { spec, task } = finalTask(
      keepLabels(wisconsin, (row) => kept.has(row)),
      { preset: 'coelho', seed },
    );
    const { problem } = task;
    const context = { ...task.context, random: createRandom(seed) };
    const { front, chosen } = chooseSolution(problem, sweepNetworks(problem, 5, context), spec, 3, context);
    const found = front.map(({ predicted }) =>
      mean(predicted.map((label, i) => Number(label !== wisconsin.labels[problem.sourceRows[i]])).slice(50)),
    );
    return { chosen: found[chosen], best: Math.min(...found), any: mean(found) };
  });
  const [chosen, best, any] = ['chosen', 'best', 'any'].map((key) => mean(errors.map((draw) => draw[key])));
  console.info(`Error: chosen ${percent(chosen)}, best ${percent(best)}, mean of the front ${percent(any)}.`);
  expect(chosen - best).toBeLessThan(0.015);
});

test.each([5, 'auto'])('Mitra’s method keeps the paper’s Wisconsin features, asked for %s', (features) => {
  const numbers = select(wisconsin, { selector: 'mitra', features }).map(
    (name) => wisconsin.columns.findIndex((column) => column.name === name) + 1,
  );
  expect(numbers.sort()).toEqual([1, 4, 5, 6, 8]);
});

test.skipIf(!hasExternalData)('ReliefF’s top 20 hold at least 17 of Madelon’s relevant columns', async () => {
  const relevant = [
    29, 49, 65, 106, 129, 154, 242, 282, 319, 337, 339, 379, 434, 443, 452, 454, 456, 473, 476, 494,
  ];
  const top = select(await readDataset(externalPath('tables/madelon.csv')), {
    selector: 'relieff',
    features: 20,
  });
  const found = relevant.filter((number) => top.includes(`V${number}`)).length;
  console.info(`ReliefF found ${found} of 20.`);
  expect(found).toBeGreaterThanOrEqual(17);
});

test('each search finds a planted subset, and more of it than random search does on the same budget', () => {
  const planted = [3, 11, 19, 27];
  const found = Object.fromEntries(
    ['ade', 'de', 'bga', 'bpso', 'random'].map((selector) => {
      const hits = range(5).map((seed) => {
        const random = createRandom(seed, 'planted');
        const rows = range(120).map(() => range(30).map(() => normal(random)));
        const labels = rows.map((row) => Number(mean(planted.map((j) => row[j])) > 0));
        const settings = {
          selector,
          seed,
          features: 4,
          population: 20,
          generations: 60,
          cost: 4,
          gamma: 'scale',
        };
        const selected = select(datasetOf(rows, labels), settings);
        return planted.filter((j) => selected.includes(`f${j}`)).length;
      });
      return [selector, mean(hits)];
    }),
  );
  console.info('Planted features found, of 4:', found);
  for (const search of ['ade', 'de', 'bga', 'bpso']) {
    expect(found[search], search).toBeGreaterThan(Math.max(3.5, found.random));
  }
});

function moons(seed) {
  const random = createRandom(seed, 'moons');
  const labels = range(200).map((row) => row % 2);
  const rows = labels.map((label) => {
    const angle = Math.PI * random();
    const point = label ? [1 - Math.cos(angle), 0.5 - Math.sin(angle)] : [Math.cos(angle), Math.sin(angle)];
    return point.map((value) => normal(random, value, 0.1));
  });
  return datasetOf(rows, labels);
}

test('on two moons with 10 labels, the T-SVM beats the plain SVM on new cases', () => {
  const accuracy = (learner, settings) =>
    mean(
      DRAWS.map((seed) => {
        const { task } = finalTask(
          keepLabels(moons(seed), (row) => row < 10),
          { learner, seed, ...settings },
        );
        const fresh = moons(1000 + seed);
        const scores = scoreCases(fitFeatures(task, [0, 1]).pipeline, fresh);
        return mean(scores.map((own, row) => Number(predictedClass(own) === fresh.labels[row])));
      }),
    );
  for (const settings of [{}, { cost: 10, gamma: 2 }]) {
    const [plain, transductive] = ['svm', 'tsvm'].map((learner) => accuracy(learner, settings));
    console.info(
      `Two moons ${JSON.stringify(settings)}: SVM ${percent(plain)}, T-SVM ${percent(transductive)}.`,
    );
    expect(transductive).toBeGreaterThan(plain);
  }
});
