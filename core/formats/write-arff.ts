import type { Dataset } from '../data/dataset';
import type { Cell } from './csv';
import { SAVED_COMMENT, savedColumns } from './saved-columns';

const quoted = (text: string) =>
  `'${text.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}'`;

export function arffRow(cells: readonly Cell[]): string {
  return cells.map((cell) => (typeof cell === 'string' ? quoted(cell) : (cell ?? '?'))).join(',');
}

/** The lines above the data. `names` are those of the dataset's columns, then any more, with the label's last. */
export function arffHeader(dataset: Dataset, relation: string, names: readonly string[]): string[] {
  const nominal = (levels: readonly string[]) => (levels.length > 0 ? `{${arffRow(levels)}}` : 'string');
  const typeOf = (j: number) => {
    const column = dataset.columns.at(j);
    if (j === names.length - 1) return nominal(dataset.classes);
    if (column?.type === 'numeric') return 'numeric';
    return column?.type === 'categorical' ? nominal(column.levels) : 'string';
  };
  return [
    `@relation ${quoted(relation)}`,
    ...names.map((name, j) => `@attribute ${quoted(name)} ${typeOf(j)}`),
    ...savedColumns(dataset, names[names.length - 1]).map((entry) => SAVED_COMMENT + arffRow(entry)),
    '@data',
  ];
}
