// SPSS system files: SAV, plain or compressed, and ZSAV.
import { range } from '../../numbers';
import { ByteReader, byteString, damaged, joinBytes } from '../binary';
import { checkFileSize, checkSize } from '../raw-table';
import { inflate } from '../unpack';
import type { NumberVariable, StatisticsFile, TextVariable } from './variables';

// What an SPSS system file says before its data, as the PSPP developers' guide documents it.

/** Cases are stored in slots of this many bytes. */
const SLOT = 8;

const RECORD = { variable: 2, labels: 3, labelled: 4, document: 6, extension: 7, end: 999 };
const EXTENSION = {
  machine: 3,
  longNames: 13,
  longStrings: 14,
  encoding: 20,
  stringLabels: 21,
  stringMissing: 22,
};
const HEADER = { layout: 64, compression: 72, weight: 76, cases: 80, end: 176 };
const DOCUMENT_LINE = 80;
/** The width of a variable record that only continues a string. */
const CONTINUATION = -1;
/** A string of more than 255 bytes is stored as several variables, one for each 252. */
const SEGMENT_WIDTH = 252;
const CODE_PAGES = new Map([
  [65001, 'utf-8'],
  [932, 'shift_jis'],
  [936, 'gbk'],
  [949, 'euc-kr'],
  [950, 'big5'],
]);

const roundedUp = (length: number, unit: number) => Math.ceil(length / unit) * unit;

/** A count of things that each take at least a byte of what is left. */
function countIn(file: ByteReader): number[] {
  const count = file.uint32();
  if (count > file.left) throw damaged('a list is longer than the file');
  return range(count);
}

function readVariable(file: ByteReader, offset: number) {
  const width = file.int32();
  const hasLabel = file.int32();
  const missingCount = file.int32();
  if (width < CONTINUATION || width > 255 || Math.abs(missingCount) > 3 || missingCount === -1)
    throw damaged('a variable is described wrongly');
  const format = (file.int32() >> 16) & 0xff;
  const name = file.skip(4).take(SLOT);
  if (hasLabel) file.skip(roundedUp(file.uint32(), 4));
  const missing = range(Math.abs(missingCount)).map(() => file.take(SLOT));
  return {
    name,
    /** 0 for a number. */
    width,
    format,
    /** Where its bytes are in a case. Only a very long string has several. */
    segments: [{ offset, width }],
    /** When `hasRange`, the first two are the ends of a range. */
    missing,
    hasRange: missingCount < 0,
    labels: [] as [value: Uint8Array, label: Uint8Array][],
  };
}
type SpssVariable = ReturnType<typeof readVariable>;

function readLabels(file: ByteReader, slots: readonly SpssVariable[]): void {
  const labels = countIn(file).map((): [Uint8Array, Uint8Array] => {
    const value = file.take(SLOT);
    const length = file.uint8();
    return [value, file.take(roundedUp(length + 1, SLOT) - 1).subarray(0, length)];
  });
  if (file.int32() !== RECORD.labelled) throw damaged('value labels belong to no variable');
  for (const slot of new Set(countIn(file).map(() => file.int32()))) {
    if (!slots[slot - 1]) throw damaged('value labels belong to no variable');
    for (const label of labels) slots[slot - 1].labels.push(label);
  }
}

const keyOf = (name: Uint8Array) => byteString(name).replace(/[ \0]+$/, '');

/** A list such as "AGE=age\tSIZE=size". */
function pairsIn(record: ByteReader | undefined): Map<string, string> {
  const pairs = byteString(record?.bytes ?? new Uint8Array()).matchAll(/([^=\t\0]+)=([^\t\0]+)/g);
  return new Map([...pairs].map(([, key, value]) => [key, value]));
}

function joinSegments(stored: readonly SpssVariable[], record: ByteReader | undefined): SpssVariable[] {
  const widths = pairsIn(record);
  const variables: SpssVariable[] = [];
  for (let j = 0; j < stored.length;) {
    const count = Math.ceil(Number(widths.get(keyOf(stored[j].name)) ?? 1) / SEGMENT_WIDTH);
    const parts = stored.slice(j, j + count);
    if (!(count >= 1) || parts.length < count) throw damaged('a long text variable is incomplete');
    variables.push({ ...stored[j], segments: parts.flatMap(({ segments }) => segments) });
    j += count;
  }
  return variables;
}

/** Long names, and the labels and missing values of strings that are wider than a slot. */
function extend(variables: readonly SpssVariable[], extensions: ReadonlyMap<number, ByteReader>): void {
  const longNames = pairsIn(extensions.get(EXTENSION.longNames));
  const byName = new Map<string, SpssVariable>();
  for (const variable of variables) {
    byName.set(keyOf(variable.name), variable);
    const name = longNames.get(keyOf(variable.name));
    if (name) variable.name = Uint8Array.from(name, (character) => character.charCodeAt(0));
  }
  for (const variable of variables) byName.set(keyOf(variable.name), variable);

  const counted = (record: ByteReader) => record.take(record.uint32());
  const labels = extensions.get(EXTENSION.stringLabels);
  while (labels?.left) {
    const variable = byName.get(keyOf(counted(labels)));
    const pairs = countIn(labels.skip(4)).map(() => [counted(labels), counted(labels)]);
    for (const [value, label] of pairs) variable?.labels.push([value, label]);
  }
  const missing = extensions.get(EXTENSION.stringMissing);
  while (missing?.left) {
    const variable = byName.get(keyOf(counted(missing)));
    const count = missing.uint8();
    const length = missing.uint32();
    const values = range(count).map((i) => {
      // Older versions of PSPP repeat the length before each value.
      if (i > 0 && missing.uint32() !== length) missing.seek(missing.at - 4);
      return missing.take(length);
    });
    variable?.missing.push(...values);
  }
}

function encodingIn(extensions: ReadonlyMap<number, ByteReader>): string | undefined {
  const name = extensions.get(EXTENSION.encoding);
  if (name)
    return keyOf(name.bytes).replace(
      /^(cp|windows-)(\d+)$/i,
      (all, _, page) => CODE_PAGES.get(Number(page)) ?? all,
    );
  const page = extensions.get(EXTENSION.machine)?.seek(28).int32() ?? 0;
  return page >= 1250 && page <= 1258 ? `windows-${page}` : CODE_PAGES.get(page);
}

/** Leaves `file` at the start of the data, and set to the file's byte order. */
function readDictionary(file: ByteReader) {
  file.littleEndian = [2, 3].includes(file.seek(HEADER.layout).int32());
  const compression = file.seek(HEADER.compression).int32();
  const weightSlot = file.seek(HEADER.weight).int32();
  /** -1 where the writer did not know. */
  const cases = file.seek(HEADER.cases).int32();
  const bias = file.float64();
  const slots: SpssVariable[] = [];
  const extensions = new Map<number, ByteReader>();
  file.seek(HEADER.end);
  for (let type = file.int32(); type !== RECORD.end; type = file.int32()) {
    if (type === RECORD.variable) slots.push(readVariable(file, slots.length * SLOT));
    else if (type === RECORD.labels) readLabels(file, slots);
    else if (type === RECORD.document) file.skip(file.uint32() * DOCUMENT_LINE);
    else if (type === RECORD.extension)
      extensions.set(file.int32(), file.part(file.uint32() * file.uint32()));
    else throw damaged('its list of variables is broken');
  }
  file.skip(4);

  const stored = slots.filter(({ width }) => width !== CONTINUATION);
  const caseBytes = slots.length * SLOT;
  const fillsItsSlots = ({ segments: [{ offset, width }] }: SpssVariable, j: number) =>
    offset + roundedUp(width || SLOT, SLOT) === (stored[j + 1]?.segments[0].offset ?? caseBytes);
  if (stored.length === 0 || !stored.every(fillsItsSlots))
    throw damaged('its variables do not fit its cases');
  const variables = joinSegments(stored, extensions.get(EXTENSION.longStrings));
  checkSize(cases, variables.length);
  extend(variables, extensions);
  const weight = variables.findIndex(({ segments }) => segments[0].offset === (weightSlot - 1) * SLOT);
  return { compression, cases, bias, caseBytes, variables, weight, encoding: encodingIn(extensions) };
}

const COMPRESSION = { none: 0, bytecode: 1, zlib: 2 };
/** Any other code is a small whole number, plus the file's bias. */
const CODE = { padding: 0, end: 252, literal: 253, spaces: 254, missing: 255 };
const SYSTEM_MISSING = -Number.MAX_VALUE;
const SPACE = 32;
/** The formats of dates, which count seconds from the start of the Gregorian calendar. */
const DATE_FORMATS = new Set([20, 22, 23, 24, 28, 29, 30, 38, 39, 41]);
const FIRST_DAY = Date.UTC(1582, 9, 14);

/** A trailer lists the blocks, which together hold the bytecode. */
function inflateBlocks(file: ByteReader): ByteReader {
  const trailer = file.skip(8).uint64();
  const count = file.seek(trailer).skip(20).uint32();
  const entries = file.part(24 * count);
  let size = 0;
  const blocks = range(count).map(() => {
    const start = entries.skip(8).uint64();
    const declared = entries.uint32();
    size += declared;
    checkFileSize(size);
    const block = inflate(file.seek(start).take(entries.uint32()));
    if (block.length !== declared) throw damaged('a block does not unpack to what it declares');
    return block;
  });
  return new ByteReader(joinBytes(blocks), file.littleEndian);
}

/** Eight codes, each for a slot, are followed by the slots that no code could stand for. */
function eachSlot(packed: ByteReader, visit: (code: number, literal?: Uint8Array) => void): void {
  while (packed.left > 0) {
    for (const code of packed.take(SLOT)) {
      if (code === CODE.end) return;
      if (code !== CODE.padding) visit(code, code === CODE.literal ? packed.take(SLOT) : undefined);
    }
  }
}

function expand(packed: ByteReader, bias: number): ByteReader {
  let size = 0;
  eachSlot(packed, () => (size += SLOT));
  checkFileSize(size);
  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  let at = 0;
  eachSlot(packed.seek(0), (code, literal) => {
    if (literal) bytes.set(literal, at);
    else if (code === CODE.spaces) bytes.fill(SPACE, at, at + SLOT);
    else view.setFloat64(at, code === CODE.missing ? SYSTEM_MISSING : code - bias, packed.littleEndian);
    at += SLOT;
  });
  return new ByteReader(bytes, packed.littleEndian);
}

function readCases(file: ByteReader, compression: number, bias: number): ByteReader {
  if (compression === COMPRESSION.none) return file.part(file.left);
  if (compression === COMPRESSION.bytecode) return expand(file.part(file.left), bias);
  if (compression === COMPRESSION.zlib) return expand(inflateBlocks(file), bias);
  throw damaged('its compression is unknown');
}

function numberVariable(variable: SpssVariable, data: ByteReader, starts: readonly number[]): NumberVariable {
  const numberOf = (bytes: Uint8Array) => new ByteReader(bytes, data.littleEndian).float64();
  const values = Float64Array.from(starts, (start) => {
    const value = data.seek(start + variable.segments[0].offset).float64();
    return Math.abs(value) < Number.MAX_VALUE ? value : NaN;
  });
  const missing = variable.missing.map(numberOf);
  const [low, high] = variable.hasRange ? missing.splice(0, 2) : [];
  return {
    name: variable.name,
    values,
    labels: new Map(variable.labels.map(([value, label]) => [numberOf(value), label])),
    isDeclaredMissing: (value) => missing.includes(value) || (value >= low && value <= high),
    timeOf: DATE_FORMATS.has(variable.format) ? (seconds) => FIRST_DAY + 1000 * seconds : undefined,
  };
}

function textVariable(variable: SpssVariable, data: ByteReader, starts: readonly number[]): TextVariable {
  const { name, labels, missing, segments } = variable;
  const textAt = (start: number) =>
    joinBytes(segments.map(({ offset, width }) => data.seek(start + offset).take(width)));
  return { name, labels, missing, texts: () => starts.map(textAt) };
}

export function readSpss(bytes: Uint8Array): StatisticsFile {
  const file = new ByteReader(bytes);
  const { compression, cases, bias, caseBytes, variables, weight, encoding } = readDictionary(file);
  const data = readCases(file, compression, bias);
  const rows = data.left / caseBytes;
  if (!Number.isInteger(rows)) throw damaged('its last case is incomplete');
  if (cases >= 0 && rows !== cases) throw damaged(`it declares ${cases} cases and holds ${rows}`);
  checkSize(rows, variables.length);
  const starts = range(rows).map((row) => row * caseBytes);
  return {
    format: 'spss',
    rows,
    weight,
    encoding,
    variables: variables.map((variable) =>
      (variable.width > 0 ? textVariable : numberVariable)(variable, data, starts),
    ),
  };
}
