import { test } from 'vitest';
import { sum } from '@core/numbers';
import { playHistories } from '../support/clinic/play';

const STEPS = Number(process.env.STEPS ?? 20_000);

test('long histories never disagree with the model', async () => {
  const total = {};
  for (let seed = Number(process.env.SEED ?? 2); sum(Object.values(total)) < STEPS; seed++) {
    const done = await playHistories({ seed, numRuns: 10, longest: 200 });
    for (const [action, count] of Object.entries(done)) total[action] = (total[action] ?? 0) + count;
    console.log(`Up to seed ${seed}: ${sum(Object.values(total))} steps with no disagreement`);
  }
  console.log(total);
});
