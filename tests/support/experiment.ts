import { readFileSync } from 'node:fs';
import { recipeOf, withRecipe } from '@core/data/recipe';
import { runPermutation } from '@core/experiment/fitting/permutation';
import { runTask } from '@core/experiment/fitting/run-task';
import { planExperiment } from '@core/experiment/planning/plan';
import { resolveSpec } from '@core/experiment/planning/spec';
import { combineResults } from '@core/experiment/results/combine';
import { mergeOptions } from '@core/formats/remembered-options';
import { appliedPredictions } from '@core/models/application';
import { applyModel } from '@core/models/apply';
import { textsOf } from '@core/notice';
import { mean, range } from '@core/numbers';
import { createRandom, normal, shuffled } from '@core/random';
import { readTable } from '@core/tables/read-table';
import { runJson } from '../../main/cli/run-json';

export const QUICK = { selector: 'fisher', features: 2, folds: 4, repeats: 1, cost: 1, gamma: 'scale' };

/** The settings that run a learner. That of a score on paper goes only with its own selector. */
export const withLearner = (learner) => ({ learner, ...(learner === 'card' && { selector: 'card' }) });

/** A whole experiment on this thread. `json` is the result as the command line prints it. */
export function runInProcess(dataset, settings = QUICK, record) {
  const spec = resolveSpec(settings);
  const plan = planExperiment(dataset, spec, record);
  const tasks = plan.splits.map((split) => runTask({ dataset, spec, outcome: plan.outcome, split }));
  for (const index of range(spec.permutations)) tasks.push(runPermutation(dataset, spec, plan, index));
  const result = combineResults({ dataset, spec, plan }, tasks);
  return {
    spec,
    plan,
    tasks,
    result,
    json: { ...runJson(result, dataset), warnings: textsOf(result.cautions) },
  };
}

export async function datasetOfText(text, options = {}) {
  return (await readTable(new TextEncoder().encode(text), 'cases.csv', options)).dataset;
}

export const datasetOfFile = (path, options = {}) => datasetOfText(readFileSync(path, 'utf8'), options);

/** A CSV in which `strong` and `weak` tell the classes apart. The last `unlabelled` rows have no label. */
export function syntheticCsv({
  rows = 120,
  unlabelled = 30,
  seed = 1,
  classes = ['benign', 'malignant'],
} = {}) {
  const random = createRandom(seed, 'synthetic');
  const lines = range(rows).map((row) => {
    const label = row % classes.length;
    const features = [2.5, 1, 0, 0].map((gap) => normal(random, gap * label).toFixed(4));
    const site = row % 5 < 2 ? 'north' : 'south';
    return [`c${row}`, ...features, site, row < rows - unlabelled ? classes[label] : ''].join(',');
  });
  return `id,strong,weak,noise1,noise2,site,label\n${lines.join('\n')}\n`;
}

/** The mean cross-validated AUC over ten shuffles of a table's labels. */
export function shuffledLabelsAuc(dataset, settings) {
  const aucs = range(10).map((shuffle) => {
    const labels = Int32Array.from(shuffled(dataset.labels, createRandom(shuffle, 'shuffle')));
    return runInProcess({ ...dataset, labels }, settings).json.metrics.auc.value;
  });
  return mean(aucs);
}

/** An application with a record for each prediction, and its cautions as texts. */
export function applied(...how) {
  const application = applyModel(...how);
  return {
    ...application,
    predictions: appliedPredictions(application),
    warnings: textsOf(application.cautions),
  };
}

/** As a user would answer, where a strong feature is asked about. */
export const knownBeforehand = (dataset) => ({
  ...dataset,
  origin: withRecipe(dataset.origin, {
    options: mergeOptions(recipeOf(dataset.origin).options, {
      confirmed: dataset.columns.map(({ name }) => [name, 'known-beforehand']),
    }),
  }),
});
