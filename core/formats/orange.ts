import type { Grid } from './grid';
import { tableOfGrid } from './grid';
import type { Findings } from './options';
import type { RawColumn, RawTable } from './raw-table';

const TYPES = new Map<string, RawColumn['type']>([
  ['c', 'numeric'],
  ['continuous', 'numeric'],
  ['d', 'categorical'],
  ['discrete', 'categorical'],
  ['s', 'text'],
  ['string', 'text'],
  ['text', 'text'],
  ['t', 'date'],
  ['time', 'date'],
]);
const FLAGS = new Map<string, RawColumn['role']>([
  ['class', 'label'],
  ['c', 'label'],
  ['meta', 'metadata'],
  ['m', 'metadata'],
  ['weight', 'metadata'],
  ['w', 'metadata'],
  ['ignore', 'ignored'],
  ['i', 'ignored'],
]);

/** Orange's second header row gives each column's type, or lists its values. */
export function isOrange({ sample }: Grid, fileName: string): boolean {
  const types = sample[1]?.cells.filter((cell) => cell !== '') ?? [];
  const named = types.filter((cell) => TYPES.has(cell));
  const plausible = types.length > 0 && types.every((cell) => TYPES.has(cell) || cell.includes(' '));
  return plausible && (/\.tab$/i.test(fileName) || named.some((cell) => cell.length > 1));
}

export function readOrange(grid: Grid, findings: Findings): RawTable {
  const [names, types, third] = grid.sample;
  const flags = third?.line === types.line + 1 ? third.cells : [];
  const isData = (line: number) => line === names.line || line > types.line + 1;
  const body: Grid = {
    unit: grid.unit,
    sample: grid.sample.filter(({ line }) => isData(line)),
    forEachRow: (visit) => grid.forEachRow((row) => isData(row.line) && visit(row)),
  };
  const table = tableOfGrid(body, { header: true, skipRows: 0, transpose: false }, findings);
  const columns = table.columns.map((column, index): RawColumn => {
    const j = column.unnamed ? index : names.cells.indexOf(column.name);
    const type = types.cells[j] ? (TYPES.get(types.cells[j]) ?? 'categorical') : undefined;
    const role = (flags[j] ?? '')
      .split(/\s+/)
      .map((flag) => FLAGS.get(flag))
      .find(Boolean);
    return { ...column, type, role };
  });
  return { ...table, format: 'orange', columns, layout: undefined };
}
