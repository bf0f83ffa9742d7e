import { expect, test } from 'vitest';
import { consilium, consiliumJson, scratchFile } from '../support/cli';
import { samplePath } from '../support/data';

const WISCONSIN = samplePath('wisconsin-683');

test('study announces its runs, and prints the same series on any number of workers', () => {
  const command = ['study', 'label-ratio', WISCONSIN, '--points', '0.05,0.1', '--repeats', 1, '--folds', 3];
  const { stdout, stderr } = consilium(...command, '--learner', 'svm', '--workers', 1, '--json');
  const { series } = JSON.parse(stdout);
  expect(stderr).toMatch(/^Error by share of labels: 24 runs, about \d+ s\.\n.*sets "learner" itself/s);
  expect(series.map(({ name }) => name)).toEqual(['Semi-advised SVM', 'SVM', 'Self-training', 'T-SVM']);
  expect(Object.keys(series[0].points[0])).toEqual(['x', 'mean', 'low', 'high']);
  expect(consiliumJson(...command, '--workers', 2).series).toEqual(series);
});

test.each([
  [['study', 'nothing', WISCONSIN], 'Allowed choices'],
  [['study', 'subset-size', WISCONSIN, '--points', 10], 'goes up to 9'],
  [['suggest', WISCONSIN, '--seed', 'x'], '"seed" cannot be used'],
])('%j is refused', (command, message) => {
  expect(consilium(...command)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('suggest counts rows from 1 and names each case', () => {
  const file = scratchFile(
    'cases.csv',
    'id,size,class\nA,0.1,low\nB,1.1,low\nC,9.1,high\nD,10.1,high\nE,0.5,\nF,5.1,\n',
  );
  expect(consiliumJson('suggest', file, '--label', 'class', '--count', 2).cases).toContainEqual({
    row: 6,
    id: 'F',
    reason: expect.any(String),
  });
});

test('suggest lists typical cases of a table with no label column', () => {
  const file = scratchFile('cases.csv', 'id,size\nA,0.1\nB,0.2\nC,0.3\nD,9.1\nE,9.2\nF,9.3\n');
  const { queue, cases } = consiliumJson('suggest', file, '--queue', 'typical', '--count', 2);
  expect(queue).toBe('typical');
  expect(cases.map(({ id }) => id < 'D').sort()).toEqual([false, true]);
});
