import { join } from 'node:path';
import { expect, test } from 'vitest';
import { range } from '@core/numbers';
import { appendStep, caseLog, latestEntries, wholeLog } from '../../main/store/label-log';
import { migrations } from '../../main/store/migrations';
import { openWorkspace } from '../../main/store/workspace';
import { createDataset } from '../../main/workflows/datasets/create';
import { scratchFolder } from '../support/cli';
import { scratchWorkspace, smallDataset } from '../support/workspace';

test('cases with the same entry share one record, and each keeps its own history', async () => {
  const db = await scratchWorkspace();
  const id = await createDataset(db, 'A', 'a', { ...smallDataset(), labels: new Int32Array(4).fill(-1) });
  const entries = range(1000).map((row) => ({ row: 999 - row, state: row % 2 ? 'unsure' : 'excluded' }));
  appendStep(db, id, { kind: 'label' }, entries);
  appendStep(db, id, { kind: 'note' }, [{ row: 2, state: 'unsure', note: 'Blurred' }]);
  expect(db.prepare('SELECT count(*) FROM label_entry').pluck().get()).toBe(3);
  expect(caseLog(db, id, 2).map(({ kind, note }) => [kind, note])).toEqual([
    ['note', 'Blurred'],
    ['label', null],
  ]);
  expect(wholeLog(db, id).map(({ row }) => row)).toEqual([...range(1000), 2]);
  expect([998, 999].map((row) => latestEntries(db, id)[row].state)).toEqual(['unsure', 'excluded']);
});

test('a step that was read and then rolled back is forgotten', async () => {
  const db = await scratchWorkspace();
  const id = await createDataset(db, 'A', 'a', smallDataset());
  db.exec('BEGIN');
  appendStep(db, id, { kind: 'label' }, [{ row: 0, state: 'unsure' }]);
  expect(latestEntries(db, id)[0].state).toBe('unsure');
  db.exec('ROLLBACK');
  expect(latestEntries(db, id)[0].state).toBe('labelled');
});

test('a log of the first format reads back entry for entry', async () => {
  const path = join(scratchFolder(), 'old.consilium');
  const old = await openWorkspace(path, { migrations: migrations.slice(0, 1) });
  old.exec(`
    INSERT INTO data_table VALUES (1, 4, '{}');
    INSERT INTO dataset VALUES (1, 'A', 'a', NULL, 1, 'then');
    INSERT INTO label_step VALUES (1, 1, 'source', NULL, NULL, 'then'), (2, 1, 'label', NULL, NULL, 'later');
    INSERT INTO label_entry (step_id, dataset_id, row, round, state, class_id, note, suggestion_visible, accepted)
    VALUES (1, 1, 3, 1, 'labelled', 1, NULL, 0, 0), (1, 1, 1, 1, 'labelled', 2, NULL, 0, 0),
           (1, 1, 0, 1, 'labelled', 1, NULL, 0, 0), (2, 1, 3, 1, 'excluded', NULL, 'Blurred', 0, 0)`);
  old.close();
  const db = await openWorkspace(path);
  expect(wholeLog(db, 1).map(({ step, row, classId, note }) => [step, row, classId, note])).toEqual([
    [1, 0, 1, null],
    [1, 1, 2, null],
    [1, 3, 1, null],
    [2, 3, null, 'Blurred'],
  ]);
  db.close();
});
