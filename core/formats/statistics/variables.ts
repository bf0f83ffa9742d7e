// What SPSS and Stata files share: typed variables, labelled codes and declared missing values.
import { looksNumeric } from '../../data/number-text';
import { groupBy } from '../../group-by';
import { saysNotKnown } from '../../data/missing-codes';
import { looseKey } from '../../data/spelling';
import { remedy } from '../../notice';
import { listed } from '../../wording';
import { joinBytes } from '../binary';
import { columnNames } from '../grid/grid';
import type { ReadOptions, Warn } from '../options';
import { checkNames, dateText, valuesColumn, type RawColumn, type RawTable } from '../raw-table';
import { decoded, encodingOf, SAMPLE_BYTES } from '../text';

/** Text stays as bytes until the file's encoding is known. */
export interface NumberVariable {
  readonly name: Uint8Array;
  /** NaN where the file has no value. */
  readonly values: Float64Array;
  readonly labels: ReadonlyMap<number, Uint8Array>;
  isDeclaredMissing?(value: number): boolean;
  /** For a date: its milliseconds since 1970. */
  timeOf?(value: number): number;
}

export interface TextVariable {
  readonly name: Uint8Array;
  texts(): Uint8Array[];
  readonly labels?: readonly (readonly [value: Uint8Array, label: Uint8Array])[];
  readonly missing?: readonly Uint8Array[];
}

export interface StatisticsFile {
  readonly format: 'spss' | 'stata';
  readonly rows: number;
  readonly variables: readonly (NumberVariable | TextVariable)[];
  /** The place of the variable that weights the cases, if one does. */
  readonly weight?: number;
  /** Older files do not declare it. */
  readonly encoding: string | undefined;
}

/** The names of the columns that each notice is about. */
type Notes = Record<'labelled' | 'partlyLabelled' | 'declaredMissing', string[]>;

/** Select Cases writes its choice to this variable. */
const SPSS_FILTER = 'filter_$';

interface Context {
  textOf(bytes: Uint8Array): string;
  readonly options: ReadOptions;
  readonly notes: Notes;
}

function* textsIn({ variables }: StatisticsFile): Generator<Uint8Array> {
  for (const variable of variables) {
    yield variable.name;
    yield* 'values' in variable ? variable.labels.values() : variable.texts();
  }
}

function sampleOfText(file: StatisticsFile): Uint8Array {
  const space = Uint8Array.of(32);
  const parts: Uint8Array[] = [];
  let size = 0;
  for (const text of textsIn(file)) {
    if (text.every((byte) => byte < 0x80)) continue;
    parts.push(text, space);
    size += text.length;
    if (size > SAMPLE_BYTES) break;
  }
  return joinBytes(parts);
}

/** Codes that share a label stay apart. */
function distinctLabels<Code>(labels: readonly (readonly [Code, string])[]): Map<Code, string> {
  const uses = groupBy(labels, ([, label]) => label);
  const named = labels.filter(([, label]) => label !== '');
  return new Map(
    named.map(([code, label]) => [code, uses.get(label)?.length === 1 ? label : `${label} (${code})`]),
  );
}

function textColumnOf(name: string, variable: TextVariable, { textOf, options, notes }: Context): RawColumn {
  const missing = new Set(variable.missing?.map(textOf));
  const declared = options.valueLabels === false ? [] : (variable.labels ?? []);
  const labels = distinctLabels(declared.map(([value, label]) => [textOf(value), textOf(label)]));
  const written = variable.texts().map(textOf);
  const taken = [...missing].filter((value) => value !== '' && written.includes(value));
  if (taken.length > 0) notes.declaredMissing.push(`${name} (${listed(taken, 3)})`);
  if (written.some((value) => labels.has(value) && !missing.has(value))) notes.labelled.push(name);
  const cells = written.map((value) => (missing.has(value) ? '' : (labels.get(value) ?? value)));
  return { name, cells: () => cells };
}

function numberColumnOf(name: string, variable: NumberVariable, context: Context): RawColumn {
  const { textOf, options, notes } = context;
  const { timeOf, isDeclaredMissing } = variable;
  const kept = [
    ...(options.notMissing ?? []),
    ...(options.notMissingIn ?? []).flatMap(([column, token]) => (column === name ? token : [])),
  ].map(looseKey);
  const notKnown = [...variable.labels].flatMap(([code, bytes]) => {
    const label = textOf(bytes);
    return saysNotKnown(label) && !kept.includes(looseKey(label)) && !kept.includes(String(code)) ? code : [];
  });
  const taken = new Set(
    variable.values.filter((value) => isDeclaredMissing?.(value) || notKnown.includes(value)),
  );
  if (taken.size > 0) notes.declaredMissing.push(`${name} (${listed([...taken].map(String), 3)})`);
  const values = variable.values.map((value) => (taken.has(value) ? NaN : value));
  const spelled = (spell: (value: number) => string) => () =>
    Array.from(values, (value) => (Number.isNaN(value) ? '' : spell(value)));
  if (timeOf)
    return { name, type: 'date', cells: spelled((value) => dateText(new Date(Math.round(timeOf(value))))) };
  if (options.valueLabels === false || variable.labels.size === 0) return valuesColumn(name, values);

  const labels = distinctLabels([...variable.labels].map(([code, label]) => [code, textOf(label)]));
  const codes = [...new Set(values)].filter((value) => !Number.isNaN(value));
  const labelled = codes.filter((code) => labels.has(code));
  // A scale with labels at its ends alone, or a measurement with one labelled code, is still numbers.
  const suggested = labelled.length > codes.length / 2 ? 'categorical' : 'numeric';
  const earlier = options.like?.columns.find((column) => column.name === name)?.type;
  const stated = options.types?.findLast(([column]) => column === name)?.[1] ?? earlier;
  // Stata's encode numbers the values 6, 7 and 8 from 1. The labels are the numbers, then, and the codes are not.
  const numbers = labelled.filter((code) => looksNumeric(labels.get(code) ?? ''));
  if (2 * numbers.length > codes.length && stated !== 'categorical') {
    notes.labelled.push(name);
    return {
      name,
      cells: spelled((code) => (labels.get(code) ?? String(code)).replace(/^(-?\d+),(?!\d{3}$)/, '$1.')),
    };
  }
  const type = stated ?? suggested;
  if (type === 'numeric') {
    const examples = labelled.map((code) => `${code} is "${labels.get(code)}"`);
    if (labelled.length > 0 && suggested === type)
      notes.partlyLabelled.push(`${name} (${listed(examples, 3)})`);
    return valuesColumn(name, values);
  }
  if (labelled.length > 0) notes.labelled.push(name);
  return { name, type: 'categorical', values, cells: spelled((code) => labels.get(code) ?? String(code)) };
}

function warnOfNotes({ labelled, partlyLabelled, declaredMissing }: Notes, warn: Warn): void {
  if (labelled.length > 0) {
    warn(
      `Value labels were read in place of codes in: ${listed(labelled)}.`,
      remedy('read one column’s codes as numbers', 'numeric'),
      remedy('read codes everywhere', 'valueLabels', false),
    );
  }
  if (partlyLabelled.length > 0) {
    warn(
      `These were read as numbers, as few of their values have labels: ${listed(partlyLabelled)}.`,
      remedy('read one as categories', 'categorical'),
      remedy('read a code as missing', 'missingIn'),
    );
  }
  if (declaredMissing.length > 0)
    warn(
      `Values that the file declares to be missing, or labels as not known, were read as missing: ${listed(declaredMissing)}.`,
    );
}

export function tableOfVariables(file: StatisticsFile, options: ReadOptions, warn: Warn): RawTable {
  const encoding = options.encoding ?? file.encoding ?? encodingOf(sampleOfText(file));
  const textOf = (bytes: Uint8Array) => {
    // Taking only the first piece drops a last character that the field's width cut in two.
    const [text] = decoded(() => [bytes], encoding);
    return text.replaceAll('\0', '').trim();
  };
  const notes: Notes = { labelled: [], partlyLabelled: [], declaredMissing: [] };
  const context = { textOf, options, notes };
  const names = columnNames(file.variables.map(({ name }) => textOf(name))).map(({ name }) => name);
  checkNames(names, 'among the variables');
  const read = file.variables.map((variable, j) =>
    'values' in variable
      ? numberColumnOf(names[j], variable, context)
      : textColumnOf(names[j], variable, context),
  );
  warnOfNotes(notes, warn);
  const columns = read.map((column, j): RawColumn => {
    const job =
      j === file.weight ? 'weight' : column.name.toLowerCase() === SPSS_FILTER ? 'filter' : undefined;
    if (!job) return column;
    warn(
      `"${column.name}" is SPSS’s ${job} variable, and no feature. The ${job} was not applied: every row counts once.`,
    );
    return { ...column, role: 'ignored' };
  });
  const place = (row: number) => `case ${row + 1}`;
  return { format: file.format, rows: file.rows, columns, place, decimal: '.', literal: true };
}
