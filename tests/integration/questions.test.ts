// Tables with no signal that once gave a good result, on the command line.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { groupBy } from '@core/group-by';
import { range } from '@core/numbers';
import { consilium, consiliumJson, scratchFile, scratchFolder } from '../support/cli';
import { drawCohort } from '../support/follow-up';

const FAULTS = 'tests/fixtures/faults';
const fault = (number, name) =>
  join(
    FAULTS,
    readdirSync(FAULTS).find((folder) => folder.startsWith(`${number}-`)),
    name,
  );
const QUICK = ['--selector', 'none', '--learner', 'svm', '--folds', 3, '--repeats', 1];

function expectChance(file, ...flags) {
  const result = consiliumJson('run', file, ...QUICK, ...flags);
  expect(result.metrics.auc.low).toBeLessThan(0.5);
  expect(result.metrics.auc.value).toBeLessThan(0.7);
  return result;
}

describe('the patient', () => {
  it.each([
    [28, 'a.csv'],
    [43, 'pid.csv'],
    [43, 'redcap.csv'],
    [45, 'neardup.csv'],
    [45, 'neardup-age.csv'],
  ])('of %i/%s stays in one fold, with no flag', (number, name) => {
    expectChance(fault(number, name));
  });

  it('is found at the start of image names, and a label table’s other columns stay metadata', () => {
    const folder = fault(29, 'a');
    const names = ['benign', 'malignant'].flatMap((label) =>
      readdirSync(join(folder, label)).map((name) => [name, label]),
    );
    const lines = names.map(([name, label]) => `"${name}",${label},${label === 'benign' ? 0 : 3}`);
    const labels = scratchFile('labels.csv', ['image,diagnosis,grade', ...lines].join('\n'));
    const table = join(scratchFolder(), 'f.csv');
    consiliumJson('extract', folder, '--out', table, '--modality', 'histopathology', '--labels', labels);
    expect(consiliumJson('inspect', table).features).not.toContain('grade');
    const { predictions } = expectChance(table);
    const folds = groupBy(predictions, ({ id }) => /slide\d+/.exec(id)[0]);
    expect([...folds.values()].map((tiles) => new Set(tiles.map(({ fold }) => fold)).size)).toEqual(
      Array(12).fill(1),
    );
  });

  it('is one case when the outcome is on another row', () => {
    expect(consiliumJson('inspect', fault(35, 'a.csv'), '--group', 'record_id').rows).toBe(60);
  });
});

describe('what is known beforehand', () => {
  it.each([
    [31, 'a.csv', 'ferritin', []],
    [37, 'a.csv', 'os_months', ['--label', 'os_status']],
    [42, 'a.csv', 'histology', []],
    [46, 'leak-cat.csv', 'treatment', []],
    [46, 'leak-num.csv', 'followup_months', []],
    [46, 'grade.csv', 'grade', []],
  ])('is asked of %i/%s, and either flag answers', (number, name, column, flags) => {
    const file = fault(number, name);
    expect(consiliumJson('inspect', file, ...flags).questions).toEqual([
      { code: 'known-beforehand', column, text: expect.stringContaining(column) },
    ]);
    const { status, stderr } = consilium('run', file, ...flags);
    expect(status).toBe(2);
    expect(stderr).toMatch(new RegExp(`--ignore "?${column}.*--feature "?${column}`));
    for (const flag of ['--ignore', '--feature'])
      expect(consiliumJson('inspect', file, ...flags, flag, column).questions).toEqual([]);
  });

  it.each([['select'], ['study', 'label-ratio']])('stops %s too', (...command) => {
    expect(consilium(...command, fault(31, 'a.csv'))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('ferritin'),
    });
  });

  it('is asked of a code such as 999', () => {
    const file = fault(51, 'm999.csv');
    expect(consiliumJson('inspect', file).questions).toMatchObject([{ code: 'missing-code', column: 'age' }]);
    expect(consiliumJson('inspect', file, '--missing', 999).questions).toEqual([]);
  });
});

describe('the outcome', () => {
  it.each([
    ['a.dta', 'Progressed'],
    ['c.csv', '1'],
  ])('of %s has its event from a code or a heading', (name, positive) => {
    expect(consiliumJson('inspect', fault(33, name))).toMatchObject({ positive, positiveIsGuess: false });
  });

  it('is not SPSS’s filter, which with its weight is no predictor', () => {
    const { label, features, warnings } = consiliumJson('inspect', fault(34, 'a.sav'));
    expect(label).toBe('relapse');
    expect(features.join()).not.toMatch(/filter|weight|wt/);
    expect(warnings.join()).toContain('filter_$');
  });

  it('is not known where it says so', () => {
    expect(Object.values(consiliumJson('inspect', fault(36, 'a.csv')).classes).sort()).toEqual([20, 8]);
  });

  it('is offered a cut point if it has many numbers', () => {
    const lines = range(80).map((row) => `${(row * 37) % 11},${row + 0.5}`);
    const file = scratchFile('a.csv', ['x,hba1c', ...lines].join('\n'));
    expect(consilium('run', file, '--label', 'hba1c')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--cut-point'),
    });
    const { classes } = consiliumJson('inspect', file, '--label', 'hba1c', '--cut-point', 60);
    expect(Object.values(classes).sort()).toEqual([20, 60]);
  });
});

describe('a model’s training patients', () => {
  function trainedOn(file) {
    const model = join(scratchFolder(), 'model.json');
    consiliumJson('run', file, ...QUICK, '--save-model', model);
    return (...args) => consiliumJson('predict', model, ...args);
  }

  it('are known by ids that a workbook shows with zeros', () => {
    const predict = trainedOn(fault(30, 'a-train.csv'));
    const [shown, typed] = ['a.xlsx', 'a-same.csv'].map((name) => predict(fault(30, name)));
    expect(shown.cautions).toEqual(typed.cautions);
    expect(shown.cautions[0]).toMatchObject({
      code: 'training-cases',
      text: expect.stringContaining('20 new cases'),
    });
  });

  it('are known by id alone', () => {
    const { metrics, cautions } = trainedOn(fault(44, 'visit1.csv'))(fault(44, 'visit2.csv'));
    expect(metrics).toBeUndefined();
    expect(cautions[0].text).toContain('not an external validation');
  });

  it('are known by their values, with a column missing or in other units', () => {
    const predict = trainedOn(fault(44, 'sepsis.csv'));
    for (const [name, ...flags] of [['clinic_missing.csv', '--without', 'lactate'], ['clinic_units.csv']])
      expect(predict(fault(44, name), ...flags).warnings.join()).toContain('trained on 30 of these 150');
  });
});

it('asks about follow-up that is given as dates, and takes either answer', () => {
  const day = (days) => new Date(Date.UTC(2010, 0, 1 + days)).toJSON().slice(0, 10);
  const lines = drawCohort(200, 1).patients.map(({ cells }, at) =>
    cells.toSpliced(6, 1, day(7 * at), day(7 * at + Math.round(365.25 * cells[6]))),
  );
  const file = scratchFile('dated.csv', ['id,a,b,c,d,e,surgery,last seen,status', ...lines].join('\n'));
  expect(consiliumJson('inspect', file).questions).toMatchObject([
    { code: 'follow-up', column: 'last seen' },
  ]);
  for (const command of [['run'], ['select'], ['study', 'label-ratio']]) {
    const { status, stderr } = consilium(...command, file);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/--since "surgery".*--no-time/)]);
  }
  const timed = consiliumJson(
    'run',
    file,
    ...QUICK,
    '--time',
    'last seen',
    '--since',
    'surgery',
    '--horizon',
    1826,
  );
  expect(timed.data.censored).toBeGreaterThan(0);
  const swapped = consilium('run', file, '--time', 'surgery', '--since', 'last seen', '--horizon', 1826);
  expect(swapped.stderr).toContain('may be swapped');
  const plain = consiliumJson('run', file, ...QUICK, '--no-time');
  expect(plain.cautions.map(({ code }) => code)).toContain('censoring');
  const again = consiliumJson('run', file, '--spec', scratchFile('spec.json', JSON.stringify(plain.spec)));
  expect(again.metrics).toEqual(plain.metrics);
});
