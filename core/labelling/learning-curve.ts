// Whether more labels still help: a quick SVM learns from parts of the labels, and is scored on the fair sample.
import { rowsWhere, type Dataset } from '../data/dataset';
import { InputError } from '../errors';
import { overlapFactor, type Estimate } from '../evaluation/intervals';
import { classMeasure, meanShare, type Measure } from '../evaluation/measures';
import { measure } from '../evaluation/metrics';
import { pairedTest } from '../evaluation/paired-test';
import { caseCount, casesBySplit } from '../evaluation/predictions';
import { fitPipeline, openTask, predictRows } from '../experiment/fitting/task';
import { draftPlan, type Run } from '../experiment/planning/plan';
import { resolveSpec } from '../experiment/planning/spec';
import { clamp, mean, range } from '../numbers';

const FEWEST_FAIR = 20;
/** Past this, the curve is no longer quick enough to follow a reader. */
const MOST_LABELS = 2000;
const SHARES = [1 / 8, 1 / 4, 1 / 2, 1];
const QUICK = { selector: 'none', learner: 'svm', cost: 2, gamma: 'scale', folds: 5 };
/** Few labels are split several times, for about this many held-out cases in all. */
const HELD_OUT = 400;
/** A doubling of the labels that gains less balanced accuracy than this is hardly worth the work. */
const SMALL_GAIN = { value: 0.02, high: 0.05 };
/** Two of each class are always kept, so with many rare classes half of the labels may be nearly all. */
const NEARLY_DOUBLE = 1.7;

export interface LearningCurve {
  readonly verdict: 'rising' | 'level' | 'chance' | 'unclear';
  /** The fair cases that it was scored on. */
  readonly cases: number;
  /** The balanced accuracy of guessing. */
  readonly chance: number;
  /** Balanced accuracy by the mean number of labels that a fold learned from. */
  readonly points: readonly (Estimate & { readonly labels: number })[];
  /** From the last point but one to the last. */
  readonly gain: Estimate;
}

/** Why there is no curve: too `few` fair cases, too `many` labels, or an open `question` that could hide a leak. */
export type NoCurve = { readonly verdict: 'few' | 'many' | 'question' };

function heldOutAt(labelledFraction: number, { dataset, spec, plan: { splits, outcome } }: Run) {
  const fits = splits
    .filter(({ kind }) => kind === 'fold')
    .map((split) => {
      const task = openTask(
        { dataset, spec: { ...spec, labelledFraction }, outcome, split },
        undefined,
        false,
      );
      return { labels: task.problem.y.length, scored: predictRows(fitPipeline(task)) };
    });
  const scored = fits.map((fit) => fit.scored);
  return { labels: Math.round(mean(fits.map((fit) => fit.labels))), cases: casesBySplit(scored, outcome) };
}

function curveOfRun(run: Run): LearningCurve {
  const classes = range(run.plan.outcome.classes.length);
  const overlap = overlapFactor(run.plan.folds);
  const steps = SHARES.map((share) => heldOutAt(share, run));
  const points = steps.flatMap(({ labels, cases }, step) => {
    const { balancedAccuracy } = measure(cases, null, overlap).metrics;
    const isNew = step >= SHARES.length - 2 || NEARLY_DOUBLE * labels <= steps[step + 1].labels;
    return balancedAccuracy && isNew ? { labels, ...balancedAccuracy } : [];
  });
  const balanced: Measure = (cases) =>
    meanShare(classes.map((label) => classMeasure('sensitivity', label)(cases)));
  const [half, all] = steps.slice(-2);
  const gain = pairedTest(balanced, all.cases, half.cases, overlap, true);
  const chance = 1 / classes.length;
  const isLevel =
    gain.value < SMALL_GAIN.value && gain.high < SMALL_GAIN.high && all.labels >= NEARLY_DOUBLE * half.labels;
  const trend = isLevel ? 'level' : gain.low > 0 ? 'rising' : 'unclear';
  const verdict = points[points.length - 1].low > chance ? trend : 'chance';
  return { verdict, cases: caseCount(all.cases), chance, points, gain };
}

/** It is planned as a run is, so patients, copies and `picked` labels keep their rules. A test set must be EXCLUDED. */
export function learningCurve(dataset: Dataset, picked: readonly number[]): LearningCurve | NoCurve {
  const labels = rowsWhere(dataset, (label) => label >= 0).length;
  if (labels > MOST_LABELS) return { verdict: 'many' };
  if (labels - picked.length < FEWEST_FAIR) return { verdict: 'few' };
  const spec = resolveSpec({ ...QUICK, repeats: clamp(Math.round(HELD_OUT / labels), 1, 5) });
  try {
    const { plan, questions } = draftPlan(dataset, spec, { picked });
    if (questions.length > 0) return { verdict: 'question' };
    return plan.fairSample?.used === false ? { verdict: 'few' } : curveOfRun({ dataset, spec, plan });
  } catch (error) {
    // What a run would refuse, such as labels of one class or of one patient.
    if (error instanceof InputError) return { verdict: 'few' };
    throw error;
  }
}
