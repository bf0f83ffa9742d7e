import { describeDirection } from '../../evaluation/feature-alone';
import type { ExperimentResult } from '../../experiment/results/result';
import { counted, formatCount } from '../../wording';
import type { ClassColours } from '../charts/chart';
import {
  distributionChart,
  featureTitles,
  formatImportance,
  rankingChart,
  stabilityChart,
} from '../charts/feature-charts';
import {
  choice,
  figure,
  halves,
  paragraph,
  placed,
  table,
  type Blocks,
  type Sentences,
  type Text,
} from '../document';
import { formatMeasure, withDetail } from './cells';

const PRINTED_DISTRIBUTIONS = 4;

function chanceSentence({ features: { ranking, chosenByChance }, folds }: ExperimentResult): Sentences {
  if (!chosenByChance) return null;
  const always = ranking.filter(({ foldShare }) => foldShare === 1).length;
  const expected = Math.round(chosenByChance[folds.length] * ranking.length);
  return `${counted(always, 'feature was', 'features were')} chosen in all ${folds.length} folds. Folds share most of their cases, so a table of pure noise could give about ${expected}.`;
}

export function featureTable(result: ExperimentResult): Blocks {
  const { folds, classes, final, data, spec } = result;
  const { ranking, importance, chosenByChance } = result.features;
  const titleOf = featureTitles(result);
  const importances = new Map(importance.map((one) => [one.feature, one]));
  const dropsSome = ranking.some(({ selected }) => !selected);
  return table(
    'All features',
    ['Feature', 'Final model', 'Rank', 'AUC alone', 'AUC lost if scrambled', 'Score', 'Chosen in folds'],
    ranking.map(({ feature, info, selected, score, foldShare }, place): Text[] => {
      const own = importances.get(feature);
      const times = Math.round(foldShare * folds.length);
      return [
        withDetail(titleOf(feature), info && `${info.family}: ${info.meaning}`),
        dropsSome ? [selected ? { text: 'Used', tone: 'info' } : { text: 'Left out', tone: 'plain' }] : '–',
        spec.selector === 'none' ? '–' : formatCount(place + 1),
        own?.alone ? withDetail(own.alone.auc.toFixed(2), describeDirection(own.alone, classes)) : '–',
        own
          ? withDetail(
              formatImportance(own),
              own.cluster !== feature && `Near-copy of ${titleOf(own.cluster)}`,
            )
          : '–',
        spec.selector === 'none' ? '–' : formatMeasure(score),
        chosenByChance || result.features.stability !== null
          ? withDetail(
              `${times} of ${folds.length}`,
              times > 0 &&
                chosenByChance &&
                `Noise does so ${Math.round(100 * chosenByChance[times])}% of the time`,
            )
          : '–',
      ];
    }),
    {
      figuresFrom: 2,
      note: `The final model uses ${formatCount(final.selected.length)} of ${counted(data.features, 'feature')}. AUC alone describes the training cases, with no model.`,
    },
  );
}

export function distributionChoice(result: ExperimentResult, colours: ClassColours): Blocks {
  const { distributions } = result.features;
  const options = distributions.map((one) => {
    const medians = (one.boxes ?? []).flatMap((box, label) =>
      box
        ? `${result.classes[label]}: median ${formatMeasure(box.median)}, middle half ${formatMeasure(box.q1)} to ${formatMeasure(box.q3)}.`
        : [],
    );
    return {
      name: featureTitles(result)(one.feature),
      blocks: () => [figure(distributionChart(result, one, colours)), placed('screen', paragraph(medians))],
    };
  });
  return choice('Feature to show by class', options, PRINTED_DISTRIBUTIONS);
}

export const selectionBlocks = (result: ExperimentResult): Blocks => [
  halves(
    result.features.importance.length > 0 && figure(rankingChart(result)),
    figure(stabilityChart(result)),
  ),
  paragraph(chanceSentence(result)),
];
