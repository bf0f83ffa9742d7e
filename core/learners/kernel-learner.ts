import { UNLABELLED } from '../data/dataset';
import { unlabelledRows } from '../data/problem';
import { tableColumn, type Table } from '../data/table';
import type { Method } from '../method';
import { range, sum, variance } from '../numbers';
import { shuffled } from '../random';
import type { AdviceTrace, Learner } from './learner';
import { OneVsRest } from './one-vs-rest';
import {
  extractModel,
  scoreSvm,
  svmModel,
  svmModelShape,
  type StandingAdvice,
  type SvmModel,
} from './svm-model';
import type { SvmParams } from './tuning';

/** The rows of a kernel matrix that one fit may use. A row in neither list is held out. */
export interface KernelCases {
  /** For every row, its real label or a negative number. */
  readonly labels: Int32Array;
  /** In a seeded order. */
  readonly unlabelled: readonly number[];
}

export interface Trained {
  /** Its rows are those of the kernel matrix. */
  readonly trace?: AdviceTrace;
  readonly advice?: StandingAdvice;
}

/** A way to train SVMs. It leaves `svm` holding its last fit. */
export interface KernelTrainer<Params> {
  train(svm: OneVsRest, cases: KernelCases, cost: number, params: Params): Trained;
}

export function columnVariances(x: Table): number[] {
  return range(x.cols).map((column) => variance(tableColumn(x, column)));
}

/** γ = scale: 1 / the summed variances. */
export function scaleGamma(variances: readonly number[]): number {
  return 1 / (sum(variances) || 1);
}

/** Makes a learner of a way to train SVMs. A C or γ that nothing has tuned is taken as 1 or scale. */
export function kernelLearner<Params extends SvmParams>(
  definition: Method<Params> & KernelTrainer<Params> & { readonly usesUnlabelled: boolean },
): Learner<Params, SvmModel> {
  const { train, ...description } = definition;
  return {
    ...description,
    kernel: { train },
    model: svmModel,
    shape: svmModelShape,
    score: scoreSvm,
    fit(problem, params, { random }) {
      const { x, y, sourceRows } = problem;
      const gamma = typeof params.gamma === 'number' ? params.gamma : scaleGamma(columnVariances(x));
      const labels = new Int32Array(x.rows).fill(UNLABELLED);
      labels.set(y);
      const svm = new OneVsRest(x, problem.classes, gamma);
      const cases = { labels, unlabelled: shuffled(unlabelledRows(problem), random) };
      const { trace = [], advice } = train(svm, cases, params.cost === 'auto' ? 1 : params.cost, params);
      return {
        model: extractModel(svm, x, gamma, advice),
        converged: svm.converged,
        advice: trace.map((batch) => ({
          ...batch,
          overridden: batch.overridden.map((change) => ({
            ...change,
            row: sourceRows[change.row],
            adviser: sourceRows[change.adviser],
          })),
        })),
      };
    },
  };
}
