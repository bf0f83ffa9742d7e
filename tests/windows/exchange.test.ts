// Runs on Linux and on Windows in turn: see scripts/test-windows.js.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { saltOf } from '../../main/files/identity';
import { deriveKey } from '../../main/files/keys';
import { loadDataset } from '../../main/store/datasets';
import { consiliumJson } from '../support/cli';
import { samplePath } from '../support/data';
import { addCases, colleagueWith, packOrder, passphrases, readingWorkspace } from '../support/reading';

const { CONSILIUM_EXCHANGE: exchange } = process.env;
const ours = (name) => join(exchange, process.platform, name);
const theirs = (name) => join(exchange, process.platform === 'win32' ? 'linux' : 'win32', name);

const PASSPHRASE = 'Zoë’s 病理 passphrase';
const TABLE = samplePath('sonar');
const PRESETS = { recommended: [], masood: ['--population', 10, '--generations', 5], coelho: [] };

const run = (preset, ...flags) =>
  consiliumJson(
    'run',
    TABLE,
    '--preset',
    preset,
    ...PRESETS[preset],
    '--folds',
    2,
    '--repeats',
    1,
    '--workers',
    1,
    ...flags,
  ).predictions;
const theirRecord = () => JSON.parse(readFileSync(theirs('record.json'), 'utf8'));

test.runIf(exchange)('this system makes a workspace, a pack and a model', async () => {
  mkdirSync(ours(''), { recursive: true });
  const sender = await readingWorkspace('Zoë', undefined, { key: await deriveKey(PASSPHRASE) });
  await addCases(sender, [0, 1, 1]);
  const pack = await sender.save('packs/save', packOrder([4, 5]));
  writeFileSync(ours('sent.consilium-pack'), pack);
  sender.db.close();
  copyFileSync(sender.db.name, ours('study.consilium'));
  const runs = Object.keys(PRESETS).map((preset) => [
    preset,
    run(preset, '--save-model', ours(`${preset}.json`)),
  ]);
  const { predictions } = consiliumJson('predict', ours('recommended.json'), TABLE);
  expect(predictions).toHaveLength(208);
  const record = { passphrase: passphrases.get(pack), predictions, runs: Object.fromEntries(runs) };
  writeFileSync(ours('record.json'), JSON.stringify(record));
});

describe.runIf(exchange)('what the other system made:', () => {
  async function theirWorkspace() {
    const path = theirs('study.consilium');
    return readingWorkspace('Zoë', path, { key: await deriveKey(PASSPHRASE, saltOf(path)) });
  }

  test('its encrypted workspace opens with its passphrase', async () => {
    const { labels, columns } = loadDataset((await theirWorkspace()).db, 1);
    expect([...labels.slice(0, 4)]).toEqual([0, 1, 1, -1]);
    expect(columns.at(-1).values[11]).toBe(111);
  });

  test('its pack is read, and the reads go back into its workspace', async () => {
    const pack = readFileSync(theirs('sent.consilium-pack'));
    passphrases.set(pack, theirRecord().passphrase);
    const colleague = await colleagueWith(pack, 'Åke');
    await colleague.answer([5], 2);
    const sender = await theirWorkspace();
    await sender.call('packs/bringIn', await colleague.send());
    expect(sender.sheet('reads').filter(({ reader }) => reader === 'Åke')).toMatchObject([
      { row: 6, label: 'malignant' },
    ]);
  });

  test('its model gives the same risks', () => {
    const { predictions } = consiliumJson('predict', theirs('recommended.json'), TABLE);
    expect(predictions).toEqual(theirRecord().predictions);
  });

  test.each(Object.keys(PRESETS))('its run of %s is ours, to the last digit', (preset) => {
    const { runs } = JSON.parse(readFileSync(ours('record.json'), 'utf8'));
    expect(runs[preset]).toHaveLength(208);
    expect(runs[preset]).toEqual(theirRecord().runs[preset]);
  });
});
