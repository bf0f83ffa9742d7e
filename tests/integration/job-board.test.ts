import { expect, test, vi } from 'vitest';
import { JobBoard } from '../../main/jobs/board';

const untilAborted = ({ signal }) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(new Error('stopped'))));

test('time left follows from the progress made since the job began, not from zero', async () => {
  vi.useFakeTimers();
  const board = new JobBoard(() => undefined);
  await board.run({ title: 'Resumed' }, async ({ progress }) => {
    progress(0.5);
    expect(board.list()[0].secondsLeft).toBeNull();
    vi.advanceTimersByTime(10_000);
    progress(0.6);
    expect(board.list()[0].secondsLeft).toBeCloseTo(40);
  });
  expect(board.list()).toEqual([]);
  vi.useRealTimers();
});

test('cancelling stops one job, and closing waits for the rest', async () => {
  const board = new JobBoard(() => undefined);
  const [first, second] = ['A', 'B'].map((title) =>
    board.run({ title }, untilAborted).catch(() => board.closing),
  );
  board.cancel(1);
  expect(await first).toBe(false);
  expect(board.list().map(({ title }) => title)).toEqual(['B']);
  await board.close();
  expect([await second, board.list()]).toEqual([true, []]);
});
