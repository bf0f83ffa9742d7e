import { z } from 'zod';
import type { Dataset } from '../../data/dataset';
import { aucOf } from '../../evaluation/measures';
import { casesBySplit, patientsHaveLabels, type TaskScores } from '../../evaluation/predictions';
import { mean } from '../../numbers';
import { createRandom } from '../../random';
import { permutedLabels } from '../../resampling/permutation';
import { crossValidation } from '../../resampling/split';
import type { Outcome } from '../planning/outcome';
import { developmentTruth, type Plan } from '../planning/plan';
import type { Spec } from '../planning/spec';
import { fitPipeline, openTask, predictRows, type ReportProgress } from './task';
import { TASK_VERSION, type PermutationResult, type SplitResult } from './task-result';

export const permutationTest = z.object({
  /** The share of the shuffles, the real labels among them, whose AUC was at least the real one. */
  p: z.number(),
  permutations: z.int(),
  /** Of the first repeat alone, as each shuffle is cross-validated once. */
  auc: z.number(),
  meanShuffledAuc: z.number(),
});

function crossValidatedAuc(folds: readonly TaskScores[], outcome: Outcome): number {
  const parts = folds.map((scored) => scored.patients ?? scored);
  const { value } = aucOf(casesBySplit(parts, outcome), outcome.positive);
  // A shuffle can leave a small fair sample with one class.
  return Number.isNaN(value) ? 0.5 : value;
}

/** The whole pipeline, from the folds on, with shuffled labels. */
export function runPermutation(
  dataset: Dataset,
  spec: Spec,
  plan: Plan,
  index: number,
  report?: ReportProgress,
): PermutationResult {
  const cases = {
    truth: developmentTruth(plan),
    groups: plan.outcome.units,
    weights: plan.outcome.weights,
    classes: plan.outcome.classes.length,
  };
  const truth = permutedLabels(cases, createRandom(spec.seed, 'permutation', index));
  const outcome = {
    ...plan.outcome,
    truth,
    byPatient: plan.outcome.byPatient && patientsHaveLabels({ ...plan.outcome, truth }),
  };
  const folds = crossValidation({ ...cases, truth }, plan.folds, [spec.seed]).map((split, fold) => {
    report?.({ fraction: fold / plan.folds });
    return predictRows(fitPipeline(openTask({ dataset, spec, outcome, split })));
  });
  return { version: TASK_VERSION, kind: 'permutation', auc: crossValidatedAuc(folds, outcome) };
}

export function testPermutations(
  plan: Plan,
  folds: readonly SplitResult[],
  shuffles: readonly PermutationResult[],
) {
  if (shuffles.length === 0) return null;
  const auc = crossValidatedAuc(
    folds.slice(0, plan.folds).map(({ model }) => model),
    plan.outcome,
  );
  const aucs = shuffles.map((shuffle) => shuffle.auc);
  const reached = aucs.filter((other) => other >= auc - 1e-12).length;
  return {
    p: (reached + 1) / (aucs.length + 1),
    permutations: aucs.length,
    auc,
    meanShuffledAuc: mean(aucs),
  };
}
