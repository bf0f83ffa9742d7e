import type { Database } from 'better-sqlite3';
import type { LabelState } from '@core/contract/datasets';
import type { LabelBasis, QueueName, StepKind } from '@core/labelling/sources';
import { now } from './workspace';

export interface LabelEntry {
  readonly row: number;
  /** 1 is the case's label; 2 is a blind second read. */
  readonly round: 1 | 2;
  readonly state: LabelState;
  /** As logged: see `classesNow` for merged classes. */
  readonly classId: number | null;
  readonly readerId: number | null;
  readonly basis: LabelBasis | null;
  readonly note: string | null;
  readonly queue: QueueName | null;
  readonly suggestionVisible: 0 | 1;
  /** The label is a model's suggestion that the reader accepted. */
  readonly accepted: 0 | 1;
  /** The step that gave the label. Null in a new entry that gives it now. */
  readonly givenIn: number | null;
}

export type NewEntry = Pick<LabelEntry, 'row' | 'state'> & Partial<LabelEntry>;

export const BLANK_ENTRY: Omit<LabelEntry, 'row'> = {
  round: 1,
  state: 'unlabelled',
  classId: null,
  readerId: null,
  basis: null,
  note: null,
  queue: null,
  suggestionVisible: 0,
  accepted: 0,
  givenIn: null,
};

/** The columns of `label_entry` as the fields of a `LabelEntry`. */
export const ENTRY_FIELDS = `row, round, state, class_id AS classId, label_entry.reader_id AS readerId, basis, note, queue,
  suggestion_visible AS suggestionVisible, accepted, coalesce(given_in, step_id) AS givenIn`;

export interface Step {
  readonly kind: StepKind;
  /** Who acted, which for an undo, a note or an import need not be whose label it is. */
  readonly readerId?: number;
  readonly reverts?: number;
}

/** Appends one action to the log, all of it or none. It is on disk when the outermost transaction returns. */
export function appendStep(db: Database, datasetId: number, step: Step, entries: Iterable<NewEntry>): number {
  const insertStep = db.prepare(
    'INSERT INTO label_step (dataset_id, kind, reverts, reader_id, created_at) VALUES (?, ?, ?, ?, ?)',
  );
  const insertEntry = db.prepare(
    `INSERT INTO label_entry (step_id, dataset_id, row, round, state, class_id, reader_id, basis, note, queue, suggestion_visible, accepted, given_in)
     VALUES (?, ?, :row, :round, :state, :classId, :readerId, :basis, :note, :queue, :suggestionVisible, :accepted, :givenIn)`,
  );
  return db.transaction(() => {
    const stepId = Number(
      insertStep.run(datasetId, step.kind, step.reverts ?? null, step.readerId ?? null, now())
        .lastInsertRowid,
    );
    for (const entry of entries) insertEntry.run(stepId, datasetId, { ...BLANK_ENTRY, ...entry });
    return stepId;
  })();
}

interface Replayed {
  lastStep: number;
  readonly rounds: Record<LabelEntry['round'], Map<number, LabelEntry>>;
}

/** The log only grows, so each read replays just the steps that are new. */
const replayed = new WeakMap<Database, Map<number, Replayed>>();

/** By row, the latest entry of each case that has one. Call it outside a transaction that has appended a step. */
export function latestEntries(
  db: Database,
  datasetId: number,
  round: LabelEntry['round'] = 1,
): ReadonlyMap<number, LabelEntry> {
  const datasets = replayed.get(db) ?? new Map<number, Replayed>();
  const state = datasets.get(datasetId) ?? { lastStep: 0, rounds: { 1: new Map(), 2: new Map() } };
  replayed.set(db, datasets.set(datasetId, state));
  const fresh = db.prepare<[number, number], LabelEntry & { stepId: number }>(
    `SELECT step_id AS stepId, ${ENTRY_FIELDS}
     FROM label_step CROSS JOIN label_entry ON step_id = label_step.id
     WHERE label_step.dataset_id = ? AND label_step.id > ? ORDER BY label_step.id, label_entry.id`,
  );
  for (const { stepId, ...entry } of fresh.iterate(datasetId, state.lastStep)) {
    state.rounds[entry.round].set(entry.row, entry);
    state.lastStep = stepId;
  }
  return state.rounds[round];
}
