import { cellValue, textColumn, type Column, type Dataset, type TextColumn } from '../data/dataset';
import { asText, withCells } from '../data/edit-column';
import type { ReadOptions } from '../formats/options';
import { range } from '../numbers';

// The ways in which a table names its patients without a plain column for them. A recipe keeps which were used.

/** Each empty cell takes the value above it. */
export function filledDown(column: Column, rows: number): Column {
  let above: ReturnType<typeof cellValue> = null;
  const cells = range(rows).map((row) => [row, (above = cellValue(column, row) ?? above)] as const);
  return withCells(column, rows, new Map(cells));
}

export const MOST_WORDS = 4;
export const startName = (column: string) => `patient from ${column}`;

/** The first words of each name, without its folder. With 0 words, up to the end of its first number, as in P01b. */
export function nameStarts(column: TextColumn, words: number): TextColumn {
  const word = String.raw`[^\p{L}\d]*[\p{L}\d]+(?![\p{L}\d])`;
  const start = new RegExp(words === 0 ? String.raw`^\D+\d+` : `^(?:${word}){${words}}`, 'u');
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

export function withPatientRules<Table extends Pick<Dataset, 'columns' | 'rows'>>(
  table: Table,
  { fillDown = [], nameStart = [] }: ReadOptions,
): Table {
  const filled = new Map(fillDown);
  let columns = table.columns.map((column) =>
    filled.get(column.name) ? filledDown(column, table.rows) : column,
  );
  for (const [name, words] of new Map(nameStart)) {
    const names = columns.find((column) => column.name === name);
    if (names && names.type !== 'numeric') columns = withGroup(columns, nameStarts(names, words));
  }
  return { ...table, columns };
}
