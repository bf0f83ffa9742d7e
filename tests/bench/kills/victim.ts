// Makes one write when told to, says what has been acknowledged, and waits to be killed.
import { once } from 'node:events';
import { encryptWorkspace } from '../../../main/store/copies';
import { openWorkspace, recover } from '../../../main/store/workspace';
import { ENCRYPTIONS, keyFor } from './keys';
import { labelOne, requestsTo, WRITES } from './writes';

const [path, inputs, kind] = process.argv.slice(2);

async function acknowledge(stage) {
  process.send(stage);
  await once(process, 'message');
}

if (kind in WRITES) {
  const db = await openWorkspace(path, { key: keyFor(path) });
  recover(db);
  const call = requestsTo(db, inputs);
  const { before = labelOne(Object.keys(WRITES).indexOf(kind)), write } = WRITES[kind];
  await before(call);
  await acknowledge('before');
  await write(call);
} else if (kind in ENCRYPTIONS) {
  await acknowledge('before');
  await encryptWorkspace(path, { from: keyFor(path), to: ENCRYPTIONS[kind] });
} else {
  await acknowledge('before');
  recover(await openWorkspace(path, { key: keyFor(path) }));
}
await acknowledge('after');
