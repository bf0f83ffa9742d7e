// These tests run on Electron's Node, and the command line on the system's.
import { expect, test } from 'vitest';
import { consiliumJson } from '../support/cli';
import { samplePath } from '../support/data';
import { datasetOfFile, runInProcess } from '../support/experiment';

test.each([
  ['coelho', {}],
  ['recommended', {}],
  ['masood', { population: 10, generations: 5 }],
])('the app and the command line give the same run of %s, to the last digit', async (preset, more) => {
  const settings = { preset, folds: 3, repeats: 1, ...more };
  const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
  const there = consiliumJson('run', samplePath('sonar'), ...flags, '--workers', 1);
  const here = JSON.parse(
    JSON.stringify(runInProcess(await datasetOfFile(samplePath('sonar')), settings).json),
  );
  expect(there.predictions).toHaveLength(208);
  expect([here.predictions, here.metrics]).toEqual([there.predictions, there.metrics]);
});
