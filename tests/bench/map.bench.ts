import { expect, it } from 'vitest';
import { trainingCases } from '@core/data/training-cases';
import { layOut } from '@core/labelling/map/layout';
import { clusters, shareBesideTheirOwn } from '../support/clusters';

it.each([
  [5000, 30, 0, 15],
  [5000, 60, 768, 15],
  [50_000, 30, 0, 30],
])(
  '%i cases, with %i measures and %i network columns, are laid out within %i s',
  (rows, measures, network, most) => {
    const dataset = clusters(rows, measures, network);
    const before = process.cpuUsage();
    const layout = layOut({ dataset: trainingCases(dataset, []) }, () => undefined);
    const { user, system } = process.cpuUsage(before);
    const [seconds, beside] = [(user + system) / 1e6, shareBesideTheirOwn(layout, dataset.labels)];
    console.log(JSON.stringify({ rows, measures, network, seconds, beside }));
    expect(seconds).toBeLessThan(most);
    expect(beside).toBeGreaterThan(0.95);
  },
);
