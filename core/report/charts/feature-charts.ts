import { withUnit } from '../../data/recipe';
import type { Distribution } from '../../evaluation/distributions';
import type { Estimate } from '../../evaluation/intervals';
import { panelCurve, type ExperimentResult } from '../../experiment/results/result';
import { groupBy } from '../../group-by';
import { sum } from '../../numbers';
import {
  colourOf,
  type BarChart,
  type BarSeries,
  type ClassColours,
  type ForestChart,
  type LineChart,
} from './chart';

export const CHARTED_FEATURES = 15;

/** A measured image feature goes by its name in a clinician's words. */
export function featureTitles({
  features: { ranking },
  model,
}: ExperimentResult): (feature: string) => string {
  const titles = new Map(ranking.flatMap(({ feature, info }) => (info ? [[feature, info.title]] : [])));
  return (feature) => titles.get(feature) ?? withUnit(feature, model.origin);
}

export function rankingChart({ features: { ranking } }: ExperimentResult): BarChart {
  const top = ranking.slice(0, CHARTED_FEATURES);
  const scores = (kept: boolean) => top.map(({ score, selected }) => (selected === kept ? score : null));
  const series: BarSeries[] = [
    { name: 'In the final model', ink: 'accent', values: scores(true) },
    { name: 'Left out', ink: 'strongLine', values: scores(false) },
  ];
  return {
    kind: 'bars',
    title: 'Feature ranking',
    help: 'How the selection method scored each feature. Higher is more useful; it is not an effect size.',
    labels: top.map(({ feature, info }) => info?.title ?? feature),
    series: series.filter(({ values }) => values.some((value) => value !== null)),
    category: 'Feature',
    value: { title: 'Selection score' },
    horizontal: true,
    stacked: true,
  };
}

/** Null when no feature was dropped. */
export function stabilityChart(result: ExperimentResult): BarChart | null {
  const { ranking, stability } = result.features;
  if (stability === null) return null;
  const top = ranking.slice(0, CHARTED_FEATURES);
  return {
    kind: 'bars',
    title: 'Selection stability',
    help: `Each fold chose its own features. Nogueira’s index is ${stability.toFixed(2)}, where 1 is always the same choice.`,
    labels: top.map(({ feature, info }) => info?.title ?? feature),
    series: [{ name: 'Chosen', ink: 'accent', values: top.map(({ foldShare }) => foldShare) }],
    category: 'Feature',
    value: { title: 'Chosen in folds', min: 0, max: 1, percent: true },
    horizontal: true,
  };
}

export function distributionChart(
  result: ExperimentResult,
  { feature, bins, counts, boxes }: Distribution,
  colours: ClassColours,
): BarChart {
  const title = featureTitles(result)(feature);
  return {
    kind: 'bars',
    title: `Distribution by class: ${title}`,
    help: 'Among the labelled cases. The less the classes overlap, the more it tells alone.',
    labels: bins,
    series: result.classes.map((name, c) => ({
      name,
      ink: colourOf(colours, name) ?? c,
      values: counts[c].map((count) => count / (sum(counts[c]) || 1)),
    })),
    category: title,
    value: { title: 'Share of the class', percent: true },
    horizontal: boxes === null,
  };
}

export function formatImportance({ value, low, high }: Estimate): string {
  const shown = (end: number) =>
    end
      .toFixed(3)
      .replace(/^-(?=0\.000)/, '')
      .replace('-', '−');
  return `${shown(value)} (${shown(low)} to ${shown(high)})`;
}

/** A line for each cluster of near-copies. Null for a result that has no importance. */
export function importanceChart(result: ExperimentResult): ForestChart | null {
  const top = [...groupBy(result.features.importance, ({ cluster }) => cluster).values()].slice(
    0,
    CHARTED_FEATURES,
  );
  if (top.length === 0) return null;
  const titleOf = featureTitles(result);
  return {
    kind: 'forest',
    title: 'Held-out importance',
    help: `The AUC lost on held-out cases when a feature is scrambled. One that others can stand in for loses little.${top.some(({ length }) => length > 1) ? ' “+ 2” means with two near-copies.' : ''}`,
    category: 'Feature',
    value: { title: 'AUC lost (95% CI)' },
    neutral: 0,
    lines: top.map(([first, ...copies]) => ({
      name: copies.length > 0 ? `${titleOf(first.feature)} + ${copies.length}` : titleOf(first.feature),
      estimate: first,
      caption: formatImportance(first),
    })),
  };
}

export function panelChart({ crossValidation, final }: ExperimentResult): LineChart | null {
  const points = panelCurve(crossValidation).map(({ features: x, auc: y, low, high }) => ({
    x,
    y,
    low,
    high,
  }));
  if (points.length === 0) return null;
  const own = points.filter(({ x }) => x === final.selected.length).map(({ x, y }) => ({ x, y }));
  return {
    kind: 'lines',
    title: 'AUC by the number of features',
    help: 'Each fold ranked the features again without its held-out cases, and trained on its own best few. The final model’s size has the figure of the whole run, which chose it.',
    series: [
      { name: 'Held-out AUC', ink: 'accent', look: 'band', points },
      ...(own.length > 0
        ? [{ name: 'The final model’s size', ink: 'text', look: 'mark', points: own } as const]
        : []),
    ],
    x: { title: 'Features', ticks: points.map(({ x }) => x) },
    y: { title: 'AUC', max: 1 },
  };
}
