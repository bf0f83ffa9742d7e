import type { Database } from 'better-sqlite3';
import type { Channel, Handlers } from '@core/contract';
import type { ImageDetail } from '@core/contract/images';
import { InputError } from '@core/errors';
import { changeCount, explainStoreFault, requireInPlace, watchPlace } from '../store/workspace';
import { blindRead } from '../workflows/labelling/blind-read';

export const BLIND_REFUSAL =
  'A blind second read is under way, so labels are hidden. Finish it on the Label screen.';

/** These know about the blind read, or hold nothing about labels. Any other channel, a new one too, is closed. */
const OPEN_WHILE_BLIND: readonly Channel[] = [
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
];

/** Puts `around` between each request and its handler. */
export function wrapHandlers<All extends Partial<Handlers>>(
  handlers: All,
  around: (handle: () => unknown, channel: Channel) => unknown,
): All {
  const wrapped = Object.entries(handlers).map(([channel, handle]) => [
    channel,
    (input: never) => around(() => handle(input), channel as Channel),
  ]);
  return Object.fromEntries(wrapped) as All;
}

/** Keeps other readers' labels from the page during a blind read, even in replies that were on their way when it began. */
export function guardBlindRead<All extends Partial<Handlers>>(db: Database, handlers: All): All {
  return wrapHandlers(handlers, async (handle, channel) => {
    const wasBlind = blindRead.read(db) !== null;
    if (wasBlind && !OPEN_WHILE_BLIND.includes(channel)) throw new InputError(BLIND_REFUSAL);
    const reply = await handle();
    if (!wasBlind && reply !== undefined && db.open && blindRead.read(db))
      throw new InputError(BLIND_REFUSAL);
    // An image's name may hold the folder of its class.
    return wasBlind && channel === 'images/get' ? { ...(reply as ImageDetail), name: '' } : reply;
  });
}

/** No change is made to a file that has left its place, and none is acknowledged if it left meanwhile. */
export function guardPlace<All extends Partial<Handlers>>(db: Database, handlers: All): All {
  return wrapHandlers(handlers, async (handle) => {
    watchPlace(db);
    const before = changeCount(db);
    let reply: unknown;
    try {
      reply = await handle();
    } catch (error) {
      throw explainStoreFault(error, db);
    }
    if (db.open && changeCount(db) !== before) requireInPlace(db);
    return reply;
  });
}
