import { cellsOf, cellValue, textColumn, type Column, type Dataset, type TextColumn } from '../data/dataset';
import { asText, lengthOf, withCells } from '../data/edit-column';
import type { ReadOptions } from '../formats/options';
import { countCodes, range } from '../numbers';

// The ways in which a table names its patients without a plain column for them. A recipe keeps which were used.

/** What stands for "as above": a ditto mark, or the one text that repeats where every other value comes once. */
function fillerOf(column: Column): number | undefined {
  if (column.type === 'numeric') return undefined;
  const counts = countCodes(column.codes, column.levels.length);
  const repeated = range(counts.length).filter((code) => counts[code] > 1);
  const ditto = column.levels.findIndex((level) => /^[-\s]*["“”„″〃']+[-\s]*$/.test(level));
  if (ditto >= 0) return ditto;
  return repeated.length === 1 &&
    repeated[0] !== column.codes[0] &&
    !/\d/.test(column.levels[repeated[0]]) &&
    counts[repeated[0]] > column.codes.length / 4
    ? repeated[0]
    : undefined;
}

/** Whether a row leaves the column to the row above. */
export function continuationTest(column: Column): (row: number) => boolean {
  const filler = fillerOf(column);
  return (row) => cellValue(column, row) === null || cellsOf(column)[row] === filler;
}

/** Each empty cell or ditto mark takes the value above it. */
export function filledDown(column: Column, rows: number): Column {
  const continues = continuationTest(column);
  let above: ReturnType<typeof cellValue> = null;
  const cells = range(rows).map(
    (row) => [row, (above = continues(row) ? above : cellValue(column, row))] as const,
  );
  return withCells(column, rows, new Map(cells));
}

export const MOST_WORDS = 4;
export const startName = (column: string) => `patient from ${column}`;

/** In place of a count of words: the first number alone, as in OD_1000 and MRN 001000. */
export const NUMBER_ALONE = -1;

/** The first words of each name, without its folder. With 0 words, up to the end of its first number, as in P01b. */
export function nameStarts(column: TextColumn, words: number): TextColumn {
  const word = String.raw`[^\p{L}\d]*[\p{L}\d]+(?![\p{L}\d])`;
  const start =
    words === NUMBER_ALONE
      ? /[1-9]\d*/
      : new RegExp(words === 0 ? String.raw`^\D*\d+` : `^(?:${word}){${words}}`, 'u');
  const starts = column.levels.map((path) => {
    const name = /\.[a-z]\w+$/i.test(path) ? path.replace(/^.*[\\/]|\.\w+$/g, '') : path;
    return start.exec(name)?.[0] ?? name;
  });
  return textColumn(
    startName(column.name),
    'group',
    Array.from(column.codes, (code) => starts[code] ?? null),
    'text',
  );
}

/** The columns with this one as the group, in place of its namesake. A former group becomes metadata. */
export function withGroup(columns: readonly Column[], column: Column): Column[] {
  const group: Column = { ...asText(column, 'text'), role: 'group' };
  const others = columns.map((one): Column =>
    one.name === group.name ? group : one.role === 'group' ? { ...one, role: 'metadata' } : one,
  );
  return others.includes(group) ? others : [...others, group];
}

/** Such as a centre and a number within it, or a surname and a first name. */
export function joinedNames(first: Column, second: Column): TextColumn {
  const cells = range(lengthOf(first)).map(
    (row) => [first, second].flatMap((one) => cellValue(one, row) ?? []).join(' / ') || null,
  );
  return textColumn(startName(`${first.name} and ${second.name}`), 'group', cells, 'text');
}

export function withPatientRules<Table extends Pick<Dataset, 'columns' | 'rows'>>(
  table: Table,
  { fillDown = [], nameStart = [], patientFrom = [] }: ReadOptions,
): Table {
  const filled = new Map(fillDown);
  let columns = table.columns.map((column) =>
    filled.get(column.name) ? filledDown(column, table.rows) : column,
  );
  const named = (name: string) => columns.find((column) => column.name === name);
  for (const [name, words] of new Map(nameStart)) {
    const names = named(name);
    if (names && names.type !== 'numeric') columns = withGroup(columns, nameStarts(names, words));
  }
  for (const [first, second] of patientFrom.map((pair) => pair.map(named)))
    if (first && second) columns = withGroup(columns, joinedNames(first, second));
  return { ...table, columns };
}
