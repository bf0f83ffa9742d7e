import { kernelLearner } from './kernel-learner';
import { svmParams } from './tuning';

export const svm = kernelLearner({
  title: 'SVM',
  help: 'A support vector machine with the RBF kernel, trained on the labelled cases alone.',
  params: svmParams,
  usesUnlabelled: false,
  train(machines, { labels }, cost, { classWeight }) {
    machines.fit(labels, cost, classWeight);
    return {};
  },
});
