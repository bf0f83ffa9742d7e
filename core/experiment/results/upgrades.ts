// Results of earlier releases, in today's shape. Their figures stay as they were.
import { z } from 'zod';
import { cautioned, recordedCautions, type Caution } from '../../cautions';
import { BLOCKS } from '../../data/blocks';
import { EXCLUDED, UNLABELLED } from '../../data/dataset';
import { estimate } from '../../evaluation/intervals';
import { METRIC_NAMES } from '../../evaluation/metrics';
import { scoreRows, type ScoredRows } from '../../evaluation/predictions';
import { groupBy } from '../../group-by';
import { tuning } from '../../learners/learner';
import { textsOf } from '../../notice';
import { range } from '../../numbers';
import { versioned, type Stored } from '../../stored';
import { counted, listed } from '../../wording';
import { fittedRecord } from '../fitting/training';
import { upgradedModel } from '../model/trained-model';
import { specAsRun } from '../planning/recorded-spec';
import type { Spec } from '../planning/spec';
import { experimentResult, MODEL, type ExperimentResult } from './result';

const loose = z.looseObject({});

const FIRST_RELEASE_NOTES = {
  intervals:
    'This was made by the first release, whose intervals did not allow for the training cases that folds share, and so are too narrow. Run it again for corrected ones.',
  risks: 'Its probabilities were calibrated without an intercept, so those of a rare class are too high.',
  comparator:
    'Its "labelled only" comparator was a plain SVM on features chosen with the unlabelled cases, so it does not show what those cases did.',
};

const trainingOfVersion1 = z.looseObject({
  labelled: z.int(),
  unlabelled: z.int(),
  tuning: tuning.nullable(),
  fellBack: z.boolean(),
});
const version1 = z.object({
  calibrated: z.boolean(),
  predictions: z.array(loose),
  folds: z.array(trainingOfVersion1),
  final: trainingOfVersion1,
});

/** `cautions` are those that version 1 kept beside the result, and not in it. */
function fromVersion1(old: Stored, cautions: readonly Caution[]): Stored {
  const { calibrated, predictions, folds, final } = version1.parse(old);
  const { spec } = specAsRun(old.spec);
  const withRecord = (training: typeof final) => ({
    ...training,
    fitted: fittedRecord(spec, {
      ...training,
      learner: training.fellBack ? 'svm' : spec.learner,
      converged: null,
    }),
  });
  return {
    ...old,
    design: { folds: folds.length, repeats: 1, overlap: 1 },
    predictions: predictions.map((one) => ({ ...one, scored: true })),
    folds: folds.map((fold) => ({ ...withRecord(fold), repeat: 1 })),
    final: withRecord(final),
    ...{ calibration: null, byPatient: null, fairSample: null, sampleSize: null, permutation: null },
    laterNotes: [
      ...textsOf(cautions),
      FIRST_RELEASE_NOTES.intervals,
      ...(calibrated ? [FIRST_RELEASE_NOTES.risks] : []),
      ...(final.unlabelled > 0 || spec.learner === 'mlp' ? [FIRST_RELEASE_NOTES.comparator] : []),
    ],
  };
}

/** Predictions were records, with rows from 1 and classes by name. */
export const predictionRecord = z.object({
  row: z.int().transform((number) => number - 1),
  id: z.string().optional(),
  groupName: z.string().optional(),
  truth: z.string().optional(),
  scores: z.array(z.number()),
  probabilities: z.array(z.number()).nullable(),
  reachesThreshold: z.boolean().nullable(),
});

export function scoredRecords(
  records: readonly z.infer<typeof predictionRecord>[],
  classes: number,
): ScoredRows {
  const [first] = records;
  return {
    ...scoreRows(
      records.map(({ row }) => row),
      records.map(({ scores }) => scores),
      classes,
    ),
    risks: first?.probabilities
      ? Float64Array.from(records.flatMap(({ probabilities }) => probabilities ?? []))
      : null,
    aboveThreshold:
      typeof first?.reachesThreshold === 'boolean'
        ? Float64Array.from(records, (one) => (one.reachesThreshold ? 0 : -1))
        : null,
  };
}

const records = z.array(
  predictionRecord.extend({
    group: z.int().optional(),
    fold: z.int().optional(),
    scored: z.boolean().optional(),
    rivalScores: z.record(z.string(), z.array(z.number())).optional(),
  }),
);
const verdict = z.object({ verdict: z.string(), difference: estimate }).nullable();
const overridden = z.array(
  z.looseObject({ row: predictionRecord.shape.row, adviser: predictionRecord.shape.row.optional() }),
);
const training = z.looseObject({
  advice: z.array(z.looseObject({ overridden })),
  graph: z.looseObject({ overridden }).optional(),
});

const version2 = z.looseObject({
  classes: z.array(z.string()),
  data: z.looseObject({ features: z.int(), usable: z.int().nullish() }),
  predictions: records,
  suggestions: records,
  test: z.looseObject({ predictions: records }).nullish(),
  leftOut: z.array(loose).nullish(),
  verdicts: z.object({ unlabelled: verdict, selection: verdict }),
  members: z.array(loose).default([]),
  panelCurve: z
    .array(z.object({ features: z.int(), auc: z.number(), low: z.number(), high: z.number() }))
    .default([]),
  ranking: z.array(
    z.looseObject({ feature: z.string(), info: z.looseObject({ family: z.string() }).optional() }),
  ),
  folds: z.array(training),
  final: training,
});
type Version2 = z.infer<typeof version2>;

/** A case's held-out scores were kept only as their mean over the repeats. They stand under its fold of the first. */
function tableOfVersion2({ classes, predictions, suggestions, test }: Version2) {
  const ofFinal = [...(test?.predictions ?? []), ...suggestions].sort((a, b) => a.row - b.row);
  const all = [...predictions, ...ofFinal];
  const rows = Int32Array.from(range(all.reduce((last, { row }) => Math.max(last, row), 0) + 1));
  const reference = {
    truth: rows.map(() => EXCLUDED),
    weights: new Float64Array(rows.length),
    patients: rows.slice(),
    units: rows.slice(),
  };
  const patients = groupBy(all, ({ groupName, row }) => groupName || row);
  for (const { row, truth, scored, groupName, group } of all) {
    reference.truth[row] = truth === undefined ? UNLABELLED : classes.indexOf(truth);
    reference.weights[row] = Number(scored ?? true);
    reference.patients[row] = patients.get(groupName || row)?.[0].row ?? row;
    reference.units[row] = group ?? row;
  }
  const folds = groupBy(predictions, ({ fold = 1 }) => fold - 1);
  const splits = [
    ...[...folds].map(([split, own]) => ({ split, kind: 'fold', own })),
    { split: folds.size, kind: 'final', own: ofFinal },
  ];
  const table = splits.flatMap(({ own, ...split }) => {
    const compared = own.filter(({ rivalScores }) => rivalScores);
    const rivals = Object.keys(compared[0]?.rivalScores ?? {}).map((pipeline) => ({
      pipeline,
      ...scoreRows(
        compared.map(({ row }) => row),
        compared.map(({ rivalScores }) => rivalScores?.[pipeline] ?? []),
        classes.length,
      ),
    }));
    return [{ pipeline: MODEL, ...scoredRecords(own, classes.length) }, ...rivals].map((entry) => ({
      ...entry,
      ...split,
    }));
  });
  return { reference, predictions: table };
}

function rivalsOfVersion2(part: Stored, { baseline, baselineScore }: Spec) {
  const question = 'Is it better than what we have?';
  const used =
    baselineScore === null
      ? `ridge logistic regression on ${baseline.join(', ')}`
      : `the existing score ${baselineScore}, as it is`;
  const infos = [
    {
      key: 'baseline',
      title: `Baseline (${baselineScore ?? listed(baseline, 4)})`,
      role: 'rival',
      question,
      method: `The baseline was ${used}.`,
    },
    {
      key: 'logistic',
      title: 'Logistic regression',
      role: 'rival',
      question,
      method: 'Ridge logistic regression on all the candidate features ran on the same splits.',
    },
    {
      key: 'withoutNetwork',
      title: 'Without the network',
      role: 'ablation',
      question: 'What does the network add?',
      method: 'What the network adds was measured against the same pipeline without its features.',
    },
  ];
  return infos.flatMap((info) => (part[info.key] ? { ...info, ...loose.parse(part[info.key]) } : []));
}

/** Two ablations were tested by their balanced accuracy over the folds. That finding is kept in words. */
function otherPipelinesOfVersion2(old: Version2) {
  const points = (share: number) => `${share < 0 ? '−' : '+'}${Math.abs(100 * share).toFixed(1)}`;
  const ablation = (
    key: string,
    title: string,
    question: string,
    tested: z.infer<typeof verdict>,
    doubt?: string | false,
  ) => {
    if (!tested) return [];
    const { value, low, high } = tested.difference;
    const found = `${tested.verdict}, ${points(value)} points of balanced accuracy, 95% CI ${points(low)} to ${points(high)}`;
    const method = `The difference in balanced accuracy from “${title}” was tested over the folds, with the corrected t-test.`;
    return {
      key,
      title,
      role: 'ablation',
      question,
      method,
      remark: doubt || found,
      ...loose.parse(old[key]),
    };
  };
  const notComparable = !old.logistic && 'not known, as it was not the same pipeline. Run it again';
  const noMetrics = Object.fromEntries(METRIC_NAMES.map((name) => [name, null]));
  return [
    ablation(
      'labelledOnly',
      'Labelled cases only',
      'Did the unlabelled cases help?',
      old.verdicts.unlabelled,
      notComparable,
    ),
    ablation('allFeatures', 'All features', 'Did selection help?', old.verdicts.selection),
    old.members.map((member, place) => ({ key: `member${place + 1}`, role: 'member', ...member })),
    old.panelCurve.map(({ features, auc: value, low, high }) => ({
      ...{ key: `size${features}`, title: counted(features, 'feature'), role: 'size', features },
      metrics: { ...noMetrics, auc: { value, low, high } },
    })),
  ]
    .flat()
    .map((one) => ({ curves: [], calibration: null, aucGain: null, ...one }));
}

const POOLED_COMPARISONS =
  'An earlier release made these comparisons with the folds pooled, which favours the model over a simple comparator. Run it again for fair ones.';

function fromVersion2(stored: Stored): Stored {
  const old = version2.parse(stored);
  const { spec, retiredSettings } = specAsRun(old.spec);
  const compared = (part: Stored) => ({ ...part, comparators: rivalsOfVersion2(part, spec) });
  const blockOf = (family: string) => (family === BLOCKS.network.title ? 'network' : 'measures');
  const ranking = old.ranking.map(({ info, ...entry }) => ({
    ...entry,
    ...(info && { info: { ...info, block: blockOf(info.family) } }),
  }));
  return {
    ...old,
    spec,
    retiredSettings,
    data: { setAside: [], ...old.data, usable: old.data.usable ?? old.data.features },
    ...tableOfVersion2(old),
    crossValidation: {
      ...old,
      cases: old.predictions.filter(({ scored }) => scored).length,
      comparators: [...rivalsOfVersion2(old, spec), ...otherPipelinesOfVersion2(old)],
    },
    test: old.test ? compared(old.test) : null,
    sites: (old.leftOut ?? []).map(compared),
    features: { importance: [], chosenByChance: null, ...old, ranking },
    model: upgradedModel(old.model),
    cautions: [
      ...recordedCautions(old.warnings),
      ...recordedCautions(old.laterNotes),
      ...cautioned('earlier-method', rivalsOfVersion2(old, spec).length > 0 && POOLED_COMPARISONS),
    ],
  };
}

const resultFormat = versioned<readonly Caution[]>('result', 'resultVersion', [fromVersion1, fromVersion2]);

/** A result that some release stored, with the cautions of its snapshot. */
export const readResult = (stored: unknown, cautions: readonly Caution[] = []): ExperimentResult =>
  experimentResult.parse(resultFormat.upgrade(stored, cautions));
