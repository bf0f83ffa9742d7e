import type { Database } from 'better-sqlite3';
import type { Reverted } from '@core/contract/labels';
import type { StepKind } from '@core/labelling/sources';
import { appendStep, BLANK_ENTRY, ENTRY_FIELDS, type LabelEntry } from './label-log';
import { activeReader } from './readers';

/** Nothing before one of these can be undone: a blind read is sealed once its results can be seen. */
const BARRIERS: readonly StepKind[] = ['source', 'blindStart', 'blindEnd'];

/** Replays the log, so undo outlives a restart. Another reader's step is a barrier too. */
function stacks(db: Database, datasetId: number, readerId: number): Record<'undo' | 'redo', number[]> {
  const steps = db.prepare<[number], { id: number; kind: StepKind; actor: number | null }>(
    'SELECT id, kind, reader_id AS actor FROM label_step WHERE dataset_id = ? ORDER BY id',
  );
  let [undo, redo]: number[][] = [[], []];
  for (const { id, kind, actor } of steps.iterate(datasetId)) {
    if (actor !== readerId || BARRIERS.includes(kind)) [undo, redo] = [[], []];
    else if (kind === 'undo') redo.push(...undo.splice(-1));
    else if (kind === 'redo') undo.push(...redo.splice(-1));
    else {
      undo.push(id);
      redo = [];
    }
  }
  return { undo, redo };
}

/** Appends a step that puts back what the reader's last step replaced, or that gives an undone step again. */
export function revertStep(db: Database, datasetId: number, kind: 'undo' | 'redo'): Reverted | null {
  const readerId = activeReader.read(db)?.readerId;
  const reverts = readerId && stacks(db, datasetId, readerId)[kind].at(-1);
  if (!reverts) return null;
  const made = db
    .prepare<[number], LabelEntry>(`SELECT ${ENTRY_FIELDS} FROM label_entry WHERE step_id = ? ORDER BY id`)
    .all(reverts);
  const earlier = db.prepare<number[], LabelEntry>(
    `SELECT ${ENTRY_FIELDS} FROM label_entry WHERE dataset_id = ? AND row = ? AND round = ? AND step_id < ? ORDER BY id DESC LIMIT 1`,
  );
  const replaced = ({ row, round }: LabelEntry) =>
    earlier.get(datasetId, row, round, reverts) ?? { ...BLANK_ENTRY, row, round };
  appendStep(db, datasetId, { kind, reverts, readerId }, kind === 'redo' ? made : made.map(replaced));
  return { cases: new Set(made.map(({ row }) => row)).size, row: made[0].row, queue: made[0].queue };
}
