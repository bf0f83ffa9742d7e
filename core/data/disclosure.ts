// The gate for all that leaves for other people. A column is withheld unless it is cleared here.
import { groupBy } from '../group-by';
import { FEWEST_PATIENTS } from '../limits';
import { range } from '../numbers';
import { cellValue, namesCases, rowNumber, textColumn, type Column, type Dataset } from './dataset';
import { findIdentifiers, IDENTIFIER_KINDS } from './identifiers';
import { groupCodes, idCodes } from './identity';
import { confirmedColumns } from './recipe';
import { redactor, WITHHELD, withheldValues } from './redaction';
import { isSurroundings } from './surroundings';

type Table = Parameters<typeof findIdentifiers>[0];

/** Says why a column's cells stay in the workspace, as in "names the cases"; or null if it is cleared. */
export function withholdingReasons(table: Table): (column: Column) => string | null {
  const identifiers = findIdentifiers(table);
  const denied = confirmedColumns(table.origin, 'no-identifier');
  return ({ name, role, type }) => {
    const kind = identifiers.get(name);
    if (namesCases(role)) return 'names the cases';
    if (role === 'ignored') return 'is ignored';
    if (kind) return `holds ${IDENTIFIER_KINDS[kind]}`;
    if (type === 'numeric' || type === 'categorical' || denied.has(name)) return null;
    return type === 'date' ? 'holds dates' : 'holds free text';
  };
}

export function clearedColumns(table: Table): Column[] {
  const reasonFor = withholdingReasons(table);
  return table.columns.filter((column) => reasonFor(column) === null);
}

/** Whether some rows are of enough patients to be named or described. `patients` is equal within a patient. */
export function isCrowdOf(rows: readonly number[], patients: Int32Array): boolean {
  const seen = new Set<number>();
  return rows.some((row) => seen.add(patients[row]).size >= FEWEST_PATIENTS);
}

export function crowdTest(table: Table): (rows: readonly number[]) => boolean {
  const patients = groupCodes(table);
  return (rows) => isCrowdOf(rows, patients);
}

/** Whether a value of a column may be named: the column is cleared, and enough patients among `rows` have it. */
export function namingTest(
  table: Table,
  rows: readonly number[],
): (column: string, value: string) => boolean {
  const [cleared, isCrowd] = [new Map(clearedColumns(table).map((one) => [one.name, one])), crowdTest(table)];
  const byColumn = new Map<string, Map<string, number[]>>();
  return (name, value) => {
    const column = cleared.get(name);
    if (!column) return false;
    const byValue = byColumn.get(name) ?? groupBy(rows, (row) => String(cellValue(column, row)));
    byColumn.set(name, byValue);
    return isCrowd(byValue.get(value) ?? []);
  };
}

/** Equal cells get equal codes, which count up the rows. */
function coded(column: Column, rows: number, word: string): Column {
  const firstRows = idCodes(column, rows);
  const cells = range(rows).map((row) =>
    cellValue(column, row) === null ? null : `${word}-${rowNumber(firstRows[row])}`,
  );
  return textColumn(column.name, column.role, cells, column.type === 'categorical' ? column.type : 'text');
}

/** The row that an id's or a patient's code was made from, or -1. */
export const rowOfPseudonym = (cell: string | number | null) =>
  Number(/^(?:case|patient)-(\d+)$/.exec(String(cell))?.[1] ?? 0) - 1;

/** Gives a cleared column without any name or number that has strayed into it from a withheld one. */
export function strayRemover(table: Table): (column: Column) => Column {
  const redact = redactor(withheldValues(table));
  return (column) =>
    column.type === 'categorical'
      ? {
          ...column,
          levels: column.levels.map((level, code) =>
            redact(level) === level ? level : `${WITHHELD} ${code + 1}`,
          ),
        }
      : column;
}

/** A list of cases that names nobody. Columns that a run rests on get codes, and the other withheld ones are left out. */
export function pseudonymised<Cases extends Table>(table: Cases, needed: readonly string[] = []): Cases {
  const reasonFor = withholdingReasons(table);
  const withoutStrays = strayRemover(table);
  const columns = table.columns.flatMap((column): Column | [] => {
    const { name, role, type } = column;
    const isNeeded = role === 'feature' || needed.includes(name);
    // Its numbers name nobody, and a run of the exported table needs them for its shortcut check.
    if (isSurroundings(column) && role !== 'ignored') return column;
    if (reasonFor(column) === null || (isNeeded && type === 'date' && !findIdentifiers(table).has(name)))
      return withoutStrays(column);
    if (namesCases(role)) return coded(column, table.rows, role === 'id' ? 'case' : 'patient');
    return isNeeded ? coded(column, table.rows, 'value') : [];
  });
  return { ...table, columns };
}

/** The same for a whole dataset, without the reasons that were typed about its cases. */
export const withoutIdentifiers = (dataset: Dataset, needed?: readonly string[]): Dataset => ({
  ...pseudonymised(dataset, needed),
  setAside: dataset.setAside?.map((one) => ({ ...one, note: null })),
});
