import type { Handlers } from '@core/contract';
import type { testSetsContract } from '@core/contract/test-sets';
import { writeTestLock } from '../store/test-locks';
import { lockTestSet, testSetInfo } from '../workflows/labelling/test-lock';
import type { Session } from '../workflows/session';

export function testSetsHandlers({ db, changed }: Session): Handlers<typeof testSetsContract> {
  return {
    'testSets/get': ({ datasetId }) => testSetInfo(db, datasetId),
    'testSets/lock': async ({ datasetId, ...rule }) => {
      await lockTestSet(db, datasetId, rule);
      changed('datasets', 'labels');
    },
    'testSets/unlock': ({ datasetId }) => {
      writeTestLock(db, datasetId, null);
      changed('datasets', 'labels');
    },
  };
}
