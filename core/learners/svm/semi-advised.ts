import { z } from 'zod';
import { countCodes, sum } from '../../numbers';
import type { ClassWeight, GraphTrace } from '../learner';
import { findAdvisers } from './advice';
import { batchParams, labelInBatches, type Guide } from './batch-labelling';
import { kernelLearner, svm } from './kernel-learner';
import { graphOpinions } from './neighbour-graph';
import type { OneVsRest } from './one-vs-rest';
import type { KernelCases } from './trainer';

/** Together the unlabelled cases weigh at most this much beside the labelled ones, however many they are. */
const UNLABELLED_WEIGHT = 1;

/** Lets the neighbour graph label the batches. `trace` fills as it overrules the SVM. */
export function graphGuide(
  svm: OneVsRest,
  cases: KernelCases,
  cost: number,
  classWeight: ClassWeight,
): Guide & { trace: GraphTrace } {
  const opinions = graphOpinions(svm, cases);
  const counts = countCodes(cases.labels, svm.classes);
  const present = counts.filter((count) => count > 0).length;
  const masses = counts.map((count) =>
    classWeight === 'balanced' && count > 0 ? sum(counts) / present : count,
  );
  const trace: GraphTrace = { verdict: 'advised', cases: opinions.size, overridden: [] };
  return {
    trace,
    opinionOf: (row) => opinions.get(row),
    overruled: (change) => trace.overridden.push(change),
    costsOf(labels) {
      const sureness = new Array<number>(svm.classes).fill(0);
      for (const [row, { weight }] of opinions) if (labels[row] >= 0) sureness[labels[row]] += weight;
      // One limit for all classes, so that reaching it does not tip their balance.
      const total = Math.min(UNLABELLED_WEIGHT, sum(sureness) / sum(counts));
      return new Float32Array(labels.length).map((_, row) => {
        const label = labels[row];
        if (label < 0 || counts[label] === 0) return 0;
        const weight = opinions.get(row)?.weight;
        const share =
          weight === undefined
            ? 1 / counts[label]
            : Math.min(1 / counts[label], (total * weight) / (sureness[label] || 1));
        return cost * masses[label] * share;
      });
    },
  };
}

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
  trainMachines(machines, cases, cost, params) {
    const advisersOf = (labels: Int32Array) => findAdvisers(machines, cases.labels, labels);
    const hasGraph =
      params.graphAdvice && cases.unlabelled.length > 0 && cases.labels.some((label) => label >= 0);
    const guide = hasGraph ? graphGuide(machines, cases, cost, params.classWeight) : undefined;
    const { labels, trace } = labelInBatches(machines, cases, cost, params, advisersOf, guide);
    if (!params.adviseAtPrediction) return { trace, graph: guide?.trace };
    return {
      trace,
      graph: guide?.trace,
      advice: { advisers: advisersOf(labels), threshold: params.threshold },
    };
  },
});
