import type { Channel, Handlers } from '@core/contract';
import type { appContract } from '@core/contract/app';
import type { Topic } from '@core/contract/bridge';
import type { Session } from '../workflows/session';
import { datasetsHandlers } from './datasets';
import { experimentsHandlers, historyHandlers } from './experiments';
import { guardBlindRead, guardPlace, wrapHandlers } from './guards';
import { imagesHandlers } from './images';
import { importsHandlers } from './imports';
import { labelsHandlers } from './labels';
import { modelsHandlers } from './models';
import { packsHandlers } from './packs';
import { reportsHandlers } from './reports';
import { reviewHandlers } from './review';

/** What the screens fetch again once a request has succeeded. A handler whose notice depends on more gives it itself. */
const CHANGES: Partial<Record<Channel, Topic[]>> = {
  'datasets/rename': ['datasets'],
  'datasets/correct': ['datasets', 'labels'],
  'datasets/undo': ['datasets', 'labels'],
  'datasets/delete': ['datasets', 'experiments', 'models'],
  'testSets/lock': ['datasets', 'labels'],
  'testSets/unlock': ['datasets', 'labels'],
  'imports/sample': ['datasets', 'labels'],
  'imports/table': ['datasets', 'labels'],
  'images/import': ['datasets', 'labels'],
  'networks/addToDataset': ['datasets'],
  'labels/setReader': ['labels'],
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
    ...imagesHandlers(session),
    ...labelsHandlers(session),
    ...reviewHandlers(session),
    ...packsHandlers(session),
    ...experimentsHandlers(session),
    ...historyHandlers(session),
    ...modelsHandlers(session),
    ...reportsHandlers(session),
  };
  const announcing = wrapHandlers(handlers, async (handle, channel) => {
    const reply = await handle();
    const topics = CHANGES[channel];
    if (topics) session.changed(...topics);
    return reply;
  });
  return guardPlace(session.db, guardBlindRead(session.db, announcing));
}
