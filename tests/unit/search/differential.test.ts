import { describe, expect, test } from 'vitest';
import { mean, quantile, range, sum, variance } from '@core/numbers';
import { createRandom } from '@core/random';
import {
  adaptiveSearch,
  adaptMeans,
  breed,
  differentialStep,
  drawControls,
  pickDonors,
} from '@core/selectors/search/differential';

const genes = (...values) => Float64Array.from(values);
const scripted =
  (...values) =>
  () =>
    values.shift();

describe('mutation (eq. 1)', () => {
  const mutate = (parent, donors, scaleFactor) =>
    breed(parent, donors, { scaleFactor, crossoverRate: 1 }, createRandom(1));

  test('adds F times the difference of two members to a third', () => {
    const mutant = mutate(genes(0, 0), [genes(0.5, 0.25), genes(0.75, 0.25), genes(0.25, 0.5)], 0.5);
    expect(mutant).toEqual(genes(0.75, 0.125));
  });

  test('a gene that leaves [0, 1] lands halfway from the parent to the bound', () => {
    const mutant = mutate(genes(0.5, 0.5), [genes(0.75, 0.25), genes(1, 0), genes(0, 1)], 0.5);
    expect(mutant).toEqual(genes(0.75, 0.25));
  });

  test('the three donors differ from each other and from the target', () => {
    const random = createRandom(1);
    for (let draw = 0; draw < 50; draw++) expect(pickDonors(2, 4, random).sort()).toEqual([0, 1, 3]);
  });
});

describe('crossover (eq. 2)', () => {
  const random = createRandom(2);
  const taken = (length, rate) => {
    const [zeros, ones] = [new Float64Array(length), new Float64Array(length).fill(1)];
    return breed(zeros, [ones, ones, ones], { scaleFactor: 0.5, crossoverRate: rate }, random);
  };

  test('at Cr = 0 only gene j_rand, which may be any, comes from the mutant', () => {
    const trials = range(100).map(() => taken(5, 0));
    expect(new Set(trials.map(sum))).toEqual(new Set([1]));
    expect(new Set(trials.map((trial) => trial.indexOf(1))).size).toBe(5);
  });

  test('at Cr = 1 every gene does', () => {
    expect(sum(taken(1000, 1))).toBe(1000);
  });

  test('otherwise each does with probability Cr, independently', () => {
    const trials = range(4000).map(() => taken(200, 0.3));
    for (const j of [0, 1, 199])
      expect(Math.abs(mean(trials.map((trial) => trial[j])) - 0.3)).toBeLessThan(0.03);
    // Binomial: 1 + 199 × 0.3, with variance 199 × 0.3 × 0.7.
    expect(mean(trials.map(sum))).toBeCloseTo(60.7, 0);
    expect(variance(trials.map(sum)) / 41.79).toBeCloseTo(1, 1);
  });
});

test('a trial is eq. 1 and 2 worked gene by gene, at any length', () => {
  const random = createRandom(5);
  for (const length of [1, 2, 3, 4, 5, 8, 9, 203]) {
    const [parent, base, plus, minus] = range(4).map(() => Float64Array.from({ length }, random));
    const [forced, seed] = [length - 1, 12_345];
    let draw = seed;
    const expected = parent.map((own, j) => {
      draw = (Math.imul(draw, 747796405) + 1) >>> 0;
      if (j !== forced && draw / 2 ** 32 >= 0.5) return own;
      const gene = base[j] + 0.9 * (plus[j] - minus[j]);
      return gene > 1 ? (own + 1) / 2 : gene < 0 ? own / 2 : gene;
    });
    const draws = scripted((forced + 0.5) / length, seed / 2 ** 32);
    expect(breed(parent, [base, plus, minus], { scaleFactor: 0.9, crossoverRate: 0.5 }, draws)).toEqual(
      expected,
    );
  }
});

describe('selection', () => {
  const parents = range(4).map((i) => ({
    genes: genes(i / 4),
    features: [0, 1],
    fitness: [0.5, 0.5, 0.9, 0.1][i],
  }));
  const spaceOf = (fitness, features = [0, 1]) => ({
    evaluate: (trial) => ({ genes: trial, features, fitness: fitness.shift() }),
  });
  const controls = range(4).map((i) => ({ scaleFactor: (i + 1) / 10, crossoverRate: 0.5 }));
  const step = (space) => differentialStep(parents, space, scripted(...controls), createRandom(1));
  const replaced = ({ members }) => members.map((member, i) => member !== parents[i]);

  test('a trial replaces a parent that is no fitter, and the largest gain names the winner', () => {
    const result = step(spaceOf([0.5, 0.4, 1, 0.4]));
    expect(replaced(result)).toEqual([true, false, true, true]);
    expect(result.winner).toBe(controls[3]);
  });

  test('survivors keep their own genes while later trials are bred', () => {
    const scored = [];
    const fitness = [0, 1, 0, 1];
    const { members } = step({
      evaluate(trial) {
        scored.push(trial.slice());
        return { genes: trial, features: [0], fitness: fitness.shift() };
      },
    });
    expect(members.map((member) => member.genes)).toEqual([genes(0), scored[1], genes(0.5), scored[3]]);
  });

  test('equal fitness goes to the smaller subset, and makes no winner', () => {
    const result = step(spaceOf([0.5, 0.5, 0.9, 0.1], [0, 1, 2]));
    expect(replaced(result)).toEqual([false, false, false, false]);
    expect(result.winner).toBeNull();
  });

  test('the means start at 0.5 and 0.6, and stay there while nothing improves', () => {
    const search = adaptiveSearch(parents, spaceOf([0, 0, 0, 0, 1, 0, 0, 0]), createRandom(1));
    expect(search.next().value.adaptation).toEqual({ scaleFactor: 0.5, crossoverRate: 0.6 });
    const { scaleFactor, crossoverRate } = search.next().value.adaptation;
    expect(scaleFactor).not.toBe(0.5);
    expect(crossoverRate).not.toBe(0.6);
  });
});

describe('adaptation', () => {
  const means = { scaleFactor: 0.5, crossoverRate: 0.6 };

  test('the means move toward the winner by the weights of the paper', () => {
    // wF = 0.8 + 0.2 × 0.25 and wCr = 0.9 + 0.1 × 0.5.
    expect(adaptMeans(means, { scaleFactor: 0.9, crossoverRate: 0.2 }, scripted(0.25, 0.5))).toEqual({
      scaleFactor: expect.closeTo(0.56, 12),
      crossoverRate: expect.closeTo(0.58, 12),
    });
  });

  test('F is Cauchy, redrawn until positive and capped at 1; Cr is normal', () => {
    const random = createRandom(3);
    const draws = range(20_000).map(() => drawControls(means, random));
    const scales = Float64Array.from(draws, ({ scaleFactor }) => scaleFactor).sort();
    // Each tail beyond 5 spreads holds 0.0628 of a Cauchy distribution, and the lower is redrawn.
    expect(scales[0]).toBeGreaterThan(0);
    expect(mean(scales.map((scale) => Number(scale === 1)))).toBeCloseTo(0.0628 / 0.9372, 2);
    expect(quantile(scales, 0.5)).toBeCloseTo(0.51, 2);
    const rates = draws.map(({ crossoverRate }) => crossoverRate);
    expect(mean(rates)).toBeCloseTo(0.6, 2);
    expect(Math.sqrt(variance(rates))).toBeCloseTo(0.1, 2);
  });

  test('Cr is clipped to [0, 1]', () => {
    const random = createRandom(4);
    const rates = range(100).map(
      (i) => drawControls({ ...means, crossoverRate: i % 2 }, random).crossoverRate,
    );
    expect([Math.min(...rates), Math.max(...rates)]).toEqual([0, 1]);
  });
});
