import { columnsOfFeatures, featureCount, labelledPart, withFeatures, type Problem } from '../data/problem';
import { columnVariances, tableColumn, takeColumns } from '../data/table';
import { innerSplits, outOfFoldScores, type InnerSplits } from '../learners/inner-folds';
import { logistic, USUAL_PENALTY } from '../learners/logistic';
import { smoothAuc, type SmoothAuc } from '../learners/smooth-auc';
import { usualTuning } from '../learners/svm/validator';
import { svm } from '../learners/svm/kernel-learner';
import { scaleGamma, svmParams, type SvmParams } from '../learners/svm/params';
import { argMax, dot, mean, range, sum } from '../numbers';
import { linkedFeatures, nearCopyTest, withoutCopies } from './near-copies';
import { sampleOfCases } from './screened/rankings';
import { ledBy, rivalRankings, scoresByPlace, type Ranking, type RivalRankings } from './screened/rankings';
import type { SelectContext, Selector } from './selector';

/** As a share of a column's own variance. It keeps the small remainder of a redundant feature from looking useful. */
const RIDGE = 0.2;

function unitLength(values: ArrayLike<number>): Float64Array {
  const centre = mean(values);
  const centred = new Float64Array(values).map((value) => value - centre);
  const length = Math.sqrt(dot(centred, centred)) || 1;
  return centred.map((value) => value / length);
}

/** Forward least squares on a labelled problem: each next feature explains the most of what the earlier ones left. */
export function forwardOrder(problem: Problem, candidates: readonly number[], most: number): number[] {
  const { x, y, classes } = problem;
  const targets = range(classes)
    .slice(classes === 2 ? 1 : 0)
    .map((label) => unitLength(y.map((own) => Number(own === label))));
  const left = candidates.map((feature) => ({
    feature,
    columns: columnsOfFeatures(problem, [feature]).map((column) => unitLength(tableColumn(x, column))),
  }));
  const gainOf = (column: Float64Array) =>
    sum(targets.map((target) => dot(column, target) ** 2)) / (dot(column, column) + RIDGE);
  const order: number[] = [];
  while (order.length < most && left.length > 0) {
    const [next] = left.splice(argMax(left.map(({ columns }) => Math.max(...columns.map(gainOf)))), 1);
    order.push(next.feature);
    for (const column of next.columns) {
      const squares = dot(column, column) + RIDGE;
      for (const other of [...targets, ...left.flatMap(({ columns }) => columns)]) {
        const part = dot(column, other) / squares;
        for (let i = 0; i < other.length; i++) other[i] -= part * column[i];
      }
    }
  }
  return order;
}

/** With few labels hardly any two sizes can be told apart, so a size may never give up more AUC than this. */
const MOST_GIVEN_UP = 0.005;
/** The first few of a ranking from few labels are mostly luck, so each halving below this size must gain half a case. */
const SAFE_SIZE = 10;

/** The smallest of the rising `sizes` whose inner AUC cannot be told from the best. */
export function smallestGoodSize(sizes: readonly number[], aucs: readonly SmoothAuc[]): number {
  const halfCase = 0.5 / aucs[0].parts.length;
  const merits = aucs.map(({ value }, i) => value - halfCase * Math.max(0, Math.log2(SAFE_SIZE / sizes[i])));
  // Each size is read together with its neighbours, since one of many noisy figures is bound to be lucky.
  const steadied = merits.map((own, i) => mean([merits[i - 1] ?? own, own, merits[i + 1] ?? own]));
  const best = argMax(steadied);
  const isAsGood = (_: number, i: number) => {
    // It must be as good by itself and with the next two, as the start of a plateau is.
    const merit = Math.min(merits[i], mean(merits.slice(i, i + 3)));
    return steadied[best] - merit <= Math.min(MOST_GIVEN_UP, aucs[best].errorOfGap(aucs[i]));
  };
  return sizes.find(isAsGood) ?? sizes[best];
}

const SIZES = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20];
const LARGEST = SIZES[SIZES.length - 1];
/** Rankings are compared at these sizes whatever size is asked for, so that a larger panel holds the smaller ones. */
const COMPARED_SIZES = [3, 6, 12];
const FORWARD_CANDIDATES = 60;
/** The standard errors by which another ranking must beat the first. */
const DOUBT = 0.5;

/** Inner AUC, with each fold on its own features. It uses logistic regression for a linear learner, and else the plain SVM. */
function innerAuc(
  splits: InnerSplits,
  byFold: readonly Ranking[],
  params: SvmParams,
  context: SelectContext,
) {
  const scores = outOfFoldScores(splits, (whole, heldOut, fold) => {
    const training = withFeatures(whole, byFold[fold]);
    const x = takeColumns(heldOut, columnsOfFeatures(whole, byFold[fold]));
    if (context.linear) {
      const settings = { classWeight: params.classWeight, penalty: USUAL_PENALTY };
      return logistic.score(logistic.train(training, settings, context).model, x);
    }
    const tuning = usualTuning(params, scaleGamma(columnVariances(training.x)));
    return svm.score(svm.fit(training, { ...params, ...tuning }, context).model, x);
  });
  return smoothAuc(splits.problem.y, scores);
}

export const panel: Selector<SvmParams> = {
  title: 'Short panel',
  help: 'Keeps the fewest features that inner validation cannot tell from the best, and no near-copies.',
  params: svmParams,
  select(problem, params, context) {
    const features = featureCount(problem);
    const linked = linkedFeatures(problem);
    const areCopies = nearCopyTest(problem);
    const labelled = labelledPart(problem);
    const sample = sampleOfCases(labelled, context);
    const rank = ({ part, rivals }: RivalRankings) => {
      const forward = forwardOrder(part, rivals[0].slice(0, FORWARD_CANDIDATES), LARGEST);
      return [...rivals, ledBy(forward, rivals[0])].map((ranking) => {
        const distinct = withoutCopies(ranking, areCopies, LARGEST);
        return { order: ledBy(distinct, ranking), distinct: distinct.length };
      });
    };
    const splits = innerSplits(sample, false, context);
    const ranked = rivalRankings(labelled, splits, linked, context);
    const byFold = ranked.byFold.map(rank);
    const tops = (rival: number, size: number) => byFold.map((own) => own[rival].order.slice(0, size));
    const aucOf = (rival: number, size: number) => innerAuc(splits, tops(rival, size), params, context);
    const compared = [...new Set(COMPARED_SIZES.map((size) => Math.min(size, Math.ceil(features / 2))))];
    const trials = byFold[0].map((_, one) => compared.map((size) => aucOf(one, size)));
    const rival = argMax(
      trials.map((own) => mean(own.map((auc, i) => auc.value - DOUBT * auc.errorOfGap(trials[0][i])))),
    );
    context.progress(0.5);

    const { order, distinct } = rank(ranked.ofAll())[rival];
    const sizesUpTo = (most: number) => [...SIZES.filter((size) => size < most), Math.min(most, LARGEST)];
    const sizes = sizesUpTo(distinct);
    const size =
      context.size === 'auto'
        ? smallestGoodSize(
            sizes,
            sizes.map((one) => aucOf(rival, one)),
          )
        : context.size;
    if (size > distinct && distinct < LARGEST) {
      context.note(
        'Fewer features than were asked for differ from one another, so the panel has near-copies.',
      );
    }
    return {
      scores: scoresByPlace(order),
      selected: order.slice(0, size),
      ...(sample === labelled && { byInnerFold: tops(rival, size) }),
      ...(context.size === 'auto' && { sizes: sizesUpTo(features) }),
    };
  },
};
