import { standsAlone } from '../../../core/data/blocks';

/** The first dataset's cells in the column of that name or role. */
export async function columnValues(app, name) {
  const columns = (await app.call('datasets/columns', { datasetId: 1 })).filter(standsAlone);
  const from = columns.findIndex((column) => column.name === name || column.role === name);
  const { rows } = await app.call('datasets/cells', {
    datasetId: 1,
    rows: { from: 0, count: 100 },
    columns: { from, count: 1 },
  });
  return rows.map(({ cells }) => cells[0]);
}
