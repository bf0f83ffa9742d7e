import { spawnSync } from 'node:child_process';
import { existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { consilium, consiliumJson, scratchFile, scratchFolder } from '../support/cli';
import { syntheticCsv } from '../support/experiment';

const SHORT = ['--folds', 3, '--population', 6, '--generations', 2];
const table = (text = syntheticCsv()) => scratchFile('cases.csv', text);
const editRows = (edit, text = syntheticCsv()) =>
  text
    .trim()
    .split('\n')
    .map((line, row) => edit(line.split(','), row).join(','))
    .join('\n');
const relabelled = (labelOf) =>
  editRows((cells, row) => (row ? cells.with(-1, labelOf(cells.at(-1), row)) : cells));

it('gives one result with 1 and 2 workers, and again from its own spec', () => {
  const file = table();
  const one = consiliumJson('run', file, ...SHORT, '--seed', 7, '--workers', 1);
  expect(consiliumJson('run', file, ...SHORT, '--seed', 7, '--workers', 2)).toEqual(one);
  expect(consiliumJson('run', file, '--spec', scratchFile('run.json', JSON.stringify(one)))).toEqual(one);
  for (const { metrics } of [one, one.labelledOnly, one.allFeatures])
    expect(metrics.auc.value).toBeGreaterThan(0.85);
  expect(one.predictions.map(({ row, truth }) => [row, truth !== undefined])).toEqual(
    Array.from({ length: 120 }, (_, i) => [i + 1, i < 90]),
  );
  expect(one.model).toBeUndefined();
});

it.each(['semi-advised', 'mlp'])(
  'a saved %s model predicts alike in a new process, in any column order',
  (learner) => {
    const [file, folder] = [table(), scratchFolder()];
    const [model, report, sheet] = ['model.json', 'report.html', 'out.csv'].map((name) => join(folder, name));
    const method = ['--learner', learner, '--selector', 'none', '--folds', 2, '--hidden-units', 1];
    const run = consiliumJson(
      'run',
      file,
      ...method,
      '--save-model',
      model,
      '--with-cases',
      '--report',
      report,
    );
    const applied = consiliumJson('predict', model, file, '--save-predictions', sheet);
    expect(applied.predictions.slice(90)).toMatchObject(run.predictions.slice(90));
    expect(applied.metrics).toBeUndefined();
    expect(applied.predictions.filter(({ predicted, truth }) => predicted === truth).length).toBeGreaterThan(
      0.85 * 90,
    );
    const reversed = table(editRows((cells) => cells.toReversed()));
    expect(consiliumJson('predict', model, reversed).predictions).toEqual(applied.predictions);
    expect(readFileSync(report, 'utf8')).toContain(run.dataHash);
    expect(readFileSync(sheet, 'utf8').trim().split('\n')).toHaveLength(121);
  },
);

it('takes --positive where a table is inspected', () => {
  const file = table();
  expect(consiliumJson('inspect', file).positive).toBe('malignant');
  expect(consiliumJson('inspect', file, '--positive', 'benign').positive).toBe('benign');
});

it.runIf(existsSync('/dev/full'))('fails when its result cannot be written', () => {
  const stdio = ['ignore', openSync('/dev/full', 'w'), 'ignore'];
  expect(spawnSync('node', ['out/cli/consilium.js', 'inspect', table()], { stdio }).status).toBe(1);
});

describe('refuses with a clear message', () => {
  const refusal = (...args) => {
    const { status, stdout, stderr } = consilium(...args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).not.toMatch(/\n\s+at /);
    return stderr;
  };

  it.each([
    ['one class', relabelled(() => 'benign'), /only one class/],
    ['no labels', relabelled(() => ''), /No case has a label/],
    [
      'a second class of one case',
      relabelled((_, row) => (row === 1 ? 'rare' : 'benign')),
      /"rare" has only one/,
    ],
    ['constant features only', `a,b,label\n${'1,2,x\n1,2,y\n'.repeat(20)}`, /No feature varies/],
    ['an empty file', '', /empty/],
  ])('%s', (_, text, message) => {
    expect(refusal('run', table(text), '--label', 'label', ...SHORT)).toMatch(message);
  });

  it('a damaged model', () => {
    expect(refusal('predict', scratchFile('model.json', '{"format":'), table())).toMatch(/damaged/);
  });

  it('an output that cannot be written or would replace the table', () => {
    const file = table();
    expect(refusal('run', file, '--report', join(scratchFolder(), 'no', 'r.html'))).toMatch(/Cannot write/);
    expect(refusal('run', file, '--save-predictions', file)).toMatch(/overwritten/);
    expect(refusal('run', file, '--save-model', scratchFolder())).toMatch(/not an ordinary file/);
  });

  it('a label that is also the group', () => {
    expect(refusal('run', table(), '--label', 'label', '--group', 'label')).toMatch(/cannot be both/);
  });
});

it.each([
  ['a third class of one case', relabelled((label, row) => (row === 1 ? 'rare' : label)), /"rare".*left out/],
  [
    'constant and empty columns',
    editRows((cells, row) => [...cells, ...(row ? [5, ''] : ['flat', 'blank'])]),
    /flat/,
  ],
  ['two labels a class', relabelled((label, row) => (row <= 4 ? label : '')), /2 folds/],
])('gives a result with %s', (_, text, warning) => {
  const { metrics, predictions, warnings } = consiliumJson('run', table(text), '--label', 'label', ...SHORT);
  expect(warnings.join('\n')).toMatch(warning);
  const numbers = [...Object.values(metrics.auc), ...predictions.map(({ score }) => score)];
  expect(numbers.every(Number.isFinite)).toBe(true);
});
