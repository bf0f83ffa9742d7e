import { z } from 'zod';
import { currentRows } from '../data/current-cases';
import type { Dataset } from '../data/dataset';
import { groupCodes, unitTest } from '../data/identity';
import { InputError } from '../errors';
import { indicesWhere, range } from '../numbers';
import { versionedObject } from '../stored';
import { drawPatients, parseCondition } from './test-set';

export const testSetRule = z.strictObject({
  testWhere: z.string().nullable(),
  testShare: z.number().min(0).max(0.9),
});
export type TestSetRule = z.infer<typeof testSetRule>;

export const testLock = versionedObject('test lock', {
  ...testSetRule.shape,
  rows: z.array(z.int()),
  /** How many rows the dataset had then. */
  size: z.int(),
  /** How many earlier experiments had been given some of these cases. */
  usedBy: z.int(),
});
export type TestLock = z.infer<typeof testLock>;

type Table = Pick<Dataset, 'columns' | 'rows' | 'removed'>;

export const describeTestSet = ({ testWhere }: TestSetRule) =>
  testWhere === null ? 'drawn at random by patient' : `where ${testWhere}`;

/** No label is looked at. */
export function rowsToLock(table: Table, { testWhere, testShare }: TestSetRule): number[] {
  const all = currentRows(table);
  const rows =
    testWhere === null
      ? drawPatients(groupCodes(table), all, testShare, 1)
      : all.filter(parseCondition(table, testWhere).holds);
  if (rows.length === 0) throw new InputError('No case would be in that test set.');
  if (rows.length === all.length)
    throw new InputError('Every case would be in that test set, which leaves none to learn from.');
  if (testWhere === null) return rows;
  // A case that is removed now may come back.
  return range(table.rows).filter(parseCondition(table, testWhere).holds);
}

function laterRows(table: Table, { testWhere, size }: TestLock): number[] {
  if (testWhere === null || size >= table.rows) return [];
  try {
    return range(table.rows).slice(size).filter(parseCondition(table, testWhere).holds);
  } catch (error) {
    // Its column has been renamed or retyped. The cases that were locked stay so.
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Cases that were added later join the test set if they meet its condition or, in a random one, are of its patients. */
export function lockedRows(table: Table, lock: TestLock): number[] {
  const test = [...lock.rows.filter((row) => row < table.rows), ...laterRows(table, lock)];
  if (lock.testWhere !== null) return test;
  return indicesWhere(table.rows, unitTest(groupCodes(table), test));
}
