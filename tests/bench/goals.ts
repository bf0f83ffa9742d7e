// The goals on public tables, with no comparator and no calibration, which a benchmark would only wait for.
import { execFileSync } from 'node:child_process';
import { UNLABELLED } from '@core/data/dataset';
import { encode } from '@core/data/encoding';
import { tableRow } from '@core/data/table';
import { fitPipeline, openTask } from '@core/experiment/fitting/task';
import { scoreCases } from '@core/experiment/model/trained-model';
import { draftPlan } from '@core/experiment/planning/plan';
import { resolveSpec } from '@core/experiment/planning/spec';
import { balancedAccuracy } from '@core/learners/fitness';
import { forest } from '@core/learners/forest/forest';
import { mean, range } from '@core/numbers';
import { createRandom, shuffled } from '@core/random';
import { externalPath } from '../support/data';
import { datasetOfFile, runInProcess } from '../support/experiment';
import { plainAuc } from '../support/scored-cases';

export const DESIGNED_ON = [
  'breast-gravier',
  'colon',
  'heart-hungarian',
  'ionosphere',
  'meningitis',
  'prostatectomy',
  'sonar',
  'vertebral-column',
];
export const CONFIRMED_ON = [
  'arrhythmia',
  'dermatology',
  'isic-dermoscopy-features',
  'parkinsons',
  'srbct-khan',
  'thyroid-sick',
  'wdbc',
  'wisconsin-683',
];
export const TABLES = [...DESIGNED_ON, ...CONFIRMED_ON];

export const openTable = (table) =>
  datasetOfFile(externalPath('tables', `${table}.csv`), table === 'parkinsons' ? { group: 'subject' } : {});

export function planOf(dataset, settings) {
  const spec = resolveSpec({ folds: 5, repeats: 1, ...settings });
  return { spec, plan: draftPlan(dataset, spec).plan };
}

const inputOf = (dataset, spec, { outcome, splits }, index) => ({
  dataset,
  spec,
  outcome,
  split: splits[index],
});
const testScores = ({ pipeline, dataset, split }) => scoreCases(pipeline, dataset, [...split.test]);

/** On the folds of `run --folds 5 --repeats 1`, pooled as the rivals' figures are. With each fold's number of features. */
export function crossValidate(dataset, settings) {
  const { spec, plan } = planOf(dataset, settings);
  const folds = range(plan.folds).map((fold) => {
    const fitted = fitPipeline(openTask(inputOf(dataset, spec, plan, fold)));
    const truth = [...fitted.split.test].map((row) => plan.outcome.truth[row]);
    return { truth, scores: testScores(fitted), size: fitted.pipeline.encoders.length };
  });
  const truth = folds.flatMap((fold) => fold.truth);
  const scores = folds.flatMap((fold) => fold.scores);
  return {
    auc: plainAuc({ truth, scores }, plan.outcome.positive),
    balanced: balancedAccuracy(Int32Array.from(truth), scores),
    sizes: folds.map(({ size }) => size),
  };
}

/** Balanced accuracy from 10 labels a class, with and without the other training cases. Each draw tests on a fifth. */
export function fromFewLabels(dataset, draws, settings = {}) {
  const results = range(draws).map((draw) => {
    const { spec, plan } = planOf(dataset, { ...settings, seed: 101 + draw });
    const whole = inputOf(dataset, spec, plan, 0);
    const truth = plan.outcome.truth.slice();
    const seen = plan.outcome.classes.map(() => 0);
    for (const row of shuffled(whole.split.training, createRandom(draw, 'labels'))) {
      if (seen[truth[row]]++ >= 10) truth[row] = UNLABELLED;
    }
    const input = { ...whole, outcome: { ...whole.outcome, truth } };
    const tested = Int32Array.from(input.split.test, (row) => truth[row]);
    return [true, false].map((withUnlabelled) => {
      const fitted = fitPipeline(openTask(input, undefined, withUnlabelled));
      return balancedAccuracy(tested, testScores(fitted));
    });
  });
  return { with: mean(results.map(([own]) => own)), without: mean(results.map(([, own]) => own)) };
}

const rowsOf = (x) => range(x.rows).map((row) => tableRow(x, row));

/** Each split's standardised labelled cases and its test cases, the final model's last. */
export function encodedParts(dataset, settings) {
  const { spec, plan } = planOf(dataset, { ...settings, scale: 'standard' });
  return plan.splits.map((split, index) => {
    const { problem, encoders } = openTask(inputOf(dataset, spec, plan, index), undefined, false);
    const rows = [...split.test];
    return {
      problem,
      test: encode(encoders, dataset, rows),
      truth: rows.map((row) => plan.outcome.truth[row]),
    };
  });
}

/** The AUC and CPU seconds of one of scikit-learn's methods. */
export function runRival(method, parts) {
  const input = JSON.stringify({
    method,
    parts: parts.map(({ problem, test, truth }) => ({
      x: rowsOf(problem.x),
      y: [...problem.y],
      test: rowsOf(test),
      truth,
    })),
  });
  return JSON.parse(execFileSync('python3', ['tests/bench/rivals.py'], { input, encoding: 'utf8' }));
}

export function timed(work) {
  const before = process.cpuUsage();
  const value = work();
  const { user, system } = process.cpuUsage(before);
  return { value, seconds: (user + system) / 1e6 };
}

/** Our random forest and scikit-learn's, with 300 trees in the same five folds. */
export function raceForests(dataset) {
  const parts = encodedParts(dataset, {}).slice(0, -1);
  const params = forest.params.parse({ cuts: 'best', classWeight: 'none' });
  const { value: scores, seconds } = timed(() =>
    parts.flatMap(({ problem, test }) =>
      forest.score(forest.train(problem, params, { seed: 1 }).model, test),
    ),
  );
  const auc = plainAuc({ truth: parts.flatMap(({ truth }) => truth), scores }, null);
  return { ours: { auc, seconds }, theirs: runRival('random forest', parts) };
}

/** The CPU seconds of a whole `accurate` run, and of the same nested work in scikit-learn. */
export function raceWholeRun(dataset) {
  const ours = timed(() => runInProcess(dataset, { preset: 'accurate', folds: 5, repeats: 1 })).seconds;
  return { ours, theirs: runRival('nested', encodedParts(dataset, {})).seconds };
}
