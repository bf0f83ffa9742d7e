// Overwriting is the slow part of a deletion. So a change only lets go of cells and images, and they are swept up after it.
// What a stop leaves unswept is found again: cells that nothing refers to, and images that have a row but no dataset.
import type { Database } from 'better-sqlite3';
import { nextTurn, SLICE_MILLISECONDS } from '../files/turns';
import { selectValues } from './sql';

const UNUSED = {
  column_cells: `NOT EXISTS (SELECT 1 FROM data_column WHERE cells_id = column_cells.id)
    AND NOT EXISTS (SELECT 1 FROM experiment_piece WHERE cells_id = column_cells.id)`,
  image: 'dataset_id IS NULL AND row IS NOT NULL',
};

/** Each step is a short transaction. */
function* sweeping(db: Database): Generator<void> {
  for (const [table, unused] of Object.entries(UNUSED)) {
    const ids = selectValues<number>(db, `SELECT id FROM ${table} WHERE ${unused}`);
    // Cells may have come into use again since they were listed.
    const drop = db.prepare(`DELETE FROM ${table} WHERE id = ? AND ${unused}`);
    const dropSome = db.transaction(() => {
      const start = performance.now();
      do drop.run(ids.pop());
      while (ids.length > 0 && performance.now() - start < SLICE_MILLISECONDS);
    });
    while (ids.length > 0) {
      yield;
      dropSome();
    }
  }
}

/** For when a workspace opens or closes, and no one is served meanwhile. */
export const sweepAtOnce = (db: Database) => void [...sweeping(db)];

/** Closing the workspace ends it, and does the rest. */
export async function sweep(db: Database): Promise<void> {
  const steps = sweeping(db);
  while (db.open && !steps.next().done) await nextTurn();
}
