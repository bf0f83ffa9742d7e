import type { ExperimentResult } from '../experiment/results/result';
import type { QueuedCase } from './queues';

/** The cases whose class advice changed while any of a run's models was trained, the strongest advice first. */
export function overruledQueue(
  { final, folds, classes }: Pick<ExperimentResult, 'final' | 'folds' | 'classes'>,
  runName: string,
): QueuedCase[] {
  const overrides = [final, ...folds]
    .flatMap(({ advice, graph }) => [
      ...advice
        .flatMap(({ overridden }) => overridden)
        .map((one) => ({ ...one, source: 'a similar labelled case' })),
      ...(graph?.overridden ?? []).map((one) => ({ ...one, source: 'the cases most like it' })),
    ])
    .sort((a, b) => b.weight - a.weight);
  const cases = overrides.map(({ row, from, to, source }) => ({
    row,
    // Classes are named in their own order, so that the reason does not give the model's answer away.
    reason: `In "${runName}", advice from ${source} overruled the SVM: they differed between "${classes[Math.min(from, to)]}" and "${classes[Math.max(from, to)]}".`,
  }));
  return [...new Map(cases.map((queued) => [queued.row, queued])).values()];
}
