import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { checkTableSize } from '@core/formats/read-file';
import { chunksOf } from '@core/formats/text';
import { columnLetters } from '@core/formats/workbook/sheet';
import { bytesOf, read, times, workbook } from './reading';

describe('ARFF', () => {
  const HEAD = `% made for a test\n@RELATION t\n@attribute 'a b' REAL\n@attribute site { arm, 'left, leg', NA}\n@attribute class {no,yes} % last\n@data\n`;

  test('dense rows, with quotes, comments and weights; only a bare ? is missing', async () => {
    const { cells } = await read(`${HEAD}1.5,'left, leg',yes % seen\n?, NA, no, {2}\n3 arm ?\n`);
    expect(cells).toEqual([
      ['a b', 'site', 'class'],
      [1.5, 'left, leg', 'yes'],
      [null, 'NA', 'no'],
      [3, 'arm', null],
    ]);
  });

  test('a value that was not declared is reported', async () => {
    const { said, cells } = await read(`${HEAD}1,arm,no\n2,amr,yes\n3,arm,maybe\n`);
    expect(cells[2]).toEqual([2, 'amr', 'yes']);
    expect(said).toContain('"site" has values that are not declared: "amr", first at line 8');
    expect(said).toContain('"class" has values that are not declared: "maybe", first at line 9');
  });

  test('omitted sparse entries are zero, or the first value', async () => {
    const { cells } = await read(`${HEAD}{}\n{0 ?, 1 'left, leg', 2 yes}\n`);
    expect(cells.slice(1)).toEqual([
      [0, 'arm', 'no'],
      [null, 'left, leg', 'yes'],
    ]);
  });

  test.each([
    ['1,arm', 'line 7 has 2 values'],
    ['{3 1}', 'none of the 3 attributes'],
    ['{0 1, 0 2}', 'twice at line 7'],
    [`'${"\\'".repeat(200_000)},arm,no`, 'line 7 has 1 values'],
    ['{0 1', 'no closing brace'],
    ['high,arm,no', '"high" in data row 1 (line 7)'],
  ])('bad row %# is refused', async (row, message) => {
    await expect(read(HEAD + row)).rejects.toThrow(message);
  });
});

describe('LIBSVM', () => {
  test('omitted entries are zero, and -1 and 0 are classes', async () => {
    const { cells, dataset } = await read('# note\n0\n-1 qid:4 1:0.5 3:2 # note\n+1 2:1e-2\n');
    expect(cells.slice(1)).toEqual([
      [0, 0, 0, '0'],
      [0.5, 0, 2, '-1'],
      [0, 0.01, 0, '1'],
    ]);
    expect(dataset.origin.libsvm).toEqual({ indexBase: 1, width: 3 });
  });

  test('a later file keeps the index base and width of an earlier one', async () => {
    const { dataset } = await read('1 0:1 3:2\n-1 1:1\n');
    const like = { label: 'label', columns: dataset.columns, libsvm: dataset.origin.libsvm };
    expect((await read('1 1:7\n', { like })).cells[1]).toEqual([0, 7, 0, 0, '1']);
    await expect(read('1 0:7\n', { like: { ...like, libsvm: { indexBase: 1, width: 3 } } })).rejects.toThrow(
      'from 0',
    );
  });

  test('a row without a label is unlabelled', async () => {
    expect((await read('1:1 2:2\n1 2:3\n')).cells.slice(1)).toEqual([
      [1, 2, null],
      [0, 3, '1'],
    ]);
  });

  test.each([
    ['1 2:1 2:3', 'twice at line 2'],
    ['1 2:x', '"x" at line 2'],
    ['1 2', '"2" at line 2'],
  ])('%s is refused', async (row, message) => {
    await expect(read(`1 1:1\n${row}\n`)).rejects.toThrow(message);
  });
});

describe('Orange', () => {
  test('declared types and roles are obeyed', async () => {
    const { cells, roles } = await read(
      'kind\tx\tgrade\tskip\nd\tc\t1 2\tc\nclass \t\t\ti\na\t?\t1\t5\nb\t2.5\t2\t6\n',
      {},
      't.tab',
    );
    expect(cells.slice(1)).toEqual([
      [null, '1', 5, 'a'],
      [2.5, '2', 6, 'b'],
    ]);
    expect(roles).toEqual({ x: 'feature', grade: 'feature', skip: 'ignored' });
  });

  test('~ is missing', async () => {
    const { cells } = await read('x\tsite\ty\nc\td\td\n\t\tclass\n~\tarm\ta\n2\t~\t~\n', {}, 't.tab');
    expect(cells.slice(1)).toEqual([
      [null, 'arm', 'a'],
      [2, null, null],
    ]);
  });

  test.each(['\t\n', '', '\n\tclass\n'])('the third row may be %j', async (third) => {
    const { cells } = await read(`x\tclass\ncontinuous\tdiscrete\n${third}1\ta\n2\tb\n`, {}, 't.tab');
    expect(cells.slice(1)).toEqual([
      [1, 'a'],
      [2, 'b'],
    ]);
  });
});

const CASES = [
  ['x', 'class'],
  [1.234, 'a'],
  [2, 'b'],
];

async function editedWorkbook(edit, level: 0 | 6 = 6) {
  const parts = unzipSync(await workbook({ Cases: CASES }));
  const name = 'xl/worksheets/sheet1.xml';
  return zipSync(
    {
      [name]: strToU8(edit(strFromU8(parts[name]))),
      ...Object.fromEntries(Object.entries(parts).filter(([part]) => part !== name)),
    },
    { level },
  );
}

describe('XLSX', () => {
  test('the largest sheet is read, unless another is chosen', async () => {
    const bytes = await workbook({
      Notes: [
        ['y', 'class'],
        [9, 'c'],
      ],
      Cases: CASES,
    });
    expect(await read(bytes)).toMatchObject({ cells: CASES, said: expect.stringContaining('Notes, Cases') });
    for (const sheet of ['notes', '1']) expect((await read(bytes, { sheet })).cells[1]).toEqual([9, 'c']);
    await expect(read(bytes, { sheet: 'Other' })).rejects.toThrow('Notes, Cases');
  });

  test('a table away from A1, under a merged title', async () => {
    const data = [[], [null, { value: 'Audit', columnSpan: 2 }, null], ...CASES.map((row) => [null, ...row])];
    expect((await read(await workbook({ data }))).cells).toEqual(CASES);
  });

  test('numbers typed as text do not change those stored as numbers', async () => {
    const bytes = await workbook({ data: [...CASES, ['1,5', 'a'], ['2,5', 'b']] });
    expect((await read(bytes)).cells.map(([x]) => x)).toEqual(['x', 1.234, 2, 1.5, 2.5]);
    await expect(read(await workbook({ data: [...CASES, ['1,234', 'a']] }))).rejects.toThrow('ambiguous');
  });

  test('dates, truth values and labels merged across rows', async () => {
    const day = { value: new Date('2024-01-31'), format: 'dd/mm/yyyy' };
    const data = [
      ['seen', 'smoker', 'class'],
      [day, true, { value: 'a', rowSpan: 2 }],
      [day, false, null],
    ];
    const { cells, said } = await read(await workbook({ data }), { header: true });
    expect(cells[1]).toEqual(['2024-01-31', 'TRUE', 'a']);
    expect(cells[2][2]).toBe('a');
    expect(said).toContain('merged over several rows');
  });

  test('formatting far below the table does not count as rows', async () => {
    const bytes = await editedWorkbook((xml) =>
      xml.replace('</sheetData>', '<row r="900000"><c r="A900000"/></row>$&'),
    );
    expect((await read(bytes)).cells).toEqual(CASES);
  });
});

describe('limits', () => {
  const arff = (columns, rows) =>
    `@relation t\n${times(columns, (j) => `@attribute a${j} real\n`).join('')}@data\n${'{}\n'.repeat(rows)}`;

  test.each([
    ['rows', () => `x,class\n${'1,a\n'.repeat(500_001)}`, '500,000 rows'],
    ['columns', () => `${times(100_001, (j) => `c${j}`).join()}\n`, '100,000 columns'],
    ['an endless line', () => 'x'.repeat(17_000_000), 'characters a line'],
    ['a huge sparse index', () => '1 1:1 4000000000:1\n', '100,000 columns'],
    ['sparse LIBSVM cells', () => '1 99999:1\n'.repeat(501), '50,000,000 cells'],
    ['sparse ARFF cells', () => arff(1000, 50_001), '50,000,000 cells'],
  ])('%s', async (_, make, limit) => {
    const bytes = bytesOf(make());
    await expect(read(bytes)).rejects.toThrow(limit);
    expect(() => checkTableSize(() => chunksOf(bytes), {})).toThrow(limit);
  });

  test('exactly the most rows are allowed, with a title and blank rows besides', () => {
    const bytes = bytesOf(`Audit\nx,class\n${'1,a\n'.repeat(500_000)},\n,\n`);
    expect(() => checkTableSize(() => chunksOf(bytes), {})).not.toThrow();
  });

  test('a workbook whose few cells span too many', async () => {
    const cell = (i) => `<c r="${columnLetters(i + 3)}${i + 4}"><v>1</v></c>`;
    const rows = times(11_000, (i) => `<row r="${i + 4}"><c r="A${i + 4}"><v>1</v></c>${cell(i)}</row>`);
    await expect(
      read(await editedWorkbook((xml) => xml.replace('</sheetData>', `${rows.join('')}$&`))),
    ).rejects.toThrow('50,000,000 cells');
  });

  test.each([
    [1.5e9, 0, '1 GB'],
    [10, 6, 'does not unpack to what it declares'],
  ] as const)('a workbook whose sheet declares %d bytes', async (size, level, message) => {
    const bytes = Buffer.from(await editedWorkbook((xml) => xml + ' '.repeat(1e6), level));
    bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
    await expect(read(bytes)).rejects.toThrow(message);
  });
});
