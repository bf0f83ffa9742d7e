import { expect, it } from 'vitest';
import { measure } from '@core/evaluation/metrics';
import { overlapFactor } from '@core/evaluation/intervals';
import { casesBySplit } from '@core/evaluation/predictions';
import { probabilitiesOf } from '@core/evaluation/calibration';
import { decisionRule, fitPipeline, openTask, predictRows } from '@core/experiment/fitting/task';
import { scoreCases } from '@core/experiment/model/trained-model';
import { draftPlan } from '@core/experiment/planning/plan';
import { resolveSpec } from '@core/experiment/planning/spec';
import { applyModel } from '@core/models/apply';
import { trainingTableOf } from '@core/models/new-cases';
import { mean, range } from '@core/numbers';
import { externalPath, hasExternalData } from '../support/data';
import { datasetOfFile, datasetOfText, runInProcess } from '../support/experiment';
import { drawCohort, HORIZON } from '../support/follow-up';
import { plainAuc } from '../support/scored-cases';

const STUDIES = Number(process.env.STUDIES ?? 200);

it.skipIf(!hasExternalData)('a default model of Rotterdam at five years holds in GBSG', async () => {
  const rotterdam = await datasetOfFile(externalPath('follow-up/rotterdam.csv'));
  const { result, json } = runInProcess(rotterdam, { time: 'days', horizon: 1825 });
  const gbsg = await datasetOfFile(externalPath('follow-up/gbsg.csv'), {
    like: trainingTableOf(result.model),
  });
  const { metrics, calibration, overTime } = applyModel(result.model, gbsg).validation;
  console.log(
    JSON.stringify({
      own: [json, json.cox, json.logistic].map((one) => one.metrics.auc),
      auc: metrics.auc,
      calibration,
      c: overTime.concordance,
    }),
  );
  expect(calibration.observed).toBeCloseTo(0.5084, 3);
  expect(metrics.auc.value).toBeGreaterThanOrEqual(0.72);
});

it('with 40% censored early, risks are of the true size and the AUC’s interval covers', async () => {
  const { csv, patients } = drawCohort(4000, 0);
  const population = await datasetOfText(csv);
  const truth = patients.map(({ event }) => Number(event <= HORIZON));
  const spec = resolveSpec({ time: 'years', horizon: HORIZON, positive: 'relapse', repeats: 1 });
  const found = [];
  for (const study of range(STUDIES)) {
    const dataset = await datasetOfText(drawCohort(200, study + 1).csv);
    const { outcome, splits, folds } = draftPlan(dataset, spec).plan;
    const fitted = splits.map((split) => fitPipeline(openTask({ dataset, spec, outcome, split })));
    const final = fitted.pop();
    const cases = casesBySplit(
      fitted.map((task) => predictRows(task)),
      outcome,
    );
    const { low, high } = measure(cases, outcome.positive, overlapFactor(folds)).metrics.auc;
    const scores = scoreCases(final.pipeline, population);
    const auc = plainAuc({ truth, scores: scores.map((own) => [0, own[outcome.positive]]) }, 1);
    const { calibration } = decisionRule(final);
    const expected = mean(scores.map((own) => probabilitiesOf(calibration, own)[outcome.positive]));
    found.push({
      covered: Number(low <= auc && auc <= high),
      width: high - low,
      ratio: expected / mean(patients.map(({ risk }) => risk)),
      censored: final.part.censored.length / 200,
    });
  }
  const means = Object.fromEntries(
    Object.keys(found[0]).map((key) => [key, mean(found.map((one) => one[key]))]),
  );
  console.log(JSON.stringify({ studies: STUDIES, ...means }));
  expect(Math.abs(means.ratio - 1)).toBeLessThanOrEqual(0.1);
  expect(means.covered).toBeGreaterThanOrEqual(0.92);
});
