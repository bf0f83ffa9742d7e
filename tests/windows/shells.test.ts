// The command line in cmd, and the files that Windows' shells and editors make of its output.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { quoted, shellFile } from '@core/shell-words';
import { consiliumJson, scratchFile, scratchFolder } from '../support/cli';
import { syntheticCsv } from '../support/experiment';

const QUICK = '--learner logistic --selector none --folds 2 --repeats 1 --workers 1';
const CONSILIUM = `node "${resolve('out/cli/consilium.js')}"`;

const inCmd = (line, cwd = scratchFolder()) =>
  spawnSync(line, { shell: 'cmd.exe', cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });

test.each(['a & b', 'cost $US', 'fat %', '%OS%', 'C:\\My cases\\', '5" disc', 'a^b|c>d', "it's", 'Größe'])(
  'cmd hands on %s unchanged',
  (text) => {
    const script = scratchFile('echo.cjs', 'console.log(JSON.stringify(process.argv.slice(2)))');
    expect(JSON.parse(inCmd(`node "${script}" ${quoted(text, 'cmd')} next`).stdout)).toEqual([text, 'next']);
  },
);

test('the flag that a refusal prints can be pasted into cmd', () => {
  const [heading, ...lines] = syntheticCsv({ unlabelled: 0 }).trim().split('\n');
  const leaking = lines.map((line, row) => `${line},${1000 * (row % 2) + ((row * 37) % 101)}`);
  const folder = dirname(scratchFile('cases.csv', [`${heading},cost $US & tax`, ...leaking].join('\r\n')));
  const command = `${CONSILIUM} run cases.csv --label label ${QUICK}`;
  const refusal = inCmd(command, folder);
  expect(refusal.status).toBe(2);
  const [flag] = /--ignore (["']).*?\1/.exec(refusal.stderr);
  expect(inCmd(`${command} ${flag}`, folder).status).toBe(0);
});

test("the window's command repeats a run in cmd, from a spec as Windows PowerShell redirects it", () => {
  const table = scratchFile('-my cases (2).csv', syntheticCsv());
  const first = consiliumJson('run', table, ...QUICK.split(' '));
  const text = JSON.stringify(first, null, 2).replaceAll('\n', '\r\n');
  writeFileSync(join(dirname(table), 'spec & seed.json'), `\uFEFF${text}`, 'utf16le');
  const [data, spec] = ['-my cases (2).csv', 'spec & seed.json'].map((name) => shellFile(name, 'powershell'));
  const { stdout, stderr } = inCmd(
    `${CONSILIUM} run ${data} --spec ${spec} --workers 1 --json`,
    dirname(table),
  );
  expect(stderr).not.toContain('Error');
  expect(JSON.parse(stdout).predictions).toEqual(first.predictions);
});

test('a table and a model that Notepad has saved give the same predictions', () => {
  const table = scratchFile('cases.csv', syntheticCsv());
  const model = join(dirname(table), 'model.json');
  consiliumJson('run', table, ...QUICK.split(' '), '--save-model', model);
  const before = consiliumJson('predict', model, table).predictions;
  for (const path of [table, model])
    writeFileSync(path, `\uFEFF${readFileSync(path, 'utf8').replaceAll('\n', '\r\n')}`);
  expect(consiliumJson('predict', model, table).predictions).toEqual(before);
});
