import { countCodes, descendingOrder, mean, quantile, sum, variance } from '../numbers';
import { columnWithRole, featureColumns, UNLABELLED, type Column, type Dataset } from './dataset';
import { patientColumn } from './identity';

export interface ColumnSummary {
  missing: number;
  /** What it holds, if that identifies people. */
  identifier?: string;
  numbers: { min: number; median: number; max: number; mean: number; deviation: number } | null;
  categories: { distinct: number; commonest: { name: string; count: number }[] } | null;
}

export function missingCount(column: Column): number {
  if (column.type === 'numeric')
    return column.values.reduce((count, value) => count + Number(Number.isNaN(value)), 0);
  return column.codes.reduce((count, code) => count + Number(code < 0), 0);
}

export function summariseColumn(column: Column): ColumnSummary {
  const missing = missingCount(column);
  if (column.type !== 'numeric') {
    const counts = countCodes(column.codes, column.levels.length);
    const commonest = descendingOrder(counts)
      .slice(0, 3)
      .map((code) => ({ name: column.levels[code], count: counts[code] }));
    return { missing, numbers: null, categories: { distinct: counts.length, commonest } };
  }
  const sorted = column.values.toSorted().subarray(0, column.values.length - missing);
  const [min, median, max] = [0, 0.5, 1].map((share) => quantile(sorted, share));
  const numbers = { min, median, max, mean: mean(sorted), deviation: Math.sqrt(variance(sorted)) };
  return {
    missing,
    numbers: Object.values(numbers).every(Number.isFinite) ? numbers : null,
    categories: null,
  };
}

/** The figures that `inspect` prints and the import screen shows. */
export function describeDataset(dataset: Dataset) {
  const features = featureColumns(dataset);
  const counts = countCodes(dataset.labels, dataset.classes.length);
  return {
    rows: dataset.rows,
    features: features.map(({ name }) => name),
    label: dataset.labelName,
    id: columnWithRole(dataset, 'id')?.name ?? null,
    group: patientColumn(dataset)?.name ?? null,
    classes: Object.fromEntries(dataset.classes.map((name, index) => [name, counts[index]])),
    unlabelled: dataset.labels.filter((label) => label === UNLABELLED).length,
    missingCells: sum(features.map(missingCount)),
  };
}
