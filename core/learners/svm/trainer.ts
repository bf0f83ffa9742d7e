import type { TrainingRows } from '../inner-folds';
import type { AdviceTrace, GraphTrace } from '../learner';
import type { PredictionAdvice } from './advice';
import type { OneVsRest } from './one-vs-rest';
import type { SvmParams } from './params';

export interface KernelFit {
  /** Its rows are those of the kernel matrix. */
  readonly trace?: AdviceTrace;
  readonly graph?: GraphTrace;
  readonly advice?: PredictionAdvice;
}

/** A way to train SVMs. */
export interface KernelTrainer<Params> {
  readonly usesUnlabelled: boolean;
  /** It leaves `svm` holding its last fit. */
  trainMachines(svm: OneVsRest, cases: TrainingRows, cost: number, params: Params): KernelFit;
}

export const plainTrainer: KernelTrainer<SvmParams> = {
  usesUnlabelled: false,
  trainMachines(svm, { labels }, cost, { classWeight }) {
    svm.fit(labels, cost, classWeight);
    return {};
  },
};
