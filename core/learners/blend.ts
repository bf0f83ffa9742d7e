import { z } from 'zod';
import { roundSize } from '../data/coarse';
import {
  coarseCurve,
  fitColumnScores,
  normalScore,
  normalScoreCurve,
  onNormalScores,
} from '../data/normal-scores';
import { labelledPart } from '../data/problem';
import { columnVariances, type Table } from '../data/table';
import type { Copying } from './copying';
import { forest, forestParams } from './forest/forest';
import type { Learner } from './learner';
import { logistic, logisticParams } from './logistic';
import { scoresOfProbabilities, softmax, type Scores } from './scores';
import { semiAdvised, semiAdvisedParams } from './svm/semi-advised';

const blendParams = semiAdvisedParams.extend(logisticParams.shape).extend(forestParams.shape);

const blendModel = z
  .object({
    svm: semiAdvised.model,
    /** Logistic regression reads each column as normal scores. */
    curves: z.array(normalScoreCurve),
    logistic: logistic.model,
    forest: forest.model,
  })
  .refine((model) =>
    [semiAdvised.shape(model.svm), logistic.shape(model.logistic), forest.shape(model.forest)].every(
      ({ cols, classes }) => cols === model.curves.length && classes === model.forest.weights.length,
    ),
  );
type BlendModel = z.infer<typeof blendModel>;

/** The log odds that an SVM's decision value of 1 stands for. It is fixed, so that nothing is fitted to few labels. */
const SVM_SLOPE = 2;

/** The plain mean of the three members' probabilities. */
function blendScores([ofSvm, ofLogistic, ofForest]: readonly Scores[]): Scores {
  return ofSvm.map((own, row) => {
    // Of two classes, these two members score each with the whole decision value.
    const share = own.length === 2 ? 0.5 : 1;
    const first = softmax(own.map((score) => SVM_SLOPE * share * score));
    const second = softmax(ofLogistic[row].map((score) => share * score));
    const third = softmax(ofForest[row]);
    return scoresOfProbabilities(first.map((_, label) => first[label] + second[label] + third[label]));
  });
}

const members = (model: BlendModel, x: Table) => [
  { title: 'SVM', scores: semiAdvised.score(model.svm, x) },
  { title: logistic.title, scores: logistic.score(model.logistic, onNormalScores(x, model.curves)) },
  { title: forest.title, scores: forest.score(model.forest, x) },
];

function caseFree(model: BlendModel, copying: Copying): BlendModel {
  const { columns, origin, probes, patients } = copying;
  const variances = columnVariances(probes);
  const curves = columns.map(({ from, scale }, place) => {
    const { values, scores } = model.curves[from];
    const moved = { values: values.map((value) => (value - origin[from]) / scale), scores };
    return coarseCurve(moved, patients, roundSize(Math.sqrt(variances[place]) || 1));
  });
  // The curves take up the change of scale, so logistic regression only loses columns.
  const kept = new Set(columns.map(({ from }) => from));
  const onScores = {
    ...copying,
    columns: columns.map(({ from }) => ({ from, scale: 1 })),
    origin: origin.map((value, j) => (kept.has(j) ? 0 : normalScore(model.curves[j], value))),
  };
  return {
    svm: semiAdvised.caseFree(model.svm, copying),
    curves,
    logistic: logistic.caseFree(model.logistic, onScores),
    forest: forest.caseFree(model.forest, copying),
  };
}

export const blend: Learner<z.infer<typeof blendParams>, BlendModel> = {
  title: 'Blend',
  help: 'The mean opinion of the semi-advised SVM, ridge logistic regression on normal scores, and a forest.',
  params: blendParams,
  model: blendModel,
  usesUnlabelled: true,
  train(problem, params, context, found) {
    const curves = fitColumnScores(problem.x);
    const labelled = labelledPart(problem);
    const svm = semiAdvised.train(problem, params, context, found);
    const normal = { ...labelled, x: onNormalScores(labelled.x, curves) };
    const linear = logistic.train(normal, params, context, found);
    const trees = forest.train(labelled, params, context);
    return {
      model: { svm: svm.model, curves, logistic: linear.model, forest: trees.model },
      converged: svm.converged && linear.converged,
      advice: svm.advice,
      graph: svm.graph,
      tuning: { ...svm.tuning, ...linear.tuning },
      validation() {
        const each = [svm, linear, trees].map((member) => member.validation());
        return { truth: each[0].truth, scores: blendScores(each.map(({ scores }) => scores)) };
      },
    };
  },
  // A search scores thousands of subsets, which only the SVM is quick enough for.
  validator: (problem, params, context) => semiAdvised.validator(problem, params, context),
  members,
  caseFree,
  heldCases: ({ svm }) => svm.vectors,
  score: (model, x) => blendScores(members(model, x).map(({ scores }) => scores)),
  shape: (model) => forest.shape(model.forest),
};
