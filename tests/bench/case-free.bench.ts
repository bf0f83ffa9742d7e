// What a model loses by holding no case. Each fold's copy is made from its training part alone.
import { describe, expect, test } from 'vitest';
import { columnAtRows, EXCLUDED } from '@core/data/dataset';
import { fitPipeline, openTask } from '@core/experiment/fitting/task';
import { finalModel, scoreCases } from '@core/experiment/model/trained-model';
import { caseFreeModel, measureAgreement } from '@core/models/case-free/copy';
import { agreesWell } from '@core/models/share';
import { mean } from '@core/numbers';
import { hasExternalData } from '../support/data';
import { plainAuc } from '../support/scored-cases';
import { openTable, planOf, TABLES, timed } from './goals';

function copyInFold(dataset, spec, outcome, split) {
  const { pipeline } = fitPipeline(openTask({ dataset, spec, outcome, split }));
  const rule = { positive: outcome.positive, calibration: null, threshold: null };
  const exact = finalModel(dataset, pipeline, rule, [...split.training], outcome.units);
  const training = new Set(split.training);
  const table = {
    ...dataset,
    labels: dataset.labels.map((label, row) => (training.has(row) ? label : EXCLUDED)),
  };
  const { value: copy, seconds } = timed(() =>
    caseFreeModel(exact, { trainedOn: training.size, table, key: new Uint8Array(32) }),
  );
  const rows = [...split.test];
  const held = { rows: rows.length, columns: dataset.columns.map((column) => columnAtRows(column, rows)) };
  return {
    truth: rows.map((row) => outcome.truth[row]),
    exact: scoreCases(pipeline, held),
    copy: scoreCases(copy.pipeline, held),
    stated: copy.copy.agreement,
    found: measureAgreement(exact, copy, held),
    seconds,
  };
}

describe.skipIf(!hasExternalData)('a case-free copy', () => {
  test.each([
    { preset: 'recommended', folds: 3 },
    { preset: 'accurate', folds: 2 },
  ])('of $preset loses at most 0.003 of AUC on average, refused or not', async (settings) => {
    const rows = [];
    for (const table of TABLES) {
      const dataset = await openTable(table);
      const { spec, plan } = planOf(dataset, settings);
      const folds = plan.splits
        .slice(0, plan.folds)
        .map((split) => copyInFold(dataset, spec, plan.outcome, split));
      const truth = folds.flatMap((fold) => fold.truth);
      const [exact, copy] = ['exact', 'copy'].map((name) =>
        plainAuc({ truth, scores: folds.flatMap((fold) => fold[name]) }, plan.outcome.positive),
      );
      rows.push({
        table,
        exact,
        loss: exact - copy,
        sameClassStated: mean(folds.map(({ stated }) => stated.sameClass)),
        sameClassHeldOut: mean(folds.map(({ found }) => found.sameClass)),
        refused: folds.filter(({ stated }) => !agreesWell(stated)).length,
        seconds: mean(folds.map(({ seconds }) => seconds)),
      });
    }
    console.table(rows.toSorted((a, b) => b.loss - a.loss));
    const meanOf = (name) => mean(rows.map((row) => row[name]));
    console.info(
      ['exact', 'loss', 'sameClassStated', 'sameClassHeldOut'].map((name) => `${name} ${meanOf(name)}`),
    );
    expect(meanOf('loss')).toBeLessThanOrEqual(0.003);
  });
});
