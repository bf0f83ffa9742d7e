// Files written by haven, pandas and LibreOffice: see scripts/reference.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '@core/errors';
import { understandTable } from '@core/tables/read-table';
import { bytesOf, fixture, read, withPart } from './reading';

const clinic = (ending) => fixture(`formats/clinic${ending}`);
const WHOLE = ['.sav', '-plain.sav', '.zsav', '-13.dta', '-14.dta', '-15.dta', '.xls', '.xlsx', '.ods'];
const WITHOUT_NOTES = ['-8.dta', '-12.dta'];

test.each([...WHOLE, ...WITHOUT_NOTES])('clinic%s gives the dataset of clinic.csv', async (ending) => {
  const { dataset } = await read(clinic('.csv'));
  const columns = dataset.columns.filter(({ name }) => name !== 'notes' || WHOLE.includes(ending));
  expect(dataset.rows).toBe(24);
  expect((await read(clinic(ending))).dataset).toEqual({ ...dataset, columns });
});

test.each([114, 118])("Stata's small types and dates, big-endian in release %d", async (release) => {
  expect((await read(fixture(`formats/big-endian-${release}.dta`))).cells.slice(1)).toEqual([
    [-127, -32767, 1.1, '1959-11-01', '2020-03-01T12:30:00.000Z', 'bénin'],
    [0, 7, null, '2020-03-01', null, 'malin'],
    [100, 32740, 123456.7, null, '1960-01-01', null],
  ]);
});

describe('labelled codes', () => {
  const firstCase = async (options) => {
    const [names, cells] = (await read(clinic('.sav'), options)).cells;
    return Object.fromEntries(names.map((name, j) => [name, cells[j]]));
  };

  test('are named in notices, as are declared missing values', async () => {
    const { said } = await read(clinic('.sav'));
    expect(said).toContain('in place of codes in: site, ward, diagnosis');
    expect(said).toContain('pain (0 is "none", 10 is "worst")');
    expect(said).toContain('age (998, 999), size_in_millimetres (-95), site (9), ward (?)');
  });

  test('can be read either way', async () => {
    expect(await firstCase({ valueLabels: false })).toMatchObject({ site: 1, ward: 'S', diagnosis: '0' });
    const types = [
      ['site', 'numeric'],
      ['pain', 'categorical'],
    ];
    expect(await firstCase({ types })).toMatchObject({ site: 1, pain: 'none', diagnosis: 'benign' });
  });

  test('are read as the earlier file had them', async () => {
    const like = { label: 'diagnosis', columns: [{ name: 'site', role: 'feature', type: 'numeric' }] };
    expect((await firstCase({ like })).site).toBe(1);
  });
});

describe('a mutated file is refused, or loses no row without a word', () => {
  const mutation = fc.record({
    at: fc.nat().map((number) => (number * 7919) % 1_000_003),
    removed: fc.constantFrom(0, 1, 1, 1, 1, 4, 20, Infinity),
    added: fc.oneof(
      fc.uint8Array({ minLength: 1, maxLength: 1 }),
      fc.constantFrom('', '\0', '<', '"', '9', '\0\0\0\0').map(bytesOf),
      fc.constantFrom(Uint8Array.of(255), Uint8Array.of(255, 255, 255, 127)),
    ),
  });
  function mutated(bytes, { at, removed, added }) {
    const start = at % bytes.length;
    return Buffer.concat([bytes.subarray(0, start), added, bytes.subarray(start + removed)]);
  }
  const whole = (bytes) => [bytes, (change) => mutated(bytes, change)];
  // Packed anew, so that the fault gets past the checksum.
  const inPart = (bytes, part) => [
    bytes,
    (change) => withPart(bytes, part, (xml) => mutated(Buffer.from(xml), change).toString()),
  ];
  const FILES = {
    ...Object.fromEntries(
      [...WHOLE, ...WITHOUT_NOTES].map((ending) => [`clinic${ending}`, whole(clinic(ending))]),
    ),
    'ward.xls': whole(fixture('formats/ward.xls')),
    'the XML of an XLSX sheet': inPart(clinic('.xlsx'), 'xl/worksheets/sheet1.xml'),
    'the XML of an ODS file': inPart(fixture('faults/cases.ods'), 'content.xml'),
    'a series matrix': whole(fixture('faults/series-matrix.txt')),
    'a gzipped table': whole(gzipSync(clinic('.csv'))),
  };

  test.each(Object.keys(FILES))('%s', async (name) => {
    const [sound, mutate] = FILES[name];
    const before = await understandTable(sound, name);
    const known = new Set(before.warnings.map(({ text }) => text));
    await fc.assert(
      fc.asyncProperty(mutation, async (change) => {
        const after = await understandTable(mutate(change), name).catch((error) => error);
        if (after instanceof InputError) return void expect(after.message).not.toMatch(/\b(undefined|NaN)\b/);
        if (after instanceof Error) throw after;
        const saysMore = after.questions.length > 0 || after.warnings.some(({ text }) => !known.has(text));
        if (!saysMore) expect(after.dataset.rows).toBeGreaterThanOrEqual(before.dataset.rows);
      }),
      { seed: Number(process.env.FUZZ_SEED ?? 7), numRuns: 60 * Number(process.env.FUZZ_SCALE ?? 1) },
    );
  });
});
