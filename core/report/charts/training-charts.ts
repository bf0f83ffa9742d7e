import type { ExperimentResult } from '../../experiment/results/result';
import { descendingOrder } from '../../numbers';
import type { SearchStep } from '../../selectors/selector';
import { counted } from '../../wording';
import type { BarChart, Chart, LineChart } from './chart';
import { featureTitles } from './feature-charts';

const MOST_MAPPED = 30;
const GENERATION = { title: 'Generation', whole: true };

const along = (search: readonly SearchStep[], key: keyof SearchStep) =>
  search.flatMap(({ generation: x, [key]: y }) => (y === undefined ? [] : { x, y }));

export function fitnessChart(search: readonly SearchStep[], title = 'Search fitness'): LineChart {
  return {
    kind: 'lines',
    title,
    help: 'Fitness steers the search for features. It comes from the training cases and is optimistic: it is not the model’s accuracy.',
    series: [
      { name: 'Best candidate', ink: 'accent', points: along(search, 'bestFitness') },
      { name: 'Mean of the candidates', ink: 'muted', points: along(search, 'meanFitness') },
    ],
    x: GENERATION,
    y: { title: 'Search fitness (not accuracy)' },
  };
}

/** Empty where there was no search. */
export function searchCharts(search: readonly SearchStep[]): LineChart[] {
  if (search.length === 0) return [];
  if (along(search, 'scaleFactor').length === 0) return [fitnessChart(search)];
  return [
    fitnessChart(search),
    {
      kind: 'lines',
      title: 'Adaptation of F and Cr',
      help: 'The search tunes its own step size (F) and how much it mixes candidates (Cr) towards what has worked.',
      series: [
        { name: 'Scale factor F', ink: 'accent', points: along(search, 'scaleFactor') },
        { name: 'Crossover rate Cr', ink: 'text', points: along(search, 'crossoverRate') },
      ],
      x: GENERATION,
      y: { title: 'Mean value', min: 0, max: 1 },
    },
  ];
}

export function adviceChart({ advice }: Pick<ExperimentResult['final'], 'advice'>): BarChart {
  return {
    kind: 'bars',
    title: 'Advice trace',
    help: 'Unlabelled cases join the training in batches. Where the SVM is unsure, a nearby labelled case that it gets wrong can overrule it.',
    labels: advice.map((_, batch) => String(batch + 1)),
    series: [
      { name: 'SVM was confident', ink: 'strongLine', values: advice.map(({ confident }) => confident) },
      {
        name: 'Unsure, label kept',
        ink: 'accent',
        values: advice.map(({ queries, overridden }) => queries - overridden.length),
      },
      { name: 'Overruled by advice', ink: 'text', values: advice.map(({ overridden }) => overridden.length) },
    ],
    category: 'Batch',
    value: { title: 'Unlabelled cases', whole: true },
    stacked: true,
  };
}

/** Empty for a run without a Pareto front. */
export function paretoCharts(result: ExperimentResult): Chart[] {
  if (!result.features.pareto) return [];
  const { solutions, chosen, features, model } = result.features.pareto;
  const titleOf = featureTitles(result);
  const points = solutions.map(({ norm, error }) => ({ x: norm, y: error }));
  const mapped = descendingOrder(solutions[chosen].relevance).slice(0, MOST_MAPPED);
  const values = mapped.map((feature) => solutions.map(({ relevance }) => relevance[feature]));
  return [
    {
      kind: 'lines',
      title: 'Pareto front',
      help: `${counted(solutions.length, model === 'svm' ? 'SVM' : 'network')}, from rigid on the left to flexible on the right. No other is both simpler and a closer fit. Solution ${chosen + 1} was chosen. This error is on the training labels, not on held-out cases.`,
      series: [
        { name: 'Pareto solutions', ink: 'accent', look: 'dots', points },
        { name: `Chosen: solution ${chosen + 1}`, ink: 'text', look: 'mark', points: [points[chosen]] },
      ],
      x: { title: 'Complexity (norm of the weights)' },
      y: { title: 'Training error' },
    },
    {
      kind: 'matrix',
      title: 'Relevance of each feature in each solution',
      help: `Each solution labels the unlabelled cases, and the features are scored against those labels. The chosen solution is outlined.${features.length > mapped.length ? ` Its top ${mapped.length} features are shown.` : ''}`,
      x: {
        title: 'Solution, from rigid to flexible',
        labels: solutions.map((_, index) => `${index + 1}${index === chosen ? ' (chosen)' : ''}`),
      },
      y: { title: 'Feature', labels: mapped.map((feature) => titleOf(features[feature])) },
      values,
      captions: values.map((row) => row.map((value) => value.toFixed(2))),
      measure: 'Relevance',
      marked: chosen,
    },
  ];
}
