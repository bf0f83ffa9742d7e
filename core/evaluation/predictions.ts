// The table of predictions: what each pipeline made of each case that a split held out.
import { z } from 'zod';
import { rowsWhere, UNLABELLED } from '../data/dataset';
import { groupBy } from '../group-by';
import { margin, predictedClass, type Scores } from '../learners/scores';
import { mean, range } from '../numbers';
import { float64s, int32s } from '../stored';
import { calibration, probabilitiesOf, type Calibration } from './calibration';
import { PLAIN_MEAN, pooling, poolScores } from './pooling';

/** Scores for some of a dataset's rows, which rise. `scores` and `risks` have a value for each row and class. */
export const scoredRows = z.object({
  classes: z.int(),
  rows: int32s,
  scores: float64s,
  /** Null when the labels were too few to calibrate. */
  risks: float64s.nullable(),
  /** How far the positive class's score is above the threshold for the target sensitivity, if there is one. */
  aboveThreshold: float64s.nullable(),
});
export type ScoredRows = z.infer<typeof scoredRows>;

/** What a pipeline made of a split's rows and, where they have the labels, of its patients. */
export const taskScores = scoredRows.extend({ patients: scoredRows.optional() });
export type TaskScores = z.infer<typeof taskScores>;

/** An entry for each pipeline and split. */
export const predictionTable = z.array(
  scoredRows.extend({ pipeline: z.string(), split: z.int(), kind: z.enum(['fold', 'site', 'final']) }),
);
export type PredictionTable = z.infer<typeof predictionTable>;

/** What predictions are measured against. Each array has a value for every row of the dataset. */
export const reference = z.object({
  /** A class, UNLABELLED or EXCLUDED. */
  truth: int32s,
  /** What a case counts for in every measure. At 0 it is not scored. */
  weights: float64s,
  /** Equal within a patient or slide. */
  patients: int32s,
  /** Equal among the cases that are not independent: a patient's, and copies. */
  units: int32s,
});
export type Reference = z.infer<typeof reference>;

/** Their follow-up ended before the horizon. Nobody can label them. */
export const wasCensored = ({ truth, weights }: Pick<Reference, 'truth' | 'weights'>, row: number) =>
  truth[row] === UNLABELLED && weights[row] === 0;

/** How a model's scores are read. */
export interface DecisionRule {
  readonly positive: number | null;
  readonly calibration: Calibration | null;
  readonly threshold: number | null;
}

/** How a patient's score follows from their cases', and how that is read. */
export const patientRule = z.object({
  pooling,
  calibration: calibration.nullable(),
  threshold: z.number().nullable(),
});
export type PatientRule = z.infer<typeof patientRule>;

export function scoreRows(
  rows: ArrayLike<number>,
  scores: Scores,
  classes: number,
  rule?: DecisionRule,
): ScoredRows {
  const { positive = null, calibration = null, threshold = null } = rule ?? {};
  return {
    classes,
    rows: Int32Array.from(rows),
    // Adding 0 turns −0, which JSON cannot hold, into 0.
    scores: Float64Array.from(scores.flat(), (score) => score + 0),
    risks: calibration && Float64Array.from(scores.flatMap((own) => probabilitiesOf(calibration, own))),
    aboveThreshold:
      threshold === null || positive === null
        ? null
        : Float64Array.from(scores, (own) => own[positive] - threshold),
  };
}

/** Each case once, with the mean of what the `parts` gave it. That is an ensemble: it is for lists of cases, and never for a figure. */
export function pooled(parts: readonly ScoredRows[]): ScoredRows {
  const rows = Int32Array.from(new Set(parts.flatMap((part) => [...part.rows]))).sort();
  const placeOf = new Int32Array((rows.at(-1) ?? 0) + 1);
  rows.forEach((row, place) => (placeOf[row] = place));
  const times = new Int32Array(rows.length);
  for (const part of parts) for (const row of part.rows) times[placeOf[row]]++;

  function meanOf(field: 'scores' | 'risks' | 'aboveThreshold', width: number): Float64Array {
    const totals = new Float64Array(rows.length * width);
    for (const part of parts)
      part[field]?.forEach(
        (value, at) => (totals[placeOf[part.rows[Math.floor(at / width)]] * width + (at % width)] += value),
      );
    return totals.map((total, at) => total / times[Math.floor(at / width)]);
  }
  const [{ classes }] = parts;
  return {
    classes,
    rows,
    scores: meanOf('scores', classes),
    risks: parts.every(({ risks }) => risks) ? meanOf('risks', classes) : null,
    aboveThreshold: parts.every(({ aboveThreshold }) => aboveThreshold) ? meanOf('aboveThreshold', 1) : null,
  };
}

/** Gives the scores at a place in `rows`. It fills one list again at each call, as there may be half a million. */
export function scoresReader({ classes, scores }: ScoredRows): (place: number) => readonly number[] {
  const own: number[] = [];
  return (place) => {
    for (let label = 0; label < classes; label++) own[label] = scores[place * classes + label];
    return own;
  };
}

/** The entry at `place` in `rows`, to show or to export. */
export function predictionAt({ classes, rows, ...all }: ScoredRows, place: number, positive: number | null) {
  const own = (values: Float64Array) => Array.from(values.subarray(place * classes, (place + 1) * classes));
  const scores = own(all.scores);
  const predicted = predictedClass(scores);
  const probabilities = all.risks && own(all.risks);
  return {
    row: rows[place],
    predicted,
    /** Rises with the positive class. Without one, it is the margin. */
    score: positive === null ? margin(scores) : scores[positive],
    margin: margin(scores),
    /** The risk of the predicted class, which is under a half for a rare class near the threshold. */
    confidence: probabilities?.[predicted] ?? null,
    scores,
    probabilities,
    reachesThreshold: all.aboveThreshold && all.aboveThreshold[place] >= 0,
  };
}

export type Prediction = ReturnType<typeof predictionAt>;

export const predictionsOf = (scored: ScoredRows, positive: number | null) =>
  range(scored.rows.length).map((place) => predictionAt(scored, place, positive));

/** One prediction of a case whose class is known. */
export interface ScoredCase extends Pick<
  Prediction,
  'row' | 'predicted' | 'scores' | 'probabilities' | 'reachesThreshold'
> {
  readonly truth: number;
  readonly weight: number;
  readonly patient: number;
  readonly unit: number;
  /** The split whose model scored it, where there are several. */
  readonly split?: number;
}

/** What every measure is a function of. */
export function scoredCases(
  scored: ScoredRows,
  { truth, weights, patients, units }: Reference,
  places: readonly number[] = range(scored.rows.length),
): ScoredCase[] {
  return places.flatMap((place) => {
    const row = scored.rows[place];
    if (truth[row] < 0 || weights[row] === 0) return [];
    const known = { truth: truth[row], weight: weights[row], patient: patients[row], unit: units[row] };
    return Object.assign(predictionAt(scored, place, null), known);
  });
}

/** What each of several fitted models made of its held-out cases. A case's repeats share its weight. */
export function casesBySplit(parts: readonly ScoredRows[], reference: Reference): ScoredCase[] {
  const times = new Int32Array(reference.truth.length);
  for (const { rows } of parts) for (const row of rows) times[row]++;
  const shared = {
    ...reference,
    weights: reference.weights.map((weight, row) => weight / (times[row] || 1)),
  };
  const ofAll = (part: ScoredRows, field: 'risks' | 'aboveThreshold') =>
    parts.every((one) => one[field]) ? part[field] : null;
  return parts.flatMap((part, split) =>
    scoredCases(
      { ...part, risks: ofAll(part, 'risks'), aboveThreshold: ofAll(part, 'aboveThreshold') },
      shared,
    ).map((one) => Object.assign(one, { split })),
  );
}

/** A case that was scored in several repeats counts once. */
export const caseCount = (cases: readonly Pick<ScoredCase, 'row'>[]) =>
  new Set(cases.map(({ row }) => row)).size;

/** An entry for each patient, under the first of their rows. One whose labels differ has none. */
export function scorePatients(
  scored: ScoredRows,
  { patients, truth, positive }: Pick<Reference, 'patients' | 'truth'> & Pick<DecisionRule, 'positive'>,
  rule: PatientRule = { pooling: PLAIN_MEAN, calibration: null, threshold: null },
): ScoredRows {
  const bags = [...groupBy(predictionsOf(scored, null), ({ row }) => patients[row]).values()].filter((own) =>
    own.every(({ row }) => truth[row] === truth[own[0].row]),
  );
  return scoreRows(
    bags.map(([{ row }]) => row),
    bags.map((own) =>
      poolScores(
        own.map(({ scores }) => scores),
        rule.pooling,
      ),
    ),
    scored.classes,
    { ...rule, positive },
  );
}

/** The labels are the patients' own if each has one, and most labelled rows share theirs with another. */
export function patientsHaveLabels({ truth, patients }: Pick<Reference, 'truth' | 'patients'>): boolean {
  const labelled = rowsWhere({ labels: truth }, (label) => label >= 0);
  const sets = [...groupBy(labelled, (row) => patients[row]).values()];
  return (
    sets.filter(({ length }) => length === 1).length < labelled.length / 2 &&
    sets.every((rows) => rows.every((row) => truth[row] === truth[rows[0]]))
  );
}

/** Each patient once for each model, by the mean of their scores. Null unless some have several cases, and each has one label. */
export function byPatient(cases: readonly ScoredCase[]): ScoredCase[] | null {
  const patients = [...groupBy(cases, ({ patient }) => patient).values()];
  const isMixed = (own: ScoredCase[]) => own.some(({ truth }) => truth !== own[0].truth);
  if (patients.length === caseCount(cases) || patients.some(isMixed)) return null;
  return patients
    .flatMap((all) => [...groupBy(all, ({ split }) => split).values()])
    .map((own) => {
      const scores = own[0].scores.map((_, label) => mean(own.map((one) => one.scores[label])));
      const weight = mean(own.map((one) => one.weight));
      return {
        ...own[0],
        scores,
        predicted: predictedClass(scores),
        weight,
        probabilities: null,
        reachesThreshold: null,
      };
    });
}
