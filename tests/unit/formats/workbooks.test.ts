import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { numberStyle } from '@core/formats/workbook/sheet';
import { toSpreadsheet, writeDataset } from '@core/formats/write-table';
import { fixture, read, times, withPart, workbook } from './reading';

const SHEET = 'xl/worksheets/sheet1.xml';
const CASES = [['x', 'y', 'class'], ...times(4, (i) => [i + 0.5, 9 - i, 'ab'[i % 2]])];
const withRows = async (rows) =>
  withPart(await workbook({ CASES }), SHEET, (xml) => xml.replace('</sheetData>', `${rows}$&`));

describe.each(['xlsx', 'xls', 'ods'])("LibreOffice's %s", (format) => {
  const ward = fixture(`formats/ward.${format}`);

  test('gives the results of formulas, long text, and no comments', async () => {
    const reading = await read(ward);
    expect(reading.format).toBe(format);
    expect(reading.cells.slice(0, 4)).toEqual([
      ['id', 'visits', 'copy', 'quarter', 'often', 'notes', 'class'],
      ['C1', 1, 1, 0.25, 'FALSE', 'room  1', 'benign'],
      ['C2', 2, 2, null, 'FALSE', 'room  2', 'malignant'],
      ['C3', 3, 3, 0.75, 'TRUE', 'a'.repeat(5000) + 'ж'.repeat(5000), 'benign'],
    ]);
  });

  test('points out what is hidden, and can leave it out', async () => {
    const { said } = await read(ward);
    expect(said).toContain('with its 1 hidden row (8) and 1 hidden column (C)');
    expect(said).toContain('"Cases", was read. The sheets are: Cases, Old (hidden)');
    const { cells } = await read(ward, { skipHidden: true });
    expect(cells.map(([id]) => id)).toEqual(['id', 'C1', 'C2', 'C3', 'C4', 'C6']);
    expect(cells[0]).not.toContain('copy');
    expect((await read(ward, { sheet: 'Old' })).cells.slice(1)).toEqual(times(40, () => [1.5, 'old']));
  });
});

test('a plain ODS file', async () => {
  const { cells } = await read(fixture('faults/cases.ods'));
  expect(cells).toHaveLength(13);
  expect(cells.slice(0, 2)).toEqual([
    ['age', 'size', 'outcome'],
    [40, 4.04, '0'],
  ]);
});

test.each([
  ['chartsheet', 20, ['P0', 77.1, 3.88], ''],
  ['othersheet', 20, ['P0', 31.8, 1.24], 'The sheets are: Sheet, notes'],
  ['hiddenrows', 20, ['P0', 71.4], '10 hidden rows (2, 3, 4, 5, 6, 7, 8, 9, 10, 11) and 1 hidden column (C)'],
  ['hiddensheet', 20, ['P0', 36.7, 4.39], 'largest visible sheet, "Final"'],
  ['stray-cell', 60, [], 'left out: XFD3000'],
])('%s.xlsx', async (name, rows, first, notice) => {
  const { dataset, cells, said } = await read(fixture(`faults/${name}.xlsx`));
  expect(dataset.rows).toBe(rows);
  expect(cells[1].slice(0, first.length)).toEqual(first);
  expect(said).toContain(notice);
});

test('a chart sheet may come first', async () => {
  const turned = (xml) => xml.replace(/(<sheet [^>]+>)(<sheet [^>]+>)/, '$2$1');
  const { sheets } = await read(withPart(fixture('faults/chartsheet.xlsx'), 'xl/workbook.xml', turned));
  expect(sheets).toEqual({ names: ['Sheet1'], chosen: 'Sheet1' });
});

test.each([
  ['A900000', '<row r="900000"><c r="A900000"><v>1</v></c></row>'],
  ['XFD1048576', '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'],
  ['F8', '<row r="8"><c r="F8"><v>1</v></c></row>'],
  ['ZZ3', '<row r="3"><c r="ZZ3"><v>1</v></c></row>'],
])('a stray cell at %s is named and left out', async (address, row) => {
  expect(await read(await withRows(row))).toMatchObject({
    cells: CASES,
    said: expect.stringContaining(address),
  });
});

test('a case far below the others is kept', async () => {
  const far = '<row r="5000"><c r="A5000"><v>7</v></c><c r="B5000"><v>8</v></c></row>';
  expect((await read(await withRows(far))).cells).toEqual([...CASES, [7, 8, null]]);
});

test('a formula with no saved result is pointed out', async () => {
  const row = '<row r="6"><c r="A6"><v>7</v></c><c r="B6"><f>A6*2</f><v/></c></row>';
  expect((await read(await withRows(row))).said).toContain('no saved result were read as empty (B6)');
});

test('a sheet that is past the limit refuses itself alone', async () => {
  const rows =
    '<table:table-row table:number-rows-repeated="99000000"><table:table-cell><text:p>a</text:p></table:table-cell></table:table-row>';
  const long = (xml) =>
    xml.replace('table:display="false"', '').replace(/(.*)(<\/table:table>)/s, `$1${rows}$2`);
  const bytes = withPart(fixture('formats/ward.ods'), 'content.xml', long);
  const { dataset, said } = await read(bytes);
  expect(dataset.rows).toBe(6);
  expect(said).toContain('Sheet "Old" was not read. The table is past the limit');
  await expect(read(bytes, { sheet: 'Old' })).rejects.toThrow('past the limit');
});

describe('damage is refused', () => {
  test.each([
    ['a broken tag', async () => fixture('faults/illformed-sheet.xlsx')],
    [
      'a sheet that is cut short',
      async () => withPart(await workbook({ CASES }), SHEET, (xml) => xml.split('<row r="4"')[0]),
    ],
    ['a cell that is there twice', () => withRows('<row r="2"><c r="A2"><v>1</v></c></row>')],
    ['text that is not there', () => withRows('<row r="6"><c r="A6" t="s"><v>99</v></c></row>')],
    [
      'an ODS file with a broken tag',
      async () =>
        withPart(fixture('faults/cases.ods'), 'content.xml', (xml) => xml.replace('</table:table-row>', '')),
    ],
    [
      'a changed digit',
      async () => {
        const bytes = Buffer.from(zipSync(unzipSync(await workbook({ CASES })), { level: 0 }));
        return bytes.fill('7', bytes.indexOf('<v>0.5') + 3, bytes.indexOf('<v>0.5') + 4);
      },
    ],
  ])('%s', async (_, make) => {
    await expect(read(await make())).rejects.toThrow('damaged or cut short');
  });
});

test.each([
  ['an XLSB workbook', zipSync({ 'xl/workbook.bin': strToU8('x') }), 'XLSB'],
  ['a Numbers document', zipSync({ 'Index/Document.iwa': strToU8('x') }), 'Apple Numbers'],
  ['a zipped table', zipSync({ 'cases.csv': strToU8('x') }), 'Unpack it'],
  ['a SAS transport file', 'HEADER RECORD*******LIBRARY HEADER RECORD!!!!!!!', 'SAS transport'],
  ['R data', 'RDX3\nX\n\0\0\0\x03', 'write.csv'],
])('%s is refused by name', async (_, source, message) => {
  await expect(read(source)).rejects.toThrow(message);
});

test.each([
  ['dd/mm/yyyy', 'date'],
  ['[$-409]h:mm:ss.00 AM/PM', 'time'],
  ['[h]:mm', 'time'],
  ['d.m.yy h:mm', 'date'],
  ['0.0" days"', 'plain'],
  ['#,##0.00\\ [$€-407];[Red]-#,##0.00', 'plain'],
  ['General\\ \\m\\m', 'plain'],
  ['0.00E+00', 'plain'],
  ['0.0%', 'percentage'],
  ['0"%"', 'plain'],
])('the format %s shows a %s', (code, style) => {
  expect(numberStyle(164, code)).toBe(style);
});

describe('an export', () => {
  test('keeps the text "constructor"', async () => {
    const { dataset, cells } = await read(fixture('faults/constructor.csv'));
    expect(cells[2][2]).toBe('constructor');
    expect((await read(await writeDataset(dataset, 't', 'xlsx'))).cells).toEqual(cells);
  });

  test('keeps every name that an object has, spelled plainly', async () => {
    const names = Object.getOwnPropertyNames(Object.prototype);
    const bytes = await toSpreadsheet([['notes', 'x'], ...names.map((name, i) => [name, i])], 'xlsx');
    expect((await read(bytes, { label: null })).cells.slice(1).map(([name]) => name)).toEqual(names);
    expect(strFromU8(unzipSync(bytes)['xl/sharedStrings.xml'])).toContain('<t>__proto__</t>');
  });

  test('refuses a text that no cell can hold, and names it', async () => {
    const rows = (length) => [
      ['x', 'notes'],
      [1, 'a'.repeat(length)],
    ];
    expect((await read(await toSpreadsheet(rows(32_767), 'xlsx'), { label: null })).cells[1][1]).toHaveLength(
      32_767,
    );
    await expect(toSpreadsheet(rows(32_768), 'xlsx')).rejects.toThrow(/row 2, column "notes".*Export as CSV/);
  });
});
