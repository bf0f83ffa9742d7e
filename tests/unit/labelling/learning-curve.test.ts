import { expect, test } from 'vitest';
import { learningCurve } from '@core/labelling/learning-curve';
import { range } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { blobs, datasetOf } from '../methods/tables';

test('says that labels add little where a few are enough', () => {
  const curve = learningCurve(blobs({ rows: 200, gap: 6 }), []);
  expect(curve).toMatchObject({ verdict: 'level', cases: 200 });
  expect(curve.points.map(({ labels }) => labels)).toEqual([20, 40, 80, 160]);
});

test('says that labels still help where the boundary is intricate', () => {
  const random = createRandom(1, 'corners');
  const points = range(80).map(() => range(4).map(() => normal(random, random() < 0.5 ? -1 : 1, 0.2)));
  const labels = points.map(([a, b, c, d]) => Number(a * b * c * d > 0));
  expect(learningCurve(datasetOf(points, labels), []).verdict).toBe('rising');
});

test('promises nothing on noise', () => {
  for (const seed of range(4))
    expect(learningCurve(blobs({ rows: 100, gap: 0, seed }), []).verdict).toBe('chance');
});

test('scores no picked label, however easy those cases are', () => {
  const [easy, noise] = [blobs({ rows: 200, gap: 9 }), blobs({ rows: 200, gap: 0 })];
  const columns = easy.columns.map((column, j) => ({
    ...column,
    values: column.values.map((value, row) => (row < 160 ? value : noise.columns[j].values[row])),
  }));
  expect(learningCurve({ ...easy, columns }, []).points.at(-1).value).toBeGreaterThan(0.8);
  expect(learningCurve({ ...easy, columns }, range(160))).toMatchObject({ verdict: 'chance', cases: 40 });
  expect(learningCurve(easy, range(181))).toEqual({ verdict: 'few' });
  const ofOneClass = range(200).filter((row) => row % 2 === 1);
  expect(learningCurve(easy, ofOneClass)).toEqual({ verdict: 'few' });
});

test('gives no figure while a column may give the answer away', () => {
  expect(learningCurve({ ...blobs({ rows: 100, gap: 9 }), origin: {} }, [])).toEqual({ verdict: 'question' });
});
