// Settles what each column is for.
import { bookkeepingTest, isIdName } from '../data/column-names';
import type { Column, ColumnRole } from '../data/dataset';
import { missingTest } from '../formats/missing';
import type { Findings, ReadOptions } from '../formats/options';
import type { RawTable } from '../formats/raw-table';
import { notice, remedy, type Notice } from '../notice';
import { range } from '../numbers';
import { listed } from '../wording';
import type { FindColumn } from './find-columns';
import { findIdColumns } from './id-columns';
import { isEmpty, isMaskValue, profile } from './profile';

/** The roles that the user has set, by column index. */
export function statedRoles(
  table: RawTable,
  find: FindColumn,
  options: ReadOptions,
): Map<number, ColumnRole> {
  const known = new Map(options.like?.columns.map(({ name, role }) => [name, role]));
  const roles = new Map<number, ColumnRole>();
  const give = (j: number, role: ColumnRole) => {
    if (role === 'id' || role === 'group')
      for (const [other, held] of roles) if (held === role) roles.set(other, 'metadata');
    if (j >= 0) roles.set(j, role);
  };
  table.columns.forEach(({ name }, j) => {
    const role = known.get(name);
    if (role) give(j, role);
  });
  for (const [reference, role] of options.roles ?? []) give(find(reference), role);
  for (const [reference, fill] of options.like ? [] : (options.fillDown ?? []))
    if (fill && options.group === undefined) give(find(reference), 'group');
  // A column named as both is the group.
  for (const role of ['id', 'group'] as const) {
    const reference = options[role];
    if (reference !== undefined) give(reference ? find(reference) : -1, role);
  }
  return roles;
}

/** Why a column that names nobody is not a feature by default, if it is not. */
function reasonToSetAside(
  table: RawTable,
  column: Column,
  j: number,
  isBookkeeping: boolean,
  options: ReadOptions,
): string | undefined {
  if (isBookkeeping) return 'Columns that describe the scan or the form';
  if (column.type === 'date' || column.type === 'text') return 'Dates and free text';
  if (isEmpty(column) && table.columns[j].cells().every(missingTest(options))) return 'Empty columns';
  const isMargin =
    table.columns[j].unnamed && table.layout?.header && profile(column).present < table.rows / 2;
  return isMargin ? 'Notes beside the table' : undefined;
}

function repeatedIdWarnings(column: Column): Notice[] {
  const { distinct, present } = profile(column);
  if (distinct === present) return [];
  return [
    notice(
      `Ids repeat in column "${column.name}" (${distinct} ids in ${present} rows), so it was taken as the patient: rows with one id stay in one fold.`,
      remedy('take each row as another person', 'group', false),
    ),
  ];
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
  const roles = table.columns.map(
    ({ role }, j) => stated.get(j) ?? (role === 'label' ? 'metadata' : (role ?? 'feature')),
  );
  const isBookkeepingName = bookkeepingTest(columns.map(({ name }) => name));
  const isBookkeeping = (j: number) => isBookkeepingName(columns[j].name) || isMaskValue(columns[j], columns);
  const open = range(columns.length).filter((j) => {
    const declared = table.columns[j].role;
    return !stated.has(j) && !labelColumns.includes(j) && declared !== 'feature' && declared !== 'ignored';
  });
  const { ids, groups, pictures } = findIdColumns(
    table,
    columns,
    open.filter((j) => !isBookkeeping(j)),
  );
  const id = options.id === undefined && ![...stated.values()].includes('id') ? ids.at(0) : undefined;
  const group =
    options.group === undefined && !roles.includes('group') ? groups.find((j) => j !== id) : undefined;

  const identifiers = new Set([...ids, ...groups, ...pictures]);
  const setAside = new Map<string, string[]>();
  for (const j of open) {
    const { name } = columns[j];
    const isNamer = j === id || j === group;
    const reason = identifiers.has(j)
      ? 'Columns that look like ids'
      : reasonToSetAside(table, columns[j], j, isBookkeeping(j), options);
    if (reason === undefined) continue;
    const wasFeature = roles[j] === 'feature';
    roles[j] = j === id ? 'id' : j === group ? 'group' : 'metadata';
    const isPlain = isNamer && (j === group || isIdName(name) || table.columns[j].unnamed);
    if (wasFeature && !isPlain && !setAside.get(reason)?.push(name)) setAside.set(reason, [name]);
  }
  for (const [reason, names] of setAside)
    findings.warnings.push(
      notice(`${reason} are not features: ${listed(names)}.`, remedy('learn from one', 'feature')),
    );
  if (group !== undefined)
    findings.warnings.push(
      notice(`Column "${columns[group].name}" was taken as the group: its cases stay in one fold.`),
    );
  if (roles.includes('id') && !roles.includes('group') && options.group !== null)
    findings.warnings.push(...repeatedIdWarnings(columns[roles.indexOf('id')]));
  return roles;
}
