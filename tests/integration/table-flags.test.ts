import { expect, test } from 'vitest';
import { consilium, consiliumJson, scratchFile } from '../support/cli';

const path = (name) => `tests/fixtures/tables/${name}`;

test.each([
  ['faults/header-on-row-10.xlsx', '--header-row 10', { rows: 16, label: 'Diagnosis' }],
  [
    'faults/region-na.csv',
    '--not-missing-in region=NA --missing-in sodium=139.98,140.53',
    { missingCells: 3 },
  ],
  ['formats/ward.xls', '--skip-hidden', { rows: 5, format: 'xls' }],
  ['formats/clinic.zsav', '--no-value-labels', { classes: { 0: 11, 1: 11 }, format: 'spss' }],
])('%s %s', (name, flags, expected) => {
  expect(consiliumJson('inspect', path(name), ...flags.split(' '))).toMatchObject(expected);
});

test('a comma parts a list, unless the table has it in a name or a value', () => {
  const troponin = ['<0,5', '5', '0,5', 'not done, clotted', '999', '1,2', '2,2', '3,2'];
  const rows = troponin.map((cell, i) => `${i % 3};${40 + i};${i % 4};${cell};${'bm'[i % 2]}`);
  const table = scratchFile('cases.csv', ['Stage, final;age;grade;trop;class', ...rows].join('\n'));
  const missing = ['--missing', '<0,5,not done, clotted,999'];
  expect(consiliumJson('inspect', table, ...missing, '--ignore', 'age,Stage, final')).toMatchObject({
    features: ['grade', 'trop'],
    missingCells: 3,
  });
  const inspect = (codes) => consilium('inspect', table, ...missing, '--missing-in', `trop=${codes}`);
  expect(inspect('0,5').stderr).toContain('Write 0.5 for one, or 0, 5 for two');
  expect(inspect('0.5').stdout).toContain('4 missing cells');
});

test('a column’s tokens need the column', () => {
  expect(consilium('inspect', path('faults/region-na.csv'), '--missing-in', 'NA')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('as in region=NA'),
  });
});

test('cells that differ only by their slide score well only when the slides are split', () => {
  const flags = '--selector none --learner svm --scale standard --folds 4 --workers 1'.split(' ');
  const auc = (...more) =>
    consiliumJson('run', path('faults/qupath-cells.tsv'), ...flags, ...more).metrics.auc.value;
  expect(auc('--no-group')).toBeGreaterThan(0.9);
  expect(auc()).toBeLessThan(0.7);
});
