import { describe, expect, test } from 'vitest';
import { groupCodes } from '@core/data/identity';
import { openQuestions } from '@core/evidence/questions';
import { understandTable } from '@core/tables/read-table';
import { bytesOf, lines, read, readColumn, times } from './reading';

describe('numbers', () => {
  test.each([
    [
      ['1,234.5', '2,000', '3'],
      [1234.5, 2000, 3],
    ],
    [
      ['1.234,5', '2.000', '3'],
      [1234.5, 2000, 3],
    ],
    [
      ['1\u202f234,5', '2\u00a0000', '3 000'],
      [1234.5, 2000, 3000],
    ],
    [
      ["1'234.5", '2’000', '3'],
      [1234.5, 2000, 3],
    ],
    [
      ['0,125', '1,234', '1,5E-03'],
      [0.125, 1.234, 0.0015],
    ],
    [
      ['−1.5', '–2', '+.5', '１２．５'],
      [-1.5, -2, 0.5, 12.5],
    ],
    [
      ['12%', '7.5 %', '0%'],
      [12, 7.5, 0],
    ],
    [
      ['$1,200.50', '3.5 €'],
      [1200.5, 3.5],
    ],
    [
      ['12 mm', '7.5mm', 'NA'],
      [12, 7.5, null],
    ],
    [
      ['1', '', 'NA', 'n/a', '?', 'nan', '#N/A', '#DIV/0!', '.', '-'],
      [1, ...times(9, () => null)],
    ],
  ])('%j', async (cells, values) => {
    expect((await readColumn(cells)).values).toEqual(values);
  });

  test('1,234 is asked about, and each answer is obeyed', async () => {
    const text = 'x;class\n1,234;a\n2,500;b\n';
    const { questions } = await understandTable(bytesOf(text), 't.csv');
    expect(questions[0].text).toContain('"1,234" (column "x", line 2)');
    const readings = await Promise.all(questions[0].answers.map(({ options }) => read(text, options)));
    expect(readings.map(({ cells }) => cells[1][0])).toEqual([1234, 1.234]);
  });

  test('one column settles the format of another, with a notice', async () => {
    const { cells, said } = await read('x;y;class\n1.234;0,5;a\n2.500;1,5;b\n');
    expect(cells[1]).toEqual([1234, 0.5, 'a']);
    expect(said).toContain('"1.234", which was read as 1234');
  });

  test.each([
    '<5',
    '≥ 100',
    'inf',
    '1e999',
    '1,5',
    '(2.5)',
    '2.5-',
    '3 mm',
    '01-May',
    '0x10',
    '10²',
    'None',
    '=1+1',
  ])('a stray %s is reported with its row', async (cell) => {
    await expect(readColumn(['1.5', '2.5', cell, '3.5', '4.5'])).rejects.toThrow(
      `"${cell}" in data row 3 (line 4)`,
    );
  });

  test('many strays do not turn measurements into categories', async () => {
    await expect(readColumn(['<5', '<5', '<5', '7', '9'])).rejects.toThrow('"<5"');
    await expect(readColumn(times(40, (i) => (i % 3 ? 'not done' : i)))).rejects.toThrow('"not done"');
  });

  test('each answer about a stray settles it', async () => {
    const text = 'x,class\n1,a\n2,b\n<5,a\n';
    const { questions } = await understandTable(bytesOf(text), 't.csv');
    const [missing, categories, ignored] = await Promise.all(
      questions[0].answers.map(({ options }) => read(text, options)),
    );
    expect([missing.cells[3][0], categories.cells[3][0], ignored.roles.x]).toEqual([null, '<5', 'ignored']);
  });

  test.each([
    [['12%', '0.3', '15%'], 'percent sign on only some'],

    [times(8, (i) => 45300 + 7 * i), 'day numbers'],
    [[1, 5, 2, 4, 3, 7, 2, 24], 'sum of the others'],
    [['0', '1+', '2+', '3+', '0', '1+'], 'mixes numbers with words'],
  ])('%j is pointed out', async (cells, notice) => {
    expect((await readColumn(cells)).said).toContain(notice);
  });

  test.each([
    [[1, 2, 3, 2, 1, 999, 2, 3], ['missing-code']],
    [[27, 93, -99, 60, -99, 45, -99, 71], ['missing-code']],
    [[91, 99, 97, 99, 88, 99, 95, 94], []],
  ])('%j is asked about as %j', async (cells, codes) => {
    expect(openQuestions((await readColumn(cells)).dataset).map(({ code }) => code)).toEqual(codes);
  });

  test('a missing code matches however it is spelled', async () => {
    expect((await readColumn(['999.0', '1.5', '999'], { missing: ['999'] })).values).toEqual([
      null,
      1.5,
      null,
    ]);
  });
});

describe('words', () => {
  test('spellings of a category are one, but genotypes are not', async () => {
    const { values, said } = await readColumn([
      'left arm',
      'Left\u00a0 arm',
      'left arm.',
      'left arm',
      'back',
    ]);
    expect(values).toEqual([...times(4, () => 'left arm'), 'back']);
    expect(said).toContain('read as one value');
    expect((await readColumn(['AA', 'Aa', 'aa', 'AA'])).values).toEqual(['AA', 'Aa', 'aa', 'AA']);
  });

  test('a dash beside a plus is a finding', async () => {
    expect((await readColumn(['+', '-', '++', '-', 'NA'])).values).toEqual(['+', '-', '++', '-', null]);
  });

  test.each([
    ['x', ['2024-01-31', '2024-02-01T10:00:00', '2024-02-01'], 'date'],
    ['x', ['31.01.2024', '1.2.2024', '1.2.2024'], 'date'],
    ['x', ['1/31/24', '31-Jan-2024', '3 März 2024', 'Jan 31, 2024'], 'date'],
    ['visit_date', [45322, 45323, 45400], 'date'],
    ['x', times(12, (i) => `seen again after ${i} weeks`), 'text'],
    ['Remarks', ['recheck', '', 'recheck'], 'text'],
  ])('%s %j is not a feature', async (name, cells, type) => {
    const { column, said } = await readColumn(cells, {}, name);
    expect(column).toMatchObject({ type, role: 'metadata' });
    expect(said).toContain('Dates and free text');
  });
});

describe('labels', () => {
  const readLabels = async (labels, options = {}) => {
    const reading = await read(
      lines([['x', 'class'], ...labels.map((label, i) => [i + 0.5, label])], '\t'),
      options,
    );
    return { ...reading, labels: reading.cells.slice(1).map((row) => row[1]) };
  };

  test.each([
    [[-1, 0, '+1', ''], {}, ['-1', '0', '1', null]],
    [[-1, 0, 1], { unlabelled: ['-1.0'] }, [null, '0', '1']],
    [['1', '1.0', '0.0'], {}, ['1', '1', '0']],
    [['01', '02'], {}, ['01', '02']],
    [['None', 'mild', 'NA'], {}, ['None', 'mild', null]],
    [['None', 'mild', 'NA'], { notMissing: ['NA'] }, ['None', 'mild', 'NA']],
    [['+', '-', '?'], {}, ['+', '-', null]],
    [['__proto__', 'constructor'], {}, ['__proto__', 'constructor']],
  ])('%j %j', async (cells, options, labels) => {
    expect((await readLabels(cells, options)).labels).toEqual(labels);
  });

  test.each([
    [['Benign', 'benign ', 'benign', 'BENIGN'], 'one class, "benign"'],
    [['a', 'NA'], '--not-missing "NA"'],
    [['a', 'Unknown'], '--not-missing "Unknown"'],
  ])('%j gets a notice', async (cells, notice) => {
    expect((await readLabels(cells)).said).toContain(notice);
  });

  test('too many classes are refused', async () => {
    await expect(
      readLabels(
        times(51, (i) => `c${i}`),
        { label: 'class' },
      ),
    ).rejects.toThrow('limit of 50 classes');
  });

  test('one-hot columns ask what a row of zeros means', async () => {
    const text = lines([
      ['x', 'melanoma', 'keratosis'],
      ...times(60, (i) => [i / 7, +(i % 3 === 0), +(i % 3 === 1)]),
    ]);
    await expect(read(text)).rejects.toThrow('20 rows (first at line 4) have 0 in every');
    const labels = async (allZero) =>
      (await read(text, { allZero })).cells.slice(1, 4).map((row) => row.slice(1));
    expect(await labels('nevus')).toEqual([['melanoma'], ['keratosis'], ['nevus']]);
    expect(await labels('')).toEqual([['melanoma'], ['keratosis'], [null]]);
  });

  test("pandas' True and False are one-hot too, and two flags in a row are refused", async () => {
    expect((await read('x,class_a,class_b\n1,True,False\n2,False,True\n')).dataset.classes).toEqual([
      'a',
      'b',
    ]);
    await expect(read('x,a,b\n5,1,0\n6,1,1\n', { label: 'a,b' })).rejects.toThrow(
      'line 3 is marked as both a and b',
    );
  });

  test('dummy columns for sex are not a label', async () => {
    const { dataset } = await read(
      lines([['x', 'sex_F', 'sex_M'], ...times(6, (i) => [i / 4, i % 2, 1 - (i % 2)])]),
    );
    expect(dataset.classes).toEqual([]);
  });

  test('a choice between two likely columns is pointed out', async () => {
    expect((await read('diagnosis,x,label\na,1,p\nb,2,q\n')).said).toContain(
      '"label" was taken as the label rather than "diagnosis"',
    );
  });
});

describe('roles', () => {
  const withColumn = (name, make, first = false) => {
    const row = (cell, rest) => (first ? [cell, ...rest] : [rest[0], cell, rest[1]]);
    return read(
      lines([row(name, ['x', 'class']), ...times(24, (i) => row(make(i), [(i * 7) % 5, 'ab'[i % 2]]))]),
    );
  };
  const shuffled = (i) => (i * 7) % 24;

  test.each([
    ['', (i) => i, true, 'id'],
    ['Unnamed: 0', shuffled, true, 'id'],
    ['Lfd', (i) => 100 + 3 * i, true, 'id'],
    ['PatNr', (i) => 500 + shuffled(i), false, 'id'],
    ['N° patient', shuffled, false, 'id'],
    ['code', (i) => `${shuffled(i)}`.padStart(4, '0'), false, 'id'],
    ['patient_id', (i) => i >> 2, false, 'group'],
    ['patient', (i) => (i >> 1) % 2, false, 'feature'],
    ['age', (i) => 30 + shuffled(i), true, 'feature'],
    ['diagnostics_Image-original_Mean', (i) => i / 3, false, 'metadata'],
    ['blank', () => '', false, 'metadata'],
    ['', (i) => (i === 3 ? 'ask' : ''), false, 'metadata'],
  ])('"%s" (case %#)', async (name, make, first, role) => {
    expect((await withColumn(name, make, first)).dataset.columns[first ? 0 : 1].role).toBe(role);
  });

  test('ids keep their zeros and all their digits', async () => {
    const { cells } = await read('id,x,class\n="007",1,a\n7,2,b\n12345678901234567891,3,a\n');
    expect(cells.map(([id]) => id)).toEqual(['id', '007', '7', '12345678901234567891']);
  });

  test('repeated ids are a group, and a patient is one group in any case', async () => {
    expect(new Set(groupCodes((await withColumn('id', (i) => i >> 1, true)).dataset)).size).toBe(12);
    const { cells } = await read('who,x,class\nP1,1,a\np1,2,a\nP2,3,b\n', { group: 'who' });
    expect(cells[2][0]).toBe('P1');
  });

  test('a column that gives away the label is asked about, and an overlapping one is not', async () => {
    const asked = async (make) =>
      openQuestions((await withColumn('v', make)).dataset).map(({ column }) => column);
    for (const leak of [(i) => 'yn'[i % 2], (i) => (i % 2) * 100 + i / 3])
      expect(await asked(leak)).toEqual(['v']);
    expect(await asked((i) => (i % 2) + i / 3)).toEqual([]);
  });

  test('a REDCap export has no label, and its form statuses are not features', async () => {
    const { roles, dataset } = await read(
      lines([
        ['record_id', 'redcap_event_name', 'hb', 'labs_complete'],
        ...times(6, (i) => [i >> 1, `arm_${i % 2}`, i / 3, 2]),
      ]),
    );
    expect(roles).toEqual({
      record_id: 'id',
      redcap_event_name: 'metadata',
      hb: 'feature',
      labs_complete: 'metadata',
    });
    expect(dataset.labelName).toBeNull();
    const labelled = await read('Record ID,Hb,Complete?\n1,9.5,Complete\n2,11,Complete\n');
    expect(labelled.roles['Complete?']).toBe('metadata');
  });
});
