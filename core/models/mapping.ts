// How the user says that another clinic's columns and classes answer to a model's.
import { z } from 'zod';
import { cautioned } from '../cautions';
import { columnNamed, textColumn, type Column, type Dataset } from '../data/dataset';
import { DAYS_IN, durationColumn, namesOfTimes, unitOfTimes } from '../data/follow-up';
import { saysLost } from '../data/missing-codes';
import { classKey } from '../data/spelling';
import { InputError } from '../errors';
import { datePairs } from '../evidence/follow-up';
import type { TrainedModel } from '../experiment/model/trained-model';
import { namesOf } from '../formats/raw-table';
import { countCodes } from '../numbers';
import { respellClasses } from '../tables/labels';
import { listed } from '../wording';

const pairs = z.array(z.tuple([z.string(), z.string().nullable()])).default([]);

export const caseMapping = z.strictObject({
  /** A column of the model, and the table's column for it; null goes on without it. */
  columns: pairs,
  /** A class of the table, and the model's class for it; null leaves its cases out of the figures. */
  classes: pairs,
  /** The table's patient ids are another clinic's, even where they equal those of training. */
  newPatients: z.boolean().default(false),
});
export type CaseMapping = z.infer<typeof caseMapping>;
export const NO_MAPPING = caseMapping.parse({});

/** The labels that a table may have for it. */
export const labelsKnownTo = ({ pipeline, eventByTime }: Pick<TrainedModel, 'pipeline' | 'eventByTime'>) =>
  eventByTime?.statuses ?? pipeline.classes;

function modelClass(model: TrainedModel, name: string) {
  const classes = labelsKnownTo(model);
  const { event, competing } = model.eventByTime ?? {};
  const same = classes.includes(name) ? name : classes.find((known) => classKey(known) === classKey(name));
  return same ?? classes.find((one) => event && saysLost(name) && one !== event && one !== competing);
}

/** Labels of an event by a time mean nothing without the time. */
function columnsNeeded(
  { pipeline, eventByTime }: TrainedModel,
  { labels }: Pick<Dataset, 'labels'>,
): string[] {
  const isTimed = eventByTime && labels.some((label) => label >= 0);
  return [...namesOf(pipeline.encoders), ...(isTimed ? namesOfTimes(eventByTime) : [])];
}

/** The dates that end in `given`, where that stands for a model's duration. */
const datesFor = ({ eventByTime }: TrainedModel, dataset: Dataset, name: string, given: string) =>
  name === eventByTime?.time && eventByTime.since === null && eventByTime.unit !== null
    ? datePairs(dataset).find(({ time, eventTime }) => time === given || eventTime === given)
    : undefined;

/** Another column for the follow-up time may be in another unit, or hold dates. */
function inModelUnit(model: TrainedModel, dataset: Dataset, name: string, given: string): Column {
  const { eventByTime } = model;
  const dates = datesFor(model, dataset, name, given);
  const column = dates ? durationColumn(dataset, dates) : columnNamed(dataset, given);
  const theirs = name === eventByTime?.time && unitOfTimes(dataset, { time: column.name, since: null });
  if (!theirs || !eventByTime.unit || column.type !== 'numeric') return column;
  const factor = DAYS_IN[theirs] / DAYS_IN[eventByTime.unit];
  return { ...column, values: column.values.map((time) => time * factor) };
}

export function mismatchOf(model: TrainedModel, dataset: Dataset) {
  const needed = new Set(columnsNeeded(model, dataset));
  const present = new Set(dataset.columns.map(({ name }) => name));
  const counts = countCodes(dataset.labels, dataset.classes.length);
  return {
    absent: [...needed].filter((name) => !present.has(name)),
    /** The table's columns that the model has no use for. */
    spare: [...present].filter((name) => !needed.has(name)),
    unknownClasses: dataset.classes.flatMap((name, c) =>
      counts[c] > 0 && modelClass(model, name) === undefined ? { name, cases: counts[c] } : [],
    ),
  };
}

/** What a table and a model do not have in common. */
export type Mismatch = ReturnType<typeof mismatchOf>;

function mapColumns(model: TrainedModel, dataset: Dataset, { columns }: CaseMapping): Dataset['columns'] {
  const needed = [
    ...namesOf(model.pipeline.encoders),
    ...(model.eventByTime ? namesOfTimes(model.eventByTime) : []),
  ];
  const mapped = new Map(columns);
  const stray = [...mapped.keys()].find((name) => !needed.includes(name));
  if (stray !== undefined)
    throw new InputError(`The model has no column "${stray}". It uses ${listed(needed)}.`);
  if (model.pipeline.encoders.every(({ name }) => mapped.get(name) === null))
    throw new InputError('The model cannot go on without every one of its columns.');
  const stand = ([name, given]: [string, string | null]) =>
    given === null
      ? textColumn(name, 'feature', new Array<null>(dataset.rows).fill(null))
      : { ...inModelUnit(model, dataset, name, given), name, role: 'feature' as const };
  return [...dataset.columns.filter(({ name }) => !mapped.has(name)), ...[...mapped].map(stand)];
}

function classPairs(model: TrainedModel, dataset: Dataset, { classes }: CaseMapping): [string, string][] {
  return classes.flatMap(([given, wanted]): [string, string][] => {
    if (!dataset.classes.some((name) => classKey(name) === classKey(given)))
      throw new InputError(`The table has no class "${given}". It has ${listed(dataset.classes)}.`);
    if (wanted === null) return [];
    const own = modelClass(model, wanted);
    if (own === undefined)
      throw new InputError(`The model has no class "${wanted}". It has ${listed(labelsKnownTo(model))}.`);
    return [[given, own]];
  });
}

/** The table in the model's names, and the cautions that stay with whatever comes of it. */
export function mapCases(model: TrainedModel, given: Dataset, mapping: CaseMapping) {
  const classes = classPairs(model, given, mapping);
  const respelled = given.classes.map((name): [string, string] => [name, modelClass(model, name) ?? name]);
  const dataset = respellClasses({ ...given, columns: mapColumns(model, given, mapping) }, [
    ...respelled,
    ...classes,
  ]);
  const without = mapping.columns.flatMap(([name, column]) =>
    column === null && namesOf(model.pipeline.encoders).includes(name) ? `"${name}"` : [],
  );
  const taken = [
    ...mapping.columns.flatMap(([name, column]) => (column === null ? [] : [[column, name]])),
    ...classes,
  ];
  const dates = mapping.columns
    .map(([name, column]) => column && datesFor(model, given, name, column))
    .find(Boolean);
  const cautions = cautioned(
    'mapped',
    dates && `Follow-up was counted from "${dates.since}".`,
    without.length > 0 &&
      `The model was applied without ${without.join(', ')}, and every case took the typical training value there. These are not the results of the whole model.`,
    taken.length > 0 &&
      `Matched by the user: ${taken.map(([theirs, ours]) => `"${theirs}" as "${ours}"`).join(', ')}.`,
  );
  return { dataset, cautions };
}
