import { readFileSync } from 'node:fs';
import { tableColumn, tableFromRows } from '@core/data/table';
import { mean, range, variance } from '@core/numbers';
import { samplePath } from '../../support/data';

export const readCells = (path) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));

/** A two-class sample table, standardised, with its classes in alphabetical order. */
export function standardSample(name) {
  const rows = readCells(samplePath(name)).slice(1);
  const x = tableFromRows(rows.map((row) => row.slice(0, -1).map(Number)));
  for (const column of range(x.cols).map((j) => tableColumn(x, j))) {
    const [centre, deviation] = [mean(column), Math.sqrt(variance(column)) || 1];
    column.set(column.map((value) => (value - centre) / deviation));
  }
  const [first] = rows.map((row) => row.at(-1)).sort();
  return { x, y: Int32Array.from(rows, (row) => Number(row.at(-1) !== first)) };
}

export const largestDifference = (found, expected) =>
  Math.max(...Array.from(expected, (value, i) => Math.abs(found[i] - value)));
