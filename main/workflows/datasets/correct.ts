import type { Database } from 'better-sqlite3';
import type { Correction } from '@core/changes/correction';
import { planCorrection } from '@core/changes/plan-correction';
import type { Corrected } from '@core/contract/datasets';
import { caseNames } from '@core/data/identity';
import { isOfImage } from '@core/folders/update-images';
import { logChange } from '../../store/dataset-changes';
import { datasetRecord, replaceTable } from '../../store/datasets';
import { hasImages } from '../../store/images';
import { columnReader, tableOutline } from '../../store/tables';
import { logRemoval } from './removal';

/** One step, which can be undone. It reads and stores no column but those that it changes. */
export async function correctDataset(
  db: Database,
  datasetId: number,
  correction: Correction,
): Promise<Corrected> {
  const before = datasetRecord(db, datasetId);
  const outline = tableOutline(db, before.tableId);
  const read = columnReader(db, before.tableId);
  const ids = outline.columns.filter(({ role }) => role === 'id');
  const plan = planCorrection(
    {
      ...outline,
      read,
      labelName: before.labelName,
      caseName: (row) => caseNames({ columns: ids.map(read) })(row),
      isMeasured: hasImages(db, datasetId) ? isOfImage : () => false,
    },
    correction,
  );
  if (plan === null || 'question' in plan) return plan;
  const { table, summary, edits, removed = [] } = plan;
  let changeId = 0;
  await replaceTable(db, before, table, {
    alongside() {
      logRemoval(db, datasetId, removed);
      changeId = logChange(db, datasetId, before.tableId, { summary, details: { edits, removed } });
    },
  });
  return { summary, changeId };
}
