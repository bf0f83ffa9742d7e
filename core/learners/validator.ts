import { UNLABELLED } from '../data/dataset';
import { foldsOfGroups, groupsPerClass, stratifiedSample } from '../data/folds';
import { columnsOfFeatures, unlabelledRows, withFeatures, withRows, type Problem } from '../data/problem';
import { takeRows } from '../data/table';
import { quietContext, type FitContext } from '../method';
import { clamp, range } from '../numbers';
import { createRandom, shuffled } from '../random';
import { columnVariances, scaleGamma, type KernelCases } from './kernel-learner';
import type { Learner, Scores } from './learner';
import { OneVsRest } from './one-vs-rest';
import { withAdvice } from './svm-model';
import type { Tuning } from './tuning';

const MOST_FOLDS = 5;
const MOST_LABELLED = 3000;

export interface InnerFold extends KernelCases {
  readonly training: readonly number[];
  readonly heldOut: readonly number[];
}

function innerFolds(problem: Problem, seed: number): InnerFold[] {
  const { y, groups, classes } = problem;
  const random = createRandom(seed, 'inner folds');
  // One very rare class should not leave the others with half their cases to train on.
  const [, secondWidest] = groupsPerClass(y, groups, classes).sort((a, b) => b - a);
  const count = clamp(secondWidest, 2, MOST_FOLDS);
  const foldOf = foldsOfGroups(y, groups, classes, count, random);
  const unlabelled = shuffled(unlabelledRows(problem), random);
  return range(count).map((fold) => {
    const trains = (row: number) => foldOf.get(groups[row]) !== fold;
    const training = range(y.length).filter(trains);
    const labels = new Int32Array(problem.x.rows).fill(UNLABELLED);
    for (const row of training) labels[row] = y[row];
    const heldOut = range(y.length).filter((row) => !trains(row));
    return { labels, training, heldOut, unlabelled: unlabelled.filter(trains) };
  });
}

/** Stratified, grouped cross-validation inside one training part, on folds that every candidate shares. */
export class Validator {
  /** The rows that take part. Its `y` is the truth for every list of scores. */
  readonly problem: Problem;
  readonly folds: readonly InnerFold[];
  private readonly variances: readonly number[];

  /** Validators with one `seed` and the same labelled rows have the same folds. */
  constructor(
    problem: Problem,
    readonly learner: Learner<object, unknown>,
    private readonly params: object,
    private readonly seed: number,
    private readonly context: Pick<FitContext, 'note'>,
  ) {
    this.variances = columnVariances(problem.x);
    const share = Math.min(1, MOST_LABELLED / problem.y.length);
    if (share < 1) context.note(`Inner validation used a sample of about ${MOST_LABELLED} labelled cases.`);
    const labelled = stratifiedSample(
      range(problem.y.length),
      problem.y,
      share,
      createRandom(seed, 'sample'),
    );
    const unlabelled = learner.usesUnlabelled ? unlabelledRows(problem) : [];
    const whole = labelled.length + unlabelled.length === problem.x.rows;
    this.problem = whole ? problem : withRows(problem, labelled, unlabelled);
    this.folds = innerFolds(this.problem, seed);
  }

  scaleGamma(features: readonly number[]): number {
    const variances: number[] = [];
    for (const column of columnsOfFeatures(this.problem, features)) variances.push(this.variances[column]);
    return scaleGamma(variances);
  }

  /** The out-of-fold scores of the labelled rows. */
  scores(features: readonly number[], tuning: Tuning | null): Scores {
    return this.learner.kernel && tuning
      ? this.sweepCosts(features, tuning.gamma, [tuning.cost])[0]
      : this.refitEachFold(features);
  }

  /** Out-of-fold scores at each cost, for the SVM family: one kernel matrix serves them all. */
  sweepCosts(features: readonly number[], gamma: number, costs: readonly number[]): Scores[] {
    const { x, classes } = this.problem;
    const svm = new OneVsRest(x, classes, gamma, columnsOfFeatures(this.problem, features));
    const swept: Scores[] = [];
    for (const cost of costs) swept.push(this.scoreFolds(svm, cost));
    if (!svm.converged)
      this.context.note('In inner validation, the SVM reached its iteration cap at least once.');
    return swept;
  }

  private scoreFolds(svm: OneVsRest, cost: number): Scores {
    const scores: Scores = new Array(this.problem.y.length);
    for (const fold of this.folds) {
      const advice = this.learner.kernel?.train(svm, fold, cost, this.params).advice;
      for (const row of fold.heldOut) {
        scores[row] = advice
          ? withAdvice(svm.scores(row), advice, () => svm.kernel.row(row))
          : svm.scores(row);
      }
    }
    return scores;
  }

  private refitEachFold(features: readonly number[]): Scores {
    const problem = withFeatures(this.problem, features);
    const scores: Scores = new Array(problem.y.length);
    this.folds.forEach(({ training, unlabelled, heldOut }, fold) => {
      // Labels that all come from one group leave nothing to train on.
      const part = training.length > 0 && withRows(problem, training, unlabelled);
      const context = quietContext(createRandom(this.seed, 'inner fit', fold));
      const found = part
        ? this.learner.score(this.learner.fit(part, this.params, context).model, takeRows(problem.x, heldOut))
        : heldOut.map(() => new Array<number>(problem.classes).fill(0));
      heldOut.forEach((row, i) => (scores[row] = found[i]));
    });
    return scores;
  }
}
