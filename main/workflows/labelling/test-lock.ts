// A dataset's locked test set, and what it keeps from every model.
import type { Database } from 'better-sqlite3';
import { cautioned } from '@core/cautions';
import type { TestSetInfo } from '@core/contract/datasets';
import { EXCLUDED, UNLABELLED, type Dataset } from '@core/data/dataset';
import { resamplingUnits } from '@core/data/identity';
import { trainingCases, withholding, type TrainingCases } from '@core/data/training-cases';
import { InputError } from '@core/errors';
import { isInBulk } from '@core/labelling/opinions';
import {
  describeTestSet,
  lockedRows,
  rowsToLock,
  testLock,
  type TestSetRule,
} from '@core/resampling/test-lock';
import { parseCondition } from '@core/resampling/test-set';
import { counted } from '@core/wording';
import { currentLabels, loadDataset, tableOf } from '../../store/datasets';
import { latestEntries } from '../../store/label-log';
import type { DataTable } from '../../store/tables';
import { countScorings, countUses, readTestLock, recordScoring, writeTestLock } from '../../store/test-locks';
import { correctDataset } from '../datasets/changes';

export function lockedTestSet(db: Database, datasetId: number) {
  const lock = readTestLock(db, datasetId);
  return lock && { lock, test: lockedRows(tableOf(db, datasetId), lock) };
}

/** Finding the copies reads the whole table, which never changes. */
const unitsByTable = new WeakMap<DataTable, Int32Array>();

function unitsOf(table: DataTable): Int32Array {
  const units = unitsByTable.get(table) ?? resamplingUnits({ ...table, labels: new Int32Array(table.rows) });
  unitsByTable.set(table, units);
  return units;
}

/** A dataset through the training gate. No queue, suggestion or profile may rest on anything else. */
export const learnableCases = (db: Database, datasetId: number, withAccepted = false) =>
  throughGate(db, datasetId, loadDataset(db, datasetId, withAccepted));

/** The same, as it was before anyone labelled or excluded a case. */
export function unlabelledCases(db: Database, datasetId: number): TrainingCases {
  const dataset = loadDataset(db, datasetId);
  return throughGate(db, datasetId, { ...dataset, labels: dataset.labels.map(() => UNLABELLED) });
}

function throughGate(db: Database, datasetId: number, dataset: Dataset): TrainingCases {
  const test = lockedTestSet(db, datasetId)?.test ?? [];
  return trainingCases(dataset, test, test.length > 0 ? unitsOf(tableOf(db, datasetId)) : undefined);
}

/** Whether the test set keeps a case from every model. Nothing is read until it is asked. */
export function withheldTest(db: Database, datasetId: number): (row: number) => boolean {
  let labels: Int32Array | undefined;
  function withheld(): Int32Array {
    const test = lockedTestSet(db, datasetId)?.test;
    const units = test ? unitsOf(tableOf(db, datasetId)) : new Int32Array();
    return withholding(new Int32Array(units.length), units, test ?? []);
  }
  return (row) => (labels ??= withheld())[row] === EXCLUDED;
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
    (row) => entries.get(row)?.state === 'labelled' && entries.get(row)?.suggestionVisible,
  ).length;
  const inBulk = test.filter((row) => labels[row] >= 0 && isInBulk(entries.get(row))).length;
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
export async function lockTestSet(db: Database, datasetId: number, rule: TestSetRule): Promise<void> {
  if (readTestLock(db, datasetId)) throw new InputError('The dataset has a locked test set already.');
  const table = tableOf(db, datasetId);
  const rows = rowsToLock(table, rule);
  const dividing = rule.testWhere === null ? null : parseCondition(table, rule.testWhere).column;
  if (dividing?.role === 'feature')
    await correctDataset(db, datasetId, { kind: 'role', columns: [dividing.name], role: 'metadata' });
  const usedBy = countUses(db, datasetId, rows);
  writeTestLock(db, datasetId, testLock.parse({ ...rule, rows, size: table.rows, usedBy }));
}
