import { expect, test } from 'vitest';
import { playHistories } from '../support/clinic/play';

test('after each step of a random history, the workspace shows what a plain model of it holds', async () => {
  const done = await playHistories({ seed: 1, numRuns: 16 });
  expect(Object.keys(done).filter((action) => done[action] === 0)).toEqual([]);
});
