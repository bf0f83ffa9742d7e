// Time and peak memory of whole runs on seeded synthetic tables of 150 features.
import { availableParallelism } from 'node:os';
import { describe, expect, test } from 'vitest';
import { measureCommand, rounded } from './speed-process';
import { syntheticTable } from './synthetic-table';

function run(labelled, unlabelled, ...flags) {
  const measured = measureCommand('run', syntheticTable(labelled, unlabelled), ...flags);
  const { result, cpuSeconds, wallSeconds, peakMegabytes } = measured;
  console.info(
    `${labelled} + ${unlabelled} ${flags.join(' ')}: ${rounded(cpuSeconds)} s CPU, ${rounded(wallSeconds)} s wall,`,
    `${peakMegabytes} MB, accuracy ${rounded(result.metrics.accuracy.value)}`,
  );
  return measured;
}

test.skipIf(availableParallelism() < 2)('two workers against one', () => {
  const flags = ['--preset', 'masood', '--population', 20, '--generations', 10];
  const [one, two] = [1, 2].map((workers) => run(300, 500, ...flags, '--workers', workers));
  console.info(`Speed-up: ${rounded(one.wallSeconds / two.wallSeconds)}`);
  expect(two.result).toEqual(one.result);
  expect(one.wallSeconds / two.wallSeconds).toBeGreaterThanOrEqual(1.5);
});

test('the full protocol of the first paper', () => {
  expect(
    run(300, 500, '--preset', 'masood', '--workers', process.env.BENCH_WORKERS ?? 2).wallSeconds,
  ).toBeLessThan(300);
});

// With one worker, the peak of the whole process bounds the worker's own.
describe('growth with the default preset', () => {
  test.each([
    [300, 500],
    [1000, 1700],
    [3000, 5000],
  ])('%i labelled and %i unlabelled', (labelled, unlabelled) => {
    expect(run(labelled, unlabelled, '--workers', 1).peakMegabytes).toBeLessThan(1500);
  });
});

test('a hundred thousand unlabelled cases', () => {
  const { result, peakMegabytes } = run(2000, 100_000, '--workers', 1);
  expect(peakMegabytes).toBeLessThan(2000);
  expect(result.warnings.join()).toContain('sample');
});
