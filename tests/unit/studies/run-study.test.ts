import { expect, test } from 'vitest';
import { toJson } from '@core/stored';
import { resolveStudy } from '@core/studies/spec';
import { studyTaskResult } from '@core/studies/tasks';
import { CancelledError } from '../../../main/jobs/pool';
import { estimateStudy, runStudy } from '../../../main/workflows/experiments/run';
import { poolInThisThread } from '../../support/pool';
import { blobs } from '../methods/tables';

const dataset = blobs({ gap: 2 });
const study = resolveStudy('label-ratio', { repeats: 2, points: [0.2, 0.5], settings: { folds: 2 } });

test('a cancelled study resumes where it stopped, to the same result', async () => {
  const [pool, cancel, finished] = [poolInThisThread(), new AbortController(), []];
  const keep = (index, result) => {
    finished[index] = studyTaskResult.parse(JSON.parse(toJson(result)));
    if (index === 2) cancel.abort();
  };
  await expect(runStudy(pool, dataset, study, { signal: cancel.signal, onTask: keep })).rejects.toThrow(
    CancelledError,
  );

  const [ran, fractions] = [[], []];
  const resumed = await runStudy(pool, dataset, study, {
    finished,
    onTask: (index) => ran.push(index),
    onProgress: (fraction) => fractions.push(fraction),
  });
  expect(ran).toEqual([3, 4, 5, 6, 7]);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions[0]).toBeGreaterThan(3 / 8);
  expect(fractions.at(-1)).toBe(1);
  expect(resumed).toEqual(await runStudy(pool, dataset, study));
});

test('the estimate counts a run for each method, point, fold and repeat', async () => {
  const { runs, seconds } = await estimateStudy(poolInThisThread(), dataset, study);
  expect(runs).toBe(4 * 2 * 2 * 2);
  expect(seconds).toBeGreaterThan(0);
  expect(seconds).toBeLessThan(Infinity);
});
