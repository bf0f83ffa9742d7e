// Large changes to labels are worked out in turns, and afresh if the workspace has changed before they can be written.
import type { Database } from 'better-sqlite3';
import { atOnce, nextTurn, paced, type Pausable } from '../../files/turns';
import { changeCount } from '../../store/workspace';

const CASES_IN_A_LARGE_STEP = 10_000;

/** A step that was worked out from the labels as they stood. */
export interface Draft<Reply> {
  readonly cases: number;
  write(): Reply;
}

/** Drafting a large step, writing it and replaying it each take a turn of their own. */
export async function writeInTurns<Reply>(db: Database, draft: () => Draft<Reply>): Promise<Reply> {
  const first = draft();
  if (first.cases <= CASES_IN_A_LARGE_STEP) return first.write();
  const changes = changeCount(db);
  await nextTurn();
  const reply = (changeCount(db) === changes ? first : draft()).write();
  await nextTurn();
  return reply;
}

export async function planInTurns<Plan>(db: Database, plan: () => Pausable<Plan>): Promise<Plan> {
  const changes = changeCount(db);
  const planned = await paced(plan());
  return changeCount(db) === changes ? planned : atOnce(plan());
}
