// "The event within a time" as a class: who had it, who is known not to have, and whose follow-up ended too soon to tell.
import { scaleLinear } from 'd3-scale';
import { z } from 'zod';
import { cautioned, type Caution } from '../../cautions';
import { cellValue, columnNamed, EXCLUDED, UNLABELLED, type Dataset } from '../../data/dataset';
import {
  DAYS_IN,
  describeTime,
  followUpTimes,
  timeColumns,
  timeUnit,
  unitOfTimes,
} from '../../data/follow-up';
import { caseNames } from '../../data/identity';
import { saysLost } from '../../data/missing-codes';
import { positiveClass, type ClassSource } from '../../data/positive-class';
import { classKey } from '../../data/spelling';
import { InputError } from '../../errors';
import {
  CENSORED,
  censoringWeights,
  chanceOfReaching,
  COMPETING,
  EVENT,
  isCensoredEarly,
  type FollowUp,
} from '../../evaluation/survival';
import { remedy } from '../../notice';
import { argMax, countCodes, range } from '../../numbers';
import { capitalised, counted, formatCount, listed } from '../../wording';
import type { Spec } from './spec';

/** So many patients, and this share of those without the event, must have been followed up to a horizon. */
const REACHING = { patients: 10, share: 0.15 };
const FEWEST_EVENTS = 5;
/** In days, the most usual first. */
const USUAL_HORIZONS = [5, 3, 2, 1, 10, 0.5].map((years) => years * DAYS_IN.years).concat(90, 30, 7);
const STILL_WELL = /^0$|^no\b|alive|censor|lost|withdr|free|well|ongoing|^(ned|awd)$/i;

/** What is predicted, as a model keeps it. */
export const eventByTime = timeColumns.extend({
  horizon: z.number().positive(),
  unit: timeUnit.nullable(),
  /** The labels that say how follow-up ended. Any but these two is censoring. */
  statuses: z.array(z.string()),
  event: z.string(),
  competing: z.string().nullable(),
});
export type EventByTime = z.infer<typeof eventByTime>;

/** Such as " within 5 years", or nothing. */
export const within = (of?: Pick<EventByTime, 'horizon' | 'unit'>) =>
  of ? ` within ${describeTime(of.horizon, of.unit)}` : '';

/** A code such as 1 says nothing, so the column's name stands for it; but "status" says nothing either. */
export function eventName({ event }: EventByTime, labelName: string | null): string {
  if (!labelName || !/^(\d|yes|true|y)$/i.test(event)) return event;
  return /status|outcome/i.test(labelName) ? `${labelName} = ${event}` : labelName;
}

type Asked = Pick<Spec, 'time' | 'since' | 'eventTime' | 'timeUnit' | 'horizon' | 'competing' | 'positive'>;

/** The event among some statuses. Of more than two, it is the one that does not say that all is well. */
function eventAmong(all: readonly string[], dataset: ClassSource, positive: string | null): string {
  const statuses = all.length > 2 ? all.filter((name) => !saysLost(name)) : all;
  const ends = statuses.filter((name) => !STILL_WELL.test(name));
  const event = statuses[positiveClass(statuses, [], positive, dataset) ?? statuses.indexOf(ends[0])];
  const others = statuses.filter((name) => name !== event);
  if (others.length > 1 && others.some((name) => ends.includes(name)))
    throw new InputError(
      `Follow-up can end in the event, in one competing event, or in censoring. It is unclear which is which among ${listed(statuses.map((name) => `"${name}"`))}. Name the competing event, or merge classes.`,
      { remedies: [remedy('name it', 'competing')] },
    );
  return event;
}

/** Null unless a follow-up time is named. A missing horizon is NaN. */
export function eventAskedFor(
  dataset: Dataset,
  { time, since, eventTime, horizon, ...asked }: Asked,
): EventByTime | null {
  if (time === null) {
    if (horizon === null && asked.competing === null) return null;
    throw new InputError('A horizon or a competing event needs the follow-up time.', {
      remedies: [remedy('name its column', 'time')],
    });
  }
  const counts = countCodes(dataset.labels, dataset.classes.length);
  const statuses = dataset.classes.filter((_, label) => counts[label] > 0);
  const competing = statuses.find((name) => classKey(name) === classKey(asked.competing ?? '')) ?? null;
  if (asked.competing !== null && competing === null)
    throw new InputError(
      `The competing event "${asked.competing}" is not one of the classes: ${statuses.join(', ')}.`,
    );
  const others = statuses.filter((name) => name !== competing);
  if (others.length < 2)
    throw new InputError(
      'An event by a time needs a label that says whether follow-up ended in the event or without it.',
    );
  const columns = { time: columnNamed(dataset, time).name, since, eventTime };
  return {
    ...columns,
    horizon: horizon ?? NaN,
    unit: asked.timeUnit === 'auto' || since !== null ? unitOfTimes(dataset, columns) : asked.timeUnit,
    statuses,
    event: eventAmong(others, dataset, asked.positive),
    competing,
  };
}

/** The two classes, in the order of the statuses. */
function classesAt({ statuses, event, competing }: EventByTime): string[] {
  const [first, ...more] = statuses.filter((name) => name !== event);
  const without =
    more.length > 0 || competing !== null || /censor|lost/i.test(first) ? `not ${event}` : first;
  return statuses.indexOf(event) === 0 ? [event, without] : [without, event];
}

/**
 * The dataset with its labels as they stand at the horizon. A patient who was censored sooner is unlabelled, and one
 * whose time is missing or negative is excluded.
 */
export function atHorizon(
  dataset: Dataset,
  asked: EventByTime,
  classes: readonly string[] = classesAt(asked),
): { dataset: Dataset; followUp: FollowUp; cautions: Caution[] } {
  const { horizon, unit, statuses, event, competing } = asked;
  const ofEvent = asked.eventTime === null ? undefined : columnNamed(dataset, asked.eventTime);
  // The last contact may be long after an event whose own time is missing.
  const given = followUpTimes(dataset, asked).map((time, row) =>
    ofEvent && dataset.classes[dataset.labels[row]] === event && cellValue(ofEvent, row) === null
      ? NaN
      : time,
  );
  if (asked.since !== null && given.some((time) => time < 0) && !given.some((time) => time > 0))
    throw new InputError(
      `No date in "${asked.time}" comes after that in "${asked.since}". The start and the end of follow-up may be swapped.`,
    );
  const hasStatus = (row: number) => statuses.includes(dataset.classes[dataset.labels[row]]);
  const followUp = {
    times: given.map((time, row) => (hasStatus(row) && time >= 0 ? time : NaN)),
    endings: dataset.labels.map((label) =>
      dataset.classes[label] === event ? EVENT : dataset.classes[label] === competing ? COMPETING : CENSORED,
    ),
    horizon,
    unit,
  };

  const labels = dataset.labels.map((label, row) => {
    if (label < 0) return label;
    if (Number.isNaN(followUp.times[row])) return EXCLUDED;
    if (isCensoredEarly(followUp, row)) return UNLABELLED;
    const hadIt = followUp.endings[row] === EVENT && followUp.times[row] <= horizon;
    return Number(hadIt === (classes[1] === event));
  });
  const nameOf = caseNames(dataset, 'row');
  const faulty = (fault: string, test: (time: number) => boolean) => {
    const rows = range(dataset.rows).filter((row) => hasStatus(row) && test(given[row]));
    return (
      rows.length > 0 &&
      `Follow-up time is ${fault} for ${counted(rows.length, 'patient')}, who took no part: ${listed(rows.map(nameOf), 10)}.`
    );
  };
  const cautions = cautioned(
    'follow-up',
    faulty('negative', (time) => time < 0),
    faulty('missing', Number.isNaN),
  );
  return { dataset: { ...dataset, classes, labels }, followUp, cautions };
}

export const followedRows = ({ times }: FollowUp, rows: Iterable<number>) =>
  [...rows].filter((row) => !Number.isNaN(times[row]));

/** Says so if too few of these patients were followed up to the horizon. */
export function reachFault(followUp: FollowUp, rows: readonly number[]): string | null {
  const { times, horizon, unit } = followUp;
  const reaching = rows.filter((row) => times[row] >= horizon).length;
  const isComplete = !rows.some((row) => isCensoredEarly(followUp, row));
  if (
    isComplete
      ? reaching > 0
      : reaching >= REACHING.patients && chanceOfReaching(followUp, rows)(horizon) >= REACHING.share
  )
    return null;
  return `${reaching > 0 ? `Only ${formatCount(reaching)}` : 'None'} of ${counted(rows.length, 'patient')} were followed for ${describeTime(horizon, unit)}, too few to stand for the rest.`;
}

/** What is wrong with a horizon for these patients, if anything. */
function horizonFault(followUp: FollowUp, rows: readonly number[]): string | null {
  const { times, endings, horizon } = followUp;
  const events = rows.filter((row) => endings[row] === EVENT && times[row] <= horizon).length;
  return (
    reachFault(followUp, rows) ??
    (events < FEWEST_EVENTS
      ? `There ${events === 1 ? 'was' : 'were'} only ${counted(events, 'event')}${within(followUp)}.`
      : null)
  );
}

/** A round horizon that would do: the nearest to the one that was asked for or, without one, the most usual. */
export function workableHorizon(followUp: FollowUp, rows: readonly number[]): number | undefined {
  const { times, horizon, unit } = followUp;
  const longest = rows.reduce((most, row) => Math.max(most, times[row]), 0);
  const round = [
    ...(unit ? USUAL_HORIZONS.map((days) => Math.round(days / DAYS_IN[unit])) : []),
    ...scaleLinear([0, longest], [0, 1])
      .ticks(10)
      .sort((a, b) => Math.abs(a - longest / 2) - Math.abs(b - longest / 2)),
  ].filter((one) => one > 0 && !horizonFault({ ...followUp, horizon: one }, rows));
  return Number.isNaN(horizon) ? round.at(0) : round[argMax(round.map((one) => -Math.abs(one - horizon)))];
}

export function checkHorizon(followUp: FollowUp, rows: readonly number[]): void {
  const fault = Number.isNaN(followUp.horizon)
    ? 'Follow-up time needs a horizon.'
    : horizonFault(followUp, rows);
  if (!fault) return;
  const better = workableHorizon(followUp, rows);
  if (better === undefined)
    throw new InputError(`${fault} No horizon would do: there are too few patients or events.`);
  const words = describeTime(better, followUp.unit);
  throw new InputError(`${fault} ${capitalised(words)} would do.`, {
    remedies: [remedy(`predict the event within ${words}`, 'horizon', String(better))],
  });
}

/** Each set of patients stands for its own censored ones. */
export function weighByCensoring(
  weights: Float64Array,
  followUp: FollowUp,
  ...sets: readonly number[][]
): void {
  for (const rows of sets)
    censoringWeights(followUp, rows).forEach((weight, at) => (weights[rows[at]] *= weight));
}
