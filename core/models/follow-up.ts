// New cases' follow-up, for a model of an event by a time.
import { columnNamed, EXCLUDED, UNLABELLED, type Dataset } from '../data/dataset';
import { DAYS_IN, describeTime, unitOfTimes } from '../data/follow-up';
import { InputError } from '../errors';
import type { TrainedModel } from '../experiment/model/trained-model';
import { atHorizon, within } from '../experiment/planning/horizon';
import { remedy } from '../notice';
import { labelsKnownTo } from './mapping';

/** Two horizons this near are one, as 1,825 days and 60 months are. */
const SAME_HORIZON = 0.01;
const LONGEST_FOLLOW_UP = 50 * DAYS_IN.years;

type Told = Partial<Record<'time' | 'since' | 'eventTime' | 'competing', string>> & {
  readonly horizon?: number;
};

/** The model, to be checked against the follow-up of a table that gives it in its own way. */
export function withFollowUp(model: TrainedModel, dataset: Dataset, told: Told): TrainedModel {
  const { time, since = null, eventTime = null } = told;
  if ((time ?? told.horizon ?? told.competing) === undefined) return model;
  const { eventByTime: own, pipeline, positive } = model;
  const columns = time === undefined ? own : { time: columnNamed(dataset, time).name, since, eventTime };
  if (!columns)
    throw new InputError('A horizon needs the follow-up time.', {
      remedies: [remedy('name its column', 'time')],
    });
  if (positive === null || pipeline.classes.length > 2)
    throw new InputError('An event by a time needs a model of two classes.');
  const unit = columns.time === own?.time ? own.unit : unitOfTimes(dataset, columns);
  const expected =
    own &&
    (columns.time === own.time
      ? own.horizon
      : own.unit && unit && (own.horizon * DAYS_IN[own.unit]) / DAYS_IN[unit]);
  const horizon = told.horizon ?? expected;
  if (!horizon)
    throw new InputError(`The horizon is needed, in the unit of "${columns.time}".`, {
      remedies: [remedy('give it', 'horizon')],
    });
  if (expected && Math.abs(horizon / expected - 1) > SAME_HORIZON)
    throw new InputError(
      `The model gives the risk${within(own)}, so it cannot be checked at ${describeTime(horizon, unit)}. Run the experiment again with that horizon.`,
    );
  const competing = told.competing ?? own?.competing ?? null;
  const statuses = [...new Set([...labelsKnownTo(model), ...(competing === null ? [] : [competing])])];
  return {
    ...model,
    eventByTime: { ...columns, horizon, unit, statuses, competing, event: pipeline.classes[positive] },
  };
}

/** With their labels as they stand at the model's horizon. Every case is still predicted. */
export function casesAtHorizon({ eventByTime, pipeline }: TrainedModel, given: Dataset) {
  if (!eventByTime || !given.labels.some((label) => label >= 0)) return null;
  // A duration may stand for a model's dates.
  const isDuration = columnNamed(given, eventByTime.time).type === 'numeric';
  const asked = isDuration ? { ...eventByTime, since: null, eventTime: null } : eventByTime;
  const { dataset, ...timed } = atHorizon(given, asked, pipeline.classes);
  const { unit } = eventByTime;
  const tooLong = timed.followUp.times.filter((time) => unit && time * DAYS_IN[unit] > LONGEST_FOLLOW_UP);
  if (tooLong.length > given.rows / 10)
    throw new InputError(
      `Read in ${unit}, as the model’s was, follow-up would often last over 50 years. Name its unit in its heading, as in "Follow-up (days)".`,
    );
  const labels = dataset.labels.map((label, row) =>
    label === EXCLUDED && given.labels[row] >= 0 ? UNLABELLED : label,
  );
  return { ...timed, dataset: { ...dataset, labels } };
}
