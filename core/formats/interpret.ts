import { textColumn, UNLABELLED, type Column, type Dataset } from '../data/dataset';
import { InputError } from '../errors';
import { range } from '../numbers';
import { giveawayWarnings } from './giveaways';
import { guessOneHot, labelsOfCells, oneHotCells } from './labels';
import type { Decimal } from './numbers';
import type { Findings, Question, ReadOptions } from './options';
import type { RawTable } from './raw-table';
import { assignRoles, findColumn, guessLabel, statedRoles } from './roles';
import { missingTest, typeColumn, type Typed } from './typing';

/** The column in which a table of image features names its extractor, as "dermoscopy/1". */
export const EXTRACTOR_COLUMN = 'consilium_extractor';

function strayQuestion(table: RawTable, { column: { name }, strays }: Typed, options: ReadOptions): Question {
  const [{ row, cell }] = strays;
  const tokens = [...new Set(strays.map((stray) => stray.cell))].slice(0, 50);
  const others = strays.length > 1 ? `, and ${strays.length - 1} more cells are not either` : '';
  return {
    text: `Column "${name}" holds numbers, but "${cell}" in data row ${row + 1} (${table.place(row)}) is not one${others}.`,
    flags: `Correct it, or use --missing "${cell}", --categorical "${name}" or --ignore "${name}".`,
    answers: [
      {
        text: `Read ${tokens.slice(0, 3).join(', ')}${tokens.length > 3 ? '…' : ''} as missing`,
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

function labelColumns(
  table: RawTable,
  columns: readonly Column[],
  taken: ReadonlySet<number>,
  options: ReadOptions,
  findings: Findings,
): number[] {
  if (options.oneHot?.length) return options.oneHot.map((name) => findColumn(table, name));
  if (options.label === null) return [];
  if (options.label !== undefined) {
    const isList = options.label.includes(',') && !columns.some(({ name }) => name === options.label);
    return (isList ? options.label.split(',') : [options.label]).map((name) => findColumn(table, name));
  }
  const known = columns.findIndex(({ name }, j) => name === options.like?.label && !taken.has(j));
  if (known >= 0) return [known];
  const byPosition: Findings = { warnings: [], questions: [] };
  const guess = guessLabel(table, columns, taken, byPosition);
  if (guess >= 0 && byPosition.warnings.length === 0) return [guess];
  if (options.like) return [];
  const roles = assignRoles(table, columns, new Map(), [], options, { warnings: [], questions: [] });
  const oneHot = guessOneHot(
    columns,
    range(columns.length).filter((j) => roles[j] === 'feature' && !taken.has(j)),
    table.rows,
  );
  if (oneHot.length > 0) return oneHot;
  findings.warnings.push(...byPosition.warnings);
  if (guess < 0)
    findings.warnings.push('No label column was found, so every case is unlabelled (--label names one).');
  return guess < 0 ? [] : [guess];
}

function extractorOf(columns: readonly Column[]): Dataset['origin'] {
  const column = columns.find(({ name }) => name === EXTRACTOR_COLUMN);
  if (!column || column.type === 'numeric') return {};
  const [, modality, version] = /^(dermoscopy|histopathology)\/(\d+)$/.exec(column.levels.join()) ?? [];
  if (modality !== 'dermoscopy' && modality !== 'histopathology') {
    throw new InputError(
      `Column "${EXTRACTOR_COLUMN}" must name one extractor, but has: ${column.levels.slice(0, 5).join(', ')}.`,
    );
  }
  return { extractor: { modality, version: Number(version) } };
}

/** Settles the types, roles and labels of a table's columns. Returns the names of the label's columns too. */
export function interpret(
  table: RawTable,
  decimal: Decimal,
  options: ReadOptions,
  findings: Findings,
): { dataset: Dataset; labelNames: string[] } {
  const types = new Map(options.like?.columns.map(({ name, type }) => [name, type]));
  for (const [reference, type] of options.types ?? [])
    types.set(table.columns[findColumn(table, reference)].name, type);
  const typed = table.columns.map((raw) => typeColumn(raw, types.get(raw.name), decimal, options));
  const read = typed.map(({ column }) => column);
  const stated = statedRoles(table, options);
  const labelAt = labelColumns(table, read, new Set(stated.keys()), options, findings);
  const roles = assignRoles(table, read, stated, labelAt, options, findings);
  const isMissing = missingTest(options);

  const columns = typed.flatMap(({ column, strays }, j): Column[] => {
    if (labelAt.includes(j) || column.name === EXTRACTOR_COLUMN) return [];
    const role = roles[j];
    if (role === 'feature' && strays.length > 0)
      findings.questions.push(strayQuestion(table, typed[j], options));
    // Ids are kept as spelled, so 007 is not 7; and no cell of a column that is only shown is lost.
    const verbatim = role === 'id' || role === 'group' || (role !== 'feature' && strays.length > 0);
    if (!verbatim) return [{ ...column, role }];
    return [
      textColumn(
        column.name,
        role,
        table.columns[j].cells().map((cell) => (isMissing(cell) ? null : cell)),
        'text',
      ),
    ];
  });
  const unused = columns
    .filter(({ role, type }) => role === 'metadata' && (type === 'date' || type === 'text'))
    .map(({ name }) => name);
  if (unused.length > 0)
    findings.warnings.push(`Dates and free text are not features: ${unused.slice(0, 10).join(', ')}.`);

  const labelNames = labelAt.map((j) => read[j].name);
  const cells =
    labelAt.length > 1
      ? oneHotCells(
          table,
          labelAt.map((j) => read[j]),
          options,
          findings,
        )
      : table.columns[labelAt[0]]?.cells();
  const labels = cells
    ? labelsOfCells(cells, labelNames[0], decimal, options, findings)
    : { classes: [], labels: new Int32Array(table.rows).fill(UNLABELLED) };
  const labelName = labelNames.length === 1 ? labelNames[0] : null;
  const dataset = {
    rows: table.rows,
    columns,
    labelName,
    ...labels,
    origin: { ...table.origin, ...extractorOf(read) },
  };
  findings.warnings.push(...giveawayWarnings(dataset));
  return { dataset, labelNames };
}
