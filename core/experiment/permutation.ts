import { z } from 'zod';
import type { Dataset } from '../data/dataset';
import { plainAuc } from '../evaluation/auc-gain';
import type { Scores } from '../learners/scores';
import { mean } from '../numbers';
import { createRandom } from '../random';
import { permutedLabels } from '../resampling/permutation';
import { crossValidation, type Split } from '../resampling/split';
import { developmentTruth, type Plan } from './plan';
import type { Spec } from './spec';
import { fitPipeline, openTask, scoreTestRows, type Report } from './task';
import { TASK_VERSION, type PermutationResult, type SplitResult } from './task-result';

export const permutationTest = z.object({
  /** The share of the shuffles, the real labels among them, whose AUC was at least the real one. */
  p: z.number(),
  permutations: z.int(),
  /** Of the first repeat alone, as each shuffle is cross-validated once. */
  auc: z.number(),
  meanShuffledAuc: z.number(),
});

/** The AUC of one cross-validation. `scoresOf` gives each fold's scores for its test rows. */
function crossValidatedAuc(
  plan: Plan,
  truth: Int32Array,
  folds: readonly Split[],
  scoresOf: (fold: number) => Scores,
): number {
  const unscored = new Set(plan.unscored);
  const held = folds
    .flatMap(({ test }, fold) => scoresOf(fold).map((scores, i) => ({ row: test[i], scores })))
    .filter(({ row }) => !unscored.has(row));
  const cases = { truth: held.map(({ row }) => truth[row]), scores: held.map(({ scores }) => scores) };
  const auc = plainAuc(cases, plan.positive);
  // A shuffle can leave a small fair sample with one class.
  return Number.isNaN(auc) ? 0.5 : auc;
}

/** The whole pipeline, from the folds on, with shuffled labels. */
export function runPermutation(
  dataset: Dataset,
  spec: Spec,
  plan: Plan,
  index: number,
  report?: Report,
): PermutationResult {
  const cases = { truth: developmentTruth(plan), groups: plan.groups, classes: plan.classes.length };
  const truth = permutedLabels(cases, createRandom(spec.seed, 'permutation', index));
  const folds = crossValidation({ ...cases, truth }, plan.folds, [spec.seed]);
  const auc = crossValidatedAuc(plan, truth, folds, (fold) => {
    report?.({ fraction: fold / folds.length });
    const input = { dataset, spec, outcome: { ...plan, truth }, split: folds[fold] };
    return scoreTestRows(fitPipeline(openTask(input), input).pipeline, input);
  });
  return { version: TASK_VERSION, kind: 'permutation', auc };
}

export function testPermutations(
  plan: Plan,
  folds: readonly SplitResult[],
  shuffles: readonly PermutationResult[],
) {
  if (shuffles.length === 0) return null;
  const auc = crossValidatedAuc(
    plan,
    plan.truth,
    plan.splits.slice(0, plan.folds),
    (fold) => folds[fold].model.scores,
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
