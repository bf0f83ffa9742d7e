// What can be said of a run while it is under way: how its model did in the folds that have been fitted so far.
import { overlapFactor, type Estimate } from '../../evaluation/intervals';
import { measure } from '../../evaluation/metrics';
import { groupBy } from '../../group-by';
import type { FittedSplit } from '../fitting/task-result';
import type { Plan } from '../planning/plan';

/** Until two classes have this many patients scored, a figure would be mostly luck. */
const FEWEST_PATIENTS = 5;

export interface Provisional {
  /** Of the first repeat. A test set is never looked at before the run has ended. */
  readonly soFar: { readonly auc: Estimate; readonly folds: number; readonly of: number } | null;
  /** The final model's predictors, and how many it had to choose from. */
  readonly model: { readonly features: readonly string[]; readonly of: number } | null;
}

/** `fitted` is by the split's place in the plan. */
export function provisionalResult(plan: Plan, fitted: ReadonlyMap<number, FittedSplit>): Provisional {
  const folds = [...fitted].filter(([at]) => at < plan.folds);
  const cases = folds.flatMap(([split, { heldOut }]) => heldOut.map((one) => ({ ...one, split })));
  const wellKnown = [...groupBy(cases, ({ truth }) => truth).values()].filter(
    (own) => new Set(own.map(({ unit }) => unit)).size >= FEWEST_PATIENTS,
  );
  const auc =
    wellKnown.length > 1 && measure(cases, plan.outcome.positive, overlapFactor(plan.folds)).metrics.auc;
  const final = fitted.get(plan.splits.length - 1);
  return {
    soFar: auc ? { auc, folds: folds.length, of: plan.folds } : null,
    model: final ? { features: final.features, of: final.candidates } : null,
  };
}
