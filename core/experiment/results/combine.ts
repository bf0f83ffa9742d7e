// From finished tasks to a result: their scores become one table of predictions, and every figure is measured on that.
import { cautioned, prefixed, ranked, type Caution } from '../../cautions';
import { asListed, predictorFinder, standsAlone } from '../../data/blocks';
import { currentCases } from '../../data/current-cases';
import { columnNamed, featureColumns, type Dataset } from '../../data/dataset';
import { groupsPerClass } from '../../data/folds';
import { patientColumn } from '../../data/identity';
import { missingCount } from '../../data/summary';
import { FEWEST_TO_CALIBRATE } from '../../evaluation/calibration';
import { distributionByClass } from '../../evaluation/distributions';
import { overlapFactor } from '../../evaluation/intervals';
import { measure, METRIC_NAMES } from '../../evaluation/metrics';
import { aucGain } from '../../evaluation/paired-test';
import { assess, judge } from '../../evaluation/performance';
import { eventsPerClass, performanceCautions } from '../../evaluation/performance-cautions';
import { pooled, scoredCases, type PredictionTable, type ScoredRows } from '../../evaluation/predictions';
import { labelsNeeded } from '../../evaluation/sample-size';
import { balancedAccuracyOf } from '../../evaluation/shares';
import {
  chanceOfBeingChosen,
  nogueiraIndex,
  selectionShares,
  sharedTraining,
} from '../../evaluation/stability';
import { formatEventsPerFeature } from '../../evaluation/wording';
import { groupBy } from '../../group-by';
import { sum } from '../../numbers';
import { APP_VERSION } from '../../product';
import { counted } from '../../wording';
import type { PipelineInfo } from '../fitting/comparators';
import { combineImportance } from '../fitting/importance';
import { testPermutations } from '../fitting/permutation';
import type { SplitResult, TaskResult } from '../fitting/task-result';
import { dataHash } from '../model/data-hash';
import { modelPredictors } from '../model/trained-model';
import { trainingPart, type Outcome } from '../planning/outcome';
import { cautionsBeforeRun } from '../planning/outlook';
import { developmentTruth, finalOf, type Plan } from '../planning/plan';
import { experimentView } from '../planning/predictors';
import type { Spec } from '../planning/spec';
import {
  heldOutCases,
  MODEL,
  RESULT_VERSION,
  type Assessment,
  type Comparison,
  type ExperimentResult,
} from './result';

const MOST_DISTRIBUTIONS = 12;
/** The usual floor for a model that does not overfit (Peduzzi et al. 1996). */
const FEWEST_EVENTS_PER_FEATURE = 10;

type Final = NonNullable<SplitResult['final']>;

/** An ablation gives nothing on a split where it would be the model, so the model stands in for it there. */
function tabulate(plan: Plan, results: readonly SplitResult[], calibrated: boolean) {
  const infos = [
    ...new Map(
      results.flatMap(({ comparators }) => comparators.map(({ info }) => [info.key, info] as const)),
    ).values(),
  ];
  const table = results.flatMap(({ model, comparators }, split): PredictionTable => {
    const { kind } = plan.splits[split];
    const ranIn = (key: string) =>
      results.some(
        (other, at) =>
          plan.splits[at].kind === kind && other.comparators.some(({ info }) => info.key === key),
      );
    const entry = (pipeline: string, scored: ScoredRows, ownRisks = false) => ({
      ...scored,
      risks: calibrated || ownRisks ? scored.risks : null,
      pipeline,
      split,
      kind,
    });
    const others = infos.flatMap(({ key, role, ranksOnly }) => {
      const own = comparators.find(({ info }) => info.key === key)?.scored;
      return own ? entry(key, own, ranksOnly) : role === 'ablation' && ranIn(key) ? entry(key, model) : [];
    });
    return [entry(MODEL, model), ...others];
  });
  return { table, infos };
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
  const ours = scoredCases(pooled(own), outcome);
  if (ours.length === 0) return null;
  const comparators = infos.flatMap((info): Comparison | [] => {
    const parts = byPipeline.get(info.key);
    if (parts?.length !== own.length) return [];
    const theirs = scoredCases(pooled(parts), outcome);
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
    };
  });
  return { ...assess(ours, outcome, overlap), cases: ours.length, comparators };
}

function describeData(dataset: Dataset, plan: Plan, usable: number): ExperimentResult['data'] {
  const { truth, patients } = plan.outcome;
  const { training } = finalOf(plan);
  const labelled = training.filter((row) => truth[row] >= 0);
  const column = patientColumn(dataset)?.name;
  const current = currentCases(dataset);
  return {
    rows: current.rows,
    features: featureColumns(current).length,
    usable,
    labelled: labelled.length,
    unlabelled: training.length - labelled.length,
    excluded: current.rows - training.length - (plan.testSet?.rows.length ?? 0),
    setAside: [...plan.setAside],
    missingCells: sum(featureColumns(current).map(missingCount)),
    groups:
      column === undefined ? null : { column, count: new Set(labelled.map((row) => patients[row])).size },
  };
}

function describeFeatures(
  { dataset, spec, plan }: Run,
  folds: readonly SplitResult[],
  final: Final,
  usable: number,
  cases: number,
): ExperimentResult['features'] {
  const subsets = folds.map(({ training }) => training.selected);
  const predictorNamed = predictorFinder(dataset.columns);
  const shares = selectionShares(
    subsets.map((subset) => asListed(subset.map(predictorNamed)).map(({ name }) => name)),
  );
  const kept = folds.map((fold) => fold.training.selected.length / fold.usable);
  const selects = kept.some((share) => share < 1);
  const truth = developmentTruth(plan);
  return {
    ranking: final.ranking.map((entry) => ({ ...entry, foldShare: shares.get(entry.feature) ?? 0 })),
    importance: combineImportance(
      folds.map(({ losses }) => losses),
      final.facts,
      plan.folds,
      cases,
    ),
    chosenByChance: selects
      ? chanceOfBeingChosen(kept, spec.labelledFraction * sharedTraining(plan.folds, plan.repeats))
      : null,
    stability: selects ? nogueiraIndex(subsets, usable) : null,
    distributions: modelPredictors(final.model)
      .filter(standsAlone)
      .slice(0, MOST_DISTRIBUTIONS)
      .map(({ name }) => distributionByClass(columnNamed(dataset, name), truth, plan.outcome.classes.length)),
    pareto: final.pareto,
  };
}

/** The patients or cases of the rarest class among the labels that the final model was given. */
function trainingEvents({ plan, spec }: Run): number {
  const { labelled, y, classes } = trainingPart(plan.outcome, finalOf(plan), spec.labelledFraction);
  return Math.min(
    ...groupsPerClass(
      y,
      labelled.map((row) => plan.outcome.units[row]),
      classes,
    ),
  );
}

function cautionsAfterRun(result: Omit<ExperimentResult, 'cautions'>, plan: Plan, events: number): Caution[] {
  const { crossValidation, test, classes, model, final } = result;
  const features = final.selected.length;
  const looks = test?.timesScored ?? 0;
  return [
    ...performanceCautions(crossValidation, heldOutCases(result), classes),
    ...prefixed(
      'On the test set',
      test ? performanceCautions(test, heldOutCases(result, 'final'), classes) : [],
    ),
    ...cautioned(
      'left-out',
      plan.testSet &&
        !test &&
        'No case of the test set has a label yet, so it was kept out of training but not scored.',
    ),
    ...cautioned(
      'test-set-seen',
      looks > 1 &&
        `The locked test set has now been scored ${looks} times. Choosing among those runs by its figures makes them too good.`,
    ),
    ...cautioned(
      'overfitting',
      events / features < FEWEST_EVENTS_PER_FEATURE &&
        `The final model has ${counted(features, 'feature')} for ${counted(events, 'event')} of its rarest class, or ${formatEventsPerFeature(events / features)}. With under ${FEWEST_EVENTS_PER_FEATURE}, other cases may give another model: confirm it on new ones.`,
    ),
    ...cautioned(
      'uncalibrated',
      !model.calibration &&
        `A training part has under ${FEWEST_TO_CALIBRATE} labels of a class, too few to calibrate, so margins are shown and not probabilities.`,
    ),
  ];
}

export interface Run {
  readonly dataset: Dataset;
  readonly spec: Spec;
  readonly plan: Plan;
}

/** `tasks` holds the result of every split of the plan, by index, and then of every permutation. */
export function combineResults(run: Run, tasks: readonly TaskResult[]): ExperimentResult {
  const { dataset, spec, plan } = run;
  const { classes, positive, ...reference } = plan.outcome;
  const results = tasks.filter((task) => task.kind === 'split');
  const folds = results.slice(0, plan.folds * plan.repeats);
  const last = results[results.length - 1];
  if (!last.final) throw new Error('A task has not finished.');

  // Unless every training part had labels enough, no model gives risks.
  const calibrated = [...folds, last].every(({ model }) => model.risks);
  const { table, infos } = tabulate(plan, results, calibrated);
  const overlap = overlapFactor(plan.folds);
  const assessSplit = (at: number) =>
    assessCut(
      table.filter(({ split }) => split === at),
      infos,
      plan.outcome,
    );
  const crossValidation = assessCut(
    table.filter(({ kind }) => kind === 'fold'),
    infos,
    plan.outcome,
    overlap,
  );
  if (!crossValidation) throw new Error('No case was scored.');
  const test = assessSplit(results.length - 1);
  const events = trainingEvents(run);

  const result = {
    resultVersion: RESULT_VERSION,
    appVersion: APP_VERSION,
    dataHash: dataHash(dataset),
    spec,
    retiredSettings: [],
    classes: [...classes],
    positive,
    data: describeData(experimentView(dataset, spec), plan, last.usable),
    design: { folds: plan.folds, repeats: plan.repeats, overlap },
    fairSample: plan.fairSample,
    reference,
    predictions: table,
    crossValidation,
    test: test && plan.testSet && { ...test, ...plan.testSet, rows: plan.testSet.rows.length },
    sites: plan.splits.flatMap(({ kind, name }, at) => {
      const site = kind === 'site' && assessSplit(at);
      return site
        ? {
            name,
            cases: site.cases,
            metrics: site.metrics,
            calibration: site.calibration,
            comparators: site.comparators,
          }
        : [];
    }),
    sampleSize: {
      eventsPerFeature: events / last.training.selected.length,
      moreLabels: labelsNeeded(
        crossValidation,
        eventsPerClass(heldOutCases({ predictions: table, reference })),
        positive,
        overlap,
      ),
    },
    permutation: testPermutations(
      plan,
      folds,
      tasks.filter((task) => task.kind === 'permutation'),
    ),
    features: describeFeatures(run, folds, last.final, last.usable, crossValidation.cases),
    folds: folds.map(({ training, model }, at) => ({
      fold: (at % plan.folds) + 1,
      repeat: plan.splits[at].repeat + 1,
      cases: model.rows.length,
      balancedAccuracy: balancedAccuracyOf(scoredCases(model, reference)),
      ...training,
    })),
    final: last.training,
    model: { ...last.final.model, calibration: calibrated ? last.final.model.calibration : null },
  } satisfies Omit<ExperimentResult, 'cautions'>;
  const notes = cautioned('method', ...results.flatMap((one) => one.notes));
  return {
    ...result,
    cautions: ranked(cautionsBeforeRun(dataset, spec, plan), cautionsAfterRun(result, plan, events), notes),
  };
}
