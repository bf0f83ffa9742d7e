// The one test of whether a pipeline is better than another on the same cases.
import { clamp } from '../numbers';
import { criticalValue, type Estimate } from './intervals';
import { aucOf, clustered, type Measure } from './measures';
import { criticalFor } from './metrics';
import type { ScoredCase } from './predictions';

/**
 * A measure of `ours` less that of `theirs`, or of `ours` alone. For the AUC this is the test of DeLong, DeLong and
 * Clarke-Pearson (1988), in which a unit's cases count together (Obuchowski 1997).
 * `byModel` adds what the splits' models differ by beyond their cases (Cameron, Gelbach and Miller 2011). A study needs
 * that, as its few labels make them differ by far more than `overlap` allows for.
 */
export function pairedTest(
  measure: Measure,
  ours: readonly ScoredCase[],
  theirs: readonly ScoredCase[] | null,
  overlap: number,
  byModel = false,
): Estimate {
  const own = measure(ours);
  const other = theirs && measure(theirs);
  const both = [...ours, ...(theirs ?? [])];
  const parts = [...own.parts, ...(other?.parts.map((part) => -part) ?? [])];
  const units = clustered(parts, (at) => both[at].unit);
  const models = byModel && clustered(parts, (at) => both[at].split);
  let reach = criticalFor(ours) * Math.sqrt(overlap * units.variance);
  if (models && models.count > 1) {
    const entries = clustered(parts, (at) => both[at].row * both.length + (both[at].split ?? 0));
    const beyondCases = (models.variance * models.count) / (models.count - 1) - entries.variance;
    // Models that all agree are no proof of certainty: allow at least for one changed case.
    const ofModels = criticalValue(models.count - 1) * Math.sqrt(Math.max(beyondCases, 1 / units.count ** 2));
    reach = Math.hypot(reach, ofModels);
  }
  const value = own.value - (other?.value ?? 0);
  return { value, low: clamp(value - reach, other ? -1 : 0, 1), high: Math.min(value + reach, 1) };
}

/** Null unless two units are on each side of every class that counts. */
export function aucGain(
  ours: readonly ScoredCase[],
  theirs: readonly ScoredCase[],
  positive: number | null,
  overlap = 1,
): Estimate | null {
  const units = (keeps: (truth: number) => boolean) =>
    new Set(ours.flatMap(({ truth, unit }) => (keeps(truth) ? unit : []))).size;
  const labels = positive === null ? [...new Set(ours.map(({ truth }) => truth))] : [positive];
  const tooFew = (label: number) =>
    units((truth) => truth === label) < 2 || units((truth) => truth !== label) < 2;
  if (labels.some(tooFew)) return null;
  const gain = pairedTest((cases) => aucOf(cases, positive), ours, theirs, overlap);
  return Number.isNaN(gain.value) ? null : gain;
}
