import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { shellFile, shellWord } from '@core/shell-words';
import { checkOutputs } from '../../../main/cli/file-output';
import { placeIdentity } from '../../../main/files/identity';
import { fileName, writeOutput, writeWhole } from '../../../main/files/io';
import { defaultWorkspaceIn } from '../../../main/shell/default-workspace';
import { scratchFile, scratchFolder } from '../../support/cli';

vi.mock('node:fs/promises', { spy: true });
vi.mock('node:timers/promises', () => ({ setTimeout: async () => undefined }));

const onWindows = process.platform === 'win32';

describe('when Windows refuses to rename a held file', () => {
  function holdFor(attempts) {
    const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    onTestFinished(() => void (platform.mockRestore(), vi.mocked(rename).mockReset()));
    const refusal = Object.assign(new Error('EPERM'), { code: 'EPERM' });
    for (let attempt = 0; attempt < attempts; attempt++) vi.mocked(rename).mockRejectedValueOnce(refusal);
  }

  test('a short hold is waited out', async () => {
    const path = scratchFile('labels.csv', 'old');
    holdFor(3);
    await writeOutput(path, 'new');
    expect(readFileSync(path, 'utf8')).toBe('new');
  });

  test('a lasting one names the file to close, and leaves it alone', async () => {
    const path = scratchFile('labels.csv', 'old');
    holdFor(50);
    await expect(writeOutput(path, 'new')).rejects.toThrow('Close labels.csv');
    expect([readdirSync(dirname(path)), readFileSync(path, 'utf8')]).toEqual([['labels.csv'], 'old']);
  });

  test('a finished backup is kept, and is not left for the next start to remove', async () => {
    const folder = scratchFolder();
    const ledger = new Set<string>();
    holdFor(50);
    const fill = (partial) => writeFile(partial, 'whole');
    const error = await writeWhole(join(folder, 'backup'), fill, { ledger, precious: true }).catch((e) => e);
    const kept = join(folder, readdirSync(folder)[0]);
    expect(error.message).toContain(`kept as ${kept}`);
    expect([readFileSync(kept, 'utf8'), ledger.size]).toEqual(['whole', 0]);
  });
});

test('a suggested name is one that every system takes', async () => {
  const long = fileName(`a${'😀診'.repeat(100)}`, 'consilium');
  expect(Buffer.byteLength(`${long}.before-version-2.bak-journal`)).toBeLessThanOrEqual(255);
  expect(long).toMatch(/^a(😀診)+😀?\.consilium$/u);
  expect(['a/b: c?', 'NUL', '..', 'con.2'].map((title) => fileName(title, 'csv'))).toEqual([
    'a b  c.csv',
    'NUL_.csv',
    'Untitled.csv',
    'con_.2.csv',
  ]);
  const longest = join(scratchFolder(), 'x'.repeat(onWindows ? 100 : 255));
  await writeOutput(longest, 'fits');
  expect(readFileSync(longest, 'utf8')).toBe('fits');
});

test.skipIf(onWindows)('an input is not overwritten under another of its names', async () => {
  const input = scratchFile('cases.csv', 'a,b');
  const beside = (name) => join(dirname(input), name);
  symlinkSync(input, beside('soft.csv'));
  linkSync(input, beside('hard.csv'));
  symlinkSync(dirname(input), beside('folder'));
  for (const name of ['soft.csv', 'hard.csv', 'folder/cases.csv']) {
    await expect(checkOutputs([input], [beside(name)])).rejects.toThrow('named twice');
    await expect(checkOutputs([beside(name)], [input])).rejects.toThrow('named twice');
  }
  await expect(checkOutputs([], [beside('new.csv'), beside('folder/new.csv')])).rejects.toThrow(
    'named twice',
  );
  await expect(checkOutputs([input], [beside('new.csv')])).resolves.toBeUndefined();
  expect(placeIdentity(beside('NEW.csv'), 'win32')).toBe(placeIdentity(beside('new.csv'), 'win32'));
});

test('a new default workspace stays out of the roaming profile, and an old one is still found', () => {
  const home = scratchFolder();
  const appData = join(home, 'Roaming');
  const folders = { appData, userData: join(appData, 'Consilium'), localAppData: join(home, 'Local') };
  expect(dirname(defaultWorkspaceIn(folders))).toBe(join(home, 'Local', 'Consilium'));
  expect(dirname(defaultWorkspaceIn({ ...folders, userData: join(home, 'Own') }))).toBe(join(home, 'Own'));
  mkdirSync(folders.userData, { recursive: true });
  writeFileSync(join(folders.userData, 'My workspace.consilium'), '');
  expect(dirname(defaultWorkspaceIn(folders))).toBe(folders.userData);
});

describe('a displayed command', () => {
  test.skipIf(onWindows)('reaches the program unchanged through a POSIX shell', () => {
    const names = ['$(echo x).csv', '`echo x`', "it's $HOME", 'a "b" \\', 'a b;c*', '5,10'];
    const line = names.map((name) => shellWord(name, 'posix')).join(' ');
    expect(execFileSync('sh', ['-c', `printf '%s\\n' ${line}`], { encoding: 'utf8' })).toBe(
      `${names.join('\n')}\n`,
    );
  });

  test("is quoted by PowerShell's rules", () => {
    expect(
      ['5,10', '$(x)', "it's ’$", '-a.csv', 'a.csv'].map((name) => shellFile(name, 'powershell')),
    ).toEqual(['"5,10"', "'$(x)'", "'it''s ’’$'", '"./-a.csv"', 'a.csv']);
  });
});

test('a file that is marked read-only is named, and left as it was', async () => {
  const path = scratchFile('labels.csv', 'old');
  chmodSync(path, 0o444);
  onTestFinished(() => chmodSync(path, 0o644));
  await expect(writeOutput(path, 'new')).rejects.toThrow('labels.csv is read-only');
  expect([readFileSync(path, 'utf8'), readdirSync(dirname(path))]).toEqual(['old', ['labels.csv']]);
});
