// The JSON that `run` prints. It is a view of the result, in the names that docs/cli.md gives, with rows from 1.
import { rowNumber, type Dataset } from '@core/data/dataset';
import { decisionRisk } from '@core/evaluation/calibration';
import { equationsOf } from '@core/experiment/model/equation';
import { leadingCalibration, scoredUnit } from '@core/experiment/model/trained-model';
import {
  asScored,
  heldOutErrors,
  comparatorsIn,
  panelCurve,
  type Assessment,
  type ExperimentResult,
} from '@core/experiment/results/result';
import { scoreCardOf } from '@core/models/score-card';
import { pickFields } from '@core/pick';
import { RESEARCH_USE_NOTICE } from '@core/product';
import { verdictOf } from '@core/report/sections/verdict';
import { runPredictions } from '@core/report/spreadsheets';

export const numbered = <Item extends { row: number }>(item: Item) => ({ ...item, row: rowNumber(item.row) });

/** Each comparator under its own key. */
function keyed<Part extends Pick<Assessment, 'comparators'>>({ comparators, ...part }: Part) {
  const own = comparatorsIn({ comparators }, 'rival', 'ablation', 'check').map((one) => [
    one.key,
    pickFields(one, ['title', 'direction', 'metrics', 'curves', 'calibration', 'aucGain', 'concordance']),
  ]);
  return { ...part, baseline: null, ...Object.fromEntries(own) };
}

function trainingJson<Training extends ExperimentResult['final']>({ advice, graph, ...training }: Training) {
  return {
    ...training,
    advice: advice.map((batch) => ({
      ...batch,
      overridden: batch.overridden.map((one) => ({ ...numbered(one), adviser: rowNumber(one.adviser) })),
    })),
    graph: graph && { ...graph, overridden: graph.overridden.map(numbered) },
  };
}

/** The figures that lead, where they are by patient or slide. */
function patientJson(result: ExperimentResult, dataset: Pick<Dataset, 'columns'>) {
  const { crossValidation, test, sites, model, positive } = result;
  if (scoredUnit(model) === 'case') return crossValidation.byPatient;
  return {
    patients: crossValidation.cases,
    ...keyed(crossValidation),
    byPatient: undefined,
    test: test && keyed(test),
    leftOut: sites.length > 0 ? sites.map(keyed) : null,
    pooling: (model.byPatient ?? model.pipeline).pooling,
    decisionRisk: decisionRisk(leadingCalibration(model), positive),
    predictions: runPredictions(
      { ...result, patientPredictions: undefined, ...asScored(result) },
      dataset,
    ).map(numbered),
  };
}

/** The model holds case data, so it is written only when asked for. */
export function runJson(result: ExperimentResult, dataset: Pick<Dataset, 'columns'>) {
  const { spec, positive, features, folds, final, model, cautions } = result;
  const { crossValidation, test, sites, acrossSites } = result.byCase ?? result;
  // Where there was nothing to leave out, these two are the model itself.
  const itself = { metrics: crossValidation.metrics, curves: crossValidation.curves };
  return {
    ...pickFields(result, ['resultVersion', 'appVersion', 'dataHash', 'spec', 'classes', 'positive']),
    ...pickFields(result, ['data', 'design', 'fairSample', 'sampleSize', 'permutation', 'periods']),
    verdict: verdictOf(result),
    ...{ labelledOnly: itself, allFeatures: itself, ...keyed(crossValidation) },
    byPatient: patientJson(result, dataset),
    members: comparatorsIn(crossValidation, 'member').map(({ title, metrics }) => ({ title, metrics })),
    panelCurve: panelCurve(crossValidation),
    test: test && keyed(test),
    leftOut: spec.leaveOut === null ? null : sites.map(keyed),
    leftOutPooled: acrossSites,
    selected: final.selected,
    ...features,
    calibrated: model.calibration !== null,
    decisionRisk: decisionRisk(model.calibration, positive),
    equations: equationsOf(model),
    score: scoreCardOf(model),
    predictions: runPredictions(result, dataset).map(numbered),
    errors: heldOutErrors(result).map(({ row }) => rowNumber(row)),
    folds: folds.map(trainingJson),
    final: trainingJson(final),
    cautions,
    notice: RESEARCH_USE_NOTICE,
  };
}
