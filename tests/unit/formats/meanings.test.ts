// What a column is taken for: the group, the label, ticks, or a place for missing tokens.
import { describe, expect, test } from 'vitest';
import { positiveClass } from '@core/data/positive-class';
import { earlierTableOf } from '@core/formats/options';
import { fixture, lines, read, times } from './reading';

const table = (head, rowOf, count = 24) => lines([head, ...times(count, rowOf)]);
const size = (i) => ((i * 7) % 11) + 0.5;
const featuresOf = ({ roles }) => Object.keys(roles).filter((name) => roles[name] === 'feature');

describe('cells of one picture stay together', () => {
  test("QuPath's Image", async () => {
    const { roles } = await read(fixture('faults/qupath-cells.tsv'));
    expect(roles).toEqual({
      Image: 'group',
      'Object ID': 'id',
      'Nucleus: Area': 'feature',
      'Nucleus: Perimeter': 'feature',
    });
  });

  test.each([
    [
      ['Image', 'Name', 'Parent', 'Centroid X µm'],
      (i) => [`s${i >> 3}`, 'Tumor', `Annotation ${i >> 2}`, i * 3.5],
      'Image',
    ],
    [
      ['ImageNumber', 'ObjectNumber', 'FileName_DNA', 'Location_Center_X'],
      (i) => [i >> 2, i % 4, `w${i >> 2}.tif`, i / 3],
      'ImageNumber',
    ],
    [
      ['ImageNumber', 'Number_Object_Number', 'Metadata_Patient'],
      (i) => [i >> 1, i % 2, `D${i >> 2}`],
      'Metadata_Patient',
    ],
    [['source'], (i) => [`scan ${i >> 2}.ndpi`], 'source'],
    [['patient_id'], (i) => [100 + (i >> 1)], 'patient_id'],
  ])('%j', async (head, rowOf, group) => {
    const reading = await read(table([...head, 'area', 'class'], (i) => [...rowOf(i), size(i), 'ab'[i % 2]]));
    expect(reading.roles[group]).toBe('group');
    expect(featuresOf(reading)).toEqual(['area']);
  });

  test('a single picture is no group, and neither is "image: yes or no"', async () => {
    const rolesWith = async (cellOf) =>
      (await read(table(['area', 'Image', 'class'], (i) => [size(i), cellOf(i), i % 2]))).roles;
    expect((await rolesWith(() => 'only.svs')).Image).toBe('metadata');
    expect((await rolesWith((i) => (i % 3 ? 'yes' : 'no'))).Image).toBe('feature');
  });
});

describe('the label', () => {
  test("is the outcome, and not PyRadiomics' mask value", async () => {
    const { dataset, roles, said } = await read(fixture('faults/mask-label.csv'));
    expect([dataset.labelName, roles.Label]).toEqual(['outcome', 'metadata']);
    expect(said).toContain('"outcome" was taken as the label rather than "Label"');
  });

  const boxes = (i) => times(3, (j) => Number(i % 3 === j));
  test.each([
    [['Mask', 'Label', 'size', 'EGFR'], (i) => [`m${i}.nrrd`, 255, size(i), i % 2], 'EGFR', '"Label"'],
    [
      ['relapse', 'Label', 'original_shape_Volume'],
      (i) => [i % 2, 1 + (i % 3), size(i)],
      'relapse',
      '"Label"',
    ],
    [['outcome', 'size', 'label'], (i) => [i % 2, size(i), i % 3], 'label', '"outcome"'],
    [
      ['size', 'died', 'arm', 'leg', 'back'],
      (i) => [size(i), ['no', 'yes'][i % 2], ...boxes(i)],
      'died',
      '"arm" + "leg" + "back"',
    ],
    [['recurrence', 'size', 'grade'], (i) => [i % 2, size(i), i % 3], 'recurrence', '"grade"'],
  ])('among %j names its rival', async (head, rowOf, label, rival) => {
    const { said } = await read(table(head, rowOf));
    expect(said).toContain(`"${label}" was taken as the label rather than ${rival}`);
  });

  test("is never a set of REDCap's checkboxes", async () => {
    const head = ['record_id', 'size', 'relapse', 'race___1', 'race___2', 'race___3', 'form_complete'];
    const text = table(head, (i) => [i + 1, size(i), i % 2, ...boxes(i), 2]);
    expect((await read(text)).labelNames).toEqual(['relapse']);
    expect((await read(text.replace('relapse', 'smoker'))).labelNames).toEqual([]);
  });
});

describe('the positive class', () => {
  test('is the recurrence, though it is the commoner', async () => {
    const { classes } = (await read(fixture('faults/no-recurrence.csv'))).dataset;
    expect(classes[positiveClass(classes, [4, 8], null)]).toBe('recurrence');
  });

  test.each([
    ['responder', 'non-responder'],
    ['Responder', 'Nonresponder'],
    ['recurrence-events', 'no-recurrence-events'],
    ['Relapse', 'NoRelapse'],
    ['progressed', 'progression-free'],
    ['affected', 'unaffected'],
    ['ER+', 'ER-'],
    ['sepsis', 'without sepsis'],
    ['not healthy', 'healthy'],
    ['nodular', 'normal'],
  ])('is %s beside %s, whichever is rarer or first', (positive, negative) => {
    for (const counts of [
      [1, 9],
      [9, 1],
    ]) {
      expect(positiveClass([positive, negative], counts, null)).toBe(0);
      expect(positiveClass([negative, positive], counts, null)).toBe(1);
    }
  });
});

describe('ticks', () => {
  test.each([{}, { label: 'Naevus,Melanoma' }])('spell a label, with %j', async (options) => {
    const { cells } = await read(fixture('faults/ticks.xlsx'), options);
    expect(cells).toHaveLength(13);
    expect(cells.slice(1, 3)).toEqual([
      ['C0', 5.34, 'Melanoma'],
      ['C1', 5.03, 'Naevus'],
    ]);
  });

  const text = 'ulcer,size,naevus,melanoma\n✓,1.5,x,\n,2.5,,X\nNA,3.5,,\n✔,4.5,X,\n';
  const label = 'naevus,melanoma';

  test('are yes and no as features, and a row without one is asked about', async () => {
    await expect(read(text, { label })).rejects.toThrow('--all-zero');
    const { cells, said } = await read(text, { label, allZero: 'other' });
    expect(cells.slice(1)).toEqual([
      ['yes', 1.5, 'naevus'],
      ['no', 2.5, 'melanoma'],
      [null, 3.5, 'other'],
      ['yes', 4.5, 'naevus'],
    ]);
    expect(said).toContain('an empty cell as no in: ulcer, naevus, melanoma');
  });

  test('can be denied, and can be said of other marks', async () => {
    const first = async (source, ticks) =>
      (await read(source, { label: null, ticks })).cells.slice(1).map(([cell]) => cell);
    expect(await first(text, [['ulcer', false]])).toEqual(['✓', null, null, '✔']);
    expect(await first('a,b\n1,2\n,3\n', [['a', true]])).toEqual(['yes', 'no']);
    expect(await first('a,b\nyes,2\nno,3\n,4\n', [['a', true]])).toEqual(['yes', 'no', null]);
    await expect(first('a,b\nX,2\nmaybe,3\n', [['a', true]])).rejects.toThrow('has "maybe"');
  });

  test('are not seen in a chromosome', async () => {
    expect((await read('chr,class\nX,a\nY,b\n,a\n')).cells.map(([cell]) => cell)).toEqual([
      'chr',
      'X',
      'Y',
      null,
    ]);
  });
});

describe('missing tokens of one column', () => {
  test('NA is pointed out among categories, and can be kept there alone', async () => {
    const bytes = fixture('faults/region-na.csv');
    expect((await read(bytes)).said).toMatch(
      /"NA" was read as missing among the categories of: region\..*--not-missing-in "region=NA"/,
    );
    const { cells, said } = await read(bytes, { notMissingIn: [['region', 'NA']] });
    expect([cells[1], cells[5]]).toEqual([
      ['P0', 'NA', 139.98, 'benign'],
      ['P4', 'EU', null, 'benign'],
    ]);
    expect(said).toBe('');
  });

  test('a code is missing in one column and a number in the next', async () => {
    const text = 'age,weight,class\n99,99,99\n50,70,a\n';
    expect((await read(text, { missingIn: [['age', '99']] })).cells[1]).toEqual([null, 99, '99']);
    expect((await read(text, { missing: ['99'], notMissingIn: [['#2', '99']] })).cells[1]).toEqual([
      null,
      99,
      null,
    ]);
    await expect(read(text, { missingIn: [['aeg', '99']] })).rejects.toThrow('no column "aeg"');
  });
});

test('ticks are remembered for a later file in which nobody has one', async () => {
  const { dataset } = await read('ulcer,size,class\nX,1.5,a\n,2.5,b\n');
  const { cells } = await read('ulcer,size\n,3.5\n,4.5\n', { like: earlierTableOf(dataset) });
  expect(cells.slice(1).map(([ulcer]) => ulcer)).toEqual(['no', 'no']);
});
