// Finds the columns that identify people: by their values, and failing that by their heading.
import { groupBy } from '../group-by';
import { FEWEST_PATIENTS } from '../limits';
import { quantile, range } from '../numbers';
import { identifierByName, isCountName } from './column-names';
import { cellValue, type Column, type Dataset } from './dataset';
import { groupCodes } from './identity';
import { evenSample } from './likeness';
import { confirmations } from './recipe';

export const IDENTIFIER_KINDS = {
  name: 'names',
  number: 'record or health numbers',
  birth: 'birth dates',
  address: 'addresses',
  contact: 'phone numbers or e-mail addresses',
  note: 'free text',
  stated: 'what identifies people',
};
export type IdentifierKind = keyof typeof IDENTIFIER_KINDS;

type Table = Pick<Dataset, 'columns' | 'rows'> & Partial<Pick<Dataset, 'origin'>>;

const SAMPLED_ROWS = 2000;
/** Fewer different values may be the categories of a small table. */
const FEWEST_VALUES = 8;
/** More columns of long numbers than this are counts, as of genes. */
const MOST_NUMBERED = 5;
/** Dates that lie this many years apart, and mostly before `BORN_BEFORE`, are births. */
const GENERATION = 20;
const BORN_BEFORE = 2005;

const EMAIL = /\S+@\S+\.\p{L}{2,}/u;
const PHONE = /^(\+|\(?0|\(\d{3}\))[\d ()/.-]{7,}$/;
const LONG_NUMBER = /^\D{0,6}\d(?:[ ./-]?\d){4,}\D{0,3}$/;
const STREET = /^\d+\w?,? \p{L}{2,}.* \p{L}|\p{L}{4,}\.? \d+\w?(,|$)|\b[A-Z]{1,2}\d\w? ?\d[A-Z]{2}\b/u;
const INITIALS = /^(\p{Lu}\.? ?){2,4}$/u;
const PERSON = /^\p{Lu}[\p{L}\d'’.-]*,?( \p{L}{1,3})?( \p{Lu}[\p{L}\d'’.-]*){1,3}$/u;

const shareOf = <Item>(items: readonly Item[], test: (item: Item) => boolean) =>
  items.filter(test).length / items.length;

/** A sample of a column's different values, each with the number of patients who have it. */
function patientsByValue(column: Column, rows: readonly number[], patients: Int32Array) {
  const filled = rows.filter((row) => cellValue(column, row) !== null);
  return [...groupBy(filled, (row) => String(cellValue(column, row)))].map(([text, own]) => ({
    text,
    patients: new Set(own.map((row) => patients[row])).size,
  }));
}
type Values = ReturnType<typeof patientsByValue>;

function kindOfDates(values: Values): IdentifierKind | undefined {
  const years = Float64Array.from(
    values.flatMap(({ text }) => /(19|20)\d\d/.exec(text)?.[0] ?? []),
    Number,
  ).sort();
  const [early, middle, late] = [0.05, 0.5, 0.95].map((share) => quantile(years, share));
  return late - early >= GENERATION && middle < BORN_BEFORE ? 'birth' : undefined;
}

function kindOfTexts(values: Values): IdentifierKind | undefined {
  const most = (pattern: RegExp, share = 0.6) => shareOf(values, ({ text }) => pattern.test(text)) >= share;
  if (most(EMAIL, 0.3) || most(PHONE)) return 'contact';
  const isMany = values.length >= FEWEST_VALUES;
  const isPersonal = shareOf(values, ({ patients }) => patients === 1) > 0.6;
  // Where nothing says who the patient is, their visits repeat a name.
  const isRare = isMany && shareOf(values, ({ patients }) => patients < FEWEST_PATIENTS) > 0.8;
  if (most(LONG_NUMBER) && (isMany || isPersonal)) return 'number';
  if (most(PERSON) && (isRare || (isMany && most(/,/)))) return 'name';
  if (most(INITIALS, 0.9) && isRare) return 'name';
  if (most(STREET) && (isRare || isPersonal)) return 'address';
  if (isPersonal && most(/\S+\s+\S+\s+\S/, 0.5)) return 'note';
  if (!isMany || !isPersonal) return undefined;
  return most(/\d/) && !most(/\s/) ? 'number' : most(/^\p{Lu}\p{L}+$/u) ? 'name' : 'note';
}

/** Whole, long, of one length, and no two patients' the same. A count would be rounded, or vary in length. */
function holdsLongNumbers(values: Values): boolean {
  const { length } = values[0].text;
  return (
    values.length >= FEWEST_VALUES &&
    shareOf(values, ({ text }) => text.length === length && /^\d{6,}$/.test(text)) >= 0.8 &&
    shareOf(values, ({ text }) => text.endsWith('0')) < 0.5 &&
    shareOf(values, ({ patients }) => patients < FEWEST_PATIENTS) > 0.8
  );
}

function kindOf(column: Column, values: Values): IdentifierKind | undefined {
  const named = identifierByName(column.name);
  if (values.length === 0) return undefined;
  if (column.type === 'date') return named === 'birth' ? named : kindOfDates(values);
  const isVaried = values.length >= FEWEST_VALUES;
  if (column.type !== 'numeric')
    return (
      kindOfTexts(values) ??
      (isVaried || named === 'note' || (named !== 'number' && values.length > 3) ? named : undefined)
    );
  if (named === 'address' || (named && isVaried && values.every(({ text }) => /^\d{4,}$/.test(text))))
    return named;
  return !isCountName(column.name) && holdsLongNumbers(values) ? 'number' : undefined;
}

const found = new WeakMap<readonly Column[], Map<string, IdentifierKind>>();

/** By name. The last that the user has said of a column overrules the evidence. */
export function findIdentifiers(table: Table): Map<string, IdentifierKind> {
  if (!found.has(table.columns)) found.set(table.columns, judge(table));
  const kinds = new Map(found.get(table.columns));
  for (const [name, said] of confirmations(table.origin)) {
    if (said === 'no-identifier') kinds.delete(name);
    else if (said === 'identifier') kinds.set(name, 'stated');
  }
  return kinds;
}

function judge(table: Table): Map<string, IdentifierKind> {
  const rows = evenSample(range(table.rows), SAMPLED_ROWS);
  const patients = groupCodes(table);
  const mayIdentify = (column: Column) =>
    !column.info &&
    (column.type !== 'numeric' ||
      identifierByName(column.name) === 'address' ||
      !rows.some((row) => column.values[row] < 1000 || column.values[row] % 1 > 0));
  const judged = table.columns.filter(mayIdentify).flatMap((column) => {
    const kind = kindOf(column, patientsByValue(column, rows, patients));
    return kind ? { column, kind, isBare: column.type === 'numeric' && !identifierByName(column.name) } : [];
  });
  const areCounts = judged.filter(({ isBare }) => isBare).length > MOST_NUMBERED;
  return new Map(
    judged.flatMap(({ column, kind, isBare }) => (isBare && areCounts ? [] : [[column.name, kind]])),
  );
}
