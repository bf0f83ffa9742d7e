// Finds follow-up time: a duration, or the dates that it lies between.
import { isFollowUpName, isRelapseName, isTimeName, sharesStem } from '../data/column-names';
import { cellValue, namesCases, rowsWhere, type Column, type Dataset } from '../data/dataset';
import { readableDays } from '../data/days';
import { followUpTimes, type TimeColumns } from '../data/follow-up';
import { InputError } from '../errors';
import { remedy } from '../notice';
import { mean } from '../numbers';
import { hindsightEvidence } from './hindsight';

const LAST_CONTACT =
  /follow|last|end\b|exit|event|death|died|censor|recur|relaps|progress|contact|seen|\bfu\b/i;
/** Times may be missing or mistyped for this share of the patients. */
const SLIPS = 0.1;

/** Each pair of dates in order, from the latest start, as a birth comes before a diagnosis. */
export function datePairs(dataset: Dataset): TimeColumns[] {
  const dates = dataset.columns.filter((column) => column.type === 'date' && readableDays(column));
  const known = rowsWhere(dataset, (label) => label >= 0);
  const hasDate = (column: Column) => known.filter((row) => cellValue(column, row) !== null);
  // It is empty for all who had no event.
  const ofEvent = dates.find((column) => {
    if (/last|alive/i.test(column.name)) return false;
    const labels = new Set(hasDate(column).map((row) => dataset.labels[row]));
    return labels.size > 0 && known.some((row) => !labels.has(dataset.labels[row]));
  });
  const others = dates.filter((column) => column !== ofEvent).slice(0, 6);
  return others
    .flatMap((last) =>
      others.flatMap((start) =>
        start === last ? [] : { time: last.name, since: start.name, eventTime: ofEvent?.name ?? null },
      ),
    )
    .map((pair) => {
      const times = followUpTimes(dataset, pair);
      return { pair, times: known.map((row) => times[row]).filter((time) => time >= 0) };
    })
    .filter(({ times }) => times.length >= (1 - SLIPS) * known.length)
    .sort(
      (a, b) =>
        Number(LAST_CONTACT.test(b.pair.time)) - Number(LAST_CONTACT.test(a.pair.time)) ||
        mean(a.times) - mean(b.times),
    )
    .map(({ pair }) => pair);
}

/** It goes by the same evidence as the question whether a column is known beforehand. */
export function findFollowUp(dataset: Dataset): TimeColumns | null {
  // A diagnosis is no event, however long its patients were followed.
  if (/^(diagnos|dx$)/i.test(dataset.labelName ?? '')) return null;
  const durations = dataset.columns.flatMap(({ name, type, role, info }) =>
    type === 'numeric' &&
    !info &&
    !namesCases(role) &&
    (role !== 'feature' || isFollowUpName(name) || isTimeName(name))
      ? { time: name, since: null, eventTime: null }
      : [],
  );
  // Of several, the one that is named as the label is comes first: os_months for os_status, DFS for a recurrence.
  const label = dataset.labelName ?? '';
  const isKin = ({ time }: TimeColumns) =>
    2 * Number(sharesStem(time, label)) + Number(isRelapseName(time) === isRelapseName(label));
  const isTime = (candidate: TimeColumns) => {
    const name =
      candidate.since === null ? candidate.time : LAST_CONTACT.test(candidate.time) ? 'follow up' : 'days';
    const column = {
      name,
      role: 'feature',
      type: 'numeric',
      values: followUpTimes(dataset, candidate),
    } as const;
    if (column.values.filter((time) => time < 0).length > SLIPS * dataset.rows) return false;
    const values = column.values.map((time) => (time < 0 ? NaN : time));
    return hindsightEvidence({ ...dataset, columns: [{ ...column, values }] }).some(
      ({ sign }) => sign === 'time',
    );
  };
  return (
    [...durations.sort((a, b) => isKin(b) - isKin(a)), ...datePairs(dataset).slice(0, 1)].find(isTime) ?? null
  );
}

/**
 * For the command line, as the form offers the horizon itself. A duration is asked about as a predictor, but dates are
 * none, and would pass unseen.
 */
export function datedFollowUpQuestions(dataset: Dataset) {
  const found = findFollowUp(dataset);
  if (!found?.since) return [];
  const { time, since, eventTime } = found;
  const remedies = [
    remedy('predict the event by a time', 'time', time),
    remedy('give that time its start as well', 'since', since),
    ...(eventTime ? [remedy('date the event as well', 'eventTime', eventTime)] : []),
    remedy('say, with those, by how many days', 'horizon'),
    remedy('take the labels as they are instead', 'time', false),
  ];
  const text = `Follow-up seems to run from "${since}" to "${time}". Does the label say how it ended? If so, a patient who was followed only briefly must not count as free of the event.`;
  return [{ code: 'follow-up', column: time, text, remedies }];
}

/** A model would doubt the patients who were censored early, and nobody can label those. */
export function refuseToDoubtFollowUp(dataset: Dataset): void {
  if (findFollowUp(dataset))
    throw new InputError('These labels say how follow-up ended, so a model cannot tell which are wrong.');
}
