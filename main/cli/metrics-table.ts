import { METRIC_NAMES, METRIC_TITLES, type Metrics } from '@core/evaluation/metrics';
import { formatEstimate } from '@core/evaluation/wording';
import { textTable } from './output';

/** A column for each model, by its heading. */
export function metricsTable(models: Readonly<Record<string, Metrics>>): string {
  return textTable([
    ['With 95% intervals', ...Object.keys(models)],
    ...METRIC_NAMES.map((name) => [
      METRIC_TITLES[name],
      ...Object.values(models).map((metrics) => formatEstimate(metrics[name], name)),
    ]),
  ]);
}

export function confusionTable(classes: readonly string[], confusion: readonly number[][]): string {
  return textTable([['True \\ predicted', ...classes], ...confusion.map((row, c) => [classes[c], ...row])]);
}
