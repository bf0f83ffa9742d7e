import { expect, it } from 'vitest';
import { drawForPrint } from '@core/report/drawing/draw';
import { textWidth } from '@core/report/drawing/text';
import { tableForClipboard } from '@core/report/writers/clipboard';

const textsOf = ({ marks }) => marks.filter((mark) => 'text' in mark);
const axis = { title: 'Share', min: 0, max: 1 };
const diagonal = [0, 1].map((end) => ({ x: end, y: end }));

it('wraps a long name, and neither cuts it nor lets it leave the picture', () => {
  const labels = [
    'Round dark spots that are surrounded by skin, as a share of the whole lesion',
    'x'.repeat(90),
  ];
  const series = [{ name: 'Score', ink: 0, values: [1, -0.5] }];
  const drawing = drawForPrint({
    kind: 'bars',
    labels,
    series,
    category: '',
    value: { title: '' },
    horizontal: true,
  });
  const names = textsOf(drawing).filter(({ anchor }) => anchor === 'end');
  expect(
    names
      .map(({ text }) => text)
      .join('')
      .replaceAll(' ', ''),
  ).toBe(labels.join('').replaceAll(' ', ''));
  for (const { x, text } of names) expect(x).toBeGreaterThan(textWidth(text));
});

it('draws a square plot, in which a line shows from under its equal', () => {
  const series = ['First', 'Second'].map((name, ink) => ({ name, ink, points: diagonal }));
  const drawing = drawForPrint({ kind: 'lines', series, x: axis, y: axis, square: true });
  const [under, over] = drawing.marks.filter(({ tip }) => tip);
  const [left, bottom, right, top] = under.path.match(/[\d.]+/g).map(Number);
  expect(right - left).toBeCloseTo(bottom - top, 0);
  expect(under.width).toBeGreaterThan(over.width + 2);
  expect(over.dash).not.toEqual(under.dash);
  expect(textsOf(drawing).map(({ text }) => text)).toContain('Second: the same as First');
});

it('copies a table in which text stays text', () => {
  const { html, text } = tableForClipboard([
    ['<b>Name</b>', 'Value'],
    ['=1+1', '-0.5 (-0.9 to 0.1)'],
    ['-1+2', 3],
  ]);
  expect(html).toContain('<th>&#60;b&#62;Name');
  expect(text).toBe("<b>Name</b>\tValue\n'=1+1\t-0.5 (-0.9 to 0.1)\n'-1+2\t3");
});
