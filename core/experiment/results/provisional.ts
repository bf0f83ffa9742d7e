// What can be said of a run while it is under way: how its model did in the folds that have been fitted so far.
import { evenSample } from '../../data/likeness';
import { overlapFactor, type Estimate } from '../../evaluation/intervals';
import { aucOf } from '../../evaluation/measures';
import { estimator } from '../../evaluation/metrics';
import { scoredCases, type ScoredCase, type ScoredRows } from '../../evaluation/predictions';
import { groupBy } from '../../group-by';
import { indicesWhere } from '../../numbers';
import type { FittedSplit } from '../fitting/task-result';
import type { Outcome } from '../planning/outcome';
import type { Plan } from '../planning/plan';

/** Until two classes have this many patients scored, a figure would be mostly luck. */
const FEWEST_PATIENTS = 5;
/** Of one class in one fold. The window's own thread measures them. */
const MOST_CASES = 200;

export interface Provisional {
  /** Of the first repeat. A test set is never looked at before the run has ended. */
  readonly soFar: {
    readonly auc: Estimate;
    readonly folds: number;
    readonly of: number;
    readonly isRepeated: boolean;
    readonly byPatient?: boolean;
  } | null;
  /** The final model's predictors, and how many it had to choose from. */
  readonly model: { readonly features: readonly string[]; readonly of: number } | null;
}

/** Class by class, so that a rare one keeps all its cases. Those of a sampled one stand for the rest. */
function sampledCases(scored: ScoredRows, outcome: Outcome, split: number): ScoredCase[] {
  const { rows } = scored;
  return outcome.classes.flatMap((_, label) => {
    const all = indicesWhere(
      rows.length,
      (at) => outcome.truth[rows[at]] === label && outcome.weights[rows[at]] > 0,
    );
    const sample = scoredCases(scored, outcome, evenSample(all, MOST_CASES));
    return sample.map((one) => ({ ...one, split, weight: one.weight * (all.length / sample.length) }));
  });
}

/** What it returns takes each split as it is fitted, by its place in the plan, and answers if there is news. */
export function provisionalResults({ outcome, folds, repeats, splits }: Plan) {
  const byFold = new Map<number, ScoredCase[]>();
  let latest: Provisional = { soFar: null, model: null };
  return (split: number, { model, training, usable }: FittedSplit): Provisional | null => {
    if (split === splits.length - 1)
      return (latest = { ...latest, model: { features: training.selected, of: usable } });
    if (split >= folds) return null;
    byFold.set(split, sampledCases(model.patients ?? model, outcome, split));
    const cases = [...byFold.values()].flat();
    const wellKnown = [...groupBy(cases, ({ truth }) => truth).values()].filter(
      (own) => new Set(own.map(({ unit }) => unit)).size >= FEWEST_PATIENTS,
    );
    const auc =
      wellKnown.length > 1 && estimator(cases, overlapFactor(folds))((own) => aucOf(own, outcome.positive));
    const design = { folds: byFold.size, of: folds, isRepeated: repeats > 1, byPatient: outcome.byPatient };
    return (latest = { ...latest, soFar: auc ? { auc, ...design } : null });
  };
}
