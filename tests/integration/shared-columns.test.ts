import { expect, test } from 'vitest';
import { datasetRecord, deleteDataset, loadDataset, replaceTable } from '../../main/store/datasets';
import { storeTable, tableOutline } from '../../main/store/tables';
import { createDataset } from '../../main/workflows/datasets/create';
import { scratchWorkspace, smallDataset } from '../support/workspace';

const storedCells = (db) => db.prepare('SELECT count(*) FROM column_cells').pluck().get();

test('tables share the columns that they have in common, whatever their names and roles', async () => {
  const db = await scratchWorkspace();
  const record = datasetRecord(db, await createDataset(db, 'A', 'a', smallDataset()));
  const outline = tableOutline(db, record.tableId);
  const [id, depth] = outline.columns;
  await storeTable(db, { ...outline, columns: [id, { ...depth, role: 'ignored' }] }, () => undefined);
  expect(storedCells(db)).toBe(2);

  const edited = { ...smallDataset().columns[1], values: Float64Array.of(1, 2, 3, 4) };
  await replaceTable(db, record, { ...outline, columns: [{ ...id, name: 'case' }, edited] });
  expect(storedCells(db)).toBe(3);
  expect(loadDataset(db, record.id).columns).toEqual([
    { ...smallDataset().columns[0], name: 'case' },
    edited,
  ]);
});

test('deleting a dataset leaves the cells that another holds too', async () => {
  const db = await scratchWorkspace();
  const first = await createDataset(db, 'A', 'a', smallDataset());
  const second = await createDataset(db, 'B', 'b', smallDataset());
  await deleteDataset(db, first);
  expect(loadDataset(db, second)).toEqual(smallDataset());
  await deleteDataset(db, second);
  expect(storedCells(db)).toBe(0);
});
