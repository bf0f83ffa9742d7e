import { describeDirection } from '../../evaluation/feature-alone';
import { equationsOf, type Equation, type Term } from '../../experiment/model/equation';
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
  folded,
  halves,
  meeting,
  paragraph,
  placed,
  table,
  type Blocks,
  type Sentences,
  type Text,
} from '../document';
import { formatMeasure, withDetail } from './cells';

const PRINTED_DISTRIBUTIONS = 4;
/** A longer equation is not written out. */
const MOST_TERMS = 100;

const significant = (value: number, digits = 5) =>
  String(Number(value.toPrecision(digits))).replace('-', '−');

export function formatEquation({ of, against, intercept, terms }: Equation): string {
  const parts = terms.map(({ feature, level, coefficient }) => {
    const value = level === undefined ? feature : `[${feature} is ${level}]`;
    return `${coefficient < 0 ? '−' : '+'} ${significant(Math.abs(coefficient))} × ${value}`;
  });
  return [`Log odds of ${of} against ${against} = ${significant(intercept)}`, ...parts].join(' ');
}

function equationNote([{ calibrated, of }, ...others]: readonly Equation[]): string {
  if (!calibrated)
    return 'The labels were too few to calibrate, so these odds order the cases but are no risks.';
  return others.length === 0
    ? `The risk of ${of} is 1 / (1 + exp(−log odds)).`
    : 'A class’s risk is its odds divided by 1 plus the sum of all these odds.';
}

/** With these, the equation gives the model's own risk for any case. */
function edgesTable(terms: readonly Term[], titleOf: (feature: string) => string): Blocks {
  const title = 'Extreme and missing values';
  const rows = terms.map(({ feature, level, fill, limits }) => [
    level === undefined ? titleOf(feature) : `${titleOf(feature)} is ${level}`,
    ...[limits?.[0], limits?.[1], fill].map((value) => (value === undefined ? '–' : significant(value))),
  ]);
  return folded(
    title,
    table(title, ['Feature', 'Take at least', 'Take at most', 'If missing, take'], rows, { figuresFrom: 1 }),
  );
}

export function equationBlocks(result: ExperimentResult): Blocks {
  const equations = equationsOf(result.model);
  if (equations.length === 0) return null;
  const titleOf = featureTitles(result);
  const odds = ({ of, against, terms }: Equation) =>
    table(
      `Odds of ${of} against ${against}`,
      ['Feature', 'For', 'Odds ratio'],
      terms.map((term) => [
        titleOf(term.feature),
        term.level === undefined
          ? `a rise of ${significant(term.per)}`
          : `"${term.level}" against "${term.reference}"`,

        significant(term.oddsRatio, 3),
      ]),
      {
        figuresFrom: 2,
        note: 'The ridge penalty pulls these towards 1. They have no intervals, since ones that ignore the choosing of the features would be too narrow.',
      },
    );
  const { length } = equations[0].terms;
  if (length > MOST_TERMS)
    return [
      placed('screen', equations.map(odds)),
      paragraph(
        `The equation’s ${counted(length, 'term')} are too many to print. The model file has them all.`,
      ),
    ];
  return [
    equations.map((equation) => [odds(equation), meeting('22', paragraph(formatEquation(equation)))]),
    paragraph(equationNote(equations)),
    edgesTable(equations[0].terms, titleOf),
  ];
}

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
