// A dataset's locked test set, and what it keeps from every model.
import type { Database } from 'better-sqlite3';
import { cautioned } from '@core/cautions';
import type { TestSetInfo } from '@core/contract/datasets';
import { EXCLUDED, UNLABELLED, type Dataset } from '@core/data/dataset';
import { resamplingUnits, unitTest } from '@core/data/identity';
import { trainingCases, type TrainingCases } from '@core/data/training-cases';
import { InputError } from '@core/errors';
import { isInBulk } from '@core/labelling/opinions';
import {
  describeTestSet,
  lockedRows,
  testLock,
  type TestLock,
  type TestSetRule,
} from '@core/resampling/test-lock';
import { parseCondition } from '@core/resampling/test-set';
import { counted } from '@core/wording';
import { currentLabels, datasetRecord, loadDataset, tableOf } from '../../store/datasets';
import { latestEntries } from '../../store/label-log';
import type { DataTable } from '../../store/tables';
import { countScorings, countUses, readTestLock, recordScoring, writeTestLock } from '../../store/test-locks';
import { correctDataset } from '../datasets/changes';
import type { Session } from '../session';

/** What follows from a dataset's table and lock, which is kept until either changes. */
interface Derived {
  readonly tableId: number;
  /** Finding the copies reads the whole table. */
  units?: Int32Array;
  finding?: Promise<unknown>;
  locked?: { readonly lock: TestLock; readonly test: number[]; isWithheld?: (row: number) => boolean };
}

const derived = new WeakMap<Database, Map<number, Derived>>();

function derivedFrom(db: Database, datasetId: number): Derived {
  const [datasets, { tableId }] = [
    derived.get(db) ?? new Map<number, Derived>(),
    datasetRecord(db, datasetId),
  ];
  const last = datasets.get(datasetId);
  const own = last?.tableId === tableId ? last : { tableId };
  derived.set(db, datasets.set(datasetId, own));
  return own;
}

export function lockedTestSet(db: Database, datasetId: number) {
  const lock = readTestLock(db, datasetId);
  if (!lock) return null;
  const own = derivedFrom(db, datasetId);
  if (own.locked?.lock !== lock) own.locked = { lock, test: lockedRows(tableOf(db, datasetId), lock) };
  return own.locked;
}

const withEveryCase = (table: DataTable) => ({ ...table, labels: new Int32Array(table.rows) });

const unitsOf = (db: Database, datasetId: number) =>
  (derivedFrom(db, datasetId).units ??= resamplingUnits(withEveryCase(tableOf(db, datasetId))));

/** Has a worker find what a locked test set withholds, which would otherwise be done here when it is first asked. */
export async function findUnits(
  { db, pool }: Pick<Session, 'db' | 'pool'>,
  datasetId: number,
): Promise<void> {
  // The table may change meanwhile.
  while (readTestLock(db, datasetId) && !derivedFrom(db, datasetId).units) {
    const own = derivedFrom(db, datasetId);
    await (own.finding ??= pool
      .run('tables/units', withEveryCase(tableOf(db, datasetId)), { urgent: true })
      .then((units) => (own.units = units))
      .finally(() => (own.finding = undefined)));
  }
}

/** A dataset through the training gate. No queue, suggestion or profile may rest on anything else. */
export const learnableCases = (db: Database, datasetId: number, withAccepted = false) =>
  throughGate(db, datasetId, loadDataset(db, datasetId, withAccepted));

/** The same, as it was before anyone labelled or excluded a case. */
export function unlabelledCases(db: Database, datasetId: number): TrainingCases {
  const dataset = loadDataset(db, datasetId);
  return throughGate(db, datasetId, { ...dataset, labels: dataset.labels.fill(UNLABELLED) });
}

function throughGate(db: Database, datasetId: number, dataset: Dataset): TrainingCases {
  const test = lockedTestSet(db, datasetId)?.test ?? [];
  return trainingCases(dataset, test, test.length > 0 ? unitsOf(db, datasetId) : undefined);
}

/** Whether the test set keeps a case from every model. Nothing is read until it is asked. */
export function withheldTest(db: Database, datasetId: number): (row: number) => boolean {
  let test: ((row: number) => boolean) | undefined;
  function made(): (row: number) => boolean {
    const locked = lockedTestSet(db, datasetId);
    return locked ? (locked.isWithheld ??= unitTest(unitsOf(db, datasetId), locked.test)) : () => false;
  }
  return (row) => (test ??= made())(row);
}

export function refuseTestCases(db: Database, datasetId: number, rows: readonly number[]): void {
  if (rows.some(withheldTest(db, datasetId)))
    throw new InputError(
      'A case of the locked test set can be labelled only without the model’s help. So can its patient’s other cases, and its copies.',
    );
}

/** Counts a look at the test set, if it has a label to be scored on. */
export function noteScoring(db: Database, datasetId: number, experimentId: number | null): void {
  const { labels } = currentLabels(db, datasetId);
  const scored = lockedTestSet(db, datasetId)?.test.filter((row) => labels[row] >= 0) ?? [];
  if (scored.length > 0) recordScoring(db, datasetId, scored, experimentId);
}

export function testSetInfo(db: Database, datasetId: number): TestSetInfo | null {
  const locked = lockedTestSet(db, datasetId);
  if (!locked) return null;
  const { lock, test } = locked;
  const { labels } = currentLabels(db, datasetId);
  const entries = latestEntries(db, datasetId);
  const advised = test.filter(
    (row) => entries[row]?.state === 'labelled' && entries[row]?.suggestionVisible,
  ).length;
  const inBulk = test.filter((row) => labels[row] >= 0 && isInBulk(entries[row])).length;
  return {
    source: describeTestSet(lock),
    cases: test.filter((row) => labels[row] !== EXCLUDED).length,
    unlabelled: test.filter((row) => labels[row] === UNLABELLED).length,
    timesScored: countScorings(db, datasetId, test),
    cautions: cautioned(
      'test-set-seen',
      lock.usedBy > 0 &&
        `Before the test set was locked, ${counted(lock.usedBy, 'experiment')} had used its cases, and may have shaped the choices made since.`,
      advised > 0 &&
        `${counted(advised, 'test label was', 'test labels were')} given with the model’s suggestion in view, before the set was locked.`,
      inBulk > 0 &&
        `${counted(inBulk, 'test label was', 'test labels were')} given in bulk on the map, before the set was locked. The Locked test set queue brings them up to be read.`,
    ),
  };
}

/** A feature that tells the test set becomes metadata, since no model could have learned what its value there means. */
export async function lockTestSet(
  { db, pool }: Pick<Session, 'db' | 'pool'>,
  datasetId: number,
  rule: TestSetRule,
): Promise<void> {
  const [{ tableId }, table] = [datasetRecord(db, datasetId), tableOf(db, datasetId)];
  const rows = await pool.run('labelling/rowsToLock', [table, rule], { urgent: true });
  if (readTestLock(db, datasetId)) throw new InputError('The dataset has a locked test set already.');
  if (datasetRecord(db, datasetId).tableId !== tableId)
    throw new InputError('The dataset changed while its test set was being drawn. Try again.');
  const dividing = rule.testWhere === null ? null : parseCondition(table, rule.testWhere).column;
  if (dividing?.role === 'feature')
    await correctDataset(db, datasetId, { kind: 'role', columns: [dividing.name], role: 'metadata' });
  const usedBy = countUses(db, datasetId, rows);
  writeTestLock(db, datasetId, { ...testLock.parse({ ...rule, rows: [], size: table.rows, usedBy }), rows });
}
