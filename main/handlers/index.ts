import type { Database } from 'better-sqlite3';
import type { Channel, Handlers } from '@core/contract';
import type { appContract } from '@core/contract/app';
import type { Topic } from '@core/contract/bridge';
import type { ImageDetail } from '@core/contract/images';
import { InputError } from '@core/errors';
import { CancelledError } from '../jobs/pool';
import { protectionOf, UndecidedError } from '../store/protection';
import { changeCount, DISPLACED, explainStoreFault, watchPlace } from '../store/workspace';
import { BLIND_REFUSAL, blindRead } from '../workflows/labelling/blind-read';
import type { Session } from '../workflows/session';
import { datasetsHandlers } from './datasets';
import { experimentsHandlers } from './experiments';
import { imagesHandlers } from './images';
import { importsHandlers, updatesHandlers } from './imports';
import { labelsHandlers } from './labels';
import { mapHandlers } from './map';
import { modelsHandlers } from './models';
import { LABEL_CHANGES, prepareFor } from './preparing';
import { reportsHandlers } from './reports';
import { reviewHandlers } from './review';
import { slidesHandlers } from './slides';
import { isWithoutOwnData } from './without-own-data';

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
  'slides/get',
  'slides/isInPlace',
  'slides/locate',
  'review/finishBlind',
];

/** Puts `around` between each request and its handler. */
function wrapHandlers<All extends Partial<Handlers>>(
  handlers: All,
  around: (handle: () => Promise<unknown>, channel: Channel, input: unknown) => unknown,
): All {
  const wrapped = Object.entries(handlers).map(([channel, handle]) => [
    channel,
    (input: never) => around(async () => handle(input), channel as Channel, input),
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

/** A user's own data go in only once they have chosen a passphrase, or stated that the data are anonymous. */
export function guardOwnData<All extends Partial<Handlers>>(db: Database, handlers: All): All {
  return wrapHandlers(handlers, async (handle, channel, input) => {
    if (!isWithoutOwnData(channel, input) && protectionOf(db) === 'undecided') throw new UndecidedError();
    return handle();
  });
}

/** No change is made to a file that has left its place, and none is acknowledged if it left meanwhile. */
export function guardPlace<All extends Partial<Handlers>>(db: Database, handlers: All): All {
  return wrapHandlers(handlers, async (handle) => {
    watchPlace(db);
    const before = changeCount(db);
    const reply = await handle().catch((error) => Promise.reject(explainStoreFault(error, db)));
    if (db.open && changeCount(db) !== before && !watchPlace(db)) throw new InputError(DISPLACED);
    return reply;
  });
}

/** What the screens fetch again once a request has succeeded. A handler whose notice depends on more gives it itself. */
const CHANGES: Partial<Record<Channel, Topic[]>> = {
  'datasets/rename': ['datasets'],
  'datasets/correct': ['datasets', 'labels'],
  'datasets/undo': ['datasets', 'labels'],
  'datasets/erase': ['datasets', 'labels', 'experiments', 'models'],
  'testSets/lock': ['datasets', 'labels'],
  'testSets/unlock': ['datasets', 'labels'],
  'imports/sample': ['datasets', 'labels'],
  'imports/table': ['datasets', 'labels'],
  'images/import': ['datasets', 'labels'],
  'networks/addToDataset': ['datasets'],
  'slides/draw': ['labels'],
  'slides/setRemoved': ['labels'],
  'labels/setReader': ['labels'],
  'map/agreeToSuggestions': ['labels'],
  'map/mark': ['labels'],
  'classes/add': ['datasets'],
  'classes/edit': ['datasets'],
  'classes/merge': ['datasets', 'labels'],
  'classes/separate': ['datasets', 'labels'],
  'classes/delete': ['datasets', 'labels'],
  'review/startBlind': ['labels'],
  'review/finishBlind': ['datasets', 'labels', 'experiments', 'models'],
  'review/stateBasis': ['labels'],
  'review/import': ['datasets', 'labels'],
  'packs/save': ['labels'],
  'packs/open': ['datasets', 'labels'],
  'packs/saveReads': ['labels'],
  'packs/bringIn': ['datasets', 'labels'],
  'experiments/setImportedPicked': ['labels'],
  'history/edit': ['experiments'],
  'history/delete': ['experiments'],
  'history/restore': ['experiments'],
  'models/save': ['models'],
  'models/import': ['models'],
  'models/rename': ['models'],
  'models/delete': ['models'],
  'models/deleteValidation': ['models'],
};

/** Made once for each workspace that is opened, so a handler may keep state about it. */
export function workspaceHandlers(session: Session): Omit<Handlers, keyof typeof appContract> {
  const handlers = {
    ...datasetsHandlers(session),
    ...importsHandlers(session),
    ...updatesHandlers(session),
    ...imagesHandlers(session),
    ...slidesHandlers(session),
    ...labelsHandlers(session),
    ...mapHandlers(session),
    ...reviewHandlers(session),
    ...experimentsHandlers(session),
    ...modelsHandlers(session),
    ...reportsHandlers(session),
  };
  const announcing = wrapHandlers(handlers, async (handle, channel) => {
    const reply = await handle();
    const topics = CHANGES[channel];
    if (topics) session.changed(...topics);
    return reply;
  });
  const guarded = guardPlace(session.db, guardBlindRead(session.db, guardOwnData(session.db, announcing)));
  let lastChange: Promise<unknown> = Promise.resolve();
  // Outermost, so that the guards judge the workspace as it is after the wait.
  return wrapHandlers(guarded, async (handle, channel, input) => {
    if (LABEL_CHANGES.test(channel)) return (lastChange = lastChange.then(handle, handle));
    // A handler meets any other fault for itself.
    await prepareFor(session, channel, input).catch(
      (error) => error instanceof CancelledError && Promise.reject(error),
    );
    return handle();
  });
}
