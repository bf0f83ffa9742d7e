import { readFileSync } from 'node:fs';
import { UNLABELLED } from '@core/data/dataset';
import { withRecipe } from '@core/data/recipe';
import { openTask } from '@core/experiment/fitting/task';
import { draftPlan, finalOf } from '@core/experiment/planning/plan';
import { resolveSpec } from '@core/experiment/planning/spec';
import { range } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { readTable } from '@core/tables/read-table';

export async function readDataset(path) {
  return (await readTable(readFileSync(path), path)).dataset;
}

/** Numeric features named f0, f1 and so on, which are all known beforehand. */
export function datasetOf(rows, labels) {
  const columns = rows[0].map((_, j) => ({
    name: `f${j}`,
    role: 'feature',
    type: 'numeric',
    values: Float64Array.from(rows, (row) => row[j]),
  }));
  const classes = range(labels.reduce((most, label) => Math.max(most, label + 1), 2)).map(
    (label) => `class ${label}`,
  );
  return {
    rows: rows.length,
    columns,
    labelName: 'class',
    classes,
    labels: Int32Array.from(labels),
    origin: withRecipe({}, { options: { confirmed: columns.map(({ name }) => [name, 'known-beforehand']) } }),
  };
}

/** Classes take turns and lie `gap` apart along f0. The other features are noise. */
export function blobs({ rows = 60, features = 4, classes = 2, gap = 6, seed = 1 } = {}) {
  const random = createRandom(seed, 'blobs');
  const labels = range(rows).map((row) => row % classes);
  const values = labels.map((label) => range(features).map((j) => normal(random, j === 0 ? gap * label : 0)));
  return datasetOf(values, labels);
}

export function keepLabels(dataset, keeps) {
  return { ...dataset, labels: dataset.labels.map((label, row) => (keeps(row) ? label : UNLABELLED)) };
}

/** The task that fits the final model, on every row. */
export function finalTask(dataset, settings) {
  const spec = resolveSpec(settings);
  const { plan } = draftPlan(dataset, spec);
  return { spec, plan, task: openTask({ dataset, spec, outcome: plan.outcome, split: finalOf(plan) }) };
}
