import type { Handlers } from '@core/contract';
import type { appContract } from '@core/contract/app';
import type { Session } from '../workflows/session';
import { datasetsHandlers } from './datasets';
import { experimentsHandlers } from './experiments';
import { guardBlindRead, guardPlace } from './guards';
import { historyHandlers } from './history';
import { imagesHandlers } from './images';
import { importsHandlers } from './imports';
import { labelsHandlers } from './labels';
import { modelsHandlers } from './models';
import { networksHandlers } from './networks';
import { packsHandlers } from './packs';
import { reportsHandlers } from './reports';
import { reviewHandlers } from './review';
import { testSetsHandlers } from './test-sets';

/** Made once for each workspace that is opened, so a handler may keep state about it. */
export function workspaceHandlers(session: Session): Omit<Handlers, keyof typeof appContract> {
  const handlers = guardBlindRead(session.db, {
    ...datasetsHandlers(session),
    ...importsHandlers(session),
    ...imagesHandlers(session),
    ...labelsHandlers(session),
    ...reviewHandlers(session),
    ...packsHandlers(session),
    ...testSetsHandlers(session),
    ...experimentsHandlers(session),
    ...historyHandlers(session),
    ...modelsHandlers(session),
    ...networksHandlers(session),
    ...reportsHandlers(session),
  });
  return guardPlace(session.db, handlers);
}
