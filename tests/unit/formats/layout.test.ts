import { describe, expect, test } from 'vitest';
import { CHUNK_BYTES } from '@core/formats/text';
import { lines, read, times } from './reading';

const TABLE = [
  ['id', 'âge', 'size', 'diagnosis'],
  ['P1', 61, 1.5, 'benign'],
  ['P2', 47, -0.25, 'malignant'],
  ['P3', 55, 12.75, 'benign'],
  ['P4', 70, 3.5, 'malignant'],
  ['P5', 38, 2, 'benign'],
];
const [HEAD, ...BODY] = TABLE;
const CLEAN = lines(TABLE);
const each = (change) => TABLE.map((row) => row.map(change));
const turned = (rows) => rows[0].map((_, j) => rows.map((row) => row[j]));

describe('the same table', () => {
  test.each([
    ['semicolons and decimal commas', lines(TABLE, ';').replaceAll('.', ',')],
    ['quoted decimal commas between commas', lines(each((cell) => `"${cell}"`.replace('.', ',')))],
    ['tabs', lines(TABLE, '\t')],
    ['bars', lines(TABLE, '|')],
    [
      'aligned by spaces',
      lines(
        each((cell) => `${cell}`.padStart(12)),
        '',
      ),
    ],
    ['padded, quoted cells', lines(each((cell) => `  "${cell}" `))],
    ['no-break and zero-width spaces', lines(each((cell) => `\u00a0${cell}\u200b`))],
    ['mixed line ends', TABLE.map((row, i) => row.join() + ['\r\n', '\r', '\n', '\r\r\n'][i % 4]).join('')],
    ['Ctrl-Z at the end', `${CLEAN}\x1a`],
    ['a byte-order mark', `\uFEFF${CLEAN}`],
    ['UTF-16LE', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(CLEAN, 'latin1')],
    ['decomposed accents', CLEAN.normalize('NFD')],
    ["Excel's sep= line", `sep=;\n${lines(TABLE, ';')}`],
    ['blank rows', `\n${CLEAN.replaceAll('\n', '\n,,,\n  \n')}`],
    ['a trailing delimiter', CLEAN.replaceAll('\n', ',\n')],
    ['a trailing delimiter in the header alone', CLEAN.replace('\n', ',\n')],
    ['thousands of them in the header', CLEAN.replace('\n', `${','.repeat(16_000)}\n`)],
    ['a trailing delimiter in the rows alone', lines([HEAD, ...BODY.map((row) => [...row, ''])])],
    ['a trailing delimiter in one row', CLEAN.replace('12.75,benign', '12.75,benign,')],
    ["NumPy's header", `# ${lines(TABLE, ' ')}`],
    ['an empty first column', lines(TABLE.map((row) => ['', ...row]))],
  ])('%s', async (_, source) => {
    expect((await read(source)).cells).toEqual(TABLE);
  });

  test.each([
    ['a title', `Breast clinic audit\n\n${CLEAN}`, 'starts at line 3'],
    ['a merged title', `Breast clinic audit,,,\n${CLEAN}`, 'starts at line 2'],
    ['export details', `Exported,2024-01-31,,\nCases,5,,\n${CLEAN}`, 'starts at line 3'],
    ['comments', `# made by hand, in 2024\n# second\n${CLEAN}`, 'starts at line 3'],
    ['headings over groups of columns', `Case,Findings,Findings,Result\n${CLEAN}`, 'starts at line 2'],
    [
      'names merged over two rows',
      lines([['id', 'Findings', '', 'diagnosis'], ['', 'âge', 'size', ''], ...BODY]),
      'line 2',
    ],
    ['units', lines([HEAD, ['', 'years', 'mm', ''], ...BODY]), 'units or descriptions at line 2'],
    ['dashes for units', lines([HEAD, ['', '-', '---', ''], ...BODY]), 'at line 2'],
    ['one unit', lines([HEAD, ['', '', '(mm)', ''], ...BODY]), 'units or descriptions at line 2'],
    ['descriptions', lines([HEAD, ['Case', 'Age at visit', 'Tumour size', 'Biopsy'], ...BODY]), 'at line 2'],
    ['totals', `${CLEAN}Total,271,19.5,\n`, 'from line 7 ("Total")'],
    ['a block of statistics', `${CLEAN}\nMean,54.2,3.9,\nSD,12,5,\nMax,70,12.75,\n`, 'from line 8'],
    ['a footnote', `${CLEAN}Sizes are in mm\n`, 'from line 7'],
    ['a repeated header', lines([...TABLE.slice(0, 3), HEAD, ...TABLE.slice(3)]), 'header at line 4'],
    ['a code fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`, 'from line 8'],
    ['samples in columns', lines(turned(TABLE)), 'transposed'],
  ])('%s, with a notice', async (_, source, notice) => {
    const { cells, said } = await read(source);
    expect(cells).toEqual(TABLE);
    expect(said).toContain(notice);
  });

  test('no header', async () => {
    expect((await read(lines(BODY))).cells).toEqual([['#1', '#2', '#3', '#4'], ...BODY]);
  });

  test("R's row names, with no name above them", async () => {
    const { cells, roles } = await read(lines([HEAD.slice(1), ...BODY], ' '));
    expect(cells).toEqual([['#1', ...HEAD.slice(1)], ...BODY]);
    expect(roles['#1']).toBe('id');
  });
});

describe('cases are not mistaken for something else', () => {
  test('a first row with a stray is not a header', async () => {
    await expect(read(lines(BODY).replace('1.5', '<5'))).rejects.toThrow('"<5" in data row 1');
  });

  test('a first case that was not measured is not a row of units', async () => {
    const { cells } = await read(CLEAN.replace('61,1.5', 'n.d.,n.d.'), { missing: ['n.d.'] });
    expect(cells[1]).toEqual(['P1', null, null, 'benign']);
    await expect(read(CLEAN.replace('61,1.5', 'n.d.,n.d.'))).rejects.toThrow('"n.d." in data row 1');
  });

  test('"total" as a category, and a patient called Max', async () => {
    expect(
      (await read('surgery,age,class\ntotal,50,1\npartial,60,0\npartial,61,1\ntotal,55,0\n')).dataset.rows,
    ).toBe(4);
    expect((await read('name,age,class\nAnna,50,1\nBen,60,0\nMax,55,0\n')).dataset.rows).toBe(3);
  });

  test('a subtotal among the cases is pointed out, and skipping can be switched off', async () => {
    expect((await read(CLEAN.replace('P3', 'Mean,54,0.6,\nP3'))).said).toContain(
      '"Mean" at line 4 was read as a case',
    );
    expect((await read(`${CLEAN}Total,271,19.5,\n`, { keepRows: true })).dataset.rows).toBe(6);
  });

  test('a first case with few values is not a title, and one with remarks does not describe the columns', async () => {
    expect((await read('P1,,,,,,x\nP2,1,2,3,4,5,y\nP3,1,2,3,4,5,x\n')).dataset.rows).toBe(3);
    await expect(read(CLEAN.replace('61,1.5,benign', 'pending,lost,'))).rejects.toThrow(
      '"pending" in data row 1',
    );
  });

  test('a heading among the cases is pointed out', async () => {
    expect((await read(CLEAN.replace('P3', 'Controls,,,\nP3'))).said).toContain(
      'may be no case. See data row 3',
    );
  });

  test('a time of day is not a sparse entry', async () => {
    expect((await read('P1 12:30\nP2 13:45\n')).format).toBe('delimited');
  });

  test('wavelengths are column names', async () => {
    const { cells } = await read(
      lines([[400, 410, 420, 'class'], ...times(4, (i) => [0.5, i, 0.25, i % 2])]),
    );
    expect(cells[0]).toEqual(['400', '410', '420', 'class']);
  });
});

describe('samples in columns', () => {
  const genes = (count) => times(count, (i) => [`gene${i}`, ...times(6, (j) => i + j / 4)]);
  const head = ['gene', ...times(6, (j) => `S${j}`)];
  const labels = ['class', 0, 1, 0, 1, 1, 0];

  test('are told from a row of numeric labels', async () => {
    expect((await read(lines([head, labels, ...genes(3)]))).cells[2]).toEqual(['S1', 0.25, 1.25, 2.25, '1']);
  });

  test('may lack the corner cell', async () => {
    const { cells } = await read(lines([head.slice(1), labels, ...genes(2)], '\t'));
    expect(cells[1]).toEqual(['S0', 0, 1, '0']);
  });

  test('are asked about when the label is far down', async () => {
    const text = lines([head, ...genes(100), labels]);
    await expect(read(text)).rejects.toThrow('--transpose');
    expect((await read(text, { transpose: true })).dataset).toMatchObject({ rows: 6, labelName: 'class' });
  });
});

describe('values never shift', () => {
  test.each([
    ['a short row', CLEAN.replace('55,', ''), 'line 4 has 3 values'],
    ['a long row', CLEAN.replace('12.75', '12,75'), 'line 4 has 5 values'],
    ['a long row that is unlabelled', CLEAN.replace('12.75,benign', '12,75,'), 'line 4 has 5 values'],
    [
      'a short row among trailing delimiters',
      CLEAN.replaceAll('\n', ',\n').replace('55,', ''),
      'line 4 has 4 values',
    ],
    ['every row too long', 'id,size,class\nP1,1,5,a\nP2,2,5,b\n', 'line 2 has 4 values'],
    ['a short row after a cell of two lines', 'a,b,class\n1,"x\ny",p\n2,q\n3,z,p\n', 'line 4 has 2 values'],
    ['an unclosed quote', CLEAN.replace('P3', '"P3'), 'never closed, at line 4'],
    ['no rows', lines([HEAD]), 'no data rows'],
    ['a web page', '<html><table><tr><td>1</td></tr>\n</table>\n</html>', 'HTML'],
    ['nothing', '', 'empty'],
    ['a stump of a workbook', new Uint8Array([0xd0, 0xcf, 0x11, 0xe0, 0, 0]), 'damaged or cut short'],
  ])('%s is refused', async (_, source, message) => {
    await expect(read(source)).rejects.toThrow(message);
  });

  test('ditto marks that swallow rows are pointed out', async () => {
    const { said } = await read('site,age,class\narm,1,a\n",2,b\n",3,a\nleg,4,b\n');
    expect(said).toContain('line 3 runs over');
  });
});

describe('a file of many pieces', () => {
  test('has its only accent far down', async () => {
    const text = `x,class\n${'1.5,benign\n'.repeat(CHUNK_BYTES / 10)}2,bénin\n`;
    for (const encoding of ['latin1', 'utf8'] as const)
      expect((await read(Buffer.from(text, encoding))).dataset.classes).toEqual(['benign', 'bénin']);
  });

  test.each(['\r\n', '\r'])('keeps quoted line breaks and line numbers across them, with %j', async (end) => {
    const rows = times(8000, (i) => `${i / 2},"é${`${end}one "" more`.repeat(40)}",a${end}`);
    const text = `x,note,class${end}${rows.join('')}`;
    expect((await read(text)).dataset).toMatchObject({
      rows: 8000,
      columns: [{}, { levels: [`é${'\none " more'.repeat(40)}`] }],
    });
    await expect(read(`${text}1,2`)).rejects.toThrow(`line ${2 + 8000 * 41} `);
  });
});
