import { filterRows, type Grid } from './grid/grid';
import { distinctNames } from './grid/header';
import { tableOfGrid } from './grid/table';
import type { Warn } from './options';
import type { RawColumn, RawTable } from './raw-table';

/** Orange's own mark for a missing value, beside the usual ones. */
const UNKNOWN = '~';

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

/** The third header row has roles, and notes of the form key=value. It may be blank. */
function flagsOf({ sample }: Grid): string[][] | undefined {
  const flags = sample[2]?.cells.map((cell) => cell.split(/\s+/).filter(Boolean));
  return flags?.flat().every((flag) => FLAGS.has(flag) || flag.includes('=')) ? flags : undefined;
}

/** The second header row gives each column's type, or lists its values. */
export function isOrange(grid: Grid, fileName: string): boolean {
  const types = grid.sample[1]?.cells.filter((cell) => cell !== '') ?? [];
  const named = types.filter((cell) => TYPES.has(cell));
  const marked = flagsOf(grid)?.flat().includes('class') === true;
  const plausible = named.length > 0 && types.every((cell) => TYPES.has(cell) || cell.includes(' '));
  const spelledOut = named.some((cell) => /^(continuous|discrete)$/.test(cell));
  return marked || (plausible && (/\.tab$/i.test(fileName) || spelledOut));
}

export function readOrange(grid: Grid, warn: Warn): RawTable {
  const [names, types] = grid.sample;
  const flags = flagsOf(grid);
  const lastHeaderLine = grid.sample[flags ? 2 : 1].line;
  const isKept = ({ line }: { line: number }) => line === names.line || line > lastHeaderLine;
  const body = { ...grid, sample: grid.sample.filter(isKept), rows: () => filterRows(grid.rows(), isKept) };
  const table = tableOfGrid(
    body,
    { header: true, headerRows: 1, skipRows: 0, transpose: false, keepRows: true },
    warn,
  );
  const position = new Map(distinctNames(names.cells, () => undefined).map(({ name }, j) => [name, j]));
  const columns = table.columns.map((column): RawColumn => {
    const j = position.get(column.name) ?? -1;
    const type = types.cells[j] ? (TYPES.get(types.cells[j]) ?? 'categorical') : undefined;
    const cells = () => column.cells().map((cell) => (cell === UNKNOWN ? '' : cell));
    return { ...column, cells, type, role: flags?.[j]?.map((flag) => FLAGS.get(flag)).find(Boolean) };
  });
  return { ...table, format: 'orange', columns, layout: undefined };
}
