import { z } from 'zod';
import { range } from '../../numbers';
import type { TrainingRows } from '../inner-folds';
import type { AdviceTrace } from '../learner';
import { margin, predictedClass } from '../scores';
import { overridingAdvice, type Adviser } from './advice';
import { kernelLearner, svm } from './kernel-learner';
import type { graphGuide } from './neighbour-graph';
import type { OneVsRest } from './one-vs-rest';
import { svmParams } from './params';

export const batchParams = svmParams.extend({
  batches: z.int().min(1).max(100).default(5).meta({
    title: 'Batches',
    description: 'The unlabelled cases join the training set in this many steps.',
  }),
  threshold: z.number().positive().default(1).meta({
    title: 'Confidence threshold (Th)',
    description: 'A case at least this far from the boundary is confident, and advice cannot change it.',
  }),
  fallback: z.boolean().default(true).meta({
    title: 'Fall back to the plain SVM',
    description:
      'Leave the unlabelled cases out when inner validation, or the shape of the classes, says that they hurt.',
  }),
});

/** Equal parts, and never an empty one. */
export function splitIntoBatches(rows: readonly number[], batches: number): number[][] {
  const count = Math.min(batches, rows.length);
  const edge = (batch: number) => Math.floor((batch * rows.length) / count);
  return range(count).map((batch) => rows.slice(edge(batch), edge(batch + 1)));
}

/**
 * Steps 1 to 6 of Masood and Al-Jumaily's section 2.2, except that the last batch is processed too and
 * followed by a refit. Returns the labels of that fit.
 */
export function labelInBatches(
  svm: OneVsRest,
  cases: TrainingRows,
  cost: number,
  { batches, threshold, classWeight }: z.infer<typeof batchParams>,
  advisersOf: (labels: Int32Array) => Adviser[],
  guide?: ReturnType<typeof graphGuide>,
): { labels: Int32Array; trace: AdviceTrace } {
  const labels = cases.labels.slice();
  svm.fit(labels, cost, classWeight);
  const trace = splitIntoBatches(cases.unlabelled, batches).map((batch) => {
    const advisers = advisersOf(labels);
    const overridden: AdviceTrace[number]['overridden'] = [];
    let confident = 0;
    for (const row of batch) {
      const scores = svm.scores(row);
      const from = predictedClass(scores);
      const opinion = guide?.opinions.get(row);
      const offered = overridingAdvice(scores, advisers, () => svm.kernel.row(row), threshold);
      const advice = offered && offered.weight >= (opinion?.weight ?? 0) ? offered : null;
      labels[row] = advice?.adviser.label ?? opinion?.label ?? from;
      if (!advice && opinion && opinion.label !== from)
        guide?.trace.overridden.push({ row, from, to: opinion.label, weight: opinion.weight });
      if (margin(scores) >= threshold) confident++;
      if (advice)
        overridden.push({ row, adviser: advice.adviser.row, from, to: labels[row], weight: advice.weight });
    }
    if (guide) svm.fitWithCosts(labels, guide.costsOf(labels));
    else svm.fit(labels, cost, classWeight);
    return { confident, queries: batch.length - confident, advisers: advisers.length, overridden };
  });
  return { labels, trace };
}

export const selfTraining = kernelLearner({
  title: 'Self-training SVM',
  help: 'The SVM labels the unlabelled cases batch by batch and learns from them, with no advice.',
  params: batchParams,
  usesUnlabelled: true,
  labelledOnly: () => svm,
  fallback: ({ fallback }) => (fallback ? svm : undefined),
  trainMachines: (machines, cases, cost, params) => ({
    trace: labelInBatches(machines, cases, cost, params, () => []).trace,
  }),
});
