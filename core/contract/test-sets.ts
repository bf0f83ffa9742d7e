import { z } from 'zod';
import type { Caution } from '../cautions';
import { testSetRule } from '../resampling/test-lock';
import { id, returns } from './channel';

export interface TestSetInfo {
  /** Such as "where site=north". */
  readonly source: string;
  readonly cases: number;
  readonly unlabelled: number;
  readonly timesScored: number;
  readonly cautions: Caution[];
}

const datasetId = z.strictObject({ datasetId: id });

export const testSetsContract = {
  'testSets/get': { input: datasetId, output: returns<TestSetInfo | null>() },
  'testSets/lock': { input: datasetId.extend(testSetRule.shape), output: returns() },
  'testSets/unlock': { input: datasetId, output: returns() },
};
