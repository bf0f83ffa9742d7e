// Tables that spread one case over several rows: a row for each event of REDCap, or for each test.
import {
  cellValue,
  EXCLUDED,
  featureColumns,
  rowsWhere,
  UNLABELLED,
  type Column,
  type Dataset,
} from '../data/dataset';
import { pickRows } from '../data/edit-column';
import { groupCodes, patientColumn } from '../data/identity';
import { evenSample } from '../data/likeness';
import { missingCount } from '../data/summary';
import { InputError } from '../errors';
import { groupBy } from '../group-by';
import { remedy } from '../notice';
import { mean } from '../numbers';

const MOST_TESTS = 200;
const SAMPLED_PATIENTS = 300;

/** The rows of each patient, if the table names patients. */
function rowsByPatient(dataset: Dataset): number[][] {
  const groups = groupCodes(dataset);
  return [
    ...groupBy(
      rowsWhere(dataset, (label) => label !== EXCLUDED),
      (row) => groups[row],
    ).values(),
  ];
}

const has = (column: Column) => (row: number) => cellValue(column, row) !== null;
const valuesAt = (column: Column, rows: readonly number[]) =>
  new Set(rows.filter(has(column)).map((row) => cellValue(column, row)));
const classesAt = ({ labels }: Dataset, rows: readonly number[]) => [
  ...new Set(rows.map((row) => labels[row]).filter((label) => label >= 0)),
];

/** A column that names the test, and the only one besides that differs within a patient, which holds its result. */
function testColumns(
  dataset: Dataset,
  patients: readonly number[][],
): [test: string, result: string] | undefined {
  const varying = featureColumns(dataset).filter((column) =>
    patients.some((rows) => valuesAt(column, rows).size > 1),
  );
  const namesTests = (column: Column) =>
    column.type === 'categorical' &&
    column.levels.length <= MOST_TESTS &&
    patients.every((rows) => rows.every(has(column))) &&
    mean(patients.map((rows) => valuesAt(column, rows).size / rows.length)) > 0.9;
  const test = varying.find(namesTests);
  if (!test) return undefined;
  // A unit, or a normal range, goes with its test.
  const byTest = [...groupBy(patients.flat(), (row) => cellValue(test, row)).values()];
  const results = varying.filter(
    (column) => column.type === 'numeric' && byTest.some((rows) => valuesAt(column, rows).size > 1),
  );
  return results.length === 1 ? [test.name, results[0].name] : undefined;
}

export interface SpreadCases {
  /** The predictors that the rows with an outcome lack, and their patients' other rows have. */
  readonly apart: string[];
  readonly tests?: [test: string, result: string];
}

/** Undefined where each row is a case of its own, as it must be if a patient has several labels. */
export function spreadCases(dataset: Dataset): SpreadCases | undefined {
  const everyone = patientColumn(dataset) ? rowsByPatient(dataset) : [];
  const several = everyone.filter((rows) => rows.length > 1 && classesAt(dataset, rows).length > 0);
  if (several.length < 4 || everyone.some((rows) => classesAt(dataset, rows).length > 1)) return undefined;
  const patients = evenSample(several, SAMPLED_PATIENTS);
  const isApart = (column: Column) => {
    const known = patients.filter((rows) => rows.some(has(column)));
    const elsewhere = known.filter(
      (rows) => !rows.some((row) => dataset.labels[row] >= 0 && has(column)(row)),
    );
    return known.length >= patients.length / 2 && elsewhere.length >= 0.8 * known.length;
  };
  const apart = featureColumns(dataset)
    .filter(isApart)
    .map(({ name }) => name);
  const tests = testColumns(dataset, patients);
  return apart.length > 0 || tests ? { apart, tests } : undefined;
}

/**
 * One row for each patient, with the first value of each column, and a column for each test. Unless the columns' roles
 * are `settled`, what was noted only on a last row, with the outcome, is no predictor.
 */
export function withOneRowEach(
  dataset: Dataset,
  tests: readonly (readonly [string, string])[],
  settled: boolean,
): Dataset {
  const patient = patientColumn(dataset);
  if (!patient) return dataset;
  const patients = rowsByPatient(dataset);
  const labels = Int32Array.from(patients, (rows) => {
    const [label = UNLABELLED, other] = classesAt(dataset, rows);
    if (other === undefined) return label;
    throw new InputError(
      `"${cellValue(patient, rows[0])}" in "${patient.name}" has the labels "${dataset.classes[label]}" and "${dataset.classes[other]}", so their rows cannot be one case.`,
      { remedies: [remedy('keep each row as a case', 'oneRowEach', false)] },
    );
  });
  const firstIn = (column: Column, usable: (rows: number[]) => number[]) =>
    pickRows(
      column,
      patients.map((rows) => usable(rows).find(has(column)) ?? -1),
    );
  const isOutcomeRow = (rows: number[], row: number) =>
    row === rows.at(-1) &&
    row !== rows[0] &&
    rows.every((other) => other === row || dataset.labels[other] < 0) &&
    dataset.labels[row] >= 0;
  const beforeOutcome = (rows: number[]) => rows.filter((row) => !isOutcomeRow(rows, row));

  const testOf = new Map(
    tests.map(([test, result]) => [result, dataset.columns.find(({ name }) => name === test)]),
  );
  const columns = dataset.columns.flatMap((column): Column | Column[] => {
    const test = testOf.get(column.name);
    if (test && test.type !== 'numeric')
      return test.levels.map((level, code) => ({
        ...firstIn(column, (rows) => rows.filter((row) => test.codes[row] === code)),
        name: `${level} (${column.name})`,
        role: 'feature',
      }));
    if (tests.some(([name]) => name === column.name)) return [];
    const whole = firstIn(column, (rows) => rows);
    if (column === patient || column.role === 'id')
      return { ...whole, role: column === patient ? 'id' : 'metadata' };
    if (column.role !== 'feature') return whole;
    const early = firstIn(column, beforeOutcome);
    const cameLate =
      !settled &&
      missingCount(early) > missingCount(whole) + patients.length / 4 &&
      missingCount(early) > 0.8 * patients.length;
    return cameLate ? { ...whole, role: 'metadata' } : early;
  });
  return { ...dataset, rows: patients.length, columns, labels, setAside: undefined };
}
