import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { textColumn } from '@core/data/dataset';
import { openWorkspace } from '../../main/store/workspace';
import { scratchFolder } from './cli';

/** A new workspace, or a copy of the one at `original`. */
export async function scratchWorkspace(original?) {
  const path = join(scratchFolder(), 'test.consilium');
  if (original) copyFileSync(original, path);
  const db = await openWorkspace(path);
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
