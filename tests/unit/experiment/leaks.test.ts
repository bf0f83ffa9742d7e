import { describe, expect, it } from 'vitest';
import { textColumn } from '@core/data/dataset';
import { runTask } from '@core/experiment/fitting/run-task';
import { trainingPart } from '@core/experiment/planning/outcome';
import { planExperiment } from '@core/experiment/planning/plan';
import { resolveSpec } from '@core/experiment/planning/spec';
import { range } from '@core/numbers';
import { datasetOfText, QUICK, shuffledLabelsAuc, syntheticCsv } from '../../support/experiment';
import { blobs } from '../methods/tables';

const dataset = await datasetOfText(syntheticCsv());

describe.each(['recommended', 'masood', 'coelho'])('with the preset %s', (preset) => {
  const small = { preset, folds: 3, population: 6, generations: 2, hiddenUnits: 1 };

  function foldWithFlipped(spec, plan, rows) {
    const flip = (labels) => labels.map((label, row) => (rows.includes(row) ? 1 - label : label));
    const outcome = { ...plan.outcome, truth: flip(plan.outcome.truth) };
    return runTask({
      dataset: { ...dataset, labels: flip(dataset.labels) },
      spec,
      outcome,
      split: plan.splits[0],
    });
  }

  it("a test fold's labels change nothing that the fold learns, and a training label does", () => {
    const spec = resolveSpec(small);
    const plan = planExperiment(dataset, spec);
    const original = foldWithFlipped(spec, plan, []);
    // Importance is measured on the test fold, as a figure is, and reaches no model.
    expect(foldWithFlipped(spec, plan, plan.splits[0].test)).toEqual({
      ...original,
      losses: expect.any(Array),
    });
    expect(foldWithFlipped(spec, plan, plan.splits[1].test.slice(0, 1)).model.scores).not.toEqual(
      original.model.scores,
    );
  });

  it('hidden labels change nothing', () => {
    const spec = resolveSpec({ ...small, labelledFraction: 0.3 });
    const plan = planExperiment(dataset, spec);
    const part = trainingPart(plan.outcome, plan.splits[0], spec.labelledFraction);
    // Hiding is stratified, so a changed label can change which are hidden. Take a pair that does not.
    const hidden = [0, 1].map((label) => part.unlabelled.filter((row) => plan.outcome.truth[row] === label));
    const pair = range(hidden[0].length)
      .map((i) => [hidden[0][i], hidden[1][i]])
      .find(([a, b]) => {
        const swapped = trainingPart(
          { ...plan.outcome, truth: plan.outcome.truth.with(a, 1).with(b, 0) },
          plan.splits[0],
          spec.labelledFraction,
        );
        return swapped.labelled.join() === part.labelled.join();
      });
    expect(pair).toHaveLength(2);
    expect(foldWithFlipped(spec, plan, pair)).toEqual(foldWithFlipped(spec, plan, []));
  });
});

it('no patient is on both sides of a split, labelled or not', () => {
  const patients = range(dataset.rows).map((row) => `p${row % 34}`);
  const grouped = { ...dataset, columns: [...dataset.columns, textColumn('patient', 'group', patients)] };
  const plan = planExperiment(grouped, resolveSpec(), {}, [1, 2]);
  const folds = plan.splits.filter(({ kind }) => kind === 'fold');
  expect(folds).toHaveLength(20);
  for (const split of folds) {
    const { labelled, unlabelled } = trainingPart(plan.outcome, split, 0.5);
    const tested = new Set([...split.test].map((row) => patients[row]));
    expect(tested.size).toBeGreaterThan(1);
    expect([...labelled, ...unlabelled].filter((row) => tested.has(patients[row]))).toEqual([]);
  }
  for (const repeat of [0, 1]) {
    const tested = folds.flatMap((split) => (split.repeat === repeat ? [...split.test] : []));
    expect(tested.sort((a, b) => a - b)).toEqual(range(90));
  }
});

it.each(['semi-advised', 'logistic'])(
  'selection for %s finds nothing in a wide table of shuffled labels',
  (learner) => {
    const auc = shuffledLabelsAuc(blobs({ features: 1000 }), { ...QUICK, learner, features: 10, folds: 3 });
    expect(Math.abs(auc - 0.5)).toBeLessThan(0.1);
  },
);

it('the training gate refuses a split that would learn from a test case’s patient', () => {
  const spec = resolveSpec(QUICK);
  const {
    outcome,
    splits: [split],
  } = planExperiment(dataset, spec);
  const units = outcome.units.with(split.training[0], outcome.units[split.test[0]]);
  expect(() => runTask({ dataset, spec, outcome: { ...outcome, units }, split })).toThrow('A withheld case');
});
