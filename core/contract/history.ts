import { nothing, returns } from './channel';
import type { ExperimentRecord } from './experiments';

export const historyContract = {
  'history/list': { input: nothing, output: returns<ExperimentRecord[]>() },
};
