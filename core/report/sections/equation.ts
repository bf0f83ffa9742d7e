// A linear model as one table, which is all that is needed to work out its risk by hand.
import { roundWithin } from '../../data/coarse';
import { withUnit } from '../../data/recipe';
import { equationsOf, type Equation, type Term } from '../../experiment/model/equation';
import { modelPredictors, scoredUnit, type TrainedModel } from '../../experiment/model/trained-model';
import { outcomeWords } from '../../models/score-card';
import { counted } from '../../wording';
import { meeting, paragraph, placed, table, type Blocks, type Sentences } from '../document';

/** A longer equation is not written out. */
const MOST_TERMS = 100;
/** What all the rounding together may move the log odds by. That is at most 0.1 points of a risk in percent. */
const TOLERANCE = 0.004;
/** In units of its spread, how far a value without limits may lie out and still be within the tolerance. */
const FAR_OUT = 1000;

type TitleOf = (feature: string) => string;

const written = (value: number) => String(value).replace(/^-/, '−');
const significant = (value: number, digits: number) => written(Number(value.toPrecision(digits)));
/** With the fewest decimals that keep it within `error`. */
const rounded = (value: number, error: number) =>
  roundWithin(value, 1.5 * 10 ** Math.floor(Math.log10(2 * error)));

/** A report has no median, limit or cut point of a column that the disclosure gate withholds. */
export function withheldSentence({ pipeline: { encoders } }: TrainedModel): Sentences {
  const withheld = encoders.find((one) => one.type === 'numeric' && Number.isNaN(one.fill));
  return (
    withheld && `The model is not written out, as it rests on “${withheld.name}”, whose values are withheld.`
  );
}

export const oneCaseSentence = (model: TrainedModel): Sentences =>
  model.byPatient &&
  `This is the risk of one case. The app pools the cases of a ${scoredUnit(model)} that has several, and the figures are by ${scoredUnit(model)}.`;

/** It is measured from a round, usual value in round steps, so that its coefficient is of a size that can be read. */
function numberLine({ coefficient, fill, limits, spread = 1 }: Term, error: number) {
  const step = Number(`1e${Math.round(Math.log10(spread))}`);
  const centre = roundWithin(fill, 1.5 * step);
  const reach = limits ? Math.max(...limits.map((limit) => Math.abs(limit - centre))) : FAR_OUT * spread;
  const value = (own: number) => written(rounded(own, Math.min(spread / 100, error / Math.abs(coefficient))));
  const shifted = centre === 0 ? 'value' : `(value ${centre < 0 ? '+' : '−'} ${Math.abs(centre)})`;
  const factor = written(rounded(coefficient * step, (error * step) / Math.max(reach, step)));
  return {
    atCentre: coefficient * centre,
    cells: [
      `${limits ? `${value(limits[0])} to ${value(limits[1])}` : 'Any'}; if missing, ${value(fill)}`,
      `${factor} × ${shifted}${step === 1 ? '' : ` / ${step}`}`,
    ],
  };
}

function equationTable({ of, against, intercept, terms, categories }: Equation, titleOf: TitleOf): Blocks {
  const numbers = terms.filter(({ level }) => level === undefined);
  // A number is rounded twice: in its coefficient, and in its limit or what fills it in.
  const error = TOLERANCE / (1 + 2 * numbers.length + categories.length);
  const amount = (value: number) => written(rounded(value, error));
  const lines = numbers.map((term) => ({ title: titleOf(term.feature), ...numberLine(term, error) }));
  const levelRows = categories.flatMap(({ feature, reference, missing, other }) =>
    [
      [`“${reference}”`, '0'],
      ...terms.flatMap((one) =>
        one.feature === feature ? [[`“${one.level}”`, amount(one.coefficient)]] : [],
      ),
      ['Any other', amount(other)],
      ['Missing', amount(missing)],
    ].map((cells) => [titleOf(feature), ...cells]),
  );
  const start = lines.reduce((total, { atCentre }) => total + atCentre, intercept);
  const whole = table(
    `Log odds of ${of} against ${against} = the sum of the last column`,
    ['Feature', 'Value', 'Add'],
    [['Every case', '', amount(start)], ...lines.map(({ title, cells }) => [title, ...cells]), ...levelRows],
    {
      figuresFrom: 2,
      note: numbers.some(({ limits }) => limits)
        ? 'For a value outside its range, take the nearer end of the range.'
        : undefined,
    },
  );
  return whole && meeting('22', { ...whole, unabridged: true });
}

const oddsTable = ({ of, against, terms }: Equation, titleOf: TitleOf) =>
  table(
    `Odds of ${of} against ${against}`,
    ['Feature', 'For', 'Odds ratio'],
    terms.map((term) => [
      titleOf(term.feature),
      term.level === undefined ? `a rise of ${term.per}` : `"${term.level}" against "${term.reference}"`,
      significant(term.oddsRatio, 3),
    ]),
    {
      figuresFrom: 2,
      note: 'The ridge penalty pulls these towards 1. They have no intervals, since ones that ignore the choosing of the features would be too narrow.',
    },
  );

function riskSentence(
  [{ calibrated, against }, ...others]: readonly Equation[],
  model: TrainedModel,
): string {
  if (!calibrated)
    return 'The labels were too few to calibrate, so these odds order the cases but are no risks.';
  return others.length === 0
    ? `The risk of ${outcomeWords(model)} is 1 / (1 + exp(−log odds)). The calibration is already in these numbers.`
    : `A class’s odds are exp(log odds), and those of ${against} are 1. Its risk is its odds divided by the sum of every class’s odds.`;
}

/** Nothing unless the model is linear in its features. */
export function equationBlocks(model: TrainedModel): Blocks {
  const equations = equationsOf(model);
  if (equations.length === 0) return null;
  const titles = new Map(modelPredictors(model).map(({ name, info }) => [name, info?.title]));
  const titleOf: TitleOf = (feature) => titles.get(feature) ?? withUnit(feature, model.origin);
  const odds = equations.map((one) => oddsTable(one, titleOf));
  const { length } = equations[0].terms;
  if (length > MOST_TERMS)
    return [
      paragraph(
        `The equation’s ${counted(length, 'term')} are too many to print. The model file has them all.`,
      ),
      placed('screen', odds),
    ];
  if (withheldSentence(model)) return [paragraph(withheldSentence(model)), odds];
  return [
    equations.map((one) => equationTable(one, titleOf)),
    paragraph(riskSentence(equations, model), oneCaseSentence(model)),
    odds,
  ];
}
