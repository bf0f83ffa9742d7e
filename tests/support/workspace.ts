import { randomBytes } from 'node:crypto';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { textColumn } from '@core/data/dataset';
import { saltOf } from '../../main/files/identity';
import { encryptWorkspace } from '../../main/store/copies';
import { stateAnonymous } from '../../main/store/protection';
import { openWorkspace } from '../../main/store/workspace';
import { scratchFolder } from './cli';

/** As from a passphrase, without the wait. */
export const randomKey = () => ({
  secret: randomBytes(32).toString('hex'),
  salt: randomBytes(16).toString('hex'),
});

/** A new workspace, or a copy of the one at `original`. It is encrypted if given a `key`, and else stated to be anonymous. */
export async function scratchWorkspace(original?, { key = undefined, undecided = false } = {}) {
  const path = join(scratchFolder(), 'test.consilium');
  if (original) copyFileSync(original, path);
  if (original && key && !saltOf(path)) await encryptWorkspace(path, { to: key });
  const db = await openWorkspace(path, { key });
  onTestFinished(() => void db.close());
  if (!undecided) stateAnonymous(db);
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
