import { readFileSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { consilium, consiliumJson, scratchFile } from '../support/cli';
import { externalPath, hasExternalData, samplePath } from '../support/data';

/** What the files cannot decide: the flags to give, and what the reading without them must say. */
const UNDECIDED = {
  'ISIC-2017_Validation_Part3_GroundTruth.csv': { flags: ['--all-zero', 'nevus'], hint: '--all-zero' },
  'nki.csv': { flags: ['--label', 'Metastasis'], hint: '--label' },
};

describe.skipIf(!hasExternalData)('real files', () => {
  const { files } = hasExternalData
    ? JSON.parse(readFileSync(externalPath('imports', 'expected.json'), 'utf8'))
    : { files: { none: {} } };

  test.each(Object.keys(files))('%s gives its recorded figures', (name) => {
    const [path, expected, undecided] = [externalPath('imports', name), files[name], UNDECIDED[name]];
    if (undecided) expect(consilium('inspect', path).stderr).toContain(undecided.hint);
    const read = consiliumJson('inspect', path, ...(undecided?.flags ?? []));
    const names = (wanted) => read.columns.filter(wanted).map((column) => column.name);
    expect(read).toMatchObject({
      rows: expected.rows,
      label: expected.label_column,
      id: expected.transposed ? '#1' : expected.id_column,
      unlabelled: expected.unlabelled_rows,
      missingCells: expected.missing_cells,
    });
    expect(read.classes).toEqual(expected.class_counts ?? {});
    expect(read.features).toHaveLength(expected.feature_columns);
    expect(names(({ role }) => role === 'metadata')).toEqual(expected.other_columns);
    expect(names(({ role, type }) => role === 'feature' && type !== 'numeric')).toEqual(
      expected.text_feature_columns,
    );
    const warnings = read.warnings.join('\n');
    for (const column of expected.label_leaking_columns ?? [])
      expect(read.questions.map(({ text }) => text).join()).toContain(`"${column}"`);
    if (expected.distinct_ids !== null && expected.distinct_ids < expected.rows)
      expect(warnings).toContain(`${expected.distinct_ids} ids in ${expected.rows} rows`);
  });
});

test('a sample reads with no flags and no warnings', () => {
  const { status, stdout, stderr } = consilium('inspect', samplePath('wdbc'));
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toContain('569 rows, 30 features, 0 missing cells. Label: diagnosis.');
});

test('flags override each guess', () => {
  const file = scratchFile('t.txt', 'junk:line\n7:1,234:a:0:x\n7:-9:b:1:y\n8:2,5:a:2:z\n');
  const flags =
    '--delimiter : --decimal , --skip-rows 1 --no-header --label #4 --unlabelled 0 --group #1 --ignore #5 --missing=-9';
  expect(consiliumJson('inspect', file, ...flags.split(' '))).toMatchObject({
    rows: 3,
    features: ['#2', '#3'],
    group: '#1',
    classes: { 1: 1, 2: 1 },
    unlabelled: 1,
    missingCells: 1,
  });
});

test.each([
  ['a;class\n1,234;x\n2,345;y\n', [], '--decimal'],
  ['a,b,class\n1,2,x\n3,y\n', [], 'line 3'],
  ['a,class\n1,x\n', ['--label', 'b'], 'no column "b"'],
  ['a,class\n1,x\n', ['--encoding', 'klingon'], '--encoding'],
  ['a,class\n1,x\n', ['--delimiter', 'ab'], 'one character'],
])('%j %j ends with status 2 and says why', (text, flags, message) => {
  const { status, stdout, stderr } = consilium('inspect', scratchFile('t.csv', text), ...flags);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('a file over 1 GB is refused', () => {
  const file = scratchFile('t.csv', 'a,b\n');
  truncateSync(file, 2 ** 30 + 1);
  expect(consilium('inspect', file)).toMatchObject({ status: 2, stderr: expect.stringContaining('1 GB') });
});

test("a model remembers a LIBSVM file's index base and width", () => {
  const rows = Array.from({ length: 20 }, (_, i) => `${i % 2} 0:${i / 20} 1:${(i % 2) + i / 50} 3:${i % 3}`);
  const model = scratchFile('model.json', '');
  const flags = [
    '--feature',
    'f1',
    '--selector',
    'none',
    '--learner',
    'svm',
    '--folds',
    2,
    '--workers',
    1,
    '--save-model',
    model,
  ];
  consiliumJson('run', scratchFile('train.svm', rows.join('\n')), ...flags);
  const predict = (text) => consiliumJson('predict', model, scratchFile('new.svm', text)).predictions;
  expect(predict('1 1:1.2\n0 1:0.1\n')).toEqual(predict('1 0:0 1:1.2 3:0\n0 1:0.1\n'));
});

test('a bound with a decimal comma is one missing token', () => {
  const file = scratchFile('t.csv', 'x;class\n5;a\n<0,5;b\n1,5;a\nn.d.;b\n2;a\n');
  expect(consilium('inspect', file).stderr).toContain('--missing "<0,5"');
  expect(consiliumJson('inspect', file, '--missing', '<0,5,n.d.').missingCells).toBe(2);
});
