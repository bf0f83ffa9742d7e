// Guesses what each column is for, from its name and its values.
import { cellValue, type Column, type ColumnRole } from '../data/dataset';
import { InputError } from '../errors';
import { LIMITS } from '../limits';
import type { Findings, ReadOptions } from './options';
import type { RawTable } from './raw-table';

/** From the surest to the least sure. */
const LABEL_NAMES = [
  /^(class|label|diagnosis|target|classification|dx)$/,
  /^(outcome|y|benign malignant|malignant|category|class label|ground truth)$/,
];
const LABEL_WORDS = /\b(class|label|diagnosis|target|outcome|status|result|response)\b/;
const ID_NAMES =
  /\b(id|uid|uuid|mrn|identifier|accession)$|^id\b|^(index|row|rownames?|no|nr|unnamed 0|image|image name|file|file ?name|name|sample|case)$|^(sample|case|record|row) (no|number|code number|name)$|^(patient|subject|sample|case|record)id$/;
const GROUP_NAMES = /^(patient|subject|participant|slide|lesion)( ?id| no| number)?$/;
const BOOKKEEPING = /^(diagnostics|redcap)_/;

/** "PatientID" and "patient_id" both become "patient id". */
const wordsOf = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[\W_]+/g, ' ')
    .trim();

export function findColumn(table: RawTable, reference: string): number {
  const names = table.columns.map(({ name }) => name);
  const wanted = reference.trim();
  const position = /^#\d+$/.test(wanted) ? Number(wanted.slice(1)) - 1 : -1;
  const loose = () => names.findIndex((name) => name.toLowerCase() === wanted.toLowerCase());
  const index = names.includes(wanted) ? names.indexOf(wanted) : position in names ? position : loose();
  if (index >= 0) return index;
  const hint = table.columns[0].cells().includes(wanted)
    ? ' A row has that name: if samples are in columns, use --transpose.'
    : '';
  throw new InputError(
    `There is no column "${wanted}". The columns are: ${names.slice(0, 20).join(', ')}${names.length > 20 ? ', …' : ''}.${hint}`,
  );
}

function profile(column: Column, rows: number) {
  const values = Array.from({ length: rows }, (_, row) => cellValue(column, row)).filter(
    (value) => value !== null,
  );
  const whole = column.type === 'numeric' && values.every(Number.isInteger);
  return { values, whole, distinct: new Set(values).size, present: values.length };
}

function couldBeLabel(column: Column, rows: number): boolean {
  const { whole, distinct, present } = profile(column, rows);
  if (column.type === 'numeric') return whole && distinct > 0 && distinct <= 10 && distinct <= present / 2;
  return column.type === 'categorical' && distinct <= LIMITS.classes && distinct < present;
}

function countsRows(column: Column, rows: number): boolean {
  if (column.type !== 'numeric' || rows < 10) return false;
  return (
    (column.values[0] === 0 || column.values[0] === 1) &&
    column.values.every((value, row) => value === column.values[0] + row)
  );
}

/** An unnamed or first column of row names, codes or long numbers. */
function looksLikeId(column: Column, rows: number, unnamed: boolean, hasHeader: boolean): boolean {
  const { values, whole, distinct, present } = profile(column, rows);
  if (present < rows) return false;
  if (column.type !== 'numeric')
    return column.type !== 'date' && distinct > 0.8 * rows && (unnamed || column.type === 'text');
  if (!whole || !unnamed) return false;
  return hasHeader
    ? distinct === rows
    : distinct > 0.8 * rows && rows >= 10 && values.every((value) => Number(value) >= 1000);
}

export function guessLabel(
  table: RawTable,
  columns: readonly Column[],
  taken: ReadonlySet<number>,
  findings: Findings,
): number {
  const free = columns.map((_, j) => j).filter((j) => !taken.has(j));
  const declared = free.find((j) => table.columns[j].role === 'label');
  if (declared !== undefined) return declared;
  const words = columns.map(({ name }) => wordsOf(name));
  const plausible = (j: number) => couldBeLabel(columns[j], table.rows);
  for (const pattern of LABEL_NAMES) {
    const isSure = pattern === LABEL_NAMES[0];
    const named = free.findLast(
      (j) =>
        pattern.test(words[j]) &&
        (plausible(j) || (isSure && profile(columns[j], table.rows).distinct <= LIMITS.classes)),
    );
    if (named !== undefined) return named;
  }
  // A REDCap export ends in form statuses, and nothing in its layout marks an outcome.
  if (columns.some(({ name }) => name.startsWith('redcap_'))) return -1;
  const open = free.filter(
    (j) => table.columns[j].role === undefined && !ID_NAMES.test(words[j]) && !GROUP_NAMES.test(words[j]),
  );
  const last = open.findLast((j) => columns[j].type !== 'text' && columns[j].type !== 'date');
  const worded = open.filter((j) => LABEL_WORDS.test(words[j]) && plausible(j));
  const texts = open.filter((j) => columns[j].type === 'categorical');
  const candidates = [
    ...(worded.length === 1 && !texts.includes(last ?? -1) ? worded : []),
    ...(texts.length === 1 && texts[0] === open[0] && !/^(sex|gender)$/.test(words[texts[0]]) ? texts : []),
    last,
    open[0],
  ];
  const guess = candidates.find(
    (j) =>
      j !== undefined &&
      plausible(j) &&
      !/^(sex|gender)$/.test(words[j]) &&
      (j !== open[0] || j === last || texts.includes(j) || table.columns[j].unnamed),
  );
  if (guess !== undefined)
    findings.warnings.push(`Column "${columns[guess].name}" was taken as the label (--label names another).`);
  return guess ?? -1;
}

/** The roles that the user has set, by column index. */
export function statedRoles(table: RawTable, options: ReadOptions): Map<number, ColumnRole> {
  const known = new Map(options.like?.columns.map(({ name, role }) => [name, role]));
  const roles = new Map<number, ColumnRole>();
  table.columns.forEach(({ name }, j) => {
    const role = known.get(name);
    if (role) roles.set(j, role);
  });
  for (const [reference, role] of options.roles ?? []) roles.set(findColumn(table, reference), role);
  for (const role of ['group', 'id'] as const) {
    const reference = options[role];
    if (!reference) continue;
    for (const [j, held] of roles) if (held === role) roles.set(j, 'metadata');
    const j = findColumn(table, reference);
    if (!roles.has(j) || roles.get(j) !== 'group') roles.set(j, role);
  }
  return roles;
}

function defaultRole(
  column: Column,
  declared: ColumnRole | 'label' | undefined,
  isRedcap: boolean,
): ColumnRole {
  if (declared) return declared === 'label' ? 'metadata' : declared;
  const bookkeeping = BOOKKEEPING.test(column.name) || (isRedcap && column.name.endsWith('_complete'));
  return bookkeeping || column.type === 'date' || column.type === 'text' ? 'metadata' : 'feature';
}

/** A role for every column. Those in `labelColumns` get one too, which the caller drops. */
export function assignRoles(
  table: RawTable,
  columns: readonly Column[],
  stated: ReadonlyMap<number, ColumnRole>,
  labelColumns: readonly number[],
  options: ReadOptions,
  findings: Findings,
): ColumnRole[] {
  const isRedcap = columns.some(({ name }) => name.startsWith('redcap_'));
  const roles = columns.map(
    (column, j) => stated.get(j) ?? defaultRole(column, table.columns[j].role, isRedcap),
  );
  const open = columns
    .map((_, j) => j)
    .filter((j) => !stated.has(j) && !labelColumns.includes(j) && table.columns[j].role !== 'feature');
  const words = columns.map(({ name }) => wordsOf(name));
  const share = (j: number) => profile(columns[j], table.rows).distinct / table.rows;
  const isCode = (j: number) => columns[j].type !== 'numeric' || profile(columns[j], table.rows).whole;

  // A code such as county_id takes few values and is not the first column: it describes a case, and does not name one.
  const namesCases = (j: number) => ID_NAMES.test(words[j]) && isCode(j) && (j === 0 || share(j) > 0.5);
  const groups = open.filter(
    (j) => (GROUP_NAMES.test(words[j]) || (words[j] === 'group' && share(j) * table.rows > 5)) && isCode(j),
  );
  const ids = [
    ...open.filter((j) => table.columns[j].role === 'id'),
    ...open.filter(namesCases).sort((a, b) => share(b) - share(a)),
    ...groups.filter((j) => share(j) === 1),
    ...open.filter(
      (j) =>
        (j === 0 || columns[j].type === 'text') &&
        looksLikeId(
          columns[j],
          table.rows,
          table.columns[j].unnamed === true,
          table.layout?.header !== false,
        ) &&
        (j === 0 || table.columns[j].role === 'metadata'),
    ),
    ...open.filter((j) => countsRows(columns[j], table.rows)),
  ];
  for (const j of [...ids, ...groups]) roles[j] = 'metadata';
  if (options.id === undefined && !roles.includes('id') && ids.length > 0) roles[ids[0]] = 'id';
  const group = groups
    .filter((j) => roles[j] !== 'id' && share(j) < 1)
    .sort((a, b) => share(a) - share(b))[0];
  if (options.group === undefined && !roles.includes('group') && group !== undefined) {
    roles[group] = 'group';
    findings.warnings.push(
      `Column "${columns[group].name}" was taken as the group: its cases stay in one fold.`,
    );
  }
  const id = roles.indexOf('id');
  if (id >= 0 && !roles.includes('group')) {
    const { distinct, present } = profile(columns[id], table.rows);
    const { name } = columns[id];
    if (distinct < present) {
      findings.warnings.push(
        `Ids repeat in column "${name}" (${distinct} ids in ${present} rows). If rows share a patient, make it the group (--group "${name}"), or results will look too good.`,
      );
    }
  }
  return roles;
}
