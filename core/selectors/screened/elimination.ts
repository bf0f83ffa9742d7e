// Recursive feature elimination with the RBF kernel.
import { columnsOfFeatures, type Problem } from '../../data/problem';
import { columnVariances, takeColumns, takeRows } from '../../data/table';
import { pulledSquares } from '../../kernels/routines';
import { singleFits, type OneVsRest } from '../../learners/svm/one-vs-rest';
import { scaleGamma } from '../../learners/svm/params';
import { descendingOrder, range, sum } from '../../numbers';

const KEPT_EACH_ROUND = 0.75;

/** How fast the SVM's squared weights grow as each column is stretched: −Σ βᵢβⱼKᵢⱼ(xᵢ − xⱼ)², up to a factor. */
function columnWeights({ x, kernel }: OneVsRest): Float64Array {
  const weights = new Float64Array(x.cols);
  for (const { coefficients } of kernel.machines) {
    const support = range(x.rows).filter((row) => coefficients[row] !== 0);
    const betas = new Float64Array(support.map((row) => coefficients[row]));
    pulledSquares(takeRows(x, support), (i, pulls) => {
      const likeness = kernel.row(support[i]);
      for (let s = 0; s < i; s++) pulls[s] = betas[i] * betas[s] * likeness[support[s]];
    }).forEach((total, j) => (weights[j] -= total));
  }
  return weights;
}

/**
 * A labelled problem's features, the last to be dropped first. Unlike a filter, it sees when a
 * feature only repeats others.
 */
export function eliminationOrder(problem: Problem): number[] {
  const { x, y, spans, classes } = problem;
  const fit = singleFits(classes);
  const variances = columnVariances(x);
  const order = range(spans.length - 1);
  for (let left = order.length; left > 2; left = Math.floor(left * KEPT_EACH_ROUND)) {
    const features = order.slice(0, left);
    const columns = columnsOfFeatures(problem, features);
    const gamma = scaleGamma(columns.map((j) => variances[j]));
    const weights = columnWeights(fit(takeColumns(x, columns), gamma, [y, 1, 'balanced']));
    let at = 0;
    const totals = features.map((f) => sum(weights.subarray(at, (at += spans[f + 1] - spans[f]))));
    descendingOrder(totals).forEach((from, to) => (order[to] = features[from]));
  }
  return order;
}
