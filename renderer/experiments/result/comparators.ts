import type { ExperimentResult } from '@core/experiment/result';

/** The simpler models that were tested on the same folds. */
export function comparatorsOf({ labelledOnly, allFeatures }: ExperimentResult) {
  return [
    { name: 'Labelled cases only', ink: 'muted', ...labelledOnly },
    { name: 'All features', ink: 'text', ...allFeatures },
  ] as const;
}
