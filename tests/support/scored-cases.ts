import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { measure } from '@core/evaluation/metrics';
import { aucOf } from '@core/evaluation/measures';
import { argMax, range } from '@core/numbers';
import { createRandom, normal } from '@core/random';

export function casesOf(truth, scores, units = range(truth.length), weights = truth.map(() => 1)) {
  return truth.map((label, row) => ({
    ...{
      row,
      truth: label,
      scores: scores[row],
      predicted: argMax(scores[row]),
      probabilities: null,
      reachesThreshold: null,
    },
    ...{ weight: weights[row], unit: units[row], patient: units[row] },
  }));
}

export const plainAuc = ({ truth, scores }, positive) => aucOf(casesOf([...truth], scores), positive).value;

/**
 * The share of simulated studies whose 95% interval covers the true AUC. Scores are binormal; with
 * several cases to a patient, half of their variance is the patient's.
 */
export function aucCoverage({ auc, positives, negatives, perPatient = 1, studies }) {
  const random = createRandom(1, 'coverage', auc, positives, negatives, perPatient);
  const shift = Math.SQRT2 * normalQuantile(auc, 0, 1);
  const groups = range((positives + negatives) * perPatient).map((i) => Math.floor(i / perPatient));
  const truth = groups.map((patient) => Number(patient < positives));
  const covered = range(studies).filter(() => {
    const own = range(positives + negatives).map(() => normal(random));
    const values = groups.map(
      (patient, i) => shift * truth[i] + Math.SQRT1_2 * (own[patient] + normal(random)),
    );
    const scores = values.map((value) => [-value, value]);
    const { low, high } = measure(casesOf(truth, scores, groups), 1).metrics.auc;
    return low <= auc && auc <= high;
  });
  return covered.length / studies;
}
