import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { textColumn } from '@core/data/dataset';
import { openWorkspace } from '../../main/store/workspace';
import { scratchFolder } from './cli';

export async function scratchWorkspace() {
  const db = await openWorkspace(join(scratchFolder(), 'test.consilium'));
  onTestFinished(() => void db.close());
  return db;
}

export function smallDataset() {
  return {
    rows: 4,
    columns: [
      textColumn('id', 'id', ['patient-one', 'patient-two', 'patient-three', null], 'text'),
      { name: 'depth', role: 'feature', type: 'numeric', values: Float64Array.of(0.1, NaN, -3, 1234.56789) },
    ],
    labelName: 'diagnosis',
    classes: ['benign', "o'clock; DROP TABLE class"],
    labels: Int32Array.of(0, -1, 1, 0),
    origin: {},
  };
}
