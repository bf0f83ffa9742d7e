// What is done in pieces, in turns or by a worker once a dataset is large.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { textColumn } from '@core/data/dataset';
import * as identity from '@core/data/identity';
import { range } from '@core/numbers';
import { float64s, toJson } from '@core/stored';
import { nextTurn } from '../../main/files/turns';
import { deleteDataset, listDatasets } from '../../main/store/datasets';
import {
  loadTasks,
  storedAlike,
  storedResult,
  storeResult,
  storeTask,
} from '../../main/store/experiment-results';
import { createExperiment } from '../../main/store/experiments';
import { migrations } from '../../main/store/migrations';
import { closeWorkspace, openWorkspace, recover } from '../../main/store/workspace';
import { createDataset } from '../../main/workflows/datasets/create';
import { takeSnapshot } from '../../main/workflows/experiments/snapshot';
import { planInTurns, writeInTurns } from '../../main/workflows/labelling/drafts';
import { scratchFolder } from '../support/cli';
import { generatedCohort, storeCohort } from '../support/cohort';
import { readingWorkspace } from '../support/reading';
import { scratchWorkspace, smallDataset } from '../support/workspace';

const count = (db, table) => db.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
const isOnDisk = (db, bytes) => readFileSync(db.name).includes(bytes);

/** The file as a kill would leave it now, opened as the app does. */
async function afterKill(db) {
  const copy = await scratchWorkspace(db.name);
  recover(copy);
  expect(copy.pragma('foreign_key_check')).toEqual([]);
  return copy;
}

describe('a deletion that is stopped midway', () => {
  const cohort = generatedCohort({ slides: 4, tiles: 4 });
  const secrets = [
    Buffer.from(cohort.tiles.ofRow[2].features.buffer).subarray(0, 64),
    's3.svs',
    'patient-two',
  ];

  async function begun() {
    const db = await scratchWorkspace();
    await storeCohort(db, cohort);
    await createDataset(db, 'A', 'a', smallDataset());
    const deleting = Promise.all([deleteDataset(db, 1), deleteDataset(db, 2)]);
    expect([listDatasets(db), secrets.map((one) => isOnDisk(db, one))]).toEqual([[], [true, true, true]]);
    return { db, deleting };
  }

  test('by closing is finished first', async () => {
    const { db, deleting } = await begun();
    closeWorkspace(db);
    await deleting;
    expect(secrets.filter((one) => isOnDisk(db, one))).toEqual([]);
  });

  test('by a kill is finished at the next opening', async () => {
    const { db, deleting } = await begun();
    const copy = await afterKill(db);
    expect(secrets.filter((one) => isOnDisk(copy, one))).toEqual([]);
    await deleting;
  });

  test('spares cells that a new dataset has taken up meanwhile', async () => {
    const db = await scratchWorkspace();
    await createDataset(db, 'A', 'a', smallDataset());
    await Promise.all([createDataset(db, 'B', 'b', smallDataset()), deleteDataset(db, 1)]);
    expect([count(db, 'column_cells'), count(db, 'data_column')]).toEqual([2, 2]);
  });
});

describe('a long task or result', () => {
  const long = (last) => ({
    study: 'Größe "\n'.repeat(200_000),
    scores: Float64Array.from(range(600_001)).with(-1, last),
  });
  const schema = z.object({ study: z.string(), scores: float64s });
  const textOf = async (db, id) => (await storedResult(db, id, 'study')).json.toString();

  async function withExperiments(db) {
    await createDataset(db, 'A', 'a', smallDataset());
    for (const name of 'abc')
      createExperiment(db, takeSnapshot(db, 1, false), { kind: 'study', spec: {}, name });
    return db;
  }

  test('reads back as it was, and goes with its dataset', async () => {
    const db = await withExperiments(await scratchWorkspace());
    await storeTask(db, 1, 0, long(9));
    expect(toJson(loadTasks(db, 1, schema)) === toJson([long(9)])).toBe(true);
    for (const [id, last] of [
      [1, 1],
      [2, 1],
      [3, 2],
    ])
      await storeResult(db, id, long(last));
    expect((await textOf(db, 3)) === toJson(long(2))).toBe(true);
    expect([storedAlike(db, 1, 2), storedAlike(db, 1, 3), count(db, 'experiment_piece')]).toEqual([
      true,
      false,
      18,
    ]);
    await deleteDataset(db, 1);
    expect(count(db, 'column_cells')).toBe(0);
  });

  test('that a kill leaves half written is dropped', async () => {
    const db = await withExperiments(await scratchWorkspace());
    const storing = storeResult(db, 1, long(1));
    await nextTurn();
    expect(count(db, 'experiment_piece')).toBe(2);
    const copy = await afterKill(db);
    expect(
      ['experiment_piece', 'experiment_result', 'column_cells'].map((table) => count(copy, table)),
    ).toEqual([0, 0, 2]);
    await storing;
  });

  test('of an earlier format is cut into pieces', async () => {
    const path = join(scratchFolder(), 'old.consilium');
    const old = await withExperiments(await openWorkspace(path, { migrations: migrations.slice(0, 3) }));
    old.prepare('INSERT INTO experiment_result VALUES (1, ?), (2, ?)').run(toJson(long(1)), '{}');
    old.close();
    const db = await scratchWorkspace(path);
    expect([(await textOf(db, 1)) === toJson(long(1)), await textOf(db, 2)]).toEqual([true, '{}']);
    expect(count(db, 'experiment_piece')).toBe(6);
  });
});

test('what was worked out before the workspace changed is worked out afresh', async () => {
  const db = await scratchWorkspace();
  const addReader = () => db.prepare('INSERT INTO reader (name) VALUES (?)').run(crypto.randomUUID());
  function* plan() {
    const readers = count(db, 'reader');
    yield;
    return readers;
  }
  function draft() {
    const readers = count(db, 'reader');
    return { cases: 20_000, write: () => readers };
  }
  const both = Promise.all([planInTurns(db, plan), writeInTurns(db, draft)]);
  addReader();
  expect(await both).toEqual([1, 1]);
});

describe('with 20,000 cases', () => {
  const rows = range(20_000);

  async function large() {
    const ours = await readingWorkspace('Reader A');
    await createDataset(ours.db, 'Large', 'test', {
      ...smallDataset(),
      rows: rows.length,
      columns: [
        textColumn(
          'id',
          'id',
          rows.map((row) => `case ${rows.length - row}`),
          'text',
        ),
        { name: 'depth', role: 'feature', type: 'numeric', values: Float64Array.from(rows) },
      ],
      labels: Int32Array.from(rows, (row) => row % 2),
    });
    return ours;
  }

  test('labels that are confirmed together keep their time, and the others take the new one', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date('2020-01-01') });
    const ours = await large();
    vi.useRealTimers();
    await ours.mark(new Int32Array(rows), 1);
    const lines = ours.sheet('labels');
    expect(rows.every((row) => lines[row].time.startsWith('2020') === (row % 2 === 0))).toBe(true);
    expect(count(ours.db, 'read_time')).toBe(1);
    expect(await ours.call('labels/revert', { kind: 'undo' })).toMatchObject({ cases: rows.length, row: 0 });
    expect((await ours.call('labels/counts')).classes.map((one) => one.count)).toEqual([10_000, 10_000]);
  });

  test('an undo that is sent before a large step is written undoes that step', async () => {
    const ours = await large();
    await ours.mark([0], 2);
    const undo = () => ours.call('labels/revert', { kind: 'undo' });
    const [, undone] = await Promise.all([ours.mark(new Int32Array(rows), 1), undo()]);
    expect(undone.cases).toBe(rows.length);
    expect((await ours.call('labels/counts')).classes.map((one) => one.count)).toEqual([9_999, 10_001]);
  });

  test('the grid sorts their ids as numbers', async () => {
    const view = { sort: { column: 'id', descending: false } };
    expect(await (await large()).call('datasets/rowsInView', { view })).toEqual(rows.toReversed());
  });

  test('what a test set withholds is found once for each table', async () => {
    const [ours, found] = [await large(), vi.spyOn(identity, 'resamplingUnits')];
    await ours.call('testSets/lock', { testWhere: null, testShare: 0.25 });
    const locked = async () => (await ours.call('labels/counts')).locked;
    expect([...(await Promise.all([locked(), locked()])), found.mock.calls.length]).toEqual([5000, 5000, 1]);
    await ours.call('datasets/correct', {
      correction: { kind: 'cell', row: 1, column: 'depth', text: '0.5' },
    });
    expect([await locked(), found.mock.calls.length]).toEqual([5000, 2]);
    await ours.call('testSets/unlock');
    expect(await locked()).toBe(0);
  });
});
