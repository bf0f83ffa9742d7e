// Reads a colleague's labels: which column names the cases, which holds the classes, and what fits where.
import { z } from 'zod';
import { idFinder } from '../data/identity';
import { looksNumeric, parseNumber } from '../data/number-text';
import { classKey, looseKey } from '../data/spelling';
import { InputError } from '../errors';
import { comparablePath } from '../folders/file-names';
import { missingTest } from '../formats/missing';
import type { RawTable } from '../formats/raw-table';
import { groupBy } from '../group-by';
import { LIMITS } from '../limits';
import { argMax, range } from '../numbers';
import { counted, listed } from '../wording';
import { labelBasis, readerKey, type LabelBasis, type ReadState } from './sources';

const ID_HEADING =
  /(^|[\W_])id$|^(case|row|image|file|patient|subject|sample)([\W_]*(id|no\.?|number|name))?$/i;
/** Of a dataset without ids. A patient's number is no row number, even where it happens to be in range. */
const ROW_HEADING = /^(id|#|(case|row)([\W_]*(id|no\.?|number))?)$/i;

export type CaseFinder = (id: string) => number[];

/** By id, and failing that by a bare image name. */
export function caseFinder(ids: readonly string[]): CaseFinder {
  const imageName = (id: string) => (/^[\d.,]+$/.test(id) ? id : comparablePath(id).stem);
  const byId = idFinder(ids);
  const byImage = idFinder(ids.map(imageName));
  return (id) => (id && (byId(id) ?? byImage(imageName(id)))) || [];
}

/**
 * The column that names the most cases, or -1. Numbers count only under a heading that says they are ids, as
 * any measurement will hit some. `idName` is that of the dataset's own id column.
 */
export function guessIdColumn(
  headings: readonly string[],
  cellsOf: (column: number) => string[],
  find: CaseFinder,
  idName: string | null,
): number {
  const scores = headings.map((heading, column) => {
    const isOurs = heading.toLowerCase() === idName?.toLowerCase();
    const saysSo =
      isOurs || (idName === null ? ROW_HEADING : ID_HEADING).test(heading.replace(/(?<=[a-z])I[dD]$/, ' id'));
    if (!saysSo && idName === null) return 0;
    const cells = cellsOf(column).filter((cell) => saysSo || !looksNumeric(cell));
    const found = new Set(cells.flatMap((cell) => find(cell).slice(0, 1))).size;
    return found * (1 + Number(saysSo) + Number(isOurs));
  });
  const best = argMax(scores);
  return scores[best] > 0 ? best : -1;
}

export const labelFileChoices = z
  .strictObject({
    sheet: z.string(),
    idColumn: z.string(),
    /** In place of ids: the file's first row is the first case, and so on. */
    byRowOrder: z.boolean(),
    labelColumn: z.string(),
    /** Null if every label is the one colleague's, whatever the file says. */
    readerColumn: z.string().nullable(),
    /** For a word of the file that is no class here, the class that it means. */
    meanings: z.array(z.tuple([z.string(), z.string()])),
  })
  .partial();
export type LabelFileChoices = z.infer<typeof labelFileChoices>;

/** What one row of the file says. Whatever it leaves unsaid is null. */
export interface FileLabel {
  readonly row: number;
  readonly state: ReadState;
  readonly className: string | null;
  readonly reader: string | null;
  readonly basis: LabelBasis | null;
  readonly note: string | null;
  readonly time: string | null;
}

export type LabelFile = ReturnType<typeof matchLabels>;

/** The dataset that the labels are for. */
export interface KnownCases {
  readonly ids: readonly string[];
  readonly idName: string | null;
  /** By `classKey`, the class that a name stands for. */
  readonly classes: ReadonlyMap<string, string>;
  /** A few numeric features, to check row order by. */
  readonly measurements: readonly { name: string; values: Float64Array }[];
}

const LABEL_HEADING = /^(label|class|diagnosis|dx|target|outcome)$/i;
const HEADINGS = {
  reader: /^(reader|rater)$/i,
  state: /^(label[ _])?state$/i,
  basis: /^basis$/i,
  note: /^(note|comment)s?$/i,
  time: /^time$/i,
  row: /^row$/,
};
const isoTime = z.iso.datetime();
export const MOST_NOTE_LETTERS = 2000;

/** Takes off the apostrophe that keeps a spreadsheet from running text as a formula. */
const unescaped = (cell: string) => cell.trim().replace(/^'(?=[=+\-@])/, '');

const markIn = (cell = '') => (['unsure', 'excluded'] as const).find((mark) => mark === cell.toLowerCase());

/** Why the file's rows cannot be the dataset's, in order. Null if they can. */
function rowOrderFault(table: RawTable, { ids, measurements }: KnownCases): string | null {
  if (table.rows !== ids.length) {
    return `The file has ${counted(table.rows, 'row')} and the dataset ${counted(ids.length, 'case')}, so they cannot be matched by row order.`;
  }
  for (const { name, values } of measurements) {
    const cells = table.columns.find((column) => column.name === name)?.cells() ?? [];
    const differing = cells.flatMap((cell, row) => {
      const readings = [parseNumber(cell, '.'), parseNumber(cell, ',')].filter(Number.isFinite);
      const differs = (value: number) => Math.abs(value - values[row]) > 1e-3 * Math.abs(values[row]);
      return readings.length > 0 && readings.every(differs) ? row : [];
    });
    // A few corrected cells are no sign of another order.
    if (differing.length > table.rows / 20)
      return `The file's rows are not in the dataset's order: "${name}" differs in ${counted(differing.length, 'row')}, first at ${table.place(differing[0])}.`;
  }
  return null;
}

export function matchLabels(table: RawTable, known: KnownCases, choices: LabelFileChoices) {
  const { ids, classes } = known;
  const columns = table.columns.map(({ name }) => name);
  if (table.rows === 0) throw new InputError('The file needs a column of labels, and a row for each case.');
  const cellsOf = (column: number) => (column < 0 ? [] : table.columns[column].cells().map(unescaped));
  const headed = (heading: RegExp) => columns.findIndex((name) => heading.test(name));
  const chosen = (name?: string | null) =>
    name && columns.includes(name) ? columns.indexOf(name) : undefined;
  const find = caseFinder(ids);
  const isMissing = missingTest({});

  const idAt = choices.byRowOrder
    ? -1
    : (chosen(choices.idColumn) ?? guessIdColumn(columns, cellsOf, find, known.idName));
  const labelScore = (column: number) =>
    cellsOf(column).filter((cell) => classes.has(classKey(cell))).length / table.rows +
    Number(LABEL_HEADING.test(columns[column]));
  const labelAt =
    chosen(choices.labelColumn) ??
    argMax(range(columns.length).map((j) => (j === idAt ? -1 : labelScore(j))));
  const readerAt =
    choices.readerColumn === null ? -1 : (chosen(choices.readerColumn) ?? headed(HEADINGS.reader));
  const layout = {
    sheets: table.sheets,
    columns,
    /** Null where no column is known to name the cases. */
    idColumn: idAt < 0 ? null : columns[idAt],
    labelColumn: columns[labelAt],
    readerColumn: readerAt < 0 ? null : columns[readerAt],
    /** It has a row for each case, so it can be matched by row order. */
    sameLength: table.rows === ids.length,
    /** It holds our measurements too, so it began as a copy of our dataset. */
    isCopy: known.measurements.some(({ name }) => columns.includes(name)),
  };
  const nothing = (...warnings: string[]) => ({ ...layout, labels: [], unknownClasses: [], warnings });
  if (idAt < 0 && !choices.byRowOrder) return nothing();
  const fault = choices.byRowOrder && rowOrderFault(table, known);
  if (fault) return nothing(fault);

  const idCells = cellsOf(idAt);
  const readers = cellsOf(readerAt);
  const states = cellsOf(headed(HEADINGS.state));
  const bases = cellsOf(headed(HEADINGS.basis));
  const notes = cellsOf(headed(HEADINGS.note));
  // Without a reader beside it, "time" is more likely that of the examination.
  const times = readerAt < 0 ? [] : cellsOf(headed(HEADINGS.time));
  // Our own export has the row too, which tells apart cases that share an id.
  const rowCells = cellsOf(headed(HEADINGS.row));
  const meanings = new Map(choices.meanings?.map(([word, name]) => [classKey(word), name]));
  const unknownClasses = new Map<string, string>();
  const unknownBases = new Set<string>();
  const claims: FileLabel[] = [];
  const unknown: string[] = [];
  const shared: string[] = [];
  cellsOf(labelAt).forEach((cell, line) => {
    const key = classKey(cell);
    const mark = classes.has(key) ? undefined : (markIn(cell) ?? markIn(states[line]));
    if (!mark && !classes.has(key) && (isMissing(cell) || /^unlabell?ed$/.test(key))) return;
    const found = idAt < 0 ? [line] : find(idCells[line]);
    const row = found.length === 1 ? found[0] : found.find((one) => one + 1 === Number(rowCells[line]));
    if (row === undefined) {
      (found.length === 0 ? unknown : shared).push(idCells[line] || `(no id in ${table.place(line)})`);
      return;
    }
    if (!mark && !classes.has(key) && !unknownClasses.has(key)) unknownClasses.set(key, cell);
    const basis = labelBasis.options.find((one) => one === looseKey(bases[line] ?? '')) ?? null;
    if (bases[line] && !basis) unknownBases.add(bases[line]);
    claims.push({
      row,
      state: mark ?? 'labelled',
      className: mark ? null : (classes.get(key) ?? meanings.get(key) ?? unknownClasses.get(key) ?? cell),
      reader: readers[line]?.slice(0, 200) || null,
      basis,
      note: notes[line]?.slice(0, MOST_NOTE_LETTERS) || null,
      time:
        times[line] && isoTime.safeParse(times[line]).success ? new Date(times[line]).toISOString() : null,
    });
  });
  if (unknownClasses.size > LIMITS.classes) {
    return nothing(
      `Column "${columns[labelAt]}" has more than ${LIMITS.classes} different values. Choose a column of classes.`,
    );
  }

  const byRead = [
    ...groupBy(claims, ({ row, reader }) => (reader ? `${row} ${readerKey(reader)}` : row)).values(),
  ];
  const remarks: [string, string[]][] = [
    ['These ids are not in the dataset, so they are passed over', unknown],
    ['These ids belong to several cases of the dataset, so they are passed over', shared],
    [
      'These cases have different labels within the file, so they are passed over',
      byRead.filter((own) => !allAgree(own)).map(([{ row }]) => ids[row]),
    ],
    ['These are no basis that Consilium knows, so the one chosen here stands for them', [...unknownBases]],
  ];
  return {
    ...layout,
    labels: byRead.filter(allAgree).map(([first]) => first),
    /** The file's words that are no class of the dataset. */
    unknownClasses: [...unknownClasses.values()],
    warnings: remarks.flatMap(([what, names]) => (names.length > 0 ? `${what}: ${listed(names)}.` : [])),
  };
}

export function allAgree(labels: readonly FileLabel[]): boolean {
  return labels.every(
    ({ state, className }) => state === labels[0].state && className === labels[0].className,
  );
}
