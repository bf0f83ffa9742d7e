import type { StepKind } from './sources';
import { z } from 'zod';

/** Nothing before one of these can be undone: a blind read is sealed once its results can be seen. */
const BARRIERS: readonly StepKind[] = [
  'source',
  'update',
  'remove',
  'erase',
  'restore',
  'blindStart',
  'blindEnd',
];

export interface LoggedStep {
  readonly id: number;
  readonly kind: StepKind;
  readonly actorId: number | null;
}

/**
 * Replays the log, so undo outlives a restart. Another reader's step is a barrier too. Classes can be changed
 * before anyone has given a name, and then anyone may take that back.
 */
export function undoStacks(steps: readonly LoggedStep[], readerId: number | null) {
  const undo: number[] = [];
  const redo: number[] = [];
  for (const { id, kind, actorId } of steps) {
    if (kind === 'pack') continue;
    const isOwn = actorId === null ? ['classes', 'undo', 'redo'].includes(kind) : actorId === readerId;
    if (!isOwn || BARRIERS.includes(kind)) undo.length = redo.length = 0;
    else if (kind === 'undo') redo.push(...undo.splice(-1));
    else if (kind === 'redo') undo.push(...redo.splice(-1));
    else {
      undo.push(id);
      redo.length = 0;
    }
  }
  return { undo, redo };
}

/** A class that is merged or deleted stays on record, as the log names it. */
export const classState = z.object({
  name: z.string(),
  colour: z.int(),
  mergedInto: z.int().nullable(),
  deleted: z.boolean(),
});
export type ClassState = z.infer<typeof classState>;

export interface ClassChange {
  readonly step: number;
  readonly classId: number;
  readonly before: ClassState;
  readonly after: ClassState;
}

export const isInUse = ({ mergedInto, deleted }: ClassState) => mergedInto === null && !deleted;

/** `nameOf` gives the name that another class had at the time. */
export function describeClassChange(
  { before, after }: ClassChange,
  nameOf: (classId: number) => string | null,
): string {
  if (before.deleted !== after.deleted) return `${after.deleted ? 'Deleted' : 'Added'} "${after.name}"`;
  if (after.mergedInto !== null) return `Merged "${after.name}" into "${nameOf(after.mergedInto)}"`;
  if (before.mergedInto !== null) return `Separated "${after.name}" from "${nameOf(before.mergedInto)}"`;
  if (before.name !== after.name) return `Renamed "${before.name}" to "${after.name}"`;
  return `Recoloured "${after.name}"`;
}
