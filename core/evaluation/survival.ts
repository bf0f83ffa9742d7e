// Estimates that allow for censoring.
import { scaleLinear } from 'd3-scale';
import { z } from 'zod';
import { plainTime, type TimeUnit } from '../data/follow-up';
import { groupBy } from '../group-by';
import { FEWEST_PATIENTS } from '../limits';
import { clamp, countCodes, mean, quantile, range, sum } from '../numbers';
import { widened, wilson, type Estimate } from './intervals';
import { clustered } from './measures';

/** How a patient's follow-up ended. */
export const CENSORED = 0;
export const EVENT = 1;
export const COMPETING = 2;

/** Each array has a value for every row. The time is NaN where the outcome is not known at all. */
export interface FollowUp {
  readonly times: Float64Array;
  readonly endings: Int32Array;
  readonly horizon: number;
  readonly unit: TimeUnit | null;
}

/** A step function, by the times at which it changes and what it is from then on. */
type Steps = { time: number; value: number }[];

/** For each time in order: how many are at risk, and how many end in each way. */
function lifeTable({ times, endings }: FollowUp, rows: readonly number[]) {
  let atRisk = rows.length;
  return [...groupBy(rows, (row) => times[row])]
    .sort(([a], [b]) => a - b)
    .map(([time, own]) => ({
      time,
      atRisk: (atRisk -= own.length) + own.length,
      ends: countCodes(
        own.map((row) => endings[row]),
        3,
      ),
    }));
}

function valueAt(steps: Steps, time: number, start: number, justBefore = false): number {
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (steps[middle].time < time || (!justBefore && steps[middle].time === time)) low = middle + 1;
    else high = middle;
  }
  return steps[low - 1]?.value ?? start;
}

/** The risk of the event by a time (Aalen and Johansen 1978). Without a competing event, that is 1 − Kaplan–Meier. */
export function cumulativeIncidence(followUp: FollowUp, rows: readonly number[]): (time: number) => number {
  let [free, risk] = [1, 0];
  const steps = lifeTable(followUp, rows).map(({ time, atRisk, ends }) => {
    risk += (free * ends[EVENT]) / atRisk;
    free *= 1 - (ends[EVENT] + ends[COMPETING]) / atRisk;
    return { time, value: risk };
  });
  return (time) => valueAt(steps, time, 0);
}

/** The reverse Kaplan–Meier curve: the chance of still being followed. At one time, events come before censoring. */
function stillFollowed(followUp: FollowUp, rows: readonly number[]): Steps {
  let value = 1;
  return lifeTable(followUp, rows).map(({ time, atRisk, ends }) => {
    if (ends[CENSORED] > 0) value *= 1 - ends[CENSORED] / (atRisk - ends[EVENT] - ends[COMPETING]);
    return { time, value };
  });
}

/** For any time, the chance of not having been censored before it. */
export function chanceOfReaching(followUp: FollowUp, rows: readonly number[]): (time: number) => number {
  const steps = stillFollowed(followUp, rows);
  return (time) => valueAt(steps, time, 1, true);
}

/** Null if over half would still be followed at the end. */
export const medianFollowUp = (followUp: FollowUp, rows: readonly number[]) =>
  stillFollowed(followUp, rows).find(({ value }) => value <= 0.5)?.time ?? null;

export const isCensoredEarly = ({ times, endings, horizon }: FollowUp, row: number) =>
  endings[row] === CENSORED && times[row] < horizon;

/**
 * For each of `rows`, the inverse of its chance of not being censored (Uno et al. 2007), or 0 if it was censored
 * before the horizon. They are scaled so that the others count for 1 on average.
 */
export function censoringWeights(followUp: FollowUp, rows: readonly number[]): number[] {
  const chance = chanceOfReaching(followUp, rows);
  const weights = rows.map((row) =>
    isCensoredEarly(followUp, row) ? 0 : 1 / chance(Math.min(followUp.times[row], followUp.horizon)),
  );
  const usual = mean(weights.filter(Boolean));
  return weights.map((weight) => weight && weight / usual);
}

/** Pairs are compared within sets of at most this many, as their number grows with the square. */
const MOST_COMPARED = 4000;

/** What one fitted model made of some patients. */
export type RiskOrder = readonly { readonly row: number; readonly score: number }[];

/** Harrell's C, from the pairs that one model scored. A competing event ends follow-up, as censoring does. */
export function concordance(
  { times, endings }: FollowUp,
  orders: readonly RiskOrder[],
  units: Int32Array,
  overlap = 1,
): Estimate | null {
  const [pairs, right] = [new Float64Array(times.length), new Float64Array(times.length)];
  const sets = orders.flatMap((all) =>
    [...groupBy(range(all.length), (at) => at % Math.ceil(all.length / MOST_COMPARED)).values()].map(
      (places) => places.map((at) => all[at]),
    ),
  );
  for (const set of sets)
    for (const first of set.filter(({ row }) => endings[row] === EVENT))
      for (const { row, score } of set) {
        const outlasts =
          times[row] > times[first.row] || (times[row] === times[first.row] && endings[row] !== EVENT);
        if (!outlasts) continue;
        const credit = (1 + Math.sign(first.score - score)) / 2;
        pairs[row]++;
        pairs[first.row]++;
        right[row] += credit;
        right[first.row] += credit;
      }
  const total = sum(pairs) / 2;
  if (total === 0) return null;
  const value = sum(right) / 2 / total;
  const { variance, count } = clustered(
    right.map((own, row) => (own - value * pairs[row]) / total),
    (row) => (pairs[row] > 0 ? units[row] : undefined),
  );
  return widened(
    wilson(value, variance > 1e-20 ? Math.min(total, (value * (1 - value)) / variance) : count),
    overlap,
  );
}

export const riskGroups = z.object({
  /** Where the numbers at risk are given. All times are in the follow-up's own unit. */
  ticks: z.array(z.number()),
  groups: z.array(
    z.object({
      name: z.string(),
      /** The risk of the event by each time, for as long as anyone is followed. */
      curve: z.array(z.object({ x: z.number(), y: z.number() })),
      atHorizon: z.number().nullable(),
      atRisk: z.array(z.int()),
    }),
  ),
});
export type RiskGroups = z.infer<typeof riskGroups>;

const GROUP_NAMES = ['Low risk', 'Middle risk', 'High risk'];
const STEPS_TO_HORIZON = 60;

/** Thirds by score, in which equal scores stay together. Each has at least as many patients as may be described. */
export function groupByRisk(followUp: FollowUp, order: RiskOrder): RiskGroups {
  const { times, horizon, unit } = followUp;
  const sorted = Float64Array.from(order, ({ score }) => score).sort();
  const cuts = [1 / 3, 2 / 3].map((share) => quantile(sorted, share));
  const lasting = Float64Array.from(order, ({ row }) => times[row]).sort();
  const end = clamp(lasting.at(-2 * FEWEST_PATIENTS) ?? 0, horizon, 2 * horizon);
  const { size } = plainTime(horizon, unit);
  const ticks = scaleLinear([0, end / size], [0, 1])
    .ticks(7)
    .map((tick) => tick * size);
  const grid = range(Math.floor((STEPS_TO_HORIZON * end) / horizon) + 1).map(
    (step) => (step * horizon) / STEPS_TO_HORIZON,
  );
  const groups = GROUP_NAMES.flatMap((name, third) => {
    const rows = order.flatMap(({ row, score }) =>
      cuts.filter((cut) => score > cut).length === third ? row : [],
    );
    if (rows.length < FEWEST_PATIENTS) return [];
    const atRisk = (time: number) => rows.filter((row) => times[row] >= time).length;
    const risk = cumulativeIncidence(followUp, rows);
    return {
      name,
      curve: grid.flatMap((x) => (atRisk(x) > 0 ? { x, y: risk(x) } : [])),
      atHorizon: atRisk(horizon) > 0 ? risk(horizon) : null,
      atRisk: ticks.map(atRisk),
    };
  });
  return { ticks, groups };
}
