import { range } from '@core/numbers';
import { createRandom, normal } from '@core/random';

export const HORIZON = 5;

/** Patients with exponential times, of whom about 40% are censored before the horizon. `risk` is each one's true risk by then. */
export function drawCohort(cases, seed, { censoredBy = 9.5, name = 'P' } = {}) {
  const random = createRandom(seed, 'cohort');
  const patients = range(cases).map((row) => {
    const values = range(5).map(() => Number(normal(random).toFixed(3)));
    const rate = 0.1 * Math.exp(0.7 * values[0] + 0.4 * values[1]);
    const [event, censor] = [-Math.log(1 - random()) / rate, censoredBy * random()];
    const cells = [
      `${name}${row}`,
      ...values,
      Math.min(event, censor).toFixed(4),
      event <= censor ? 'relapse' : 'well',
    ];
    return { cells, event, risk: 1 - Math.exp(-rate * HORIZON) };
  });
  const lines = patients.map(({ cells }) => cells.join());
  return { patients, csv: ['id,a,b,c,d,e,years,status', ...lines].join('\n') };
}
