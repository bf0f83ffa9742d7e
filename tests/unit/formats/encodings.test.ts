import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { expect, test } from 'vitest';
import { withFlags } from '../../../main/cli/output';
import { lines, read, times } from './reading';

const tableWith = (word) =>
  lines([['x', 'class'], ...times(20, (row) => [row / 2, row % 2 ? word : 'benign'])]);
const WESTERN = [
  'bénin',
  'à revoir',
  '2 à 3',
  'è benigno',
  'µm',
  '10³/µL',
  'año',
  'Größe',
  'Ærø',
  '£5',
  'ÉTÉ',
  'não',
];

test.each([
  ...WESTERN.map((word) => [word, 'windows-1252']),
  ['меланома', 'windows-1251'],
  ['нет', 'windows-1251'],
])('"%s" is read from %s, UTF-8 and UTF-16', async (word, encoding) => {
  const text = tableWith(word);
  for (const bytes of [
    createSinglebyteEncoder(encoding)(text),
    Buffer.from(text),
    Buffer.from(`\uFEFF${text}`, 'utf16le'),
  ])
    expect((await read(bytes)).dataset.classes).toContain(word);
});

test('another encoding can be named', async () => {
  const bytes = createSinglebyteEncoder('windows-1250')(tableWith('złośliwy'));
  expect((await read(bytes, { encoding: 'windows-1250' })).dataset.classes).toContain('złośliwy');
});

test('a notice names no flag until the command line words its remedy', async () => {
  const [guess] = (await read(createSinglebyteEncoder('windows-1252')(tableWith('bénin')))).warnings;
  expect(guess.text).toBe('The file was read as windows-1252.');
  expect(withFlags(guess)).toBe(`${guess.text} To mend letters that look wrong, use --encoding.`);
});
