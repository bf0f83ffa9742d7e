// From finished tasks to a result: their scores become one table of predictions, and every figure is measured on that.
import { cautioned, ranked } from '../../cautions';
import { currentCases } from '../../data/current-cases';
import { columnWithRole, featureColumns, type Dataset } from '../../data/dataset';
import { patientColumn } from '../../data/identity';
import { missingCount } from '../../data/summary';
import { poolSites } from '../../evaluation/across-sites';
import { overlapFactor } from '../../evaluation/intervals';
import { measure, METRIC_NAMES } from '../../evaluation/metrics';
import { concordanceOf, judgeOverTime } from '../../evaluation/over-time';
import { aucGain } from '../../evaluation/paired-test';
import { assess, judge } from '../../evaluation/performance';
import {
  caseCount,
  casesBySplit,
  scoredCases,
  scorePatients,
  wasCensored,
  type PredictionTable,
  type ScoredRows,
  type TaskScores,
} from '../../evaluation/predictions';
import { balancedAccuracyOf } from '../../evaluation/measures';
import { earlyAgainstLate } from '../../evaluation/subgroups';
import { groupBy } from '../../group-by';
import { sum } from '../../numbers';
import { pickFields } from '../../pick';
import { APP_VERSION } from '../../product';
import type { PipelineInfo } from '../fitting/comparators';
import { testPermutations } from '../fitting/permutation';
import type { SplitResult, TaskResult } from '../fitting/task-result';
import { dataHash } from '../model/data-hash';
import type { Outcome } from '../planning/outcome';
import { cautionsBeforeRun } from '../planning/outlook';
import { finalOf, type Plan, type Run } from '../planning/plan';
import { experimentView } from '../planning/predictors';
import { cautionsAfterRun, judgeSampleSize } from './after-run';
import { describeFeatures } from './features';
import {
  heldOutCases,
  MODEL,
  RESULT_VERSION,
  type Assessment,
  type Comparison,
  type ExperimentResult,
  type HeldOutFigures,
} from './result';
import { shortcutCautions } from './shortcut';

/** Each pipeline as most of its splits describe it. */
function commonInfos(results: readonly SplitResult[]): PipelineInfo[] {
  const all = results.flatMap(({ comparators }) => comparators.map(({ info }) => info));
  return [...groupBy(all, ({ key }) => key).values()].map(
    (own) => [...groupBy(own, ({ title }) => title).values()].sort((a, b) => b.length - a.length)[0][0],
  );
}

/**
 * An ablation gives nothing on a split where it would be the model, so the model stands in for it there.
 * It also stands for the final model's own size, which was chosen, and so has the model's figures and no others.
 */
function tabulate(plan: Plan, results: readonly SplitResult[], level: (scored: TaskScores) => ScoredRows) {
  // Unless every training part had labels enough, no model gives risks.
  // Where the labels are the patients', it is they that count, however many slides or tiles each has.
  const calibrated = results.every(
    ({ model }, at) => plan.splits[at].kind === 'site' || (model.patients ?? model).risks,
  );
  const infos = commonInfos(results);
  const ownSize = results[results.length - 1].training.selected.length;
  const table = results.flatMap(({ model, comparators }, split): PredictionTable => {
    const { kind } = plan.splits[split];
    const ranIn = (key: string) =>
      results.some(
        (other, at) =>
          plan.splits[at].kind === kind && other.comparators.some(({ info }) => info.key === key),
      );
    const entry = (pipeline: string, given: TaskScores, ownRisks = false) => {
      const scored = level(given);
      return { ...scored, risks: calibrated || ownRisks ? scored.risks : null, pipeline, split, kind };
    };
    const others = infos.flatMap(({ key, role, ranksOnly, features }) => {
      if (features === ownSize && kind === 'fold') return entry(key, model);
      const own = comparators.find(({ info }) => info.key === key)?.scored;
      return own ? entry(key, own, ranksOnly) : role === 'ablation' && ranIn(key) ? entry(key, model) : [];
    });
    return [entry(MODEL, model), ...others];
  });
  return { table, calibrated, figures: assessTable(plan, table, infos) };
}

/** Every pipeline that scored all the splits of this cut of the table. Null if it has no case to score. */
function assessCut(
  cut: PredictionTable,
  infos: readonly PipelineInfo[],
  outcome: Outcome,
  overlap = 1,
): Assessment | null {
  const byPipeline = groupBy(cut, ({ pipeline }) => pipeline);
  const own = byPipeline.get(MODEL) ?? [];
  const ours = casesBySplit(own, outcome);
  if (ours.length === 0) return null;
  const { followUp, truth, weights } = outcome;
  const followed = followUp && {
    ...outcome,
    followUp,
    counts: (row: number) => truth[row] < 0 || weights[row] > 0,
  };
  const comparators = infos.flatMap((info): Comparison | [] => {
    const parts = byPipeline.get(info.key);
    if (parts?.length !== own.length) return [];
    const theirs = casesBySplit(parts, outcome);
    if (!info.question)
      return {
        ...info,
        metrics: measure(theirs, outcome.positive, overlap).metrics,
        curves: [],
        calibration: null,
        aucGain: null,
      };
    const { metrics, curves, calibration } = judge(theirs, outcome, overlap);
    if (info.ranksOnly) for (const name of METRIC_NAMES) if (name !== 'auc') metrics[name] = null;
    return {
      ...info,
      metrics,
      curves,
      calibration,
      aucGain: aucGain(ours, theirs, outcome.positive, overlap),
      ...(followed && { concordance: concordanceOf(parts, followed, overlap) }),
    };
  });
  return {
    ...assess(ours, outcome, overlap),
    ...(followed && { overTime: judgeOverTime(own, followed, overlap) }),
    cases: caseCount(ours),
    comparators,
  };
}

function assessTable(plan: Plan, table: PredictionTable, infos: readonly PipelineInfo[]): HeldOutFigures {
  const { outcome, splits, testSet } = plan;
  const assessSplit = (at: number) =>
    assessCut(
      table.filter(({ split }) => split === at),
      infos,
      outcome,
    );
  const folds = table.filter(({ kind }) => kind === 'fold');
  const crossValidation = assessCut(folds, infos, outcome, overlapFactor(plan.folds));
  if (!crossValidation) throw new Error('No case was scored.');
  const test = assessSplit(splits.length - 1);
  const sites = splits.flatMap(({ kind, name }, at) => {
    const site = kind === 'site' && assessSplit(at);
    return site ? { name, ...pickFields(site, ['cases', 'metrics', 'calibration', 'comparators']) } : [];
  });
  return {
    crossValidation,
    test: test && testSet && { ...test, ...testSet, rows: testSet.rows.length },
    sites,
    acrossSites: poolSites(sites.flatMap(({ metrics }) => metrics.auc ?? [])),
  };
}

function describeData(dataset: Dataset, plan: Plan, usable: number): ExperimentResult['data'] {
  const { truth, patients } = plan.outcome;
  const { training } = finalOf(plan);
  const labelled = training.filter((row) => truth[row] >= 0);
  const column = (patientColumn(dataset) ?? (dataset.tiles && columnWithRole(dataset, 'id')))?.name;
  const current = currentCases(dataset);
  return {
    rows: current.rows,
    features: featureColumns(current).length,
    usable,
    labelled: labelled.length,
    unlabelled: training.length - labelled.length,
    censored: training.filter((row) => wasCensored(plan.outcome, row)).length,
    excluded: current.rows - training.length - (plan.testSet?.rows.length ?? 0),
    setAside: [...plan.setAside],
    missingCells: sum(featureColumns(current).map(missingCount)),
    groups:
      column === undefined ? null : { column, count: new Set(labelled.map((row) => patients[row])).size },
  };
}

/** `tasks` holds the result of every split of the plan, by index, and then of every permutation. */
export function combineResults(run: Run, tasks: readonly TaskResult[]): ExperimentResult {
  const { dataset, spec, plan } = run;
  const { classes, positive, byPatient } = plan.outcome;
  const reference = pickFields(plan.outcome, ['truth', 'weights', 'patients', 'units']);
  const results = tasks.filter((task) => task.kind === 'split');
  const folds = results.slice(0, plan.folds * plan.repeats);
  const last = results[results.length - 1];
  if (!last.final) throw new Error('A task has not finished.');

  const ofCases = tabulate(plan, results, (scored) =>
    pickFields(scored, ['classes', 'rows', 'scores', 'risks', 'aboveThreshold']),
  );
  const ofPatients =
    byPatient && tabulate(plan, results, (scored) => scored.patients ?? scorePatients(scored, plan.outcome));
  const { figures } = ofPatients || ofCases;
  const predicted = {
    reference,
    predictions: ofCases.table,
    ...(ofPatients && { patientPredictions: ofPatients.table }),
  };
  const overlap = overlapFactor(plan.folds);
  const design = { folds: plan.folds, repeats: plan.repeats, overlap, withinFolds: true };
  const { model } = last.final;
  const result = {
    resultVersion: RESULT_VERSION,
    appVersion: APP_VERSION,
    dataHash: dataHash(dataset),
    spec,
    retiredSettings: [],
    classes: [...classes],
    positive,
    data: describeData(experimentView(dataset, spec), plan, last.usable),
    design,
    fairSample: plan.fairSample,
    ...predicted,
    ...figures,
    ...(ofPatients && { byCase: ofCases.figures }),
    periods: earlyAgainstLate(heldOutCases({ ...predicted, design }), dataset, positive, overlap),
    permutation: testPermutations(
      plan,
      folds,
      tasks.filter((task) => task.kind === 'permutation'),
    ),
    features: describeFeatures(run, folds, last.final, figures.crossValidation.cases),
    folds: folds.map(({ training, model }, at) => ({
      fold: (at % plan.folds) + 1,
      repeat: plan.splits[at].repeat + 1,
      cases: (model.patients ?? model).rows.length,
      balancedAccuracy: balancedAccuracyOf(scoredCases(model.patients ?? model, reference)),
      ...training,
    })),
    final: last.training,
    model: {
      ...model,
      ...(!ofCases.calibrated && {
        calibration: null,
        ...(model.byPatient && { byPatient: { ...model.byPatient, calibration: null } }),
      }),
    },
  } satisfies Omit<ExperimentResult, 'cautions' | 'sampleSize'>;
  const sampleSize = judgeSampleSize(run, result, last.final.candidates);
  const notes = cautioned('method', ...results.flatMap((one) => one.notes));
  return {
    ...result,
    sampleSize,
    cautions: ranked(
      cautionsBeforeRun(dataset, spec, plan),
      cautionsAfterRun(result, sampleSize, plan, last.final.untypical),
      shortcutCautions(run, result),
      notes,
    ),
  };
}
