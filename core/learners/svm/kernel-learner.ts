import { UNLABELLED } from '../../data/dataset';
import { featureCount, labelledPart, unlabelledRows, type Problem } from '../../data/problem';
import { columnVariances } from '../../data/table';
import { fitContext, type FitContext, type Method } from '../../method';
import { range } from '../../numbers';
import { shuffled } from '../../random';
import { chanceVariance, softBalancedAccuracy } from '../fitness';
import { innerRows, validate } from '../inner-folds';
import type { Fit, GraphTrace, InnerScores, Learner } from '../learner';
import { tuneOnGrid } from './validator';
import { copySvm } from './copy';
import { classCount, extractModel, scoreSvm, svmModel, type SvmModel } from './model';
import { hasScatteredClass } from './neighbour-graph';
import { OneVsRest } from './one-vs-rest';
import { scaleGamma, settleTuning, svmParams, type SvmParams } from './params';
import { plainTrainer, type KernelTrainer } from './validator';
import { KernelValidator } from './validator';

type SvmLearner<Params> = Learner<Params, SvmModel> & {
  /** Without tuning: a C or γ that is auto is taken as 1 or scale. */
  fit(problem: Problem, params: Params, context: FitContext): Fit<SvmModel>;
};

interface Definition<Params> extends Method<Params>, KernelTrainer<Params> {
  labelledOnly?(params: Params): Learner<SvmParams, SvmModel> | undefined;
  /** The plain SVM, if it may take its place when inner validation favours that. */
  fallback?(params: Params): Learner<SvmParams, SvmModel> | undefined;
  usesGraph?(params: Params): boolean;
}

function fitMachines<Params extends SvmParams>(
  trainer: KernelTrainer<Params>,
  problem: Problem,
  params: Params,
  { random, note }: FitContext,
  validated?: OneVsRest,
): Fit<SvmModel> {
  const { x, y, sourceRows } = problem;
  const { cost, gamma } = settleTuning(params, scaleGamma(columnVariances(x)));
  const labels = new Int32Array(x.rows).fill(UNLABELLED);
  labels.set(y);
  const svm =
    validated?.x === x ? validated.afresh() : new OneVsRest(x, problem.classes, gamma).weightedAs(problem);
  const cases = { labels, unlabelled: shuffled(unlabelledRows(problem), random) };
  const { trace = [], graph, advice } = trainer.trainMachines(svm, cases, cost, params);
  if (!svm.converged) note('Training reached its iteration cap before it converged. A smaller C may help.');
  const inDataset = <Change extends { row: number }>(one: Change) => ({ ...one, row: sourceRows[one.row] });
  return {
    model: extractModel(svm, x, gamma, advice),
    converged: svm.converged,
    graph: graph && { ...graph, overridden: graph.overridden.map(inDataset) },
    advice: trace.map((batch) => ({
      ...batch,
      overridden: batch.overridden.map((one) => ({ ...inDataset(one), adviser: sourceRows[one.adviser] })),
    })),
  };
}

const fitnessOf = ({ truth, scores }: InnerScores) => softBalancedAccuracy(Int32Array.from(truth), scores);

/** The graph helps more often than a few labels can show, so it is dropped only if this many standard errors behind. */
const GRAPH_ALLOWANCE = 0.75;
/** The share of the way from chance to perfect that the plain SVM must surely have come, for classes to count as clusters. */
const CLUSTER_LEAD = 0.4;

/** Two classes are no evidence: features that were selected on these very labels can part any two. */
const showsClusters = (leastFitness: number, classes: number) =>
  classes > 2 && leastFitness >= CLUSTER_LEAD + (1 - CLUSTER_LEAD) / classes;

/** Makes a learner of a way to train SVMs. */
export function kernelLearner<Params extends SvmParams>(definition: Definition<Params>): SvmLearner<Params> {
  return {
    ...definition,
    model: svmModel,
    shape: ({ vectors, machines }) => ({ cols: vectors[0].length, classes: classCount(machines) }),
    score: scoreSvm,
    caseFree: copySvm,
    heldCases: ({ vectors }) => vectors,
    fit: (problem, params, context) => fitMachines(definition, problem, params, context),
    validator: (problem, params, context) => new KernelValidator(problem, params, context, definition),
    train(problem, params, context, found) {
      // C and γ are tuned for the plain SVM, so that the family's members differ in their training alone.
      const { tuning, scores } = found
        ? { tuning: found, scores: undefined }
        : tuneOnGrid(new KernelValidator(problem, params, context), range(featureCount(problem)));
      const validationOf = (trainer: KernelTrainer<Params>): InnerScores =>
        scores && trainer === plainTrainer
          ? { truth: innerRows(problem, context.seed).map((row) => problem.y[row]), scores }
          : validate(new KernelValidator(problem, params, context, trainer), tuning);
      const trainWith = (
        trainer: KernelTrainer<Params>,
        part: Problem,
        validation?: InnerScores,
        svm?: OneVsRest,
      ) => ({
        ...fitMachines(trainer, part, { ...params, ...tuning }, fitContext(context, 'fit'), svm),
        tuning,
        validation: () => validation ?? validationOf(trainer),
      });
      const hasUnlabelled = problem.x.rows > problem.y.length;
      const fellBackTo = definition.fallback?.(params);
      if (!definition.usesUnlabelled || (!hasUnlabelled && definition.labelledOnly?.(params)))
        return trainWith(plainTrainer, problem);
      if (!hasUnlabelled || !fellBackTo) return trainWith(definition, problem);
      const usesGraph = definition.usesGraph?.(params) ?? false;
      const fallBack = (verdict: GraphTrace['verdict'], validation?: InnerScores) => ({
        ...trainWith(plainTrainer, labelledPart(problem), validation),
        fellBackTo,
        graph: usesGraph ? { verdict, cases: 0, overridden: [] } : undefined,
      });
      if (usesGraph && hasScatteredClass(problem)) return fallBack('scattered');
      const plain = validationOf(plainTrainer);
      const error = Math.sqrt(chanceVariance(problem.y, problem.classes));
      const clustered = showsClusters(fitnessOf(plain) - 2 * error, problem.classes);
      const informed: KernelTrainer<Params> = {
        usesUnlabelled: true,
        trainMachines: (machines, cases, cost, own) =>
          definition.trainMachines(machines, cases, cost, own, clustered),
      };
      const validator = new KernelValidator(problem, params, context, informed);
      const own = validate(validator, tuning);
      const allowance = usesGraph ? GRAPH_ALLOWANCE * error : 0;
      return fitnessOf(own) + allowance < fitnessOf(plain)
        ? fallBack('harm', plain)
        : trainWith(informed, problem, own, validator.lastSvm);
    },
  };
}

export const svm = kernelLearner({
  title: 'SVM',
  help: 'A support vector machine with the RBF kernel, trained on the labelled cases alone.',
  params: svmParams,
  ...plainTrainer,
});
