import { z } from 'zod';
import { InputError } from '../errors';
import { groupBy } from '../group-by';
import { FEWEST_PATIENTS } from '../limits';
import { roundSize, roundWithin } from './coarse';
import { cutsReached, roundCuts } from './round-cuts';
import { meaningKey } from './spelling';
import { sortedNumbers } from '../kernels/routines';
import { clamp, descendingOrder, mean, quantile, sum, variance } from '../numbers';
import { cellValue, type Column, type Dataset, type NumericColumn } from './dataset';
import { fitNormalScores, normalScore, normalScoreCurve } from './normal-scores';
import { createTable, scaleColumns, tableColumn, type Table } from './table';

/** Rarer categories than these share the all-zero code. */
export const MOST_CATEGORIES = 50;
/** Scaled values are held within this, so that a wild one cannot overflow 32-bit arithmetic. */
const FARTHEST = 1e6;

/** Robust scaling takes its limits from the values that are left when this share is cut from each end. */
const TRIMMED = 0.05;
/** How far beyond those values the limits lie, as a share of their range. Normal values reach them at 3.3 SD. */
const REACH = 0.5;

export const scaling = z.enum(['zero-one', 'symmetric', 'standard', 'robust', 'tempered']);
/** `banded` is for the methods that need it, and cannot be asked for. */
export type Scaling = z.infer<typeof scaling> | 'banded';

/** A feature's columns are multiplied by it last. */
const weight = z.number().positive().optional();

/** How one feature becomes numbers, as learned from a training part. */
export const encoder = z.discriminatedUnion('type', [
  /** (value − offset) / unit, with `fill` (the median) for a missing value. */
  z.object({
    type: z.literal('numeric'),
    name: z.string(),
    fill: z.number(),
    offset: z.number(),
    unit: z.number().positive(),
    /** A value beyond these counts as the limit itself. */
    limits: z.tuple([z.number(), z.number()]).optional(),
    /** If present, it takes the place of the straight line. */
    curve: normalScoreCurve.optional(),
    /** Or these do, which rise: a value becomes the number of them that it reaches. */
    cuts: z.array(z.number()).optional(),
    weight,
  }),
  /** A 0/1 column for each level. A missing value takes each level's share of the training cases. */
  z.object({
    type: z.literal('categorical'),
    name: z.string(),
    levels: z.array(z.object({ name: z.string(), share: z.number() })).min(1),
    weight,
  }),
]);
export type Encoder = z.infer<typeof encoder>;

export function encodedWidth(feature: Encoder): number {
  return feature.type === 'numeric' ? 1 : feature.levels.length;
}

/** Of ascending values that are not all equal. */
function robustLimits(sorted: Float64Array): [number, number] {
  const cut = sorted.length < 10 ? 0 : Math.ceil(TRIMMED * sorted.length);
  const low = sorted[cut];
  const high = sorted[sorted.length - 1 - cut];
  // Where nearly all cases have one value, the others say what is usual.
  if (low === high) return robustLimits(Float64Array.from(new Set(sorted)));
  return [low - REACH * (high - low), high + REACH * (high - low)];
}

/**
 * The SD. Where most cases share the `usual` value, that is so small that it would blow the others up: they then get
 * the SD that they would give as half of the cases.
 */
function spreadOf(values: Float64Array, usual: number): number {
  let others = 0;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const offset = values[i] - usual;
    if (offset !== 0) others++;
    squares += offset * offset;
  }
  return Math.sqrt(Math.max(variance(values), squares / others / 4));
}

/** In place. */
function holdWithin(values: Float64Array, low: number, high: number): Float64Array {
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) values[i] = low;
    else if (values[i] > high) values[i] = high;
  }
  return values;
}

function numbersAt(values: NumericColumn['values'], rows: readonly number[]): Float64Array {
  const taken = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = values[rows[i]];
  return taken;
}

function fitNumeric(
  { name, values }: NumericColumn,
  rows: readonly number[],
  scale: Exclude<Scaling, 'banded'>,
): Encoder | null {
  const filled = numbersAt(values, rows);
  const hasMissing = Number.isNaN(sum(filled));
  const sorted = sortedNumbers(hasMissing ? filled.filter((value) => !Number.isNaN(value)) : filled);
  const low = sorted[0];
  const high = sorted[sorted.length - 1];
  if (!(low < high)) return null;
  const fill = quantile(sorted, 0.5);
  if (hasMissing) filled.forEach((value, i) => Number.isNaN(value) && (filled[i] = fill));
  const limits = scale === 'robust' || scale === 'tempered' ? robustLimits(sorted) : undefined;
  if (limits) holdWithin(filled, ...limits);
  // The squares of very small numbers round to 0.
  const standard = () => [mean(filled), spreadOf(filled, fill) || (high - low) / 2];
  const [offset, unit] = {
    'zero-one': () => [low, high - low],
    symmetric: () => [(low + high) / 2, (high - low) / 2],
    standard,
    robust: standard,
    tempered: standard,
  }[scale]();
  if (!Number.isFinite(offset + unit + sum(limits ?? []))) {
    throw new InputError(
      `Column "${name}" holds numbers too large to scale. Correct them or ignore the column.`,
    );
  }
  if (!(unit > 0)) return null;
  const line = { type: 'numeric', name, fill, offset, unit } as const;
  if (!limits) return line;
  if (scale === 'robust') return { ...line, limits };
  // Normal scores pull in long tails, but alone they would also close the gap between two clusters.
  const curve = fitNormalScores(holdWithin(sorted, ...limits));
  const scores = curve.scores.map((score, knot) => (score + (curve.values[knot] - offset) / unit) / 2);
  return { ...line, curve: { ...curve, scores } };
}

/** In round numbers, and with only what enough patients share, so that it may be printed and passed on as it is. */
export function fitBanded(column: Column, rows: readonly number[], patients: Int32Array): Encoder | null {
  const plain = fitEncoder(column, rows, 'standard');
  if (!plain) return null;
  const present = rows.filter((row) => cellValue(column, row) !== null);
  if (plain.type === 'categorical') {
    const byLevel = groupBy(present, (row) => cellValue(column, row));
    const levels = plain.levels
      .filter(({ name }) => new Set(byLevel.get(name)?.map((row) => patients[row])).size >= FEWEST_PATIENTS)
      .map(({ name, share }) => ({ name, share: roundWithin(share, 0.01) }));
    return levels.length > 1 ? { ...plain, levels } : null;
  }
  const values = present.map((row) => Number(cellValue(column, row)));
  const cuts = roundCuts(
    values,
    present.map((row) => patients[row]),
  );
  if (cuts.length === 0) return null;
  const unit = roundSize(plain.unit);
  // The roundest number that stays in the median's band.
  const fill = [10, 100, 1e4, 1e8]
    .map((parts) => roundWithin(plain.fill, unit / parts))
    .find((one) => cutsReached(cuts, one) === cutsReached(cuts, plain.fill));
  const isYesNo = values.every((value) => value === 0 || value === 1);
  return {
    ...plain,
    ...{ cuts, unit, offset: roundWithin(plain.offset, unit / 5), fill: fill ?? plain.fill },
    ...(isYesNo && { limits: [0, 1] }),
  };
}

/** Null if the feature is constant or empty in these rows. */
export function fitEncoder(
  column: Column,
  rows: readonly number[],
  scale: Exclude<Scaling, 'banded'>,
): Encoder | null {
  if (column.type === 'numeric') return fitNumeric(column, rows, scale);
  const counts = new Map<string, number>();
  for (const row of rows) {
    const level = column.levels[column.codes[row]];
    if (level !== undefined) counts.set(level, (counts.get(level) ?? 0) + 1);
  }
  if (counts.size < 2) return null;
  const [names, tallies] = [[...counts.keys()], [...counts.values()]];
  const total = sum(tallies);
  const commonest = descendingOrder(tallies).slice(0, MOST_CATEGORIES);
  const levels = commonest.map((level) => ({ name: names[level], share: tallies[level] / total }));
  return { type: 'categorical', name: column.name, levels };
}

/** Finds a value among the levels, however another file spells it; −1 if it is none of them. */
export function levelFinder(levels: readonly { name: string }[]): (value: string | number) => number {
  const keys = levels.map(({ name }) => meaningKey(name));
  const found = new Map(levels.map(({ name }, level) => [name, level]));
  return (value) => {
    const name = String(value);
    const level = found.get(name) ?? keys.indexOf(meaningKey(name));
    found.set(name, level);
    return level;
  };
}

function writeColumns(feature: Encoder, column: Column, rows: readonly number[], x: Table, at: number): void {
  if (feature.type === 'categorical') {
    const levelOf = levelFinder(feature.levels);
    const codes = rows
      .map((row) => cellValue(column, row))
      .map((value) => (value === null ? null : levelOf(value)));
    feature.levels.forEach(({ share }, level) => {
      const target = tableColumn(x, at + level);
      codes.forEach((code, i) => (target[i] = code === null ? share : Number(code === level)));
    });
    return;
  }
  if (column.type !== 'numeric' && column.levels.length > 0) {
    throw new InputError(`Column "${column.name}" must hold numbers, as it did when the model was trained.`);
  }
  const values =
    column.type === 'numeric' ? numbersAt(column.values, rows) : new Float64Array(rows.length).fill(NaN);
  if (feature.limits) holdWithin(values, ...feature.limits);
  scaleInto(tableColumn(x, at), values, feature);
}

function scaleInto(target: Float32Array, values: Float64Array, feature: Encoder & { type: 'numeric' }): void {
  const { fill, curve, cuts, offset, unit } = feature;
  for (let i = 0; i < values.length; i++) {
    const value = Number.isNaN(values[i]) ? fill : values[i];
    const scaled = curve ? normalScore(curve, value) : (value - offset) / unit;
    target[i] = cuts ? cutsReached(cuts, value) : clamp(scaled, -FARTHEST, FARTHEST);
  }
}

/** The same encoders as straight lines, under which a wild value still looks wild. */
export function unbounded(encoders: readonly Encoder[]): Encoder[] {
  return encoders.map((one) =>
    one.type === 'numeric' ? { ...one, limits: undefined, curve: undefined, cuts: undefined } : one,
  );
}

/** Columns are matched by name, whatever their role or order. */
export function encode(
  encoders: readonly Encoder[],
  dataset: Pick<Dataset, 'columns'>,
  rows: readonly number[],
): Table {
  const byName = new Map(dataset.columns.map((column) => [column.name, column]));
  const x = createTable(rows.length, sum(encoders.map(encodedWidth)));
  const absent: string[] = [];
  let at = 0;
  for (const feature of encoders) {
    const column = byName.get(feature.name);
    if (column) writeColumns(feature, column, rows, x, at);
    else absent.push(`"${feature.name}"`);
    const start = at;
    at += encodedWidth(feature);
    if (feature.weight) scaleColumns(x, start, at, feature.weight);
  }
  if (absent.length > 0) {
    throw new InputError(`The model needs columns that this table lacks: ${absent.join(', ')}.`);
  }
  return x;
}
