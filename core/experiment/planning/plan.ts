import { cautioned, type Caution } from '../../cautions';
import {
  columnNamed,
  EXCLUDED,
  featureColumns,
  rowsWhere,
  UNLABELLED,
  type Dataset,
} from '../../data/dataset';
import { fitEncoder } from '../../data/encoding';
import { groupsPerClass } from '../../data/folds';
import { findCopies, groupCodes, resamplingUnits } from '../../data/identity';
import { findNearCopies } from '../../data/near-copies';
import { positiveClass } from '../../data/positive-class';
import { withholding } from '../../data/training-cases';
import { InputError } from '../../errors';
import { patientsHaveLabels, wasCensored } from '../../evaluation/predictions';
import { findFollowUp } from '../../evidence/follow-up';
import { openQuestions, refusalFor, type OpenQuestion } from '../../evidence/questions';
import { countCodes, sum } from '../../numbers';
import {
  crossValidation,
  finalSplit,
  leaveEachOut,
  repeatSeeds,
  type Cases,
  type Split,
} from '../../resampling/split';
import { describeTestSet } from '../../resampling/test-lock';
import { drawPatients, parseCondition } from '../../resampling/test-set';
import { counted } from '../../wording';
import { atHorizon, checkHorizon, eventAskedFor, followedRows, weighByCensoring } from './horizon';
import type { LabelRecord } from './label-record';
import { learnableClasses, type LeftOutCases, type Outcome } from './outcome';
import { checkBaseline, experimentView } from './predictors';
import { checkScore } from './score-check';
import type { Spec } from './spec';

/** Past this many labels, one cross-validation is steady enough. */
const MOST_LABELS_REPEATED = 1000;
/** Past this many patients, a second repeat gives most of what more would. */
const MANY_PATIENTS = 300;
const FEW_PATIENTS = 50;
/** Past these, every fold is slow. */
const LARGE = { rows: 3000, cells: 1e6 };
/** A fair sample needs this many of each class before figures can rest on it. */
const FEWEST_FAIR = 2;

/** How a spec divides a dataset. Each split is one task, and so is each permutation after them. */
export interface Plan {
  readonly outcome: Outcome;
  /** In each repeat. */
  readonly folds: number;
  readonly repeats: number;
  /** The folds, any sites, and last the final model. */
  readonly splits: readonly Split[];

  /** Null unless some labels were picked. `used` is false when it was too small to be scored alone. */
  readonly fairSample: { readonly cases: number; readonly picked: number; readonly used: boolean } | null;
  /** All rows of the test set, labelled or not. */
  readonly testSet: {
    readonly rows: readonly number[];
    readonly source: string;
    readonly timesScored: number | null;
  } | null;
  readonly setAside: readonly LeftOutCases[];
  readonly cautions: readonly Caution[];
}

export interface Run {
  readonly dataset: Dataset;
  readonly spec: Spec;
  readonly plan: Plan;
}

function chooseTestSet(
  dataset: Dataset,
  spec: Spec,
  groups: Int32Array,
  { locked }: LabelRecord,
): Plan['testSet'] {
  const asked = [locked !== undefined, spec.testWhere !== null, spec.testShare > 0].filter(Boolean).length;
  if (asked > 1)
    throw new InputError('There can be only one test set: a locked one, one by a column, or a random one.');
  const all = rowsWhere(dataset, (label) => label !== EXCLUDED);
  if (locked) {
    const rows = locked.rows.filter((row) => dataset.labels[row] >= UNLABELLED);
    return {
      rows,
      source: LOCKED,
      timesScored: locked.scoredBefore === null ? null : locked.scoredBefore + 1,
    };
  }
  if (asked === 0) return null;
  const rows =
    spec.testWhere === null
      ? drawPatients(groups, all, spec.testShare, spec.seed)
      : all.filter(parseCondition(dataset, spec.testWhere).holds);
  const source = describeTestSet(spec);
  if (!rows.some((row) => dataset.labels[row] >= 0))
    throw new InputError(`The test set (${source}) has no labelled case.`);
  if (rows.length === all.length)
    throw new InputError(`The test set (${source}) holds every case, which leaves none to learn from.`);
  return { rows, source, timesScored: null };
}

function copiesCautions(copies: readonly number[][], labels: Int32Array): Caution[] {
  const disputed = copies.filter(
    (rows) => new Set(rows.map((row) => labels[row]).filter((label) => label >= 0)).size > 1,
  );
  return cautioned(
    'copies',
    copies.length > 0 &&
      `${counted(sum(copies.map((rows) => rows.length - 1)), 'row is a copy', 'rows are copies')} of another, equal in every feature. Duplicate rows were kept in one fold, and count as one case in the intervals.`,
    disputed.length > 0 && `In ${counted(disputed.length, 'set')} of duplicate rows, the labels differ.`,
  );
}

function foldCount({ truth, groups, classes }: Cases, names: readonly string[], asked: number) {
  const spread = groupsPerClass(truth, groups, classes);
  const units = new Set(groups.filter((_, row) => truth[row] >= 0)).size;
  const folds = Math.min(asked, ...spread, Math.max(2, Math.floor(units / 2)));
  const rarest = spread.indexOf(folds);
  const cause =
    rarest < 0
      ? `Each fold needs two of the ${units} groups, to compare one with another`
      : `Class "${names[rarest]}" ${countCodes(truth, classes)[rarest] === folds ? `has only ${folds} labelled cases` : `is in only ${folds} groups`}`;
  return {
    folds,
    cautions: cautioned(
      'fewer-folds',
      folds < asked && `${cause}, so there are ${folds} folds and not ${asked}.`,
    ),
  };
}

function autoRepeats({ truth, groups }: Cases, features: number, { tiles }: Dataset): number {
  const rows = tiles ? sum(tiles.ofRow.map((own) => own?.x.length ?? 0)) : truth.length;
  const labelled = rowsWhere({ labels: truth }, (label) => label >= 0);
  if (labelled.length > MOST_LABELS_REPEATED) return 1;
  if (tiles && labelled.length > MANY_PATIENTS) return 1;
  // Pooling tiles takes several more fits in each fold.
  if (rows > LARGE.rows || rows * features > LARGE.cells / (tiles ? 4 : 1)) return 2;
  const patients = new Set(labelled.map((row) => groups[row])).size;
  if (patients > MANY_PATIENTS) return 2;
  // A few patients with many cases each make the least steady study.
  return patients <= FEW_PATIENTS && patients < labelled.length / 2 ? 10 : 5;
}

/** Picked labels weigh nothing in the figures, once the fair sample is large enough to do without them. */
function weighCases({ truth, classes }: Cases, given: readonly number[] = []) {
  const weights = new Float64Array(truth.length).fill(1);
  const picked = given.filter((row) => truth[row] >= 0);
  if (picked.length === 0) return { weights, fairSample: null };
  const fair = truth.slice();
  for (const row of picked) fair[row] = UNLABELLED;
  const counts = countCodes(fair, classes);
  const used = counts.every((count) => count >= FEWEST_FAIR);
  if (used) for (const row of picked) weights[row] = 0;
  return { weights, fairSample: { cases: sum(counts), picked: picked.length, used } };
}

function nearCopyCautions(
  sets: readonly number[][],
  copies: readonly number[][],
  patients: Int32Array,
): Caution[] {
  const exact = new Set(copies.map(String));
  const apart = sets.filter(
    (rows) => !exact.has(String(rows)) && rows.some((row) => patients[row] !== patients[rows[0]]),
  );
  return cautioned(
    'copies',
    apart.length > 0 &&
      `${counted(apart.flat().length, 'row')} nearly repeat one another, in ${counted(apart.length, 'set')}, as if a case was entered more than once. Each set was kept in one fold, and counts as one case in the intervals.`,
  );
}

function censoringIgnored(dataset: Dataset): Caution[] {
  const found = findFollowUp(dataset);
  return cautioned(
    'censoring',
    found &&
      `"${found.time}" seems to give follow-up time, which this run ignores: a patient who was followed only briefly counts as free of the event. Predict the event within a time instead.`,
  );
}

/** The plan, with the questions that must be answered before it is carried out. Neither depends on a test set's labels. */
export function draftPlan(
  given: Dataset,
  spec: Spec,
  record: LabelRecord = {},
  seeds?: readonly number[],
): { plan: Plan; questions: OpenQuestion[] } {
  const eventByTime = eventAskedFor(given, spec);
  const timed = eventByTime && atHorizon(given, eventByTime);
  const { dataset = given, followUp } = timed ?? {};
  const view = experimentView(dataset, spec);
  const features = featureColumns(view).length;
  if (features === 0) {
    throw new InputError('The table has no feature columns. Give at least one column the role of feature.');
  }
  const present = rowsWhere(dataset, (label) => label !== EXCLUDED);
  if (present.length > 1 && !featureColumns(view).some((column) => fitEncoder(column, present, 'standard')))
    throw new InputError('No feature varies from case to case, so there is nothing to learn from.');
  // Copies are told by all the features, so that runs on different predictors share their folds.
  const copies = findCopies(dataset);
  const nearCopies = findNearCopies(dataset);
  const groups = resamplingUnits(dataset, [...copies, ...nearCopies]);
  const patients = groupCodes(dataset);
  const testSet = chooseTestSet(dataset, spec, groups, record);
  const tested = new Set(testSet?.rows);
  const development = withholding(dataset.labels, groups, tested);
  const followed = followUp
    ? followedRows(
        followUp,
        rowsWhere({ labels: development }, (label) => label !== EXCLUDED),
      )
    : [];
  if (followUp) checkHorizon(followUp, followed);
  const { learnable, cautions: ofClasses } = learnableClasses(dataset.classes, development, groups);
  const classes = learnable.map((label) => dataset.classes[label]);
  const unlearnable = rowsWhere(dataset, (label) => label >= 0 && !learnable.includes(label));
  const truth = dataset.labels.map((label) => (label < 0 ? label : learnable.indexOf(label)));
  for (const row of unlearnable) truth[row] = EXCLUDED;
  const alsoTested = rowsWhere({ labels: truth }, (label) => label !== EXCLUDED).filter(
    (row) => development[row] === EXCLUDED && !tested.has(row),
  );
  for (const row of alsoTested) truth[row] = EXCLUDED;

  const cases = { truth: withholding(truth, groups, tested), groups, classes: classes.length };
  const positive = positiveClass(
    classes,
    countCodes(cases.truth, classes.length),
    eventByTime?.event ?? spec.positive,
    dataset,
  );
  checkBaseline(dataset, spec, classes.length);
  const rows = rowsWhere({ labels: cases.truth }, (label) => label !== EXCLUDED);
  const ofScore = checkScore(view, spec, { classes, rows, units: groups });
  const { folds, cautions: ofFolds } = foldCount(cases, classes, spec.folds);
  const repeats =
    seeds ??
    repeatSeeds(spec.seed, spec.repeats === 'auto' ? autoRepeats(cases, features, view) : spec.repeats);
  const setAside = [
    { reason: 'Their class had too few cases to learn', count: unlearnable.length },
    { reason: 'Their patient is also in the test set', count: alsoTested.length },
    {
      reason: 'Their follow-up time is missing or negative',
      count: dataset.labels.filter((label, row) => label === EXCLUDED && given.labels[row] >= 0).length,
    },
  ].filter(({ count }) => count > 0);
  const { weights, fairSample } = weighCases(cases, record.picked);
  const ofTest = followUp ? followedRows(followUp, tested).filter((row) => truth[row] !== EXCLUDED) : [];
  if (followUp) weighByCensoring(weights, followUp, followed, ofTest);
  // The censored are held out as the labelled are, since the curves and Harrell's C need their scores.
  const held = (labels: Int32Array) =>
    labels.map((label, row) => (wasCensored({ truth: labels, weights }, row) ? 0 : label));
  const [dealt, scorable] = [{ ...cases, truth: held(cases.truth) }, held(truth)];
  const byPatient = !followUp && patientsHaveLabels({ truth: cases.truth, patients });
  const plan = {
    outcome: {
      classes,
      positive,
      truth,
      weights,
      patients,
      units: groups,
      byPatient,
      ...(eventByTime && { eventByTime, followUp }),
    },
    folds,
    repeats: repeats.length,
    splits: [
      ...crossValidation({ ...dealt, weights }, folds, repeats),
      ...(spec.leaveOut === null ? [] : leaveEachOut(dealt, columnNamed(dataset, spec.leaveOut), spec.seed)),
      finalSplit(
        cases.truth,
        spec.seed,
        testSet?.rows.filter((row) => scorable[row] >= 0),
      ),
    ],
    fairSample,
    testSet: testSet && { ...testSet, rows: testSet.rows.filter((row) => truth[row] !== EXCLUDED) },
    setAside,
    cautions: [
      ...(record.cautions ?? []),
      ...(timed?.cautions ?? censoringIgnored({ ...given, labels: development })),
      ...ofClasses,
      ...ofFolds,
      ...ofScore,
      ...copiesCautions(copies, cases.truth),
      ...nearCopyCautions(nearCopies, copies, patients),
      ...cautioned(
        'left-out',
        alsoTested.length > 0 &&
          `${counted(alsoTested.length, 'case')} of patients in the test set lay outside it, and took no part.`,
      ),
    ],
  };
  return { plan, questions: openQuestions({ ...view, labels: development }) };
}

/** Checks that the experiment can run, and fixes its splits. A study gives the `seeds` of its repeats. */
export function planExperiment(...request: Parameters<typeof draftPlan>): Plan {
  const { plan, questions } = draftPlan(...request);
  if (questions.length > 0) throw refusalFor(questions);
  return plan;
}

export const finalOf = ({ splits }: Pick<Plan, 'splits'>) => splits[splits.length - 1];

/** The labels of the cases that the final model may learn from. All other rows are EXCLUDED. */
export function developmentTruth(plan: Plan): Int32Array {
  const truth = new Int32Array(plan.outcome.truth.length).fill(EXCLUDED);
  for (const row of finalOf(plan).training) truth[row] = plan.outcome.truth[row];
  return truth;
}

/** All that a run knows of how a locked test set was chosen. Its provenance may know more. */
export const LOCKED = 'locked on the dataset';
