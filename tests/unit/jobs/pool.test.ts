import { afterEach, describe, expect, test, vi } from 'vitest';
import { InputError } from '@core/errors';
import { CancelledError, defaultPoolSize, usableMemory, WorkerPool } from '../../../main/jobs/pool';

const GIGABYTE = 1024 ** 3;

/** A pool of workers that do nothing until the test answers for them. */
function idlePool(size) {
  const workers = [];
  const pool = new WorkerPool((listeners) => {
    const inputs = [];
    const worker = { ...listeners, inputs, send: ({ input }) => inputs.push(input.value), stop: vi.fn() };
    workers.push(worker);
    return worker;
  }, size);
  const run = (input, options) => pool.run('experiments/plan', input, options).catch((error) => error);
  const sent = () => workers.map(({ inputs }) => inputs);
  return { pool, workers, run, sent };
}

afterEach(() => vi.useRealTimers());

test('the pool sizes itself to cores and free memory', () => {
  expect(defaultPoolSize(8, 32 * GIGABYTE)).toBe(8);
  expect(defaultPoolSize(8, 5 * GIGABYTE)).toBe(3);
  expect(defaultPoolSize(8, 0)).toBe(1);
  expect(defaultPoolSize(128, 512 * GIGABYTE)).toBe(16);
});

test('a Mac with few wholly free pages still gets several workers', () => {
  const workers = (platform) => defaultPoolSize(8, usableMemory(platform, 0.2 * GIGABYTE, 16 * GIGABYTE));
  expect(['darwin', 'win32', 'linux'].map(workers)).toEqual([5, 1, 1]);
});

describe('calls', () => {
  test('that are expected find their workers started, and none beyond the pool’s size', () => {
    const { pool, workers, run, sent } = idlePool(2);
    pool.expect(11);
    expect(workers).toHaveLength(2);
    for (const input of ['a', 'b', 'c']) void run(input);
    expect(sent()).toEqual([['a'], ['b']]);
  });

  test('wait their turn, reuse workers and pass on progress', async () => {
    const { workers, run, sent } = idlePool(2);
    const onProgress = vi.fn();
    const [, second] = ['a', 'b', 'c'].map((input) => run(input, { onProgress }));
    expect(sent()).toEqual([['a'], ['b']]);
    workers[1].onReply({ kind: 'progress', progress: 0.5 });
    workers[1].onReply({ kind: 'done', output: { value: 'B', ids: [] } });
    expect(await second).toBe('B');
    expect(onProgress.mock.calls).toEqual([[0.5]]);
    expect(sent()).toEqual([['a'], ['b', 'c']]);
  });

  test('go first, on one extra worker, when urgent', () => {
    const { run, sent } = idlePool(1);
    for (const input of ['a', 'b']) run(input);
    for (const input of ['c', 'd']) run(input, { urgent: true });
    expect(sent()).toEqual([['a'], ['c']]);
  });

  test('keep bad input apart from faults', async () => {
    const { workers, run } = idlePool(2);
    const calls = [run('a'), run('b')];
    workers[0].onReply({ kind: 'refused', notice: { text: 'No.' } });
    workers[1].onReply({ kind: 'failed', message: 'No.' });
    expect((await Promise.all(calls)).map((error) => error instanceof InputError)).toEqual([true, false]);
  });

  test('fail alone when their worker dies', async () => {
    const { workers, run, sent } = idlePool(1);
    const [first] = [run('a'), run('b')];
    workers[0].onExit('exit code 9');
    expect((await first).message).toContain('exit code 9');
    expect(sent()).toEqual([['a'], ['b']]);
  });
});

describe('workers end', () => {
  test('when their job is cancelled, whose waiting calls never start', async () => {
    const { workers, run, sent } = idlePool(1);
    const job = new AbortController();
    const calls = ['a', 'b', 'c'].map((input) => run(input, { signal: job.signal }));
    run('other');
    job.abort();
    calls.push(run('late', { signal: job.signal }));
    for (const error of await Promise.all(calls)) expect(error).toBeInstanceOf(CancelledError);
    expect(workers[0].stop).toHaveBeenCalledOnce();
    expect(sent()).toEqual([['a'], ['other']]);
  });

  test('after a minute of idleness', () => {
    vi.useFakeTimers();
    const { workers, run } = idlePool(2);
    for (const input of ['a', 'b']) run(input);
    workers[0].onReply({ kind: 'done', output: { value: null, ids: [] } });
    vi.advanceTimersByTime(60_000);
    expect(workers.map(({ stop }) => stop.mock.calls.length)).toEqual([1, 0]);
  });

  test('when the pool closes', async () => {
    const { pool, workers, run } = idlePool(1);
    const calls = [run('a'), run('b')];
    pool.close();
    for (const error of await Promise.all(calls)) expect(error).toBeInstanceOf(CancelledError);
    expect(workers.map(({ stop }) => stop.mock.calls.length)).toEqual([1]);
  });
});
