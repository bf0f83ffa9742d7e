import { describe, expect, test } from 'vitest';
import { EXCLUDED, textColumn } from '@core/data/dataset';
import { InputError } from '@core/errors';
import { buildQueue, FAIR_REASON, informativeQueue, suspectQueue } from '@core/labelling/queues';
import { suggestLabels } from '@core/labelling/queue-model';
import { mean, quantile, range } from '@core/numbers';
import { createRandom, shuffled } from '@core/random';
import { fairOrder, fairRun } from '@core/resampling/fair-sample';
import { samplePath } from '../../support/data';
import { blobs, datasetOf, keepLabels, readDataset } from '../methods/tables';

const queueOf = (queue, dataset, count, seed = 1) =>
  ({ informative: informativeQueue, suspect: suspectQueue })[queue](dataset, count, seed);
const rowsOf = (cases) => cases.map(({ row }) => row);
const relabel = (dataset, row, label) => ({ ...dataset, labels: dataset.labels.with(row, label) });

describe('the informative queue', () => {
  const clusters = blobs({ rows: 90, features: 1, classes: 3, gap: 20 });

  test('with no labels, starts with a case from each cluster', () => {
    const rows = rowsOf(
      queueOf(
        'informative',
        keepLabels(clusters, () => false),
        3,
      ),
    );
    expect(rows.map((row) => row % 3).sort()).toEqual([0, 1, 2]);
  });

  test('with one class, looks elsewhere', () => {
    const rows = rowsOf(
      queueOf(
        'informative',
        keepLabels(clusters, (row) => row < 12 && row % 3 === 0),
        4,
      ),
    );
    expect(new Set(rows.map((row) => row % 3))).toEqual(new Set([1, 2]));
  });

  test('takes the boundary first, and not the same case twice over', () => {
    const values = [
      [-3, 0],
      [3, 0],
      [-2.8, 0],
      [2.8, 0],
      [0, 1],
      [0, 1],
      [0.1, -1],
    ];
    const [first, second] = queueOf('informative', datasetOf(values, [0, 1, 0, 1, -1, -1, -1]), 2);
    expect([4, 5]).toContain(first.row);
    expect(first.reason).toBe('The model cannot tell whether this is "class 0" or "class 1".');
    expect(second.row).toBe(6);
  });

  test('lists each unlabelled case once, and none that is labelled or excluded', () => {
    const dataset = relabel(
      keepLabels(clusters, (row) => row < 6),
      6,
      EXCLUDED,
    );
    const cases = queueOf('informative', dataset, 1000);
    expect(rowsOf(cases).sort((a, b) => a - b)).toEqual(range(90).slice(7));
    expect(queueOf('informative', dataset, 1000)).toEqual(cases);
    expect(queueOf('informative', clusters, 5)).toEqual([]);
  });

  test('takes from the least certain hundredth of a table larger than its sample', () => {
    const large = keepLabels(blobs({ rows: 30_000, features: 2 }), (row) => row < 115);
    const doubted = queueOf('informative', large, 10);
    expect(doubted).toHaveLength(10);
    const margins = (rows) => suggestLabels(large, rows).map(({ margin }) => margin);
    const usual = margins(range(3000).slice(115)).sort((a, b) => a - b);
    expect(Math.max(...margins(rowsOf(doubted)))).toBeLessThan(quantile(usual, 0.01));
  });
});

describe('the typical queue', () => {
  const clusters = blobs({ rows: 150, features: 1, classes: 5, gap: 20 });
  const unlabelled = keepLabels(clusters, () => false);
  const typical = (dataset, count, more = {}) =>
    rowsOf(buildQueue({ dataset, queue: 'typical', count, seed: 1, ...more }));

  test('takes a case from each cluster, and no outlier, with no label and no class', () => {
    const columns = unlabelled.columns.map((column) => ({ ...column, values: column.values.with(7, 500) }));
    const rows = typical({ ...unlabelled, columns, classes: [] }, 5);
    expect(rows.map((row) => row % 5).sort()).toEqual([0, 1, 2, 3, 4]);
    expect(rows).not.toContain(7);
  });

  test('goes on as it began, whatever the labels were, and past a case that is still on screen', () => {
    const rows = typical(unlabelled, 12);
    const started = keepLabels(clusters, (row) => rows.slice(0, 3).includes(row));
    expect(typical(started, 9)).toEqual(rows.slice(3));
    expect(typical(relabel(started, rows[0], (rows[0] + 1) % 5), 9)).toEqual(rows.slice(3));
    expect(typical(started, 8, { passed: [rows[3]] })).toEqual(rows.slice(4));
  });

  test('looks for each cluster in a second patient', () => {
    const usual = typical(unlabelled, 15);
    const lone = range(150).find((row) => row % 5 === 0 && !usual.includes(row));
    const patients = range(150).map((row) => (row % 5 === 0 && row !== lone ? 'many' : `p${row}`));
    const columns = [...unlabelled.columns, textColumn('patient', 'group', patients)];
    expect(typical({ ...unlabelled, columns }, 15)).toContain(lone);
  });

  test('lists each waiting case once, even among copies, and is not swayed by a withheld one', () => {
    const copies = datasetOf([[0], [0], [0], [1], [1], [9], [9]], [0, -1, -1, -1, -1, EXCLUDED, EXCLUDED]);
    const rows = typical(copies, 10);
    expect(rows.toSorted()).toEqual([1, 2, 3, 4]);
    expect([3, 4]).toContain(rows[0]);
    expect(typical(clusters, 5)).toEqual([]);
  });

  test('opens the default queue with six cases for each further class, and then the fair order joins in', () => {
    const cases = buildQueue({ dataset: unlabelled, queue: 'informative', count: 39, seed: 1 });
    expect(rowsOf(cases).slice(0, 24)).toEqual(typical(unlabelled, 24));
    expect(cases.slice(24).filter(({ reason }) => reason === FAIR_REASON)).toHaveLength(10);
    expect(new Set(rowsOf(cases)).size).toBe(39);
  });
});

describe('the suspect queue', () => {
  test('with 5% of WDBC flipped, its first 10% of the cases hold at least 90% of the flips', async () => {
    const wdbc = await readDataset(samplePath('wdbc'));
    const caught = range(20).map((seed) => {
      const flipped = new Set(shuffled(range(569), createRandom(seed, 'flip')).slice(0, 28));
      const labels = wdbc.labels.map((label, row) => (flipped.has(row) ? 1 - label : label));
      return rowsOf(queueOf('suspect', { ...wdbc, labels }, 56, seed)).filter((row) => flipped.has(row))
        .length;
    });
    console.info(`Of 28 flips: ${mean(caught)} on average, ${Math.min(...caught)} at least.`);
    expect(mean(caught) / 28).toBeGreaterThanOrEqual(0.9);
  });

  test('names the class that the models prefer, and passes over a class with one case', () => {
    const clean = blobs({ rows: 90, features: 1, classes: 3, gap: 20 });
    const dataset = { ...relabel(relabel(clean, 4, 2), 0, 3), classes: ['a', 'b', 'c', 'lone'] };
    expect(queueOf('suspect', clean, 10)).toEqual([]);
    const cases = queueOf('suspect', dataset, 90);
    expect(cases[0]).toEqual({
      row: 4,
      reason: 'Labelled "c", but models that did not see this case clearly say "b".',
    });
    expect(rowsOf(cases)).not.toContain(0);
  });

  test('does not let a patient’s cases vouch for each other', () => {
    const values = [
      ...range(40).map((row) => [row % 2 ? 5 + row / 40 : -5 - row / 40]),
      ...Array(10).fill([9]),
    ];
    const dataset = datasetOf(
      values,
      range(50).map((row) => (row < 40 ? row % 2 : 0)),
    );
    const patient = textColumn(
      'patient',
      'group',
      range(50).map((row) => `p${Math.min(row, 40)}`),
    );
    const grouped = { ...dataset, columns: [...dataset.columns, patient] };
    expect(rowsOf(queueOf('suspect', dataset, 10))).not.toContain(45);
    expect(rowsOf(queueOf('suspect', grouped, 10))).toEqual(range(50).slice(40));
  });

  test.each([0, 1, 2])('says that %i labels are too few', (count) => {
    expect(() =>
      queueOf(
        'suspect',
        keepLabels(blobs(), (row) => row < count),
        5,
      ),
    ).toThrow(InputError);
  });
});

describe('suggestions', () => {
  const dataset = { ...datasetOf([[0], [1], [2], [8], [9], [10], [8.9]], [0, 0, 0, 2, 2, 2, -1]) };

  test('give the class and the most similar labelled cases', () => {
    const [{ label, margin, similar }] = suggestLabels(dataset, [6]);
    expect(label).toBe(2);
    expect(margin).toBeGreaterThan(0.9);
    expect(rowsOf(similar)).toEqual([4, 3, 5, 2, 1]);
    expect(similar.map((other) => other.label)).toEqual([2, 2, 2, 0, 0]);
  });

  test('do not depend on the case’s own label', () => {
    expect(suggestLabels(relabel(dataset, 4, 0), [4])).toEqual(suggestLabels(dataset, [4]));
  });

  test('wait for two classes', () => {
    expect(
      suggestLabels(
        keepLabels(dataset, (row) => row < 3),
        [6],
      ),
    ).toEqual([]);
    expect(suggestLabels(dataset, [])).toEqual([]);
  });
});

test('the default queue draws on the fair order, alike however often it is refreshed', () => {
  const table = blobs({ rows: 200, gap: 2 });
  const fairPlaces = (batch) => {
    const labels = keepLabels(table, () => false).labels;
    const reasons = [];
    while (reasons.length < 40) {
      for (const { row, reason } of buildQueue({
        dataset: { ...table, labels },
        queue: 'informative',
        count: batch,
        seed: 1,
      })) {
        labels[row] = table.labels[row];
        reasons.push(reason);
      }
    }
    expect(fairRun(fairOrder(200), (row) => labels[row] >= 0).length).toBeGreaterThanOrEqual(20);
    return reasons.map((reason) => reason === FAIR_REASON);
  };
  expect(fairPlaces(5)).toEqual(fairPlaces(40));
});
