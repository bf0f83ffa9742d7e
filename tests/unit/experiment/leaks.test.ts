import { describe, expect, it } from 'vitest';
import { cellValue, columnWithRole } from '@core/data/dataset';
import { decidersOf } from '@core/experiment/cross-validated';
import { planExperiment, testRows, trainingPart } from '@core/experiment/plan';
import { resolveSpec } from '@core/experiment/spec';
import { runTask } from '@core/experiment/task';
import { range } from '@core/numbers';
import { externalPath, hasExternalData } from '../../support/data';
import {
  datasetOfFile,
  datasetOfText,
  QUICK,
  shuffledLabelsAuc,
  syntheticCsv,
} from '../../support/experiment';

const dataset = await datasetOfText(syntheticCsv());

describe.each(['recommended', 'masood', 'coelho'])('with the preset %s', (preset) => {
  const small = { preset, folds: 3, population: 6, generations: 2, hiddenUnits: 1 };

  function foldWithFlipped(spec, plan, rows) {
    const flip = (labels) => labels.map((label, row) => (rows.includes(row) ? 1 - label : label));
    const flipped = { ...plan, truth: flip(plan.truth) };
    const task = runTask({ ...dataset, labels: flip(dataset.labels) }, spec, flipped, 0);
    return { task, decider: decidersOf([task], flipped, spec) };
  }

  it("a test fold's labels change nothing that the fold learns, and a training label does", () => {
    const spec = resolveSpec(small);
    const plan = planExperiment(dataset, spec);
    const original = foldWithFlipped(spec, plan, []);
    expect(foldWithFlipped(spec, plan, testRows(plan, 0))).toEqual(original);
    expect(foldWithFlipped(spec, plan, testRows(plan, 1).slice(0, 1)).task.scores).not.toEqual(
      original.task.scores,
    );
  });

  it('hidden labels change nothing', () => {
    const spec = resolveSpec({ ...small, labelledFraction: 0.3 });
    const plan = planExperiment(dataset, spec);
    const part = trainingPart(plan, spec, 0);
    // Hiding is stratified, so a changed label can change which are hidden. Take a pair that does not.
    const hidden = [0, 1].map((label) => part.unlabelled.filter((row) => plan.truth[row] === label));
    const pair = range(hidden[0].length)
      .map((i) => [hidden[0][i], hidden[1][i]])
      .find(([a, b]) => {
        const swapped = trainingPart({ ...plan, truth: plan.truth.with(a, 1).with(b, 0) }, spec, 0);
        return swapped.labelled.join() === part.labelled.join();
      });
    expect(pair).toHaveLength(2);
    expect(foldWithFlipped(spec, plan, pair)).toEqual(foldWithFlipped(spec, plan, []));
  });
});

describe.skipIf(!hasExternalData)('on public tables', () => {
  it('no subject of parkinsons is on both sides of a fold', async () => {
    const voices = await datasetOfFile(externalPath('tables', 'parkinsons.csv'), { group: 'subject' });
    const spec = resolveSpec({ labelledFraction: 0.5 });
    const plan = planExperiment(voices, spec);
    const subjectOf = (row) => cellValue(columnWithRole(voices, 'group'), row);
    for (const fold of range(plan.folds)) {
      const { labelled, unlabelled } = trainingPart(plan, spec, fold);
      const tested = new Set(testRows(plan, fold).map(subjectOf));
      expect(tested.size).toBeGreaterThan(1);
      expect([...labelled, ...unlabelled].filter((row) => tested.has(subjectOf(row)))).toEqual([]);
    }
  });

  it('selection finds nothing in colon once its labels are shuffled', async () => {
    const auc = await shuffledLabelsAuc(externalPath('tables', 'colon.csv'), {
      ...QUICK,
      features: 10,
      folds: 3,
    });
    expect(Math.abs(auc - 0.5)).toBeLessThan(0.1);
  });
});
