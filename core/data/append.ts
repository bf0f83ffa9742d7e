import { InputError } from '../errors';
import { classKey } from '../formats/labels';
import { checkSize } from '../formats/raw-table';
import { LIMITS } from '../limits';
import { range } from '../numbers';
import { cellValue, featureColumns, textColumn, type Column, type Dataset } from './dataset';

function joined(column: Column, rows: number, added: Column | undefined, addedRows: number): Column {
  const fresh = range(addedRows).map((row) => (added ? cellValue(added, row) : null));
  if (column.type === 'numeric') {
    const values = new Float64Array(rows + addedRows);
    values.set(column.values);
    values.set(
      fresh.map((value) => (value === null ? NaN : Number(value))),
      rows,
    );
    return { ...column, values };
  }
  const spelling = new Map(
    column.type === 'categorical' ? column.levels.map((level) => [level.toLowerCase(), level]) : [],
  );
  const cells = [...range(rows).map((row) => cellValue(column, row)), ...fresh].map((cell) =>
    cell === null ? null : (spelling.get(String(cell).toLowerCase()) ?? String(cell)),
  );
  return { ...column, ...textColumn(column.name, column.role, cells, column.type) };
}

/** What is wrong with, or worth knowing about, adding `more` to a dataset with these columns. */
export function checkAppend(columns: readonly Pick<Column, 'name' | 'role'>[], more: Dataset): string[] {
  const [known, offered] = [columns, more.columns].map((list) => new Set(list.map(({ name }) => name)));
  const absent = columns
    .filter(({ name, role }) => role === 'feature' && !offered.has(name))
    .map(({ name }) => name);
  if (absent.length > 0)
    throw new InputError(
      `The new rows lack these features of the dataset: ${absent.slice(0, 20).join(', ')}.`,
    );
  const extra = [...offered].filter((name) => !known.has(name));
  return extra.length > 0 ? [`Not in the dataset, and so left out: ${extra.slice(0, 20).join(', ')}.`] : [];
}

/** `more` below `dataset`, with columns matched by name and classes by spelling. */
export function appendRows(dataset: Dataset, more: Dataset): Dataset {
  checkAppend(featureColumns(dataset), more);
  checkSize(dataset.rows + more.rows, dataset.columns.length);
  const classes = [...dataset.classes];
  const indexOf = more.classes.map((name) => {
    const index = classes.findIndex((known) => classKey(known) === classKey(name));
    return index >= 0 ? index : classes.push(name) - 1;
  });
  if (classes.length > LIMITS.classes)
    throw new InputError(`That would pass the limit of ${LIMITS.classes} classes.`);
  const byName = new Map(more.columns.map((column) => [column.name, column]));
  return {
    ...dataset,
    rows: dataset.rows + more.rows,
    columns: dataset.columns.map((column) =>
      joined(column, dataset.rows, byName.get(column.name), more.rows),
    ),
    classes,
    labels: Int32Array.from([...dataset.labels, ...more.labels.map((label) => indexOf[label] ?? label)]),
  };
}
