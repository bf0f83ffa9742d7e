import type { Caution } from '../cautions';
import { testSetRule } from '../resampling/test-lock';
import { ofDataset, returns } from './channel';

export interface TestSetInfo {
  /** Such as "where site=north". */
  readonly source: string;
  readonly cases: number;
  readonly unlabelled: number;
  readonly timesScored: number;
  readonly cautions: Caution[];
}

export const testSetsContract = {
  'testSets/get': { input: ofDataset, output: returns<TestSetInfo | null>() },
  'testSets/lock': { input: ofDataset.extend(testSetRule.shape), output: returns() },
  'testSets/unlock': { input: ofDataset, output: returns() },
};
