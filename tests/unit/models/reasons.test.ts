import { expect, test } from 'vitest';
import { columnAtRows, textColumn } from '@core/data/dataset';
import { scoreCases } from '@core/experiment/model/trained-model';
import { learnerName } from '@core/learners/registry';
import { caseFields, typedColumns } from '@core/models/case-form';
import { explainCase } from '@core/models/explanation';
import { scoreReasons } from '@core/models/reasons';
import { range, sum } from '@core/numbers';
import {
  applied,
  datasetOfText,
  QUICK,
  runInProcess,
  syntheticCsv,
  withLearner,
} from '../../support/experiment';
import reference from './reasons-reference.json';

const total = ({ base, reasons }) => base + sum(reasons.map(({ value }) => value));

/** The reference's SVM, with `idle` more features in which every case is typical. */
function referenceReasons(idle) {
  const { gamma, bias, weights, vectors, typical, cases } = reference;
  const padded = (values) => [...values, ...range(idle).map(() => 0)];
  const encoders = padded(typical).map((fill, j) => ({
    type: 'numeric',
    name: `x${j}`,
    fill,
    offset: 0,
    unit: 1,
  }));
  const machine = {
    gamma,
    vectors: vectors.map(padded),
    machines: [{ coefficients: weights, bias }],
    advice: null,
  };
  const model = {
    pipeline: { classes: ['no', 'yes'], encoders, learner: 'svm', model: machine },
    positive: 1,
    columns: [],
  };
  const columns = encoders.map(({ name }, j) => ({
    name,
    type: 'numeric',
    values: Float64Array.from(cases, (own) => padded(own)[j]),
  }));
  return scoreReasons(model, { columns }, range(cases.length)).map(({ base, reasons }) => [
    base,
    ...range(typical.length).map((j) => reasons.find(({ feature }) => feature === `x${j}`).value),
  ]);
}

test.each([
  ['are the shap library’s exact values', 0, 5],
  ['are near them where the orders are sampled', 20, 1.5],
])('reasons %s', (_, idle, digits) => {
  expect(referenceReasons(idle)).toEqual(
    reference.reasons.map((own) => [reference.base, ...own].map((value) => expect.closeTo(value, digits))),
  );
});

const dataset = await datasetOfText(syntheticCsv().replace('weak', 'weak (mm)'));
const ALL = { ...QUICK, selector: 'none', features: 'auto', folds: 2, trees: 10 };
const { model } = runInProcess(dataset, ALL).result;

test.each(learnerName.options)(
  'the reasons of %s add up to the score, also with three classes',
  async (learner) => {
    for (const classes of [['benign', 'malignant'], ...(learner === 'card' ? [] : [['a', 'b', 'c']])]) {
      const cases = await datasetOfText(syntheticCsv({ classes, rows: 36, unlabelled: 6 }));
      const { model } = runInProcess(cases, { ...ALL, ...withLearner(learner) }).result;
      const { predictions } = applied(model, cases);
      expect(scoreReasons(model, cases, [0, 1]).map(total)).toEqual(
        [0, 1].map((row) => expect.closeTo(predictions[row].score, 4)),
      );
    }
  },
);

test('a case is told in words, with points that add up to its risk, and the training cases nearest to it', () => {
  const strong = dataset.columns.find(({ name }) => name === 'strong').values;
  const row = range(90).sort((a, b) => strong[b] - strong[a])[3];
  const columns = dataset.columns.map((column) => columnAtRows(column, [row]));
  const shown = explainCase(model, { columns }, { table: dataset, rows: range(90) });
  expect(shown.value).toBeCloseTo(applied(model, dataset).predictions[row].probabilities[1], 6);
  expect(total(shown)).toBeCloseTo(shown.value, 5);
  expect(shown.reasons[0].words).toBe('Strong: higher than 9 in 10 cases');
  expect([shown.finding, shown.similar[0], shown.doubts]).toEqual(['malignant', row, []]);
});

test('typed values are read as cells are, and what is left out gives no reason', () => {
  const columns = (...typed) => typedColumns(model, new Map(typed));
  const scoreOf = (text) => scoreCases(model.pipeline, { rows: 1, columns: columns(['weak (mm)', text]) });
  expect(['1,5', ' 1.5 mm', '0.15 cm'].map(scoreOf)).toEqual(range(3).map(() => scoreOf('1.5')));
  expect(() => scoreOf('1,500')).toThrow('could be 1.5 or 1500');
  expect(caseFields(model).find(({ name }) => name === 'site').levels).toEqual(['north', 'south']);
  const { reasons, doubts } = explainCase(model, { columns: columns(['strong', '3']) });
  expect([reasons.length, doubts]).toEqual([1, [expect.stringMatching(/^Missing.*site/)]]);
  const wild = [
    ...columns(['strong', '300'], ['noise1', '0'], ['noise2', '0']),
    textColumn('site', 'feature', ['north']),
  ];
  expect(explainCase(model, { columns: wild }).doubts[0]).toContain('Far from the training cases');
});

test('a wild value is named, even while most of the form is empty', () => {
  for (const learned of [undefined, { table: dataset, rows: range(90) }]) {
    const doubtOf = (text) =>
      explainCase(model, { columns: typedColumns(model, new Map([['strong', text]])) }, learned).doubts[0];
    expect(doubtOf('70')).toContain('Far from the training cases: strong 70.');
    expect(doubtOf('1')).toMatch(/^Missing/);
  }
});

test('a number that was only ever 0 or 1 in training is offered as a choice', () => {
  const columns = [{ name: 'strong', type: 'numeric', values: Float64Array.of(1, 0, NaN, 1, 2) }];
  const levelsOf = (rows) =>
    caseFields(model, { table: { columns }, rows }).find(({ name }) => name === 'strong').levels;
  expect([levelsOf(range(4)), levelsOf(range(5))]).toEqual([['0', '1'], undefined]);
});
