// Stata's DTA files from Stata 8 on, as "help dta" documents them: releases 113 to 115, and the tagged 117 to 119.
import { InputError } from '../../errors';
import { range, sum } from '../../numbers';
import { ByteReader, byteString, damaged } from '../binary';
import { checkSize } from '../raw-table';
import type { NumberVariable, StatisticsFile, TextVariable } from './variables';

/** With the codes that old and tagged files give them. The top of each range stands for the missing values . and .a to .z. */
const NUMBERS = [
  { storage: 'int8', width: 1, old: 251, tagged: 65530, missingFrom: 101 },
  { storage: 'int16', width: 2, old: 252, tagged: 65529, missingFrom: 32_741 },
  { storage: 'int32', width: 4, old: 253, tagged: 65528, missingFrom: 2_147_483_621 },
  { storage: 'float32', width: 4, old: 254, tagged: 65527, missingFrom: 2 ** 127 },
  { storage: 'float64', width: 8, old: 255, tagged: 65526, missingFrom: 2 ** 1023 },
] as const;

type StataType = (typeof NUMBERS)[number] | { readonly storage: 'text' | 'longText'; readonly width: number };
type StataSections = ReturnType<typeof readSections>;

const LONG_TEXT = 32768;
const WIDEST_TEXT = 2045;

function untilNul(bytes: Uint8Array): Uint8Array {
  const end = bytes.indexOf(0);
  return end < 0 ? bytes : bytes.subarray(0, end);
}

const unsupported = (release: number) =>
  new InputError(
    `The file is in Stata’s format ${release}, which is not read. Save it with "saveold, version(14)", or as CSV.`,
  );

function storageOf(code: number, kind: 'old' | 'tagged'): StataType {
  const number = NUMBERS.find((type) => type[kind] === code);
  if (number) return number;
  if (code === LONG_TEXT) return { storage: 'longText', width: 8 };
  if (code < 1 || code > WIDEST_TEXT) throw damaged('a variable has no known type');
  return { storage: 'text', width: code };
}

function readLabelSet(file: ByteReader, nameWidth: number): [string, Map<number, Uint8Array>] {
  const length = file.uint32();
  const name = byteString(untilNul(file.take(nameWidth)));
  const table = file.skip(3).part(length);
  const count = table.uint32();
  const textLength = table.uint32();
  const offsets = table.part(4 * count);
  const codes = table.part(4 * count);
  const text = table.take(textLength);
  return [name, new Map(range(count).map(() => [codes.int32(), untilNul(text.subarray(offsets.uint32()))]))];
}

/** In the untagged releases the sections simply follow one another. */
function readSections(file: ByteReader) {
  const isNext = (tag: string) => byteString(file.bytes.subarray(file.at, file.at + tag.length)) === tag;
  const isTagged = isNext('<stata_dta>');
  const pass = (tags: string) => {
    if (isTagged && !isNext(tags)) throw damaged(`${tags} is not where it should be`);
    return file.skip(isTagged ? tags.length : 0);
  };
  const section = <Content>(name: string, read: () => Content) => {
    pass(`<${name}>`);
    const content = read();
    pass(`</${name}>`);
    return content;
  };

  pass('<stata_dta><header>');
  const release = section('release', () => (isTagged ? Number(byteString(file.take(3))) : file.uint8()));
  if (Number.isNaN(release)) throw damaged('it names no release');
  if (!(isTagged ? [117, 118, 119] : [113, 114, 115]).includes(release)) throw unsupported(release);
  file.littleEndian = section('byteorder', () =>
    isTagged ? byteString(file.take(3)) === 'LSF' : file.take(3)[0] === 2,
  );
  const isUnicode = release >= 118;
  const count = section('K', () => (release === 119 ? file.uint32() : file.uint16()));
  const rows = section('N', () => (isUnicode ? file.uint64() : file.uint32()));
  checkSize(rows, count);
  section('label', () => file.skip(isUnicode ? file.uint16() : isTagged ? file.uint8() : 81));
  section('timestamp', () => file.skip(isTagged ? file.uint8() : 18));
  pass('</header>');
  section('map', () => file.skip(isTagged ? 14 * 8 : 0));

  const nameWidth = isUnicode ? 129 : 33;
  const fields = (name: string, width: number) =>
    section(name, () => range(count).map(() => untilNul(file.take(width))));
  const types = section('variable_types', () =>
    range(count).map(() => (isTagged ? storageOf(file.uint16(), 'tagged') : storageOf(file.uint8(), 'old'))),
  );
  const names = fields('varnames', nameWidth);
  section('sortlist', () => file.skip((count + 1) * (release === 119 ? 4 : 2)));
  const formats = fields('formats', isUnicode ? 57 : release === 113 ? 12 : 49);
  const labelSetNames = fields('value_label_names', nameWidth);
  fields('variable_labels', isUnicode ? 321 : 81);
  section('characteristics', () => {
    while (isTagged && isNext('<ch>')) section('ch', () => file.skip(file.uint32()));
    // The untagged list ends with an entry of type 0.
    for (let more = !isTagged; more; file.skip(file.uint32())) more = file.uint8() !== 0;
  });
  const caseBytes = sum(types.map(({ width }) => width));
  const data = section('data', () => file.part(rows * caseBytes));
  /** By the variable and the case that first held each, as "3,12". */

  const longTexts = new Map<string, Uint8Array>();
  section('strls', () => {
    while (isTagged && isNext('GSO')) {
      const key = `${file.skip(3).uint32()},${isUnicode ? file.uint64() : file.uint32()}`;
      longTexts.set(key, untilNul(file.skip(1).take(file.uint32())));
    }
  });
  const labelSets = new Map<string, Map<number, Uint8Array>>();
  section('value_labels', () => {
    while (isTagged ? isNext('<lbl>') : file.left > 0)
      labelSets.set(...section('lbl', () => readLabelSet(file, nameWidth)));
  });
  const variables = types.map((type, j) => ({
    name: names[j],
    type,
    format: byteString(formats[j]),
    labels: labelSets.get(byteString(labelSetNames[j])) ?? new Map<number, Uint8Array>(),
  }));
  return { release, rows, caseBytes, variables, data, longTexts };
}

const FIRST_DAY = Date.UTC(1960, 0, 1);
const DAY_MILLISECONDS = 86_400_000;
const WEEKS = 52;

/** What each kind of date counts since 1960. */
const TIMES: Partial<Record<string, (count: number) => number>> = {
  c: (milliseconds) => FIRST_DAY + milliseconds,
  d: (days) => FIRST_DAY + days * DAY_MILLISECONDS,
  w: (weeks) => {
    const years = Math.floor(weeks / WEEKS);
    return Date.UTC(1960 + years, 0, 1 + 7 * (weeks - years * WEEKS));
  },
  m: (months) => Date.UTC(1960, months),
  q: (quarters) => Date.UTC(1960, 3 * quarters),
  h: (halves) => Date.UTC(1960, 6 * halves),
};

/** The number that was typed: 1.1, and not the 1.100000023841858 that a float holds. */
function shortest(float: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const value = Number(float.toPrecision(digits));
    if (Math.fround(value) === float) return value;
  }
  return Number(float.toPrecision(9));
}

/** A long text is stored once; a cell holds a variable's number and a case's, which share eight bytes. */
function longText(cell: Uint8Array, { release, data, longTexts }: StataSections): Uint8Array {
  const numberOf = (bytes: Uint8Array) =>
    (data.littleEndian ? bytes.toReversed() : bytes).reduce((number, byte) => number * 256 + byte, 0);
  const textAt = (split: number) =>
    longTexts.get(`${numberOf(cell.subarray(0, split))},${numberOf(cell.subarray(split))}`);
  if (numberOf(cell) === 0) return new Uint8Array();
  // ReadStat, and so R's haven, splits them in release 119 as it does in 118.
  const text = release === 117 ? textAt(4) : release === 118 ? textAt(2) : (textAt(3) ?? textAt(2));
  if (!text) throw damaged('a cell refers to text that is not there');
  return text;
}

function variableOf(
  { name, type, format, labels }: StataSections['variables'][number],
  cellOf: (row: number) => ByteReader,
  sections: StataSections,
): NumberVariable | TextVariable {
  const rows = range(sections.rows);
  if (!('missingFrom' in type)) {
    const textOf = type.storage === 'text' ? untilNul : (cell: Uint8Array) => longText(cell, sections);
    return { name, texts: () => rows.map((row) => textOf(cellOf(row).take(type.width))) };
  }
  const values = Float64Array.from(rows, (row) => {
    const value = cellOf(row)[type.storage]();
    if (!(value < type.missingFrom) || value === -Infinity) return NaN;
    return type.storage === 'float32' ? shortest(value) : value;
  });
  const unit = /^%-?(?:t([cdwmqh])|(d))/i.exec(format);
  const timeOf = TIMES[(unit?.[1] ?? unit?.[2] ?? '').toLowerCase()];
  return { name, values, timeOf, labels };
}

export function readStata(bytes: Uint8Array): StatisticsFile {
  const sections = readSections(new ByteReader(bytes));
  const { release, rows, caseBytes, data } = sections;
  let end = 0;
  const variables = sections.variables.map((variable) => {
    const offset = end;
    end += variable.type.width;
    return variableOf(variable, (row) => data.seek(row * caseBytes + offset), sections);
  });
  return { format: 'stata', rows, variables, encoding: release >= 118 ? 'utf-8' : undefined };
}
