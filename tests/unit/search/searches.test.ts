import { describe, expect, test, vi } from 'vitest';
import { tableFromRows } from '@core/data/table';
import { selectFeatures } from '@core/experiment/fitting/training';
import { resolveSpec } from '@core/experiment/planning/spec';
import { descendingOrder, range } from '@core/numbers';
import { createRandom, normal, randomIndex } from '@core/random';
import { weightedFrequency } from '@core/selectors/search/search';
import { decodeSubset, SubsetSpace } from '@core/selectors/search/search';
import { createProblem } from '../../support/problem';

describe('keys', () => {
  test('a fixed size takes the largest, and a tie goes to the earlier', () => {
    const random = createRandom(1);
    for (let size = 1; size <= 40; size++) {
      const keys = Float64Array.from(range(40), () => randomIndex(random, 12) / 11);
      const largest = descendingOrder(keys).slice(0, size);
      expect(decodeSubset(keys, size)).toEqual(largest.sort((a, b) => a - b));
    }
  });

  test('a free size takes those over 0.5, and at least one', () => {
    expect(decodeSubset(Float64Array.of(0.6, 0.5, 0.9), 'auto')).toEqual([0, 2]);
    expect(decodeSubset(Float64Array.of(0.1, 0.3, 0.2), 'auto')).toEqual([1]);
  });
});

test('a feature ranks by its fitness-weighted share of the population', () => {
  const members = [
    { features: [0, 1], fitness: 0.75 },
    { features: [1, 2], fitness: 0.25 },
  ];
  expect(weightedFrequency(members, 4)).toEqual([0.75, 1, 0.25, 0]);
});

describe('on a class that is the sign of features 2 and 7 added', () => {
  const random = createRandom(5);
  const rows = range(80).map(() => range(10).map(() => normal(random)));
  const y = rows.map((row) => Number(row[2] + row[7] > 0));
  const problem = createProblem(tableFromRows(rows), y, 2);
  const context = { seed: 1, note: vi.fn(), step: vi.fn(), progress: vi.fn() };
  const search = (settings) =>
    selectFeatures(
      problem,
      resolveSpec({ features: 2, population: 12, generations: 15, ...settings }),
      context,
    );

  test.each(['ade', 'de', 'bga', 'bpso', 'random'])('%s finds them, from the shared start', (selector) => {
    const evaluate = vi.spyOn(SubsetSpace.prototype, 'evaluate');
    const found = search({ selector });
    const visited = evaluate.mock.results.map(({ value }) => value);
    evaluate.mockRestore();
    expect(found.selected.toSorted()).toEqual([2, 7]);
    expect(visited).toHaveLength(12 * 16);
    expect(visited.every(({ features }) => features.length === 2)).toBe(true);
    const distinct = new Set(visited.map(({ features, tuning }) => JSON.stringify([features, tuning])));
    expect(found.evaluations).toBe(distinct.size);
    expect(found.search[0]).toEqual(search({ selector: 'random', generations: 1 }).search[0]);
    const best = found.search.map(({ bestFitness }) => bestFitness);
    expect(best).toEqual(best.toSorted());
    expect(search({ selector })).toEqual(found);
  });

  test('a given C and γ are kept, and a subset met again is not counted again', () => {
    const { tuning, evaluations } = search({ selector: 'ade', cost: 3, gamma: 0.4 });
    expect(tuning).toEqual({ cost: 3, gamma: 0.4 });
    expect(evaluations).toBeLessThanOrEqual(45);
  });
});
