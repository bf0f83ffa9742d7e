import type { Handlers } from '@core/contract';
import type { historyContract } from '@core/contract/history';
import type { Session } from '../session';
import { listExperiments } from '../store/experiments';

export function historyHandlers({ db }: Session): Handlers<typeof historyContract> {
  return { 'history/list': () => listExperiments(db) };
}
