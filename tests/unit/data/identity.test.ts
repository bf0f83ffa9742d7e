import { expect, test } from 'vitest';
import { textColumn } from '@core/data/dataset';
import { findCopies, groupCodes, resamplingUnits } from '@core/data/identity';
import { caseFinder } from '@core/labelling/label-file';
import { range } from '@core/numbers';
import { createRandom, normal, randomIndex } from '@core/random';
import { parseCondition } from '@core/resampling/test-set';
import { datasetOf } from '../methods/tables';

const random = createRandom(1, 'copies');
const tableOf = (rows) =>
  datasetOf(
    rows,
    rows.map((_, row) => row % 2),
  );

test('rows that repeat measured values are copies, whatever their labels', () => {
  const rows = range(30).map(() => [normal(random), normal(random), NaN, normal(random)]);
  expect(findCopies(tableOf([...rows, rows[3], rows[8], rows[3]]))).toEqual([
    [3, 30, 32],
    [8, 31],
  ]);
});

test('rows that coincide in coarse scores, or in being empty, are not', () => {
  const scores = range(300).map(() => range(5).map(() => randomIndex(random, 3)));
  const measured = range(30).map((row) => range(6).map(() => (row < 8 ? NaN : normal(random))));
  expect(findCopies(tableOf(scores))).toEqual([]);
  expect(findCopies(tableOf(measured))).toEqual([]);
});

test('a copy joins the patients that it belongs to', () => {
  const columns = [textColumn('patient', 'group', [...'aabbc'])];
  expect([...resamplingUnits({ rows: 5, columns }, [[1, 3]])]).toEqual([0, 0, 0, 0, 4]);
});

test('one rule says which ids are the same, for patients, files and test sets', () => {
  const ids = ['007', '7', '7.0', 'L01', ' l01', '70', '7.5', '7,000'];
  const table = { rows: ids.length, columns: [textColumn('patient', 'group', ids)] };
  expect([...groupCodes(table)]).toEqual([0, 0, 0, 3, 3, 5, 6, 7]);
  expect(caseFinder(['007', 'L01', '70'])('7.0')).toEqual([0]);
  expect(caseFinder(['007', '7'])('7')).toEqual([1]);
  expect(range(ids.length).filter(parseCondition(table, 'patient=07').holds)).toEqual([0, 1, 2]);
});
