// What a result tells of its features and its members, beside its figures.
import { overlapFactor } from '../evaluation/intervals';
import { measure } from '../evaluation/metrics';
import { scoredCases } from '../evaluation/performance';
import { chanceOfBeingChosen, sharedTraining } from '../evaluation/stability';
import type { Scores } from '../learners/scores';
import { heldOutPredictions, scoredOnly, type FinishedSplit, type Scoring } from './held-out';
import { combineImportance } from './importance';
import type { FeatureFacts } from './importance-record';
import type { ExperimentResult } from './result';
import type { SplitResult } from './task-result';

type Explanations = Pick<ExperimentResult, 'importance' | 'chosenByChance' | 'panelCurve' | 'members'>;

export function explain(
  scoring: Scoring,
  folds: readonly FinishedSplit[],
  facts: FeatureFacts,
  cases: number,
): Explanations {
  const { plan, spec } = scoring;
  const results = folds.map(({ result }) => result);
  /** Undefined unless every fold has these scores. */
  const metricsOf = (pick: (result: SplitResult) => Scores | undefined) => {
    const others = folds.flatMap(({ split, result }) => {
      const scores = pick(result);
      return scores
        ? { split, result: { ...result, model: { scores, calibration: null, threshold: null } } }
        : [];
    });
    if (others.length < folds.length) return undefined;
    const predictions = scoredOnly(heldOutPredictions(scoring, others, 'model'));
    return measure(scoredCases(predictions, plan.classes, overlapFactor(plan.folds)), plan.positive).metrics;
  };
  const kept = results.map(({ selected, usable }) => selected.length / usable);
  const shared = spec.labelledFraction * sharedTraining(plan.folds, plan.repeats);
  return {
    importance: combineImportance(
      results.map(({ losses }) => losses),
      facts,
      plan.folds,
      cases,
    ),
    chosenByChance: kept.some((share) => share < 1) ? chanceOfBeingChosen(kept, shared) : null,
    panelCurve: results[0].panels.flatMap(({ features }) => {
      const auc = metricsOf(({ panels }) => panels.find((one) => one.features === features)?.scores)?.auc;
      return auc ? { features, auc: auc.value, low: auc.low, high: auc.high } : [];
    }),
    members: results[0].members.flatMap(({ title }, place) => {
      const metrics = metricsOf(({ members }) => members[place].scores);
      return metrics ? { title, metrics } : [];
    }),
  };
}
