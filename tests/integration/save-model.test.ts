import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { consiliumWith, scratchFile, scratchFolder } from '../support/cli';
import { syntheticCsv } from '../support/experiment';

const QUICK = [
  '--learner',
  'svm',
  '--selector',
  'none',
  '--folds',
  2,
  '--repeats',
  1,
  '--cost',
  1,
  '--workers',
  1,
];

function save(settings, ...flags) {
  const [table, model] = [scratchFile('Mrs Okafor.csv', syntheticCsv()), join(scratchFolder(), 'model.json')];
  return {
    model,
    ...consiliumWith(settings, 'run', table, ...QUICK, '--save-model', model, '--json', ...flags),
  };
}

function validate(settings, model, ...flags) {
  const others = syntheticCsv({ seed: 2 }).replaceAll('\nc', '\nd').split('\n').slice(1);
  const table = scratchFile('new.csv', [...syntheticCsv().split('\n').slice(0, 21), ...others].join('\n'));
  return JSON.parse(consiliumWith(settings, 'predict', model, table, '--json', ...flags).stdout);
}

it('saves a copy, whose training patients only the same user can recognise', () => {
  const [ours, theirs] = [scratchFolder(), scratchFolder()];
  const { model, stdout, stderr } = save(ours);
  const text = readFileSync(model, 'utf8');
  const { agreement } = JSON.parse(text).model.copy;
  expect(JSON.parse(stdout).savedModel).toEqual({ withCases: false, agreement });
  expect(stderr).toContain(`exact model’s class in ${(100 * agreement.sameClass).toFixed(1)}%`);
  expect(text).not.toContain('Okafor');
  if (process.platform !== 'win32')
    expect(statSync(join(ours, 'consilium/model-key')).mode & 0o777).toBe(0o600);

  // Another model must not replace the key.
  save(ours);
  expect(validate(ours, model)).toMatchObject({ overlap: 20, copy: agreement });
  const report = join(theirs, 'report.html');
  expect(validate(theirs, model, '--report', report)).toMatchObject({
    overlap: 0,
    checks: { lacksKey: true },
  });
  expect(readFileSync(report, 'utf8')).toMatch(/could not be checked[^<]*the key/);
  expect(readFileSync(report, 'utf8')).toContain('figures are the exact model’s');
  expect(existsSync(join(theirs, 'consilium'))).toBe(false);
});

it('saves a copy where no key can be kept, and says so', () => {
  const { status, stderr } = save(scratchFile('not a folder', ''));
  expect([status, stderr]).toEqual([0, expect.stringContaining('will not recognise its training patients')]);
});

it('refuses a poor copy after printing the run, and writes the exact model only when told to', () => {
  const settings = scratchFolder();
  const refused = save(settings, '--gamma', 100);
  expect([refused.status, existsSync(refused.model)]).toEqual([2, false]);
  expect(refused.stderr).toMatch(/agrees too poorly.*--with-cases/);
  expect(JSON.parse(refused.stdout).metrics).toBeDefined();

  const exact = save(settings, '--gamma', 100, '--with-cases');
  expect(exact.stderr).toContain('holds case data');
  expect(validate(scratchFolder(), exact.model)).toMatchObject({ overlap: 20, copy: null });
});
