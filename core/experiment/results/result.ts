import { z } from 'zod';
import { caution } from '../../cautions';
import { UNLABELLED } from '../../data/dataset';
import { acrossSites } from '../../evaluation/across-sites';
import { distribution } from '../../evaluation/distributions';
import { estimate } from '../../evaluation/intervals';
import { performance, type Performance } from '../../evaluation/performance';
import {
  casesBySplit,
  pooled,
  predictionsOf,
  predictionTable,
  reference,
  wasCensored,
  type Prediction,
  type ScoredCase,
  type ScoredRows,
} from '../../evaluation/predictions';
import { sampleSize } from '../../evaluation/sample-size';
import { periods } from '../../evaluation/subgroups';
import { groupBy } from '../../group-by';
import { argMax, indicesWhere } from '../../numbers';
import { pipelineInfo } from '../fitting/comparators';
import { importance } from '../fitting/importance';
import { permutationTest } from '../fitting/permutation';
import { namedPareto, rankedPredictor, trainingRecord } from '../fitting/task-result';
import { trainedModel } from '../model/trained-model';
import { leftOutCases } from '../planning/outcome';
import { retiredSettings } from '../planning/recorded-spec';
import { specSchema } from '../planning/spec';

export const RESULT_VERSION = 3;
/** The experiment's own pipeline, in the table of predictions. */
export const MODEL = 'model';

const comparison = pipelineInfo.extend({
  ...performance.pick({ metrics: true, curves: true, calibration: true }).shape,
  /** The model's AUC less this pipeline's, by the paired test. */
  aucGain: estimate.nullable(),
  /** Harrell's C, of an event by a time. */
  concordance: estimate.nullish(),
  /** What stands in place of a gain that was not measured so. */
  remark: z.string().optional(),
});
export type Comparison = z.infer<typeof comparison>;

/** The model and its comparators on one cut of the table of predictions. */
const assessment = performance.extend({ cases: z.int(), comparators: z.array(comparison) });
export type Assessment = z.infer<typeof assessment>;

const heldOutFigures = z.object({
  crossValidation: assessment,
  /** The final model on cases that it never saw. `rows` counts the unlabelled ones too. */
  test: assessment.extend({ rows: z.int(), source: z.string(), timesScored: z.int().nullable() }).nullable(),
  /** Each site, scored by a model that was trained on the others. */
  sites: z.array(
    assessment
      .pick({ cases: true, metrics: true, calibration: true, comparators: true })
      .extend({ name: z.string() }),
  ),
  acrossSites: acrossSites.nullable().default(null),
});
export type HeldOutFigures = z.infer<typeof heldOutFigures>;

/**
 * A finished run. It holds no times, so an exact re-run gives an equal result. Its measures follow from its
 * `predictions`, and are kept so that a figure never changes once it has been reported.
 */
export const experimentResult = z.object({
  resultVersion: z.literal(RESULT_VERSION),
  appVersion: z.string(),
  dataHash: z.string(),
  spec: specSchema,
  retiredSettings,
  classes: z.array(z.string()),
  positive: z.int().nullable(),
  data: z.object({
    rows: z.int(),
    features: z.int(),
    /** How many of them vary. */
    usable: z.int(),
    /** These two leave out the test set. */
    labelled: z.int(),
    unlabelled: z.int(),
    /** Those of the unlabelled whose follow-up ended before the horizon. */
    censored: z.int().default(0),
    /** All other rows, the ones in `setAside` among them. */
    excluded: z.int(),
    setAside: z.array(leftOutCases),
    missingCells: z.int(),
    /** The patient or slide column, and how many groups the labelled cases form. */
    groups: z.object({ column: z.string(), count: z.int() }).nullable(),
  }),
  /** The number of folds in each repeat, and the `overlapFactor` that the intervals allow for. */
  design: z.object({
    folds: z.int(),
    repeats: z.int(),
    overlap: z.number(),
    /** An earlier release measured each case's mean score over the repeats, with the folds pooled. */
    withinFolds: z.boolean().default(false),
  }),
  /** Null unless some labels were picked. `used` is false when it was too small to be scored alone. */
  fairSample: z.object({ cases: z.int(), picked: z.int(), used: z.boolean() }).nullable(),

  reference,
  predictions: predictionTable,
  /** Only where patients with several rows each have the labels. The figures are then of these, and `byCase` has the rows'. */
  patientPredictions: predictionTable.optional(),
  ...heldOutFigures.shape,
  byCase: heldOutFigures.optional(),
  /** Null without a date. */
  periods: periods.nullable().default(null),
  sampleSize: sampleSize.nullable(),
  permutation: permutationTest.nullable(),

  features: z.object({
    /** Best first. `foldShare` is the share of the folds that chose it. */
    ranking: z.array(rankedPredictor.extend({ foldShare: z.number() })),
    /** The most important first. */
    importance: z.array(importance),
    /** For each count of folds, the share of pure-noise features that at least so many would choose. */
    chosenByChance: z.array(z.number()).nullable(),
    /** Nogueira's index, in which a whole block is one feature. Null unless the final model and most folds dropped some. */
    stability: z.number().nullable(),
    /** Of the top features. */
    distributions: z.array(distribution),
    pareto: namedPareto,
  }),
  folds: z.array(
    trainingRecord.extend({
      fold: z.int(),
      repeat: z.int(),
      cases: z.int(),
      balancedAccuracy: z.number().nullable(),
    }),
  ),
  final: trainingRecord,
  model: trainedModel,
  /** The worst first. Wherever a result's figures are shown, so are these. */
  cautions: z.array(caution),
});
export type ExperimentResult = z.infer<typeof experimentResult>;

type Predicted = Pick<ExperimentResult, 'predictions' | 'patientPredictions' | 'reference'>;

/** With the predictions that the figures are of. */
export const asScored = ({ predictions, patientPredictions, reference }: Predicted): Predicted => ({
  predictions: patientPredictions ?? predictions,
  reference,
});

export const partsIn = ({ predictions }: Predicted, kind: 'fold' | 'final', pipeline = MODEL) =>
  predictions.filter((part) => part.kind === kind && part.pipeline === pipeline);

/** What a pipeline made of each case in the folds, or in the final split, to list them by. Null if it did not run there. */
export function predictionsIn(...request: Parameters<typeof partsIn>): ScoredRows | null {
  const parts = partsIn(...request);
  return parts.length > 0 ? pooled(parts) : null;
}

/** The cases behind the cross-validated figures, or behind the test set's. */
export function heldOutCases(
  result: Predicted & Pick<ExperimentResult, 'design'>,
  kind: 'fold' | 'final' = 'fold',
): ScoredCase[] {
  const parts = partsIn(asScored(result), kind);
  return casesBySplit(
    result.design.withinFolds || parts.length === 0 ? parts : [pooled(parts)],
    result.reference,
  );
}

/** By the probability of the predicted class where there is one. */
export const surestFirst = (a: Prediction, b: Prediction) =>
  (b.confidence ?? 0) - (a.confidence ?? 0) || b.margin - a.margin;

/** The held-out predictions that were wrong, the most confident first. */
export function heldOutErrors(result: Predicted): Prediction[] {
  const { truth } = result.reference;
  const scored = predictionsIn(result, 'fold');
  const all = scored ? predictionsOf(scored, null) : [];
  return all.filter(({ row, predicted }) => truth[row] >= 0 && predicted !== truth[row]).sort(surestFirst);
}

/** What the final model scored, and the places there of the cases that someone could label. */
export function suggestedCases(result: Predicted): { scored: ScoredRows; places: number[] } {
  const [[scored], { reference }] = [partsIn(result, 'final'), result];
  const isOpen = (row: number) => reference.truth[row] === UNLABELLED && !wasCensored(reference, row);
  return { scored, places: indicesWhere(scored?.rows.length ?? 0, (place) => isOpen(scored.rows[place])) };
}

/** The test set, where it has an AUC. */
export const leadingAssessment = ({ test, crossValidation }: ExperimentResult): Assessment =>
  test?.metrics.auc ? test : crossValidation;

export const isAtChance = ({ metrics: { auc } }: Pick<Assessment, 'metrics'>) => !auc || auc.low <= 0.5;

export const comparatorsIn = (
  { comparators }: Pick<Assessment, 'comparators'>,
  ...roles: Comparison['role'][]
) => comparators.filter(({ role }) => roles.includes(role));

/** The rivals, ablations and checks, without one that turned out to be the model itself. */
export const distinctComparators = ({
  comparators = [],
  ...own
}: Performance & { comparators?: Comparison[] }) =>
  comparatorsIn({ comparators }, 'rival', 'ablation', 'check').filter(
    ({ metrics, calibration }) =>
      JSON.stringify([metrics, calibration]) !==
      JSON.stringify([own.metrics, calibration && own.calibration]),
  );

/** Held-out AUC by the number of features, where the selector ranks once for every size. */
export const panelCurve = ({ comparators }: Assessment) =>
  comparators.flatMap(({ features, metrics: { auc } }) =>
    features && auc ? { features, auc: auc.value, low: auc.low, high: auc.high } : [],
  );

/** The errors behind the figures. A patient's stands under the row of theirs that spoke most for it. */
export function scoredErrors(result: Predicted): Prediction[] {
  const errors = heldOutErrors(asScored(result));
  const ofRows = result.patientPredictions && predictionsIn(result, 'fold');
  if (!ofRows) return errors;
  const { patients } = result.reference;
  const byPatient = groupBy(predictionsOf(ofRows, null), ({ row }) => patients[row]);
  return errors.map((error) => {
    const own = byPatient.get(patients[error.row]) ?? [error];
    return { ...error, row: own[argMax(own.map(({ scores }) => scores[error.predicted]))].row };
  });
}

/** The unlabelled cases that someone could label. */
export const toLabel = ({ data }: Pick<ExperimentResult, 'data'>) => data.unlabelled - data.censored;
