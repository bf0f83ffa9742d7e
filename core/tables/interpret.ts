// From a table of cells to a dataset.
import {
  cellValue,
  rowNumber,
  textColumn,
  UNLABELLED,
  type Column,
  type ColumnRole,
  type Dataset,
} from '../data/dataset';
import { looksNumeric, type Decimal } from '../data/number-text';
import { eventOf } from '../data/positive-class';
import { isSurroundings, SURROUNDINGS_COLUMN } from '../data/surroundings';
import { EXTRACTOR_COLUMN, stampedOrigin } from '../formats/export-columns';
import { alignedByPosition } from '../formats/grid/by-position';
import { withoutDefaultMissing } from '../formats/missing';
import {
  earlierNames,
  noFindings,
  warnInto,
  type Findings,
  type Question,
  type ReadOptions,
  type Warn,
} from '../formats/options';
import { namesOf, type RawColumn, type RawTable } from '../formats/raw-table';
import { withBlocks } from '../imaging/extractors';
import { remedy } from '../notice';
import { range } from '../numbers';
import { listed } from '../wording';
import { splitList } from './comma-lists';
import { checkRepeats, columnFinder, columnOptions, respelledAs, type FindColumn } from './find-columns';
import { guessLabel, namedLabels } from './label-evidence';
import { cutPointQuestion, labelsBeside, upperClass } from './labels';
import { misreadWarnings } from './misread-rows';
import { oneHotCells } from './one-hot';
import { assignRoles, statedRoles } from './roles';
import { presentCells, typeColumn, unified, warnOfTakenTokens, warnOfTicks, type Typed } from './typing';

const MOST_NOTES = 10;

function strayQuestion(table: RawTable, { column: { name }, strays }: Typed, options: ReadOptions): Question {
  const [{ row, cell }] = strays;
  const tokens = [...new Set(strays.map((stray) => stray.cell))].slice(0, 50);
  const fault = looksNumeric(cell) ? 'has another decimal mark than the rest of the file' : 'is not one';
  const others = strays.length > 1 ? ` ${strays.length} cells in all cannot be read.` : '';
  return {
    text: `Column "${name}" holds numbers, but "${cell}" in data row ${rowNumber(row)} (${table.place(row)}) ${fault}.${others}`,
    remedies: [
      ...(looksNumeric(cell) ? [] : [remedy('read it as missing', 'missing', cell)]),
      remedy('read the column as categories', 'categorical', name),
      remedy('leave the column out', 'ignore', name),
    ],
    answers: [
      {
        text: `Read ${listed(tokens, 3)} as missing`,
        options: { missing: [...(options.missing ?? []), ...tokens] },
      },
      {
        text: 'Read the column as categories',
        options: { types: [...(options.types ?? []), [name, 'categorical']] },
      },
      { text: 'Ignore the column', options: { roles: [...(options.roles ?? []), [name, 'ignored']] } },
    ],
  };
}

/** The label's columns, unless they are left to be guessed. */
function statedLabel(
  table: RawTable,
  find: FindColumn,
  { oneHot, label }: ReadOptions,
): number[] | undefined {
  if (oneHot?.length) return oneHot.map(find);
  if (label === null) return [];
  if (label === undefined) return undefined;
  const isName = table.columns.some(({ name }) => name === label);
  return (isName ? [label] : splitList(label, namesOf(table.columns))).map(find);
}

function unstatedLabel(
  table: RawTable,
  columns: readonly Column[],
  stated: ReadonlyMap<number, ColumnRole>,
  options: ReadOptions,
  findings: Findings,
): number[] {
  const free = range(columns.length).filter((j) => !stated.has(j));
  if (options.like) {
    const known = free.filter((j) => columns[j].name === options.like?.label);
    return (known.length > 0 ? known : namedLabels(table, columns, free)).slice(-1);
  }
  const features = () => {
    const roles = assignRoles(table, columns, stated, [], options, noFindings());
    return free.filter((j) => roles[j] === 'feature');
  };
  const mayTranspose = table.layout?.transpose === false && options.transpose === undefined;
  return guessLabel(table, columns, { taken: new Set(stated.keys()), features, mayTranspose }, findings);
}

/** Ids are kept as spelled, so 007 is not 7; and no cell of a column that is only shown is lost. */
function withRole(raw: RawColumn, { column, strays }: Typed, role: ColumnRole, options: ReadOptions): Column {
  if (role === 'feature') return { ...column, role };
  const cells = presentCells(raw.cells(), options);
  if (role === 'group') return textColumn(column.name, role, unified(cells).cells, 'text');
  const isPadded = column.type === 'numeric' && cells.some((cell) => /^0\d/.test(cell ?? ''));
  return role === 'id' || strays.length > 0 || isPadded
    ? textColumn(column.name, role, cells, 'text')
    : { ...column, role };
}

/** Classes are read from the cells as they are spelled; but ticks spell yes and no. */
function labelCells(raw: RawColumn, { column, ticks }: Typed): string[] {
  return ticks ? raw.cells().map((_, row) => String(cellValue(column, row) ?? '')) : raw.cells();
}

/** Where the classes' names do not tell the event, the value label of code 1 beside code 0. */
function codedEvent(dataset: Dataset, raw: RawColumn | undefined): string | undefined {
  const { classes, labels } = dataset;
  if (classes.length !== 2 || !raw?.values || !eventOf(classes, [], dataset).guessed) return undefined;
  const codes = classes.map((_, label) => raw.values?.[labels.indexOf(label)]);
  return codes.includes(0) ? classes[codes.indexOf(1)] : undefined;
}

/** Beside the measures of images, the columns that came from a label table are no features until the user says so. */
function setAsideCopiedColumns(
  roles: ColumnRole[],
  columns: readonly Column[],
  settled: readonly number[],
  warn: Warn,
): void {
  if (!columns.some(({ info }) => info)) return;
  const copied = range(columns.length).filter(
    (j) => roles[j] === 'feature' && !columns[j].info && !settled.includes(j),
  );
  for (const j of copied) roles[j] = 'metadata';
  if (copied.length > 0)
    warn(
      `Columns that were not measured in the images are not features: ${listed(copied.map((j) => columns[j].name))}.`,
      remedy('learn from one', 'feature'),
    );
}

/** Settles the types, roles and labels of a table's columns. Names the label's columns and those of ticks too. */
export function interpret(
  source: RawTable,
  decimal: Decimal,
  given: ReadOptions,
  findings: Findings,
): { dataset: Dataset; labelNames: string[]; ticks: string[]; event?: string } {
  const like = given.like ?? source.saved;
  const options = { ...(source.literal ? withoutDefaultMissing(given) : given), like };
  const warn = warnInto(findings);
  const table = like ? respelledAs(alignedByPosition(source, given, warn), earlierNames(like)) : source;
  const find = columnFinder(table);
  const optionsOf = columnOptions(options, find);
  if (given.like) checkRepeats(table, earlierNames(given.like));

  const types = new Map(like?.columns.map(({ name, type }) => [name, type]));
  const earlier = new Set(types.keys());
  for (const [reference, type] of options.types ?? []) types.set(table.columns[find(reference)].name, type);
  types.set(SURROUNDINGS_COLUMN, 'text');
  const typed = table.columns.map((raw, j) => typeColumn(raw, types.get(raw.name), decimal, optionsOf(j)));
  const read = typed.map(({ column }) => column);

  const stated = statedRoles(table, find, options);
  const stamp = read.findIndex(({ name }) => name === EXTRACTOR_COLUMN);
  if (stamp >= 0) stated.set(stamp, 'ignored');
  if (read.some(isSurroundings)) stated.set(read.findIndex(isSurroundings), 'metadata');
  const labelAt = statedLabel(table, find, options) ?? unstatedLabel(table, read, stated, options, findings);
  const origin = { ...table.origin, ...stampedOrigin(read) };
  const roles = assignRoles(table, read, stated, labelAt, options, findings);
  if (!like) setAsideCopiedColumns(roles, withBlocks(read, origin), [...stated.keys(), ...labelAt], warn);
  const kept = range(read.length).filter((j) => j !== stamp && !labelAt.includes(j));

  // A column that the model lacks is never used, so its faults do not matter.
  const isUsed = (j: number) =>
    roles[j] === 'feature' && (!given.like || given.like.grows || earlier.has(read[j].name));
  const features = kept.filter(isUsed).map((j) => typed[j]);
  const notes = features.flatMap(({ column, notes }) =>
    notes.map((note) => `Column "${column.name}" ${note}`),
  );
  for (const note of notes.slice(0, MOST_NOTES)) warn(note);
  if (notes.length > MOST_NOTES) warn(`${notes.length - MOST_NOTES} more such notes are not shown.`);
  const groups = kept.filter((j) => roles[j] === 'group').map((j) => typed[j]);
  warnOfTicks([...features, ...labelAt.map((j) => typed[j])], warn);
  warnOfTakenTokens([...features, ...groups], warn);
  const withStrays = features.filter(({ strays }) => strays.length > 0).slice(0, MOST_NOTES);
  findings.questions.push(...withStrays.map((column) => strayQuestion(table, column, given)));

  const labelColumns = labelAt.map((j) => read[j]);
  const labelNames = labelColumns.map(({ name }) => name);
  const cells =
    labelAt.length > 1
      ? oneHotCells(table, labelColumns, options, findings)
      : labelAt.map((j) => labelCells(table.columns[j], typed[j])).at(0);
  const labelOptions = labelAt.length > 1 ? options : optionsOf(labelAt[0]);
  const uncut = labelAt.length === 1 && cutPointQuestion(labelColumns[0], options);
  if (uncut) findings.questions.push(uncut);
  const columns = kept.map((j) => withRole(table.columns[j], typed[j], roles[j], optionsOf(j)));
  const cases = {
    rows: table.rows,
    columns: withBlocks(columns, origin),
    labelName: labelNames.length === 1 ? labelNames[0] : null,
    origin,
  };
  const dataset: Dataset = {
    ...cases,
    ...(cells && !uncut
      ? labelsBeside(cases, cells, labelNames[0], decimal, labelOptions, warn)
      : { classes: [], labels: new Int32Array(table.rows).fill(UNLABELLED) }),
  };
  findings.warnings.push(...misreadWarnings(dataset));
  const ticks = typed.filter((column) => column.ticks).map(({ column }) => column.name);
  const event =
    options.cutPoint === undefined
      ? codedEvent(dataset, table.columns[labelAt[0]])
      : upperClass(options.cutPoint);
  return { dataset, labelNames, ticks, event };
}
