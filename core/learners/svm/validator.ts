import { columnsOfFeatures, type Problem } from '../../data/problem';
import { columnVariances } from '../../data/table';
import type { TrainingContext } from '../../method';
import { argMax, roundedPower } from '../../numbers';
import { chanceVariance, softBalancedAccuracy } from '../fitness';
import { innerSplits, type InnerFold, type TrainingRows, type Validator } from '../inner-folds';
import type { AdviceTrace, GraphTrace, Tuning } from '../learner';
import type { Scores } from '../scores';
import { smoothAuc } from '../smooth-auc';
import type { PredictionAdvice } from './advice';
import { withAdvice } from './model';
import { OneVsRest } from './one-vs-rest';
import { scaleGamma, settleTuning, type SvmParams, type SvmTuning } from './params';

export interface KernelFit {
  /** Its rows are those of the kernel matrix. */
  readonly trace?: AdviceTrace;
  readonly graph?: GraphTrace;
  readonly advice?: PredictionAdvice;
}

/** A way to train SVMs. */
export interface KernelTrainer<Params> {
  readonly usesUnlabelled: boolean;
  /** It leaves `svm` holding its last fit. `clustered` says that inner validation showed the classes to lie well apart. */
  trainMachines(
    svm: OneVsRest,
    cases: TrainingRows,
    cost: number,
    params: Params,
    clustered?: boolean,
  ): KernelFit;
}

export const plainTrainer: KernelTrainer<SvmParams> = {
  usesUnlabelled: false,
  trainMachines(svm, { labels }, cost, { classWeight }) {
    svm.fit(labels, cost, classWeight);
    return {};
  },
};

/** The powers of two that a gene spans: of C, and of γ as a multiple of scale. */
const COST_POWERS = [-2, 7];
const WIDTH_POWERS = [-5, 3];
/** Genes are rounded to this many steps a doubling, so that a settled population hits the cache. */
const STEPS_PER_POWER = 4;

function power(gene: number, [low, high]: readonly number[]): number {
  return roundedPower(2, Math.round((low + gene * (high - low)) * STEPS_PER_POWER) / STEPS_PER_POWER);
}

/** Inner validation for the SVM family, in which one kernel matrix serves every fold. */
export class KernelValidator<Params extends SvmParams = SvmParams> implements Validator {
  readonly problem: Problem;
  readonly folds: readonly InnerFold[];
  /** One for log C and one for log γ, unless they are fixed. */
  readonly tuningGenes: number;
  /** Of the last sweep. A fit on the same rows, features and γ can go on with it, and with its kernel and graph. */
  lastSvm?: OneVsRest;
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
    const columns = columnsOfFeatures(this.problem, features);
    const svm = (this.lastSvm = new OneVsRest(x, classes, gamma, { columns }).weightedAs(this.problem));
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

const COSTS = [0.5, 1, 2, 4, 16, 64, 256, 1024];
/** Multiples of γ = scale, outwards from the usual one. */
const WIDER = [1 / 4, 1 / 16, 1 / 64];
const NARROWER = [1, 2, 4];
/** Good settings lie on a ridge where C × width is about constant. Below it fits are useless, and above it slow. */
const RIDGE = [1 / 8, 16];
const USUAL = { cost: Math.SQRT2, width: 1 / 2 };
/** The fitness that a setting must gain, in chance variances, for each squared doubling away from the usual. */
const PULL = 0.3;

function fittest<T extends { readonly merit: number }>(tried: readonly T[]): T {
  return tried[argMax(tried.map(({ merit }) => merit))];
}

/** What `params` fixes, with the usual setting standing in for auto. */
export function usualTuning(params: SvmParams, scale: number): SvmTuning {
  return settleTuning(params, scale, USUAL.cost, USUAL.width);
}

/**
 * Chooses whichever of C and γ is auto from a grid, by inner validation. The fewer the labels, the
 * more it holds to the usual setting, since the best of many noisy scores is mostly luck. With the winner's scores.
 */
export function tuneOnGrid(
  validator: KernelValidator,
  features: readonly number[],
): { tuning: SvmTuning; scores?: Scores } {
  const { params } = validator;
  const { y, classes, weights } = validator.problem;
  // A prognosis is read as a risk, and its classes overlap too far for a count of right calls to tell settings apart.
  const fitnessOf = (scores: Scores) =>
    weights ? smoothAuc(y, scores).value : softBalancedAccuracy(y, scores);
  const scale = validator.scaleGamma(features);
  const [tunesCost, tunesWidth] = [params.cost === 'auto', params.gamma === 'auto'];
  if (!tunesCost && !tunesWidth) return { tuning: settleTuning(params, scale) };
  const pull = PULL * chanceVariance(y, classes);
  function bestAt(width: number) {
    const { cost: given, gamma } = settleTuning(params, scale, 1, width);
    const sweep = (costs: readonly number[]) =>
      validator.sweepCosts(features, gamma, costs).map((scores, i) => {
        const distance = Math.log2(costs[i] / USUAL.cost) ** 2 + Math.log2(width / USUAL.width) ** 2;
        return { tuning: { cost: costs[i], gamma }, scores, merit: fitnessOf(scores) - pull * distance };
      });
    if (!tunesCost) return sweep([given])[0];
    const costs = COSTS.filter((cost) => cost * width >= RIDGE[0]);
    const swept = sweep(costs.filter((cost) => cost * width <= RIDGE[1]));
    // The slow costs above the ridge are tried only while the dearest so far is the best.
    while (swept.length < costs.length && fittest(swept) === swept.at(-1))
      swept.push(...sweep([costs[swept.length]]));
    return fittest(swept);
  }
  if (!tunesWidth) return bestAt(1);
  const usual = bestAt(USUAL.width);
  const [wider, narrower] = [WIDER, NARROWER].map((widths) => {
    const tried = [usual];
    for (const width of widths) {
      // Two steps down in a row show that the top lies behind.
      if (
        tried.length > 2 &&
        tried.slice(-2).every(({ merit }, at) => merit < tried[tried.length - 3 + at].merit)
      )
        break;
      tried.push(bestAt(width));
    }
    return tried;
  });
  return fittest([...wider, ...narrower]);
}
