// A points model as it is written on paper.
import { cutsReached } from '../data/round-cuts';
import { encodedWidth, type Encoder } from '../data/encoding';
import { withUnit } from '../data/recipe';
import { probabilitiesOf } from '../evaluation/calibration';
import { modelPredictors, type TrainedModel } from '../experiment/model/trained-model';
import { eventName, within } from '../experiment/planning/horizon';
import { card, scoresOfTotal, type CardModel } from '../learners/card/card';
import { predictedClass } from '../learners/scores';
import { range, sum } from '../numbers';

/** A number is in the first band that it is `below`. The last has no end. */
export type Band = { below: number | null; points: number } | { level: string; points: number };

export interface CardItem {
  readonly feature: string;
  readonly title: string;
  readonly bands: readonly Band[];
  /** The points for a missing value, and for a category that is not listed. */
  readonly missing: number;
  /** It held nothing but 0 and 1. */
  readonly isYesNo: boolean;
}

export interface ScoreCard {
  /** What the points and risks are of, in words. */
  readonly of: string;
  readonly items: readonly CardItem[];
  /** Every total that can be reached, rising. There is no risk where the labels were too few to calibrate. */
  readonly risks: readonly { total: number; risk: number | null }[];
  /** The least total that is called that class, and the least for the target sensitivity. Null if none is. */
  readonly calledFrom: number | null;
  readonly sensitiveFrom: number | null;
}

/** Such as “malignant”, or “relapse” within 5 years. */
export const outcomeWords = ({ pipeline, positive, eventByTime, labelName }: TrainedModel) =>
  `“${eventByTime ? eventName(eventByTime, labelName) : pipeline.classes[positive ?? 1]}”${within(eventByTime)}`;

/** `steps` count their columns from the feature's first. */
function bandsOf(encoder: Encoder, steps: CardModel['steps']): Pick<CardItem, 'bands' | 'missing'> {
  const pointsAt = (column: number, value: number) =>
    sum(steps.map((step) => (step.column === column && value >= step.from ? step.points : 0)));
  if (encoder.type === 'categorical')
    return {
      bands: encoder.levels.map(({ name }, at) => ({ level: name, points: pointsAt(at, 1) })),
      missing: 0,
    };
  const { cuts = [], fill } = encoder;
  const bands = range(cuts.length + 1)
    .map((reached) => ({ below: cuts.at(reached) ?? null, points: pointsAt(0, reached) }))
    .filter(({ points }, at, all) => points !== all.at(at + 1)?.points);
  return { bands, missing: pointsAt(0, cutsReached(cuts, fill)) };
}

/** Points rise with the positive class, and each item's least is 0. Null unless the model is a points score. */
export function scoreCardOf(model: TrainedModel): ScoreCard | null {
  const { pipeline, calibration, threshold, origin } = model;
  if (pipeline.learner !== 'card') return null;
  const [learned, positive] = [card.model.parse(pipeline.model), model.positive ?? 1];
  const sign = positive === 1 ? 1 : -1;
  const predictors = modelPredictors(model);
  let [end, shift] = [0, 0];
  const items = pipeline.encoders.map((encoder, at): CardItem => {
    const start = end;
    end += encodedWidth(encoder);
    const { bands, missing } = bandsOf(
      encoder,
      learned.steps.map((step) => ({ ...step, column: step.column - start, points: sign * step.points })),
    );
    const least = Math.min(...bands.map(({ points }) => points));
    shift += least;
    return {
      feature: encoder.name,
      title: predictors[at].info?.title ?? withUnit(encoder.name, origin),
      bands: bands.map((band) => ({ ...band, points: band.points - least })),
      missing: missing - least,
      isYesNo: encoder.type === 'numeric' && encoder.limits !== undefined,
    };
  });
  const totals = items
    .reduce(
      (sums, { bands }) => [...new Set(sums.flatMap((one) => bands.map(({ points }) => one + points)))],
      [0],
    )
    .sort((a, b) => a - b);
  const scoresAt = (total: number) => scoresOfTotal(learned, sign * (total + shift));
  return {
    of: outcomeWords(model),
    items,
    risks: totals.map((total) => ({
      total,
      risk: calibration && probabilitiesOf(calibration, scoresAt(total))[positive],
    })),
    calledFrom: totals.find((total) => predictedClass(scoresAt(total)) === positive) ?? null,
    sensitiveFrom:
      totals.find((total) => threshold !== null && scoresAt(total)[positive] >= threshold) ?? null,
  };
}
