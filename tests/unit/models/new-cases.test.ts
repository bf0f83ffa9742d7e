import { describe, expect, it } from 'vitest';
import { positiveClass } from '@core/data/positive-class';
import { trainingTableOf, withPositive } from '@core/models/new-cases';
import { applied, datasetOfText, QUICK, runInProcess, syntheticCsv } from '../../support/experiment';
import { lines, read, times } from '../formats/reading';

const [header, ...rows] = syntheticCsv({ rows: 60, unlabelled: 0 })
  .trim()
  .split('\n')
  .map((line) => line.split(',').slice(1));

async function trained(table, options = {}, settings = { selector: 'none' }) {
  const { result, json } = runInProcess(await datasetOfText(lines(table), options), {
    ...QUICK,
    ...settings,
  });
  const apply = async (cases, model = result.model) =>
    applied(model, await datasetOfText(lines(cases), { like: trainingTableOf(model) }));
  const scores = async (cases) => (await apply(cases)).predictions.map(({ score }) => score);
  return { ...json, model: result.model, apply, scores };
}

describe('new cases without a header', async () => {
  const labelFirst = rows.map((row) => [row[5], ...row.slice(0, 5)]);
  const { scores } = await trained(labelFirst, { label: '#1' }, {});
  const expected = await scores(labelFirst);

  it('may be a single row, with or without its label', async () => {
    expect(await scores([labelFirst[0]])).toEqual([expected[0]]);
    expect(await scores([labelFirst[0].slice(1)])).toEqual([expected[0]]);
    expect((await read('1.5,2,3,benign\n')).dataset.rows).toBe(1);
    await expect(read('age,size,label\n')).rejects.toThrow(/no data rows/);
  });

  it('do not shift when a leading label is left out', async () => {
    expect(await scores(labelFirst.map((row) => row.slice(1)))).toEqual(expected);
  });

  it('keep a first row or a last column that is nearly or wholly empty', async () => {
    const sparse = ['', rows[0][0], '', '', '', ''];
    expect(await scores([sparse, ...labelFirst])).toHaveLength(61);
    expect(await scores([[...rows[0].slice(0, 4), '']])).toEqual(
      await scores([[...rows[0].slice(0, 4), 'NA']]),
    );
    await expect(scores([labelFirst[0].with(5, '')])).rejects.toThrow(/ends in a delimiter/);
  });

  it('are refused at any other width', async () => {
    await expect(scores(labelFirst.map((row) => [7, ...row]))).rejects.toThrow(/7 columns .* had 6/);
    await expect(scores(labelFirst.map((row) => row.slice(2)))).rejects.toThrow(/4 columns .* had 6/);
  });
});

describe('new cases with a header', async () => {
  const coded = rows.map((row, i) => [i % 3, ...row]);
  const names = ['grade', ...header];
  const { apply, scores, model, warnings } = await trained([names, ...coded], {
    types: [['grade', 'categorical']],
  });
  const [expected] = await scores([names, coded[0]]);

  it('may spell a category another way', async () => {
    const [respelled] = (await apply([names, coded[0].with(0, '0.0').with(5, 'NORTH')])).predictions;
    expect(respelled).toMatchObject({ score: expected, unusual: false });
    const [unseen] = (await apply([names, coded[0].with(5, 'east')])).predictions;
    expect(unseen.unusualReason).toMatch(/"site" that training never saw/);
  });

  it('are not refused for a stray in a column that the model does not know', async () => {
    const table = [['crp', ...names], ...coded.map((row, i) => [i ? i / 4 : '<5', ...row])];
    expect((await scores(table))[0]).toBe(expected);
  });

  it('get a warning when they are checked against another column', async () => {
    const { warnings } = await apply([names.with(-1, 'diagnosis'), ...coded]);
    expect(warnings.join()).toMatch(/learned "label", but is checked against "diagnosis"/);
  });

  it('can be scored for the other class', async () => {
    const fresh = coded.map((row) =>
      row.map((cell, at) => (at > 0 && at < row.length - 1 ? Number(cell) + 0.01 : cell)),
    );
    const own = await apply([names, coded[0], ...fresh]);
    const other = await apply([names, coded[0], ...fresh], withPositive(model, 'benign'));
    expect(other.predictions[0]).toMatchObject({ score: -expected, reachesThreshold: null });
    expect(other.validation.metrics.sensitivity).toEqual(own.validation.metrics.specificity);
  });

  it('come from a run that said it kept every feature', () => {
    expect(warnings.join()).toMatch(/every feature is kept, and not the 2/);
  });
});

it('reads a LIBSVM case that is one pair, or a label alone', async () => {
  const { scores } = await trained(rows.map((row, i) => [`${i % 2} 1:${row[0]} 2:${row[1]}`]));
  expect(await scores([['1:0.5']])).toEqual(await scores([['0 1:0.5 2:0']]));
  expect(await scores([['1']])).toEqual(await scores([['0 1:0 2:0']]));
});

it('learns from numbers whose squares round to 0', async () => {
  const { metrics } = await trained([['x', 'label'], ...rows.map((row) => [`${row[0]}e-300`, row[5]])]);
  expect(metrics.auc.value).toBeGreaterThan(0.85);
});

it('names the limit when the label has too many classes', async () => {
  const table = lines([['x', 'label'], ...times(153, (i) => [i / 7, `k${i % 51}`])]);
  await expect(read(table)).rejects.toThrow(/51 different values .* 50 classes/);
  expect((await read(table, { label: null })).dataset.classes).toEqual([]);
});

it.each([
  [['A', 'B'], [30, 20], null, 1],
  [['B', 'M'], [20, 30], null, 1],
  [['F', 'M'], [20, 30], null, 0],
  [['-1', '1'], [20, 30], '+1', 1],
])('of %j with %j cases and %j named, class %i is positive', (classes, counts, named, expected) => {
  expect(positiveClass(classes, counts, named)).toBe(expected);
});
