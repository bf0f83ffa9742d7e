import type { Database } from 'better-sqlite3';
import type { Channel, Handlers } from '@core/contract';
import type { ImageDetail } from '@core/contract/images';
import { InputError } from '@core/errors';
import { explainStoreFault } from '../store/workspace';
import { changeCount, requireInPlace, watchPlace } from '../store/workspace-place';
import { blindRead } from '../workflows/labelling/blind-read';

export const BLIND_REFUSAL =
  'A blind second read is under way, so labels are hidden. Finish it on the Label screen.';

/** These know about the blind read, or hold nothing about labels. Any other channel, a new one too, is closed. */
const OPEN_WHILE_BLIND: readonly string[] = [
  'labels/readerState',
  'labels/queue',
  'labels/cases',
  'labels/profiles',
  'labels/mark',
  'labels/note',
  'labels/revert',
  'classes/list',
  'images/get',
  'images/outline',
  'review/finishBlind',
] satisfies Channel[];

/** Keeps other readers' labels from the page during a blind read, even in replies that were on their way when it began. */
export function guardBlindRead<All extends Partial<Handlers>>(db: Database, handlers: All): All {
  const guard = (channel: string, handle: (input: never) => unknown) => async (input: never) => {
    const wasBlind = blindRead.read(db) !== null;
    if (wasBlind && !OPEN_WHILE_BLIND.includes(channel)) throw new InputError(BLIND_REFUSAL);
    const reply = await handle(input);
    if (!wasBlind && reply !== undefined && db.open && blindRead.read(db))
      throw new InputError(BLIND_REFUSAL);
    // An image's name may hold the folder of its class.
    return wasBlind && channel === 'images/get' ? { ...(reply as ImageDetail), name: '' } : reply;
  };
  return Object.fromEntries(
    Object.entries(handlers).map(([channel, handle]) => [channel, guard(channel, handle)]),
  ) as All;
}

/** No change is made to a file that has left its place, and none is acknowledged if it left meanwhile. */
export function guardPlace<All extends Partial<Handlers>>(db: Database, handlers: All): All {
  const guard = (handle: (input: never) => unknown) => async (input: never) => {
    watchPlace(db);
    const before = changeCount(db);
    let reply: unknown;
    try {
      reply = await handle(input);
    } catch (error) {
      throw explainStoreFault(error, db);
    }
    if (db.open && changeCount(db) !== before) requireInPlace(db);
    return reply;
  };
  return Object.fromEntries(
    Object.entries(handlers).map(([channel, handle]) => [channel, guard(handle)]),
  ) as All;
}
