import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conversionFactor } from '@core/data/units';
import { toCsv } from '@core/formats/csv';
import { toSpreadsheet } from '@core/formats/write-table';
import { modelFileOf, readModelFile, writeModelFile } from '@core/models/model-file';
import { inModelTerms, trainingTableOf } from '@core/models/new-cases';
import { readTable } from '@core/tables/read-table';
import { applied, QUICK, runInProcess } from '../../support/experiment';

const fixture = (name) => readFileSync(`tests/fixtures/updates/${name}`);
const text = (...lines) => Buffer.from(lines.join('\n'));

/** The model goes through its file, as the recipe must. */
async function trained(bytes, options = {}) {
  const { dataset } = await readTable(bytes, 'train', options);
  const { result } = runInProcess(dataset, { ...QUICK, selector: 'none' });
  return readModelFile(Buffer.from(writeModelFile(modelFileOf(result, 'Model')))).model;
}

const readFor = async (model, bytes, options = {}) =>
  (await readTable(bytes, 'new', { ...options, like: trainingTableOf(model) })).dataset;
const valuesFor = async (...args) => [...(await readFor(...args)).columns.at(-1).values];
const scoresFor = async (model, bytes) =>
  applied(model, await readFor(model, bytes)).predictions.map(({ score }) => score);
const ofFirstRelease = (model) => ({ ...model, origin: {} });

describe('percentages', async () => {
  const known = { confirmed: [['ki67', 'known-beforehand']] };
  const model = await trained(fixture('percent-train.csv'), known);
  const ofFractions = await trained(
    Buffer.from(String(fixture('percent-train.csv')).replace(/(\d+)%/g, (_, n) => String(n / 100))),
    known,
  );

  test('are the same from CSV and from a workbook', async () => {
    expect(await valuesFor(model, fixture('percent-new.xlsx'))).toEqual([40, 35]);
    expect(await scoresFor(model, fixture('percent-new.xlsx'))).toEqual(
      await scoresFor(model, fixture('percent-new.csv')),
    );
  });

  test('become fractions for a model that learned from fractions', async () => {
    expect(await valuesFor(ofFirstRelease(ofFractions), fixture('percent-new.xlsx'))).toEqual([0.4, 0.35]);
    expect(await valuesFor(ofFirstRelease(model), fixture('percent-new.csv'))).toEqual([40, 35]);
  });

  test('stop where a bare number could be either', async () => {
    await expect(valuesFor(model, text('id,ki67', 'Q1,0.4'))).rejects.toThrow('0.4 could be 0.4% or 40%');
    expect(await valuesFor(model, text('id,ki67', 'Q1,0.4'), { scale: [['ki67', 100]] })).toEqual([40]);
  });
});

describe('units', async () => {
  const model = await trained(fixture('unit-train.csv'));

  test('are converted where that is certain, in a file and in a stored dataset', async () => {
    expect(await valuesFor(model, fixture('unit-new.csv'))).toEqual([16, 18]);
    const { dataset } = await readTable(fixture('unit-new.csv'), 'new', { label: null });
    expect([...inModelTerms(model, dataset).dataset.columns.at(-1).values]).toEqual([16, 18]);
  });

  test('stop the reading where it is not, and both are named', async () => {
    await expect(valuesFor(model, text('id,size', 'Q1,16 px'))).rejects.toThrow(/in px here, but was in mm/);
  });

  test('do not stop a model of the first release', async () => {
    expect(await valuesFor(ofFirstRelease(model), text('id,size', 'Q1,16 mm'))).toEqual([16]);
  });

  test.each([
    ['cm2', 'mm²', 100],
    ['g/L', 'mg/dL', 100],
    ['µg/L', 'ng/mL', 1],
    ['years', 'months', 12],
    ['mg/dL', 'mmol/L', undefined],
    ['months', 'days', undefined],
    ['°F', '°C', undefined],
  ])('%s to %s is %s', (from, to, factor) => expect(conversionFactor(from, to)).toBe(factor));
});

test('missing codes are remembered, for the file or for one column, unless they are taken back', async () => {
  for (const options of [{ missing: ['-1'] }, { missingIn: [['#2', '-1']] }]) {
    const model = await trained(fixture('missing-train.csv'), options);
    expect(await valuesFor(model, fixture('missing-new.csv'))).toEqual([NaN, NaN]);
  }
  const model = await trained(fixture('missing-train.csv'), { missing: ['-1'] });
  expect(await valuesFor(model, fixture('missing-new.csv'), { notMissing: ['-1'] })).toEqual([-1, NaN]);
});

test('a column of ticks is still one in a file where nothing is ticked', async () => {
  const rows = Array.from({ length: 40 }, (_, i) => `${Math.sin(i)},${i % 3 ? '' : 'X'},${'ab'[i % 2]}`);
  const model = await trained(text('size,ulcer,class', ...rows));
  expect((await readFor(model, text('size,ulcer', '0.5,', '0.7,'))).columns[1].levels).toEqual(['no']);
});

test('the same cases get the same predictions from CSV and XLSX, and from any column order', async () => {
  const header = ['id', 'size', 'ki67', 'nodes', 'site'];
  const rowOf = (i) => [
    `P${i}`,
    `${8 + (i % 2) * 3 + (i % 7)} mm`,
    `${10 + ((i * 13) % 60)}%`,
    (i % 6) - 1,
    ['arm', 'leg', 'back'][i % 3],
  ];
  const training = Array.from({ length: 40 }, (_, i) => [...rowOf(i), 'ab'[i % 2]]);
  const model = await trained(toCsv([[...header, 'class'], ...training]), {
    missing: ['-1'],
    confirmed: [['nodes', 'known-beforehand']],
  });
  const cases = [header, ...Array.from({ length: 8 }, (_, i) => rowOf(100 + i))];
  const expected = await scoresFor(model, toCsv(cases));
  expect(new Set(expected).size).toBe(8);
  const orders = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 });
  await fc.assert(
    fc.asyncProperty(orders, fc.constantFrom('csv', 'xlsx'), async (order, format) => {
      const bytes = await toSpreadsheet(
        cases.map((cells) => order.map((j) => cells[j])),
        format,
      );
      expect(await scoresFor(model, bytes)).toEqual(expected);
    }),
    { seed: 15, numRuns: 30 },
  );
});
