import { z } from 'zod';
import { findAdvisers } from './advice';
import { batchParams, labelInBatches } from './batch-labelling';
import { kernelLearner, svm } from './kernel-learner';
import { graphGuide } from './neighbour-graph';

export const semiAdvisedParams = batchParams.extend({
  graphAdvice: z.boolean().default(true).meta({
    title: 'Advice from neighbours',
    description: 'Let each unlabelled case be advised by the cases most like it, labelled or not.',
  }),
  adviseAtPrediction: z.boolean().default(false).meta({
    title: 'Advice on new cases',
    description: 'Let advice overrule the SVM when it predicts too, and not only while it trains.',
  }),
});

export const semiAdvised = kernelLearner({
  title: 'Semi-advised SVM',
  help: 'The SVM labels the unlabelled cases batch by batch; their neighbours, and labelled cases that it gets wrong, can overrule it.',
  params: semiAdvisedParams,
  usesUnlabelled: true,
  labelledOnly: ({ adviseAtPrediction }) => (adviseAtPrediction ? undefined : svm),
  fallback: ({ fallback }) => (fallback ? svm : undefined),
  usesGraph: ({ graphAdvice }) => graphAdvice,
  trainMachines(machines, cases, cost, params, clustered = false) {
    const advisersOf = (labels: Int32Array) => findAdvisers(machines, cases.labels, labels);
    const hasGraph =
      params.graphAdvice && cases.unlabelled.length > 0 && cases.labels.some((label) => label >= 0);
    const guide = hasGraph ? graphGuide(machines, cases, cost, params.classWeight, clustered) : undefined;
    const { labels, trace } = labelInBatches(machines, cases, cost, params, advisersOf, guide);
    const { adviseAtPrediction, threshold } = params;
    const advice = adviseAtPrediction ? { advisers: advisersOf(labels), threshold } : undefined;
    return { trace, graph: guide?.trace, advice };
  },
});
