// The cases whose values are no longer those that a pack's readers were sent.
import type { Database } from 'better-sqlite3';
import { cellValue, type Column } from '@core/data/dataset';
import { datasetRecord } from '../../store/datasets';
import { sentPacks, type LoggedPack } from '../../store/packs';
import { loadTable } from '../../store/tables';

function changedRows(db: Database, { tableId, columns, cases }: LoggedPack, tableNow: number): number[] {
  const [sent, now] = [loadTable(db, tableId).columns, loadTable(db, tableNow).columns];
  const positions = columns ?? sent.flatMap(({ role, info }, j) => (role === 'feature' && !info ? j : []));
  // A column that has since been emptied or taken out says nothing against a read.
  const compared = positions.filter((j) => j < now.length && now[j].role !== 'ignored');
  const shown = (column: Column, row: number) => String(cellValue(column, row));
  return cases.flatMap(({ row }) =>
    compared.some((j) => shown(sent[j], row) !== shown(now[j], row)) ? row : [],
  );
}

/** Tables never change, and every case that is shown asks. */
const compared = new WeakMap<Database, Map<string, ReadonlySet<number>>>();

/** `reading` is the step that saved the pack. */
export function staleTest(db: Database, datasetId: number): (row: number, reading: number | null) => boolean {
  const { tableId } = datasetRecord(db, datasetId);
  const known = compared.get(db) ?? new Map<string, ReadonlySet<number>>();
  compared.set(db, known);
  return (row, reading) => {
    const key = `${reading} ${tableId}`;
    if (reading !== null && !known.has(key)) {
      const pack = sentPacks(db, datasetId).find(({ step }) => step === reading);
      known.set(key, new Set(pack && pack.tableId !== tableId ? changedRows(db, pack, tableId) : []));
    }
    return known.get(key)?.has(row) ?? false;
  };
}
