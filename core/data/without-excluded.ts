import { range } from '../numbers';
import { EXCLUDED, type Column, type Dataset } from './dataset';

/** A file cannot mark a case as excluded, and would offer it as unlabelled. */
export function withoutExcluded(dataset: Dataset): Dataset {
  const kept = range(dataset.rows).filter((row) => dataset.labels[row] !== EXCLUDED);
  const columns = dataset.columns.map((column): Column =>
    column.type === 'numeric'
      ? { ...column, values: Float64Array.from(kept, (row) => column.values[row]) }
      : { ...column, codes: Int32Array.from(kept, (row) => column.codes[row]) },
  );
  return {
    ...dataset,
    rows: kept.length,
    columns,
    labels: Int32Array.from(kept, (row) => dataset.labels[row]),
  };
}
