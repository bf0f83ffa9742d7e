// Studies drawn from a known population, so that a result can be set against the truth.
import { textColumn } from '@core/data/dataset';
import { overlapFactor } from '@core/evaluation/intervals';
import { measure } from '@core/evaluation/metrics';
import { poolScores } from '@core/evaluation/pooling';
import { casesBySplit, scoredCases } from '@core/evaluation/predictions';
import { aucOf } from '@core/evaluation/measures';
import { COMPARATORS } from '@core/experiment/fitting/comparators';
import { comparatorsIn } from '@core/experiment/results/result';
import { EXCLUDED, UNLABELLED } from '@core/data/dataset';
import { groupBy } from '@core/group-by';
import { decisionRule, fitPipeline, openTask, predictRows } from '@core/experiment/fitting/task';
import { scoreCases } from '@core/experiment/model/trained-model';
import { draftPlan } from '@core/experiment/planning/plan';
import { resolveSpec } from '@core/experiment/planning/spec';
import { mean, range, variance } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { knownBeforehand, runInProcess } from './experiment';
import { plainAuc } from './scored-cases';

/** The first `informative` features differ by `gap` SDs between the classes. A patient's cases share half of their noise. */
export function drawStudy(
  { cases, features = 10, informative = 3, gap = 0, prevalence = 0.4, perPatient = 1 },
  seed,
) {
  const random = createRandom(seed, 'study');
  const patients = cases / perPatient;
  const patientOf = (row) => row % patients;
  const labels = Int32Array.from(range(cases), (row) =>
    Number(patientOf(row) < Math.round(prevalence * patients)),
  );
  const columns = range(features).map((j) => {
    const own = range(patients).map(() => normal(random));
    const noise = (row) =>
      perPatient === 1 ? own[row] : (own[patientOf(row)] + normal(random)) / Math.SQRT2;
    const values = Float64Array.from(
      labels,
      (label, row) => noise(row) + (j < informative ? gap * label : 0),
    );
    return { name: `x${j}`, role: 'feature', type: 'numeric', values };
  });
  const groups =
    perPatient > 1
      ? [
          textColumn(
            'patient',
            'group',
            range(cases).map((row) => `p${patientOf(row)}`),
          ),
        ]
      : [];
  return knownBeforehand({
    rows: cases,
    columns: [...columns, ...groups],
    labelName: 'label',
    classes: ['no', 'yes'],
    labels,
    origin: {},
  });
}

/** A run's AUC and final pipeline, without the comparators, risks and importances that take most of its time. */
export function headlineOf(dataset, settings) {
  const spec = resolveSpec(settings);
  const { plan } = draftPlan(dataset, spec);
  const { outcome } = plan;
  const fitted = plan.splits.map((split) => fitPipeline(openTask({ dataset, spec, outcome, split })));
  const cases = casesBySplit(
    fitted
      .slice(0, -1)
      .map((task) => predictRows(task))
      .map((scored) => scored.patients ?? scored),
    outcome,
  );
  return {
    auc: measure(cases, outcome.positive, overlapFactor(plan.folds)).metrics.auc,
    pipeline: fitted.at(-1).pipeline,
    ...(outcome.byPatient && { pooling: decisionRule(fitted.at(-1)).byPatient.pooling }),
  };
}

const PATIENTS = 3000;

/** How often the AUC's interval holds what the final model scores on the population, by patient if the run is. */
export function pipelineCoverage(design, studies, settings) {
  const { perPatient = 1 } = design;
  const population = drawStudy({ ...design, cases: PATIENTS * perPatient }, 0);
  function trueAuc({ pipeline, pooling }) {
    const scores = scoreCases(pipeline, population, range(population.rows));
    const pooled = (patient) =>
      poolScores(
        range(perPatient).map((at) => scores[at * PATIENTS + patient]),
        pooling,
      );
    return plainAuc(
      { truth: population.labels.slice(0, PATIENTS), scores: pooling ? range(PATIENTS).map(pooled) : scores },
      1,
    );
  }
  const found = range(studies).map((study) => {
    const { auc, ...model } = headlineOf(drawStudy(design, study + 1), { ...settings, positive: 'yes' });
    return { ...auc, truth: design.gap ? trueAuc(model) : 0.5 };
  });
  return {
    covered: mean(found.map(({ low, high, truth }) => Number(low <= truth && truth <= high))),
    width: mean(found.map(({ low, high }) => high - low)),
    bias: mean(found.map(({ value, truth }) => value - truth)),
  };
}

export function riskCheck(prevalence, settings, cases = 600) {
  const { calibration } = runInProcess(drawStudy({ cases, features: 6, gap: 0.8, prevalence }, 1), {
    ...settings,
    positive: 'yes',
  }).json;
  return {
    ratio: calibration.expected / calibration.observed,
    brier: calibration.brier,
    ofPrevalence: calibration.brierOfPrevalence,
  };
}

/** How often a model on one feature is called different from a baseline on another that is just as good. */
export function falseDifferences(cases, studies, design = { repeats: 1, folds: 5 }) {
  const settings = {
    selector: 'none',
    learner: 'logistic',
    predictors: ['x0', 'x1'],
    baseline: ['x2', 'x3'],
    ...design,
  };
  const gains = range(studies).map(
    (study) =>
      runInProcess(drawStudy({ cases, features: 4, informative: 4, gap: 0.6 }, study + 1), settings).json
        .baseline.aucGain,
  );
  return mean(gains.map(({ low, high }) => Number(low > 0 || high < 0)));
}

/** A default run on 60 labelled and 60 unlabelled cases: each comparator's reported gain, and its final models' gain on fresh cases. */
function gainsOf(seed, settings) {
  const drawn = drawStudy({ cases: 2120, gap: 0.8, prevalence: 0.5 }, seed);
  const isFresh = (row) => row % 1060 >= 60;
  const labels = drawn.labels.map((label, row) => (isFresh(row) ? EXCLUDED : row % 2 ? UNLABELLED : label));
  const dataset = { ...drawn, labels };
  const { result, spec, plan } = runInProcess(dataset, { ...settings, positive: 'yes' });
  const split = { ...plan.splits.at(-1), kind: 'fold', test: range(drawn.rows).filter(isFresh) };
  const task = fitPipeline(openTask({ dataset, spec, outcome: plan.outcome, split }));
  const known = { ...plan.outcome, truth: drawn.labels, weights: new Float64Array(drawn.rows).fill(1) };
  const aucOnFresh = (scored) => aucOf(scoredCases(scored, known), 1).value;
  const own = aucOnFresh(predictRows(task));
  const others = COMPARATORS.flatMap((comparator) => comparator(task));
  const reported = comparatorsIn(result.crossValidation, 'rival', 'ablation');
  // An ablation that would be the model itself is left out, and gains nothing.
  return ['baseline', 'logistic', 'labelledOnly', 'allFeatures'].map((key) => {
    const other = others.find(({ info }) => info.key === key);
    const gain = reported.find((one) => one.key === key)?.aucGain.value ?? 0;
    return { key, gain, fresh: other ? own - aucOnFresh(other.scored) : 0 };
  });
}

/** By how much each comparator's reported gain is too high on average, and how well the simulation knows that. */
export function gainBiases(studies, settings) {
  const found = range(studies).flatMap((study) => gainsOf(study + 1, settings));
  return [...groupBy(found, ({ key }) => key)].map(([key, own]) => {
    const errors = own.map(({ gain, fresh }) => gain - fresh);
    return {
      key,
      fresh: mean(own.map(({ fresh }) => fresh)),
      bias: mean(errors),
      error: Math.sqrt(variance(errors) / studies),
    };
  });
}
