// Who is the patient? A code that repeats, and whose rows resemble each other or share their label.
import { isGroupName, isIdName, isMeasurementName } from '../data/column-names';
import {
  cellsOf,
  cellValue,
  EXCLUDED,
  rowsWhere,
  textColumn,
  type Column,
  type Dataset,
  type TextColumn,
} from '../data/dataset';
import { idCodes, patientColumn } from '../data/identity';
import { evenSample, likenessOf, type Likeness } from '../data/likeness';
import { confirmedColumns } from '../data/recipe';
import { missingCount } from '../data/summary';
import type { ReadOptions } from '../formats/options';
import { groupBy } from '../group-by';
import { countCodes, mean, range, sum } from '../numbers';
import { createRandom, shuffled } from '../random';
import { surpriseOfShare } from './chance';
import {
  continuationTest,
  filledDown,
  joinedNames,
  MOST_WORDS,
  nameStarts,
  NUMBER_ALONE,
} from './patient-rules';

/** Fewer values are a category, unless a heading or a name's start says otherwise. */
const FEWEST_VALUES = 8;
const FEWEST_NAMED = 4;
/** So many different words are codes or names, whatever they look like. */
const MANY_PATIENTS = 20;
const SAMPLED_ROWS = 600;
const SAMPLED_NAMES = 5000;
const ROWS_PER_VALUE = 12;
const MOST_NAME_COLUMNS = 2;
/** Two columns that name a patient together stand side by side, among the first. */
const MOST_PAIRS = 4;
/** A row is nearer to another of its patient than to a stranger's this often. Chance gives a half. */
const RESEMBLANCE = 0.78;
/** Cohen's kappa between the labels of a patient's rows. */
const AGREEMENT = 0.7;
/** Chance must explain it less than once in a thousand tables. */
const SURPRISE = Math.log(1000);

interface Candidate {
  /** Of each row's patient. It may be made from the table's column `source`. */
  readonly column: Column;
  readonly source: string;
  readonly rule?: Pick<ReadOptions, 'fillDown' | 'nameStart' | 'patientFrom'>;
}

export interface PatientEvidence extends Candidate {
  readonly signs: readonly (keyof typeof PATIENT_SIGNS)[];
  /** There is no need to ask. */
  readonly plain: boolean;
  readonly rowsEach: number;
}

export const PATIENT_SIGNS = {
  sharesLabel: 'have the same label',
  resembles: 'resemble each other',
  named: 'may be of one person, going by the heading',
};

function holdsCodes(column: Column): boolean {
  if (column.type === 'numeric')
    return !column.info && column.values.every((value) => Number.isInteger(value) || Number.isNaN(value));
  return column.type !== 'date' && column.levels.length >= FEWEST_NAMED;
}

/** Its first row has a value, no value comes twice, and many rows have none. */
function mayBeTypedOnce(column: Column, rows: number): boolean {
  const cells = cellsOf(column);
  const continues = continuationTest(column);
  if (continues(0) || (column.type === 'numeric' && missingCount(column) < rows / 4)) return false;
  const present = range(rows).filter((row) => !continues(row));
  if (present.length > 0.75 * rows) return false;
  return new Set(present.map((row) => cells[row])).size === present.length;
}

/** The ways to cut names that give some of them one start. A number counts only where it is the one in each name, or follows a prefix. */
function startsOf(column: TextColumn): number[] {
  const sample = column.levels.slice(0, SAMPLED_NAMES);
  const sampled = textColumn(column.name, column.role, sample, 'text');
  return [
    ...(sample.every((name) => /^\D/.test(name)) ? [0] : []),
    ...range(MOST_WORDS).map((words) => words + 1),
    ...(sample.every((name) => /^\D*\d{3,}\D*$/.test(name)) ? [NUMBER_ALONE] : []),
  ].filter((words) => nameStarts(sampled, words).levels.length < sample.length);
}

function candidatesIn({ columns, rows, origin }: Dataset): Candidate[] {
  const [denied, unfilled] = [confirmedColumns(origin, 'no-patient'), confirmedColumns(origin, 'not-filled')];
  const open = columns.filter((column) => !denied.has(column.name) && holdsCodes(column));
  const asWritten = open.map((column): Candidate => {
    const source = column.name;
    if (unfilled.has(source) || !mayBeTypedOnce(column, rows)) return { column, source };
    return { column: filledDown(column, rows), source, rule: { fillDown: [[source, true]] } };
  });
  const names = open.filter(
    (column): column is TextColumn => column.type === 'text' && column.levels.length > rows / 2,
  );
  const starts = names.slice(0, MOST_NAME_COLUMNS).flatMap((column) =>
    startsOf(column).map((words): Candidate => ({
      column: nameStarts(column, words),
      source: column.name,
      rule: { nameStart: [[column.name, words]] },
    })),
  );
  const namesPeople = (column: Column) =>
    column.type !== 'numeric' || column.role !== 'feature' || isIdName(column.name);
  const pairs = range(Math.min(MOST_PAIRS, columns.length - 1)).flatMap((j): Candidate | [] => {
    const pair = [columns[j], columns[j + 1]];
    const mayName =
      pair.some(namesPeople) &&
      pair.every(
        (one) =>
          !denied.has(one.name) &&
          !isMeasurementName(one.name) &&
          (one.type === 'categorical' || holdsCodes(one)),
      );
    return mayName
      ? {
          column: joinedNames(pair[0], pair[1]),
          source: pair[0].name,
          rule: { patientFrom: [[pair[0].name, pair[1].name]] },
        }
      : [];
  });
  return [...asWritten, ...starts, ...pairs];
}

/**
 * For a sample of a column's values, some rows of each, no two of one known patient. Each set is to be compared with
 * the next, which holds the next number or the next rows: a mere measurement, or a sorted table, makes those alike too.
 */
function setsOf(
  { column, rule }: Candidate,
  rows: readonly number[],
  mixed: readonly number[],
  known: Int32Array,
) {
  const cells = cellsOf(column);
  const sample = evenSample(rows, SAMPLED_ROWS).filter((row) => cellValue(column, row) !== null);
  const sampled = groupBy(sample, (row) => cells[row]);
  const largest = Math.max(...[...sampled.values()].map(({ length }) => length)) / sample.length;
  const byValue = new Map([...sampled.keys()].map((value): [number, number[]] => [value, []]));
  if (column.type === 'numeric' && !rule) {
    const ascending = [...byValue].sort(([a], [b]) => a - b);
    byValue.clear();
    for (const [value, own] of ascending) byValue.set(value, own);
  }
  if (byValue.size >= FEWEST_NAMED)
    for (const row of mixed) {
      const own = byValue.get(cells[row]);
      if (own && own.length < ROWS_PER_VALUE && own.every((other) => known[other] !== known[row]))
        own.push(row);
    }
  return { sets: [...byValue.values()], largest, values: [...byValue.keys()] };
}

/** Each row of a set but its first, with the row before it and with a row of a neighbouring set. */
function trios(sets: readonly (readonly number[])[]) {
  const filled = sets.filter(({ length }) => length > 0);
  if (filled.length < 2) return [];
  return filled.flatMap((rows, at) => {
    const next = filled[at + 1] ?? filled[at - 1];
    return rows.slice(1).map((row, i) => ({ row, fellow: rows[i], stranger: next[i % next.length] }));
  });
}

function resembles(
  sets: readonly number[][],
  { columns, distance }: Likeness,
  sources: readonly string[],
  needed: number,
): boolean {
  const [own, second] = sources.map((source) => columns.findIndex(({ name }) => name === source));
  const wins = trios(sets).map(
    ({ row, fellow, stranger }) =>
      (1 + Math.sign(distance(row, stranger, own, second) - distance(row, fellow, own, second))) / 2,
  );
  return mean(wins) >= RESEMBLANCE && surpriseOfShare(mean(wins), 0.5, wins.length) > needed;
}

function sharesLabel(
  sets: readonly number[][],
  { labels, classes }: Dataset,
  isOrdered: boolean,
  needed: number,
): boolean {
  const labelled = sets.map((rows) => rows.filter((row) => labels[row] >= 0));
  const compared = trios(labelled);
  const alike = (other: 'fellow' | 'stranger') =>
    mean(compared.map((one) => Number(labels[one.row] === labels[one[other]])));
  const counts = countCodes(
    labelled.flat().map((row) => labels[row]),
    classes.length,
  );
  const atRandom = sum(counts.map((count) => (count / sum(counts)) ** 2));
  const expected = isOrdered ? Math.max(atRandom, alike('stranger')) : atRandom;
  const observed = alike('fellow');
  return (
    (observed - expected) / (1 - expected) >= AGREEMENT &&
    surpriseOfShare(observed, expected, compared.length) > needed
  );
}

/** Numbers that count up or are long, and words with digits. An age that repeats with its patient is neither. */
function looksLikeCodes({ column }: Candidate, values: readonly number[], { columns }: Dataset): boolean {
  if (column.type !== 'numeric')
    return values.length >= MANY_PATIENTS || column.levels.every((level) => /\d/.test(level));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const countsUp = values.length > 0.9 * (high - low) && (low <= 1 || low > 100);
  return countsUp || low >= 1000 || (columns[0].name === column.name && !isMeasurementName(column.name));
}

/** What joins rows that the table does not yet keep together, the likeliest patient first. */
export function patientEvidence(dataset: Dataset): PatientEvidence[] {
  const rows = rowsWhere(dataset, (label) => label !== EXCLUDED);
  // In a table sorted by class, any value's first rows would share their label.
  const mixed = shuffled(rows, createRandom(1, 'patients'));
  const patients = patientColumn(dataset);
  const known = idCodes(patients, dataset.rows);
  const candidates = candidatesIn(dataset);
  const needed = SURPRISE + Math.log(candidates.length);
  let likeness: Likeness | undefined;

  const found = candidates.flatMap((candidate): PatientEvidence | [] => {
    const { column, source, rule } = candidate;
    const { sets, largest, values } = setsOf(candidate, rows, mixed, known);
    const isNamed =
      !rule?.nameStart &&
      !rule?.patientFrom &&
      (isGroupName(source) || column.role === 'id' || column.role === 'group');
    const isSpread =
      isNamed || rule?.nameStart
        ? sets.length >= FEWEST_NAMED && largest < 0.5
        : sets.length >= FEWEST_VALUES && largest <= 0.2;
    if (!isSpread || sets.every(({ length }) => length < 2)) return [];

    const isCode = isNamed || looksLikeCodes(candidate, values, dataset);
    const isOrdered = !isNamed && (column.type === 'numeric' || rule?.fillDown !== undefined);
    const holds = {
      sharesLabel: (isCode || isOrdered) && sharesLabel(sets, dataset, isOrdered, needed),
      resembles: resembles(
        sets,
        (likeness ??= likenessOf(dataset)),
        rule?.patientFrom?.[0] ?? [source],
        needed,
      ),
      named: isNamed && (patients ?? column).name === source && sets.length >= FEWEST_VALUES,
    };
    const signs = (['sharesLabel', 'resembles', 'named'] as const).filter((sign) => holds[sign]);
    const byValues = Number(holds.sharesLabel) + Number(holds.resembles);
    const enough = isNamed || rule?.nameStart || sets.length >= MANY_PATIENTS ? 1 : 2;
    const isSure = rule?.patientFrom ? byValues === 2 && sets.length >= MANY_PATIENTS : byValues >= enough;
    const plain = isCode && isSure && (patients?.name ?? source) === source;
    // A few wards differ in their patients, and any two predictors make small sets of like cases.
    const isWeak = rule?.patientFrom ? byValues < 2 : !holds.sharesLabel && byValues < enough && !holds.named;
    return signs.length > 0 && !isWeak
      ? { ...candidate, signs, plain, rowsEach: mean(sets.map(({ length }) => length)) }
      : [];
  });
  // A patient holds their lesions and images, so of equals the wider one leads.
  const score = ({ plain, signs, rowsEach, rule }: PatientEvidence) =>
    100 * Number(plain) + 20 * Number(signs.includes('sharesLabel')) + rowsEach - (rule ? 0.01 : 0);
  return found.sort((a, b) => score(b) - score(a));
}
