// The three goals against their rivals. The rivals' figures come from rivals.csv, or afresh with RERUN_RIVALS=1.
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { mean, quantile } from '@core/numbers';
import { externalPath, hasExternalData } from '../support/data';
import {
  CONFIRMED_ON,
  crossValidate,
  DESIGNED_ON,
  encodedParts,
  fromFewLabels,
  openTable,
  raceForests,
  raceWholeRun,
  runRival,
  TABLES,
} from './goals';

const FEW_LABEL_TABLES = [
  'kather-8-classes-features',
  'meningitis',
  'vertebral-column',
  'isic-dermoscopy-features',
  'wdbc',
  'dermatology',
  'heart-hungarian',
  'sonar',
  'arrhythmia',
  'ionosphere',
];
const SEEDS = [1, 2];
const RIVALS = ['random forest', 'extra trees', 'blend of three'];

/** Prints each table's figures as it goes. */
async function eachTable(title, tables, measure) {
  const rows = [];
  for (const table of tables) {
    rows.push({ table, ...measure(await openTable(table), table) });
    console.info(title, JSON.stringify(rows.at(-1)));
  }
  return rows;
}

function rivalAuc(method, table, dataset, labelledFraction) {
  if (process.env.RERUN_RIVALS) {
    const partsOf = (seed) => encodedParts(dataset, { seed, labelledFraction }).slice(0, -1);
    return mean(SEEDS.map((seed) => runRival(method, partsOf(seed)).auc));
  }
  const lines = readFileSync(externalPath('rivals.csv'), 'utf8').split('\n');
  return (
    Number(lines.find((line) => line.startsWith(`${table},${labelledFraction},${method},`)).split(',')[4]) /
    100
  );
}

describe.skipIf(!hasExternalData).each([
  { labelledFraction: 1, accurate: 0.908, recommended: 0.9 },
  { labelledFraction: 0.2, accurate: 0.868, recommended: 0.863 },
])('with $labelledFraction of the labels', ({ labelledFraction, ...floors }) => {
  const found = {};
  const aucOf = (name, tables = TABLES) =>
    mean(found[name].filter(({ table }) => tables.includes(table)).map(({ auc }) => auc));

  beforeAll(async () => {
    for (const preset of ['recommended', 'short', 'accurate']) {
      found[preset] = await eachTable(preset, TABLES, (dataset) => {
        const runs = SEEDS.map((seed) => crossValidate(dataset, { preset, labelledFraction, seed }));
        return { auc: mean(runs.map(({ auc }) => auc)), sizes: runs.flatMap(({ sizes }) => sizes) };
      });
    }
    for (const method of RIVALS) {
      found[method] = await eachTable(method, TABLES, (dataset, table) => ({
        auc: rivalAuc(method, table, dataset, labelledFraction),
      }));
    }
    console.table(
      Object.keys(found).map((name) => ({
        name,
        all: aucOf(name),
        designed: aucOf(name, DESIGNED_ON),
        confirmed: aucOf(name, CONFIRMED_ON),
      })),
    );
  });

  test.each(['accurate', 'recommended'])('%s reaches its mean AUC', (preset) => {
    expect(aucOf(preset)).toBeGreaterThanOrEqual(floors[preset]);
  });

  test('short keeps a median of at most 10 features, within 2 points of recommended', () => {
    const sizes = Float64Array.from(found['short'].flatMap(({ sizes }) => sizes)).sort();
    expect(quantile(sizes, 0.5)).toBeLessThanOrEqual(10);
    expect(aucOf('recommended') - aucOf('short')).toBeLessThanOrEqual(0.02);
  });
});

describe.skipIf(!hasExternalData)('from 10 labels a class', () => {
  let rows;
  beforeAll(async () => {
    rows = await eachTable('few labels', FEW_LABEL_TABLES, (dataset) => fromFewLabels(dataset, 40));
  });

  test('the unlabelled cases gain on average, and lose at most 2 points', () => {
    const gains = rows.map((row) => row.with - row.without);
    expect(mean(gains)).toBeGreaterThanOrEqual(0.007);
    expect(Math.min(...gains)).toBeGreaterThanOrEqual(-0.02);
  });

  test('eight kinds of tissue reach 85%', () => {
    expect(rows[0].with).toBeGreaterThanOrEqual(0.85);
  });
});

describe.skipIf(!hasExternalData)('beside these', () => {
  test.each(['recommended', 'accurate'])(
    '%s keeps a balanced accuracy of 0.88 on madelon',
    async (preset) => {
      const [{ balanced }] = await eachTable(preset, ['madelon'], (dataset) =>
        crossValidate(dataset, { preset }),
      );
      expect(balanced).toBeGreaterThanOrEqual(0.88);
    },
  );

  test('the forest is within 0.3 points of scikit-learn’s on average, and never slower', async () => {
    const rows = await eachTable('forest', TABLES, raceForests);
    expect(mean(rows.map(({ ours, theirs }) => ours.auc - theirs.auc))).toBeGreaterThan(-0.003);
    expect(rows.filter(({ ours, theirs }) => ours.seconds > theirs.seconds)).toEqual([]);
  });

  test('a whole accurate run takes at most a third of scikit-learn’s CPU time', async () => {
    const rows = await eachTable('whole run', ['heart-hungarian', 'wdbc'], raceWholeRun);
    expect(rows.filter(({ ours, theirs }) => 3 * ours > theirs)).toEqual([]);
  });
});

const NARROW_TWO_CLASS = [
  'heart-hungarian',
  'ionosphere',
  'meningitis',
  'parkinsons',
  'prostatectomy',
  'thyroid-sick',
  'wdbc',
  'wisconsin-683',
];

test.skipIf(!hasExternalData)(
  'a score on paper is within 0.02 of the short panel’s AUC on average',
  async () => {
    const rows = await eachTable('on paper', NARROW_TWO_CLASS, (dataset) => {
      const [score, short] = ['score', 'short'].map((preset) =>
        mean(SEEDS.map((seed) => crossValidate(dataset, { preset, seed }).auc)),
      );
      return { score, short };
    });
    expect(mean(rows.map(({ score, short }) => short - score))).toBeLessThan(0.02);
  },
);
