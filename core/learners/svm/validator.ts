import { columnsOfFeatures, type Problem } from '../../data/problem';
import { columnVariances } from '../../data/table';
import type { TrainingContext } from '../../method';
import { innerSplits, type InnerFold, type Validator } from '../inner-folds';
import type { Tuning } from '../learner';
import type { Scores } from '../scores';
import { withAdvice } from './model';
import { OneVsRest } from './one-vs-rest';
import { scaleGamma, settleTuning, type SvmParams, type SvmTuning } from './params';
import { plainTrainer, type KernelTrainer } from './trainer';

/** The powers of two that a gene spans: of C, and of γ as a multiple of scale. */
const COST_POWERS = [-2, 7];
const WIDTH_POWERS = [-5, 3];
/** Genes are rounded to this many steps a doubling, so that a settled population hits the cache. */
const STEPS_PER_POWER = 4;

function power(gene: number, [low, high]: readonly number[]): number {
  return 2 ** (Math.round((low + gene * (high - low)) * STEPS_PER_POWER) / STEPS_PER_POWER);
}

/** Inner validation for the SVM family, in which one kernel matrix serves every fold. */
export class KernelValidator<Params extends SvmParams = SvmParams> implements Validator {
  readonly problem: Problem;
  readonly folds: readonly InnerFold[];
  /** One for log C and one for log γ, unless they are fixed. */
  readonly tuningGenes: number;
  private readonly variances: readonly number[];

  constructor(
    whole: Problem,
    readonly params: Params,
    private readonly context: TrainingContext,
    private readonly trainer: KernelTrainer<Params> = plainTrainer,
  ) {
    const { problem, folds } = innerSplits(whole, trainer.usesUnlabelled, context);
    this.problem = problem;
    this.folds = folds;
    this.tuningGenes = [params.cost, params.gamma].filter((value) => value === 'auto').length;
    this.variances = columnVariances(whole.x);
  }

  scaleGamma(features: readonly number[]): number {
    return scaleGamma(columnsOfFeatures(this.problem, features).map((column) => this.variances[column]));
  }

  decodeTuning(genes: Float64Array, features: readonly number[]): SvmTuning {
    const cost = power(genes[0], COST_POWERS);
    const width = power(genes[genes.length - 1], WIDTH_POWERS);
    return settleTuning(this.params, this.scaleGamma(features), cost, width);
  }

  scores(features: readonly number[], { cost, gamma }: Tuning): Scores {
    return this.sweepCosts(features, gamma, [cost])[0];
  }

  /** Out-of-fold scores at each cost. */
  sweepCosts(features: readonly number[], gamma: number, costs: readonly number[]): Scores[] {
    const { x, classes } = this.problem;
    const svm = new OneVsRest(x, classes, gamma, columnsOfFeatures(this.problem, features));
    const swept = costs.map((cost) => this.scoreFolds(svm, cost));
    if (!svm.converged)
      this.context.note('In inner validation, the SVM reached its iteration cap at least once.');
    return swept;
  }

  private scoreFolds(svm: OneVsRest, cost: number): Scores {
    const scores: Scores = new Array(this.problem.y.length);
    for (const fold of this.folds) {
      const { advice } = this.trainer.trainMachines(svm, fold, cost, this.params);
      for (const row of fold.heldOut)
        scores[row] = withAdvice(svm.scores(row), advice, () => svm.kernel.row(row));
    }
    return scores;
  }
}
