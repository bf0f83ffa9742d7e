// A score on paper, in the words that the window, the manuscript, the terminal and the calculator share.
import { formatEstimate, formatGain } from '../../evaluation/wording';
import { RECOMMENDED } from '../../experiment/fitting/comparators';
import type { TrainedModel } from '../../experiment/model/trained-model';
import type { ExperimentResult } from '../../experiment/results/result';
import { groupBy } from '../../group-by';
import { scoreCardOf, type CardItem, type ScoreCard } from '../../models/score-card';
import { counted, percent } from '../../wording';
import {
  halves,
  meeting,
  paragraph,
  placed,
  sentencesOf,
  table,
  type Blocks,
  type Sentences,
} from '../document';
import { oneCaseSentence, withheldSentence } from './equation';

/** The other categories that score as the commonest does are "any other". */
const MOST_NAMED = 4;

const written = (cut: number) => String(cut).replace(/^-/, '−');

function rangeWords(from: number | null, below: number | null, isYesNo: boolean): string {
  if (below === null)
    return from === null ? 'Any value' : isYesNo ? '1 (or more)' : `${written(from)} or more`;
  if (from === null) return isYesNo ? '0 (under 1)' : `Under ${written(below)}`;
  return `${written(from)} to under ${written(below)}`;
}

/** An item's lines. Every value, a missing one too, belongs to exactly one. */
export function itemLines({ bands, missing, isYesNo }: CardItem): { words: string; points: number }[] {
  const ranges = bands.filter((band) => 'below' in band);
  const ofMissing = ranges.findIndex(({ points }) => points === missing);
  const levels = groupBy(
    bands.filter((band) => 'level' in band),
    ({ points }) => points,
  );
  return [
    ...ranges.map(({ below, points }, at) => ({
      words: `${rangeWords(ranges[at - 1]?.below ?? null, below, isYesNo)}${at === ofMissing ? ', or missing' : ''}`,
      points,
    })),
    ...[...levels]
      .sort(([a], [b]) => a - b)
      .map(([points, own]) => {
        const names = own.map(({ level }) => `“${level}”`);
        const words = points === missing ? [...names.slice(0, MOST_NAMED), 'any other, or missing'] : names;
        return { words: words.join(', '), points };
      }),
  ];
}

export function riskWords(risk: number): string {
  return risk < 0.0005 ? 'under 0.1%' : risk >= 0.9995 ? 'over 99.9%' : percent(risk);
}

export const NO_RISKS =
  'The labels were too few to calibrate, so a total orders the cases but gives no risk.';

export function cutOffSentences(
  { of, calledFrom, sensitiveFrom, risks }: ScoreCard,
  target: unknown,
): string[] {
  const risk = risks.find(({ total }) => total === sensitiveFrom)?.risk ?? null;
  return sentencesOf([
    calledFrom !== null && `A case is called ${of} at ${counted(calledFrom, 'point')} or more.`,
    sensitiveFrom !== null &&
      `${aimOf(target)}, take ${counted(sensitiveFrom, 'point')} or more${risk === null ? '' : `, where the risk is ${riskWords(risk)}`}.`,
  ]);
}

/** An imported model's record of its spec may hold anything. */
export const aimOf = (target: unknown) =>
  `To aim at ${typeof target === 'number' ? `a sensitivity of ${percent(target)}` : 'the target sensitivity'}`;

export const riskTable = ({ of, risks }: ScoreCard) =>
  table(
    `From the total to the risk of ${of}`,
    ['Total', 'Risk'],
    risks.flatMap(({ total, risk }) => (risk === null ? [] : [[counted(total, 'point'), riskWords(risk)]])),
  );

/** Nothing unless the model is a points score. `target` is the sensitivity that its second threshold aims at. */
export function cardBlocks(model: TrainedModel, target: unknown): Blocks {
  const card = scoreCardOf(model);
  if (!card) return null;
  if (withheldSentence(model)) return paragraph(withheldSentence(model));
  const points = table(
    `Points for ${card.of}`,
    ['Item', 'Value', 'Points'],
    card.items.flatMap((item) =>
      itemLines(item).map(({ words, points }, at) => [
        [{ text: item.title, ...(at === 0 && { style: 'strong' as const }) }],
        words,
        String(points),
      ]),
    ),
    { figuresFrom: 2, note: 'Take one line for each item, and add up the points.' },
  );
  const risks = riskTable(card);
  return [
    paragraph(!risks && NO_RISKS, cutOffSentences(card, target), oneCaseSentence(model)),
    halves(
      meeting('22', points && { ...points, unabridged: true }),
      risks && { ...risks, continues: true, unabridged: true },
    ),
  ];
}

function costSentence({ crossValidation: { metrics, comparators } }: ExperimentResult): Sentences {
  const rival = comparators.find(({ key }) => key === RECOMMENDED);
  return (
    rival?.aucGain &&
    `In cross-validation, with its items, bands and whole points chosen afresh in each fold, the score had an AUC of ${formatEstimate(metrics.auc, 'auc')}. Recommended had ${formatEstimate(rival.metrics.auc, 'auc')} on the same splits, so the score’s difference is ${formatGain(rival.aucGain)}.`
  );
}

export const runCardBlocks = (result: ExperimentResult): Blocks =>
  placed('main', paragraph(costSentence(result)), cardBlocks(result.model, result.spec.targetSensitivity));
