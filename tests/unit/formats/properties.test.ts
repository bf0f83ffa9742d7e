import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '@core/errors';
import { toSpreadsheet, writeDataset } from '@core/formats/write-table';
import { understandTable } from '@core/tables/read-table';
import { bytesOf, lines, read, times } from './reading';

const runs = (count) => ({
  seed: Number(process.env.FUZZ_SEED ?? 7),
  numRuns: count * Number(process.env.FUZZ_SCALE ?? 1),
});

const number = fc.oneof(
  fc.integer({ min: -5000, max: 5000 }),
  fc.integer({ min: -1e6, max: 1e6 }).map((value) => value / 1000),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
);
const word = fc.constantFrom(
  'arm',
  'left leg',
  'é, è',
  'a;b',
  'say "hi"',
  "it's",
  '=1+1',
  'x|y',
  '50% {z}',
  'two\nlines',
);
const orGap = (cell) => fc.oneof({ weight: 6, arbitrary: cell }, fc.constant(null));

/** A header and rows: an id, a measurement that shows the decimal mark, any numbers and words, and a label. */
const table = fc
  .array(fc.constantFrom(number, number, word), { maxLength: 5 })
  .chain((kinds) =>
    fc
      .array(
        fc.tuple(fc.tuple(...kinds.map(orGap)), orGap(fc.constantFrom('benign', 'in situ', '-1', '0'))),
        { minLength: 2, maxLength: 15 },
      )
      .map((rows) => [
        ['id', 'size', ...kinds.map((_, j) => `v ${j}`), 'class'],
        ...rows.map(([cells, label], i) => [`P${i}`, i + 0.5, ...cells, label]),
      ]),
  );

const dialect = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|', ' '),
  decimal: fc.constantFrom('.', ','),
  end: fc.constantFrom('\n', '\r\n', '\r'),
  encoding: fc.constantFrom('utf8', 'marked utf8', 'marked utf16le', 'latin1'),
  gap: fc.constantFrom('', 'NA', '?', '#N/A'),
  quoteAll: fc.boolean(),
  padded: fc.boolean(),
  trailing: fc.boolean(),
  blankRows: fc.boolean(),
  title: fc.boolean(),
  shape: fc.constantFrom('upright', 'upright', 'headless', 'transposed'),
});

function written(
  rows,
  { delimiter, decimal, end, encoding, gap, quoteAll, padded, trailing, blankRows, title, shape },
) {
  const spelled = (cell) => {
    const text = typeof cell === 'number' ? `${cell}`.replace('.', decimal) : (cell ?? gap);
    const quoted =
      quoteAll || text.includes(delimiter) || /["\n]/.test(text) || (text === '' && delimiter === ' ');
    return `${padded ? ' ' : ''}${quoted ? `"${text.replaceAll('"', '""')}"` : text}`;
  };
  const shaped =
    shape === 'transposed'
      ? rows[0].map((_, j) => rows.map((row) => row[j]))
      : rows.slice(Number(shape === 'headless'));
  const body = shaped.map((row) => row.map(spelled).join(delimiter) + (trailing ? delimiter : ''));
  const text = [...(title ? ['Audit'] : []), ...body].join(blankRows ? end + end : end);
  return Buffer.from((encoding.startsWith('marked') ? '\uFEFF' : '') + text, encoding.replace('marked ', ''));
}

test('any table in any dialect reads back equal', async () => {
  await fc.assert(
    fc.asyncProperty(table, dialect, async (rows, how) => {
      // Text that is split at spaces has no way to hold a line break.
      fc.pre(how.delimiter !== ' ' || !rows.flat().includes('two\nlines'));
      const headless = how.shape === 'headless';
      const { cells } = await read(written(rows, how), headless ? { label: `#${rows[0].length}` } : {});
      // With no header, nothing tells an empty last column from a trailing delimiter.
      expect(cells.slice(Number(headless))).toEqual(rows.slice(Number(headless)));
    }),
    runs(600),
  );
});

test('any table reads back equal from a workbook, and from each export', async () => {
  await fc.assert(
    fc.asyncProperty(table, async (rows) => {
      const { cells, dataset } = await read(await toSpreadsheet(rows, 'xlsx'));
      expect(cells).toEqual(rows);
      for (const format of ['csv', 'xlsx', 'arff'] as const)
        expect((await read(await writeDataset(dataset, 't', format))).dataset).toEqual(dataset);
    }),
    runs(30),
  );
});

const matrix = fc.integer({ min: 1, max: 6 }).chain((width) =>
  fc
    .array(fc.array(fc.oneof(fc.constant(0), number), { minLength: width, maxLength: width }), {
      maxLength: 10,
    })
    .map((rows) => [times(width, () => 0.5), ...rows]),
);
const labelOf = (row) => ['-1', '1'][row % 2];
const entries = (values, mark, base) =>
  values.flatMap((value, j) => (value === 0 ? [] : [`${j + base}${mark}${value}`]));
const libsvm = (base) => (rows) =>
  lines(
    rows.map((row, i) => [labelOf(i), ...entries(row, ':', base)]),
    ' ',
  );
const WRITERS = {
  'LIBSVM from 0': libsvm(0),
  'LIBSVM from 1': libsvm(1),
  'sparse ARFF': (rows) =>
    `@relation t\n${rows[0].map((_, j) => `@attribute a${j} real\n`).join('')}@attribute class {-1,1}\n@data\n` +
    rows.map((row, i) => `{${entries([...row, i % 2], ' ', 0).join(', ')}}\n`).join(''),
  Orange: (rows) => {
    const top = [
      ['a', 'kind'],
      ['continuous', 'discrete'],
      ['', 'class'],
    ];
    const head = top.map(([cell, last], i) => [...rows[0].map((_, j) => (i === 0 ? cell + j : cell)), last]);
    return lines([...head, ...rows.map((row, i) => [...row, labelOf(i)])], '\t');
  },
};

test.each(Object.entries(WRITERS))('any matrix reads back equal from %s', async (_, write) => {
  await fc.assert(
    fc.asyncProperty(matrix, async (rows) => {
      expect((await read(write(rows))).cells.slice(1)).toEqual(rows.map((row, i) => [...row, labelOf(i)]));
    }),
    runs(100),
  );
});

const soundFile = fc.oneof(
  fc.tuple(table, dialect).map(([rows, how]) => written(rows, how)),
  ...Object.values(WRITERS).map((write) => matrix.map((rows) => bytesOf(write(rows)))),
  fc
    .tuple(table, fc.constantFrom('xlsx', 'arff'))
    .map(async ([rows, format]) =>
      writeDataset((await read(await toSpreadsheet(rows, 'csv'))).dataset, 't', format),
    ),
  fc.uint8Array({ maxLength: 60 }),
);
const damage = fc.record({
  at: fc.nat(),
  removed: fc.constantFrom(0, 0, 1, 2, 20, Infinity),
  added: fc.oneof(
    fc.uint8Array({ maxLength: 3 }),
    fc.constantFrom(...'"\',;\t\n\r {}:%#\\?', '99999999999', '1e999', '@data', '\n\n').map(bytesOf),
  ),
});

test('mangled bytes give a sound dataset or a clear error', async () => {
  await fc.assert(
    fc.asyncProperty(
      soundFile,
      fc.array(damage, { maxLength: 4 }),
      fc.record({ transpose: fc.boolean(), header: fc.boolean() }, { requiredKeys: [] }),
      async (file, damages, options) => {
        let bytes = await file;
        for (const { at, removed, added } of damages) {
          const start = at % (bytes.length + 1);
          bytes = Buffer.concat([bytes.subarray(0, start), added, bytes.subarray(start + removed)]);
        }
        const outcome = await understandTable(bytes, 't.tab', options).catch((error) => error);
        if (outcome instanceof InputError) return void expect(outcome.message).not.toMatch(/\bundefined\b/);
        if (outcome instanceof Error) throw outcome;
        const { rows, columns, labels, classes } = outcome.dataset;
        expect(labels).toHaveLength(rows);
        expect(labels.every((label) => label >= -1 && label < classes.length)).toBe(true);
        expect(new Set(columns.map(({ name }) => name)).size).toBe(columns.length);
        for (const { values, codes } of columns) {
          expect(values ?? codes).toHaveLength(rows);
          expect(values?.some((value) => Math.abs(value) === Infinity)).toBeFalsy();
        }
      },
    ),
    runs(1000),
  );
});
