import { batchParams, labelInBatches } from './batch-labelling';
import { kernelLearner } from './kernel-learner';

export const selfTraining = kernelLearner({
  title: 'Self-training SVM',
  help: 'The SVM labels the unlabelled cases batch by batch and learns from them, with no advice.',
  params: batchParams,
  usesUnlabelled: true,
  train: (svm, cases, cost, params) => ({ trace: labelInBatches(svm, cases, cost, params, () => []).trace }),
});
