import { describe, expect, it } from 'vitest';
import { columnAtRows, EXCLUDED, rowsWhere, textColumn } from '@core/data/dataset';
import { trainingCases } from '@core/data/training-cases';
import { caseMapping, mismatchOf } from '@core/models/mapping';
import { modelFileOf, writeModelFile } from '@core/models/model-file';
import { range, sum } from '@core/numbers';
import { lockedRows, rowsToLock } from '@core/resampling/test-lock';
import { applied, QUICK, runInProcess } from '../../support/experiment';
import { drawStudy } from '../../support/simulated-studies';

const named = (name, role, nameOf) => textColumn(name, role, range(200).map(nameOf));
const drawn = drawStudy({ cases: 200, features: 4, gap: 1 }, 1);
const whole = {
  ...drawn,
  columns: [
    ...drawn.columns,
    named('id', 'id', (row) => `case-${row}`),
    named('patient', 'group', (row) => `patient-${row >> 1}`),
    named('site', 'metadata', (row) => (row % 8 < 4 ? 'north' : 'south')),
  ],
};
const take = (rows, from = whole) => ({
  ...from,
  rows: rows.length,
  columns: from.columns.map((one) => columnAtRows(one, rows)),
  labels: Int32Array.from(rows, (row) => from.labels[row]),
});
const without = (dataset, ...names) => ({
  ...dataset,
  columns: dataset.columns.filter(({ name }) => !names.includes(name)),
});
const changed = (dataset, name, change) => ({
  ...dataset,
  columns: dataset.columns.map((one) => (one.name === name ? { ...one, ...change(one) } : one)),
});
const [north, south] = [true, false].map((side) => range(200).filter((row) => row % 8 < 4 === side));
const { result } = runInProcess(take(north), { ...QUICK, features: 3 });
const apply = (dataset, mapping = {}, model = result.model) =>
  applied(model, dataset, caseMapping.parse(mapping));
const external = apply(take(south));

describe('a test set', () => {
  const flipped = {
    ...whole,
    labels: whole.labels.map((label, row) => (south.includes(row) ? 1 - label : label)),
  };

  it.each([
    ['by a column', { testWhere: 'site=south' }, undefined],
    ['that is locked', {}, { locked: { rows: south, scoredBefore: 0 } }],
  ])('%s has labels that reach no model', (_, settings, record) => {
    const [given, other] = [whole, flipped].map(
      (dataset) => runInProcess(dataset, { ...QUICK, ...settings }, record).result,
    );
    expect(other.model).toEqual(given.model);
    expect(other.predictions).toEqual(given.predictions);
    expect(other.test.metrics.auc.value).toBeCloseTo(1 - given.test.metrics.auc.value, 10);
    expect(given.final.fitted.labelled).toBe(100);
    expect(apply(whole, {}, given.model).validation.metrics.auc).toEqual(given.test.metrics.auc);
  });

  it('takes whole patients, and later cases that meet its condition', () => {
    const first = take(range(100));
    const lock = (rule) =>
      lockedRows(whole, { ...rule, rows: rowsToLock(first, rule), size: 100, usedBy: 0 });
    expect(lock({ testWhere: 'site=south', testShare: 0 })).toEqual(south);
    const { labels } = trainingCases(whole, lock({ testWhere: 'id=case-4', testShare: 0 }));
    expect(rowsWhere({ labels }, (label) => label === EXCLUDED)).toEqual([4, 5]);
    const test = lock({ testWhere: null, testShare: 0.2 });
    expect([test.length, new Set(test.map((row) => row >> 1)).size]).toEqual([20, 10]);
  });
});

describe('training cases', () => {
  it.each([[[]], [['id', 'patient']], [['id', 'patient', 'x3']]])(
    'are left out of a validation, also without %j',
    (dropped) => {
      const {
        overlap,
        validation,
        byCase = validation,
        warnings,
      } = apply(without(take([...north.slice(0, 30).reverse(), ...south]), ...dropped));
      expect(overlap).toBe(30);
      expect(byCase.metrics.auc.value).toBe(external.byCase.metrics.auc.value);
      expect(warnings.join('\n')).toContain('trained on 30 of these 130 cases');
    },
  );

  it('alone make no validation', () => {
    expect(apply(take(north.toReversed()))).toMatchObject({
      overlap: 100,
      validation: null,
    });
  });

  it('are not taken for another clinic’s cases with the same ids, but its patients must be called new', () => {
    const alike = ['id', 'patient'].reduce(
      (dataset, name) => changed(dataset, name, () => take(north).columns.find((one) => one.name === name)),
      take(south),
    );
    expect(apply(alike)).toMatchObject({ overlap: 0, patientOverlap: 100, validation: null });
    expect(apply(alike, { newPatients: true }).validation).toEqual(external.validation);
  });

  it('are not taken for new cases that coincide with them in coarse columns', () => {
    const coarse = {
      ...drawn,
      columns: drawn.columns.map((one) => ({ ...one, values: one.values.map(Math.round) })),
    };
    const { model } = runInProcess(take(north, coarse)).result;
    expect([south, north.toReversed()].map((rows) => apply(take(rows, coarse), {}, model).overlap)).toEqual([
      0, 100,
    ]);
  });

  it('are recognised however a spreadsheet has spelled their patients’ ids', () => {
    const spelled = (dataset, spell) =>
      changed(dataset, 'patient', ({ levels }) => ({ levels: levels.map((_, at) => spell(at)) }));
    const { model } = runInProcess(spelled(take(north), (at) => `00${at}`)).result;
    const returning = spelled(
      changed(take(north), 'id', ({ levels }) => ({ levels: levels.map((id) => `${id}b`) })),
      (at) => `${at}.0`,
    );
    const later = {
      ...returning,
      columns: [...take(south).columns.slice(0, 4), ...returning.columns.slice(4)],
    };
    expect(apply(later, {}, model)).toMatchObject({ overlap: 0, patientOverlap: 100 });
  });

  it('are not named in the model file', () => {
    expect(writeModelFile(modelFileOf(result, 'Model'))).not.toMatch(/case-\d|patient-\d/);
  });
});

describe('another clinic’s table', () => {
  const theirs = { ...changed(take(south), 'x0', () => ({ name: 'First' })), classes: ['well', 'ill'] };
  const classes = [
    ['well', 'no'],
    ['ill', 'yes'],
  ];

  it('gives the same figures once its names are matched', () => {
    expect(mismatchOf(result.model, theirs)).toMatchObject({
      absent: ['x0'],
      unknownClasses: [{ name: 'well' }, { name: 'ill' }],
    });
    const { validation, warnings } = apply(theirs, { columns: [['x0', 'First']], classes });
    expect(validation).toEqual(external.validation);
    expect(warnings.join('\n')).toContain(
      'Matched by the user: "First" as "x0", "well" as "no", "ill" as "yes".',
    );
  });

  it('can go on without a column, under a caution', () => {
    const { validation, byCase, warnings } = apply(theirs, { columns: [['x0', null]], classes });
    expect([validation, byCase].map(({ confusion }) => sum(confusion.flat()))).toEqual([50, 100]);
    expect(warnings.join('\n')).toContain('applied without "x0"');
  });

  it('has its empty and shifted columns named', () => {
    const empty = changed(take(south), 'x0', ({ values }) => ({ values: values.map(() => NaN) }));
    const { shifts, warnings } = apply(
      changed(empty, 'x1', ({ values }) => ({ values: values.map((value) => value + 3) })),
    );
    expect(warnings.join()).toMatch(/Empty for every case.*"x0".*Shifted.*"x1"/);
    expect(shifts.find(({ feature }) => feature === 'x0').here).toEqual({ missing: 1, mean: null });
    expect(external.warnings.join()).not.toMatch(/Empty|Shifted/);
  });

  it('has no prediction for an excluded case', () => {
    const dataset = take(south);
    expect(
      apply({ ...dataset, labels: dataset.labels.with(0, EXCLUDED) }).predictions.map(({ row }) => row),
    ).toEqual(range(99).map((row) => row + 1));
  });
});
