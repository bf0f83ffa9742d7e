// Kills a process in the middle of every kind of write: npm run test:unit -- -c vitest.bench.config.ts kills
// After each kill the workspace must open, be sound, and hold exactly what an unbroken process held
// either before the write or after it. Once the write was acknowledged, only after it will do.
// ENCRYPTED=1 makes every write to an encrypted workspace, and then no file that a kill leaves may be readable.
import { fork } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { range } from '@core/numbers';
import { createRandom, shuffled } from '@core/random';
import { saltOf } from '../../main/files/identity';
import { encryptWorkspace } from '../../main/store/copies';
import { checkLabels } from '../../main/store/label-log';
import { stateAnonymous } from '../../main/store/protection';
import { openWorkspace, recover } from '../../main/store/workspace';
import { ensureKey } from '../../main/workflows/models/export-model';
import { scratchFolder } from '../support/cli';
import { writeLesionFolder } from '../support/images';
import { ENCRYPTIONS, KEY, keyFor } from './kills/keys';
import { requestsTo, setUp, setUpColleague, WRITES } from './kills/writes';

const KILLS = Number(process.env.KILLS ?? 1000);
/** Kills only during the writes whose names match. */
const KINDS = new RegExp(process.env.KINDS ?? '');
const ENCRYPTED = Boolean(process.env.ENCRYPTED);
const AT_ONCE = 4;
const UPGRADE = 'upgrade a released workspace';
const VICTIM = resolve('out/kills/victim.js');
/** Times, and the ids and passphrases of packs. */
const VARYING = /\d{4}-\d\d-\d\dT[\d:.]+Z|\["[\w-]{36}","[\w-]{24}"\]/g;

async function writeInputs(folder) {
  const line = (row, label) => [
    `c${row}`,
    ...range(4).map((j) => ((row * 7919 * (j + 1)) % 1009) / 10 + 40 * (row % 2)),
    label,
  ];
  const table = (rows) => ['id,x0,x1,x2,x3,class', ...rows].join('\n');
  const diagnosis = (row) => (row % 2 ? 'malignant' : 'benign');
  const cases = range(3000).map((row) => line(row, row < 60 ? diagnosis(row) : ''));
  writeFileSync(join(folder, 'cases.csv'), table(cases));
  writeFileSync(join(folder, 'more.csv'), table(range(20).map((row) => line(3000 + row, diagnosis(row)))));
  writeFileSync(
    join(folder, 'colleague.csv'),
    ['id,label', ...range(40).map((row) => `c${40 + row},${diagnosis(row)}`)].join('\n'),
  );
  // The values repeat every 1,009 rows, and a case like a training case is not validated on.
  const external = range(30).map((row) => line(5000.5 + row, diagnosis(row)));
  writeFileSync(join(folder, 'external.csv'), table(external));
  await writeLesionFolder(folder, { count: 2 });
}

/** Opens it as the app does, and gives a digest of each table. Times are left out. */
async function contentsOf(path, then?) {
  const db = await openWorkspace(path, { key: keyFor(path) });
  try {
    recover(db);
    await then?.(db);
    expect([db.pragma('integrity_check', { simple: true }), db.pragma('foreign_key_check')]).toEqual([
      'ok',
      [],
    ]);
    // The log's own digest takes in its times, so it is checked and not compared.
    for (const id of db.prepare('SELECT id FROM dataset').pluck().all()) checkLabels(db, id);
    const digest = (table) => {
      const hash = createHash('sha256');
      // A pack's id and the order of its cases are drawn anew each time.
      const columns = table === 'sent_pack' ? 'step_id, title, blind' : '*';
      for (const cell of db.prepare(`SELECT ${columns} FROM "${table}"`).raw().all().flat())
        hash.update(Buffer.isBuffer(cell) ? cell : `${String(cell).replace(VARYING, '')}\0`);
      return `${table} ${hash.digest('hex').slice(0, 16)}`;
    };
    const tables =
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name != 'label_digest' ORDER BY name";
    return db.prepare(tables).pluck().all().map(digest).join('\n');
  } finally {
    db.close();
  }
}

/** Kills the writer at its `atEvent`th change to the folder: at once for 0, and at the latest when it has acknowledged. */
async function killWriter(start, path, inputs, kind, atEvent) {
  rmSync(dirname(path), { recursive: true, force: true });
  mkdirSync(dirname(path));
  copyFileSync(start, path);
  const child = fork(VICTIM, [path, inputs, kind], {
    execArgv: [],
    env: { ...process.env, NODE_COMPILE_CACHE: join(inputs, 'compiled') },
  });
  const closed = once(child, 'close');
  const outcome = { events: 0, acknowledged: false };
  let watcher;
  child.on('message', (stage) => {
    outcome.acknowledged = stage === 'after';
    if (outcome.acknowledged || atEvent === 0) return void child.kill('SIGKILL');
    watcher = watch(dirname(path), () => ++outcome.events === atEvent && child.kill('SIGKILL'));
    child.send('go');
  });
  const [, signal] = await closed;
  watcher?.close();
  expect(signal, kind).toBe('SIGKILL');
  const left = readdirSync(dirname(path)).map((name) => join(dirname(path), name));
  // While it is being encrypted, only the workspace itself may still be plain.
  const secret = saltOf(start) ? left : kind in ENCRYPTIONS ? left.filter((file) => file !== path) : [];
  for (const file of secret)
    expect(readFileSync(file, 'latin1').match(/Reader A|malignant|CREATE TABLE/)?.[0], file).toBeUndefined();
  if (outcome.acknowledged && kind in ENCRYPTIONS) expect(saltOf(path), kind).toBe(ENCRYPTIONS[kind].salt);
  const midway = left.some((file) => /(-journal|\.partial)$/.test(file) && statSync(file).size > 0);
  return { ...outcome, midway };
}

test(`${KILLS} kills lose nothing`, async () => {
  await build({
    configFile: false,
    logLevel: 'warn',
    resolve: { alias: { '@core': resolve('core') } },
    ssr: { noExternal: true, external: ['better-sqlite3', 'jschardet', 'libheif-js', 'wasm-vips'] },
    build: { ssr: 'tests/bench/kills/victim.ts', target: 'node24', outDir: dirname(VICTIM) },
  });
  const inputs = scratchFolder();
  const path = join(scratchFolder(), 'work', 'killed.consilium');
  await writeInputs(inputs);
  let start = join(inputs, 'start.consilium');
  const anonymous = (fill) => (db) => (stateAnonymous(db), ensureKey(db), fill(requestsTo(db, inputs)));
  await contentsOf(start, anonymous(setUp));
  await contentsOf(join(inputs, 'colleague.consilium'), anonymous(setUpColleague));
  const [plain, old] = ['plain', 'old'].map((name) => join(inputs, `${name}.consilium`));
  copyFileSync(start, plain);
  copyFileSync('tests/fixtures/released/1/workspace.consilium', old);
  if (ENCRYPTED) for (const file of [start, old]) await encryptWorkspace(file, { to: KEY });

  const unbroken = [];
  for (const kind of [...Object.keys(WRITES), ...Object.keys(ENCRYPTIONS), UPGRADE]) {
    if (kind === 'encrypt' && ENCRYPTED) start = plain;
    if (kind === UPGRADE) start = old;
    const wanted = KINDS.test(kind);
    if (wanted) await killWriter(start, path, inputs, kind, 0);
    const before = wanted && (await contentsOf(path));
    const { events } = await killWriter(start, path, inputs, kind, Infinity);
    const after = await contentsOf(path);
    if (kind in WRITES) expect(after, kind).not.toBe(before);
    else if (wanted) expect(after, kind).toBe(before);
    if (wanted) unbroken.push({ kind, start, before, after, events });
    start = join(inputs, `after ${kind}.consilium`);
    copyFileSync(path, start);
  }

  const random = createRandom(1, 'kills');
  const tally = { kills: 0, midway: 0, acknowledged: 0, asBefore: 0, asAfter: 0, resumed: 0 };
  const quick = unbroken.filter(({ kind }) => !WRITES[kind]?.slow);
  const round = [...unbroken, ...quick, ...quick];
  async function killOnce(turn, path) {
    const { kind, start, before, after, events } = round[turn % round.length];
    const [atEvent] = shuffled(range(events + 1), random);
    const { acknowledged, midway } = await killWriter(start, path, inputs, kind, atEvent + 1);
    let found = await contentsOf(path);
    const experimentId = WRITES[kind]?.resumes;
    if (found === after) tally.asAfter++;
    else if (found === before && !acknowledged) tally.asBefore++;
    else if (experimentId && !acknowledged) {
      found = await contentsOf(path, (db) => requestsTo(db, inputs)('experiments/resume', { experimentId }));
      expect(found, `${kind}, resumed`).toBe(after);
      tally.resumed++;
    } else expect(found, `${kind}, kill ${turn}`).toBe(after);
    tally.kills++;
    tally.midway += Number(midway);
    tally.acknowledged += Number(acknowledged);
    if (tally.kills % 50 === 0 || tally.kills === KILLS)
      console.log(`${unbroken.length} kinds of write`, JSON.stringify(tally));
  }
  const turns = range(KILLS).values();
  const lanes = range(AT_ONCE).map(() => join(scratchFolder(), 'work', 'killed.consilium'));
  await Promise.all(
    lanes.map(async (lane) => {
      for (const turn of turns) await killOnce(turn, lane);
    }),
  );
});
