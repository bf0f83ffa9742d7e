import { expect, test } from 'vitest';
import { z } from 'zod';
import { dermoscopy } from '@core/imaging/dermoscopy/extractor';
import { findExtractor, newestExtractor } from '@core/imaging/extractors';
import { ellipsoid, stationarity } from '@core/learners/mlp/bounded-minimum';
import { mergeSettings } from '@core/method';
import { versioned } from '@core/stored';
import { datasetOfText, QUICK, runInProcess, syntheticCsv } from '../../support/experiment';

const dataset = await datasetOfText(syntheticCsv());

test('two methods may share a setting, but not only its name', () => {
  const depth = z.int().default(3);
  const method = (title, setting) => ({ title, params: z.object({ depth: setting }) });
  expect(mergeSettings([method('A', depth), method('B', depth)])).toEqual({ depth });
  expect(() => mergeSettings([method('A', depth), method('B', z.int().default(3))])).toThrow(
    '"A" and "B" both claim the setting "depth"',
  );
});

test('what is stored goes through each later upgrade in turn', () => {
  const format = versioned('thing', 'version', [
    ({ size }) => ({ width: size }),
    (old) => ({ ...old, height: 1 }),
  ]);
  expect(format.upgrade({ size: 4 })).toEqual({ width: 4, height: 1, version: 3 });
  expect(format.upgrade({ width: 4, version: 2 })).toEqual({ width: 4, height: 1, version: 3 });
  expect(format.upgrade({ width: 4, height: 2, version: 3 })).toEqual({ width: 4, height: 2, version: 3 });
  expect(() => format.upgrade({ version: 4 })).toThrow('newer version');
});

test.each([
  [
    { learner: 'svm', labelledFraction: 0.2 },
    { learner: 'svm', labelled: 18, unlabelled: 0 },
  ],
  [
    { fallback: false },
    {
      learner: 'semi-advised',
      labelled: 90,
      unlabelled: 30,
      settings: { cost: 1, gamma: expect.any(Number) },
    },
  ],
  [
    { learner: 'logistic', penalty: 3 },
    { learner: 'logistic', unlabelled: 0, converged: true, settings: { penalty: 3 } },
  ],
])('a result records what was fitted for %j', (settings, fitted) => {
  expect(runInProcess(dataset, { ...QUICK, ...settings }).result.final.fitted).toMatchObject(fitted);
});

test('after a fallback, the record names the plain SVM and no unlabelled case', () => {
  const { folds } = runInProcess(dataset, {
    ...QUICK,
    folds: 10,
    labelledFraction: 0.3,
    graphAdvice: false,
  }).result;
  expect(new Set(folds.map(({ fellBack }) => fellBack)).size).toBe(2);
  for (const { fellBack, fitted, unlabelled } of folds)
    expect(fitted).toMatchObject(
      fellBack ? { learner: 'svm', unlabelled: 0 } : { learner: 'semi-advised', unlabelled },
    );
});

test('a network has converged only at a minimum within its bound', () => {
  const bowl = (weights, gradient) => {
    gradient.set([2 * (weights[0] - 3), 2 * weights[1]]);
    return (weights[0] - 3) ** 2 + weights[1] ** 2;
  };
  const after = (steps) => stationarity(bowl, ellipsoid(bowl, Float64Array.of(0, 0.5), 1, steps).weights, 1);
  expect(after(2)).toBeGreaterThan(0.1);
  expect(after(200)).toBeLessThan(0.001);
});

test('a newer extractor measures new datasets, and an old dataset keeps its own', () => {
  const both = [dermoscopy, { ...dermoscopy, version: 2 }];
  expect(newestExtractor('dermoscopy', both)).toEqual({ modality: 'dermoscopy', version: 2 });
  expect(findExtractor({ modality: 'dermoscopy', version: 1 }, both)).toBe(dermoscopy);
  expect(() => findExtractor({ modality: 'dermoscopy', version: 3 })).toThrow('Update the app');
});
