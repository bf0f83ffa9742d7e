// What a model's held-out scores say of the whole follow-up, and not only of its horizon.
import { z } from 'zod';
import { timeUnit } from '../data/follow-up';
import { groupBy } from '../group-by';
import { pickFields } from '../pick';
import { estimate } from './intervals';
import type { Reference, ScoredRows } from './predictions';
import {
  COMPETING,
  concordance,
  groupByRisk,
  isCensoredEarly,
  medianFollowUp,
  riskGroups,
  type FollowUp,
  type RiskOrder,
} from './survival';

export const overTime = riskGroups.extend({
  horizon: z.number(),
  unit: timeUnit.nullable(),
  /** The patients, those censored before the horizon among them. */
  patients: z.int(),
  censored: z.int(),
  competing: z.int(),
  medianFollowUp: z.number().nullable(),
  /** Harrell's C. */
  concordance: estimate.nullable(),
});
export type OverTime = z.infer<typeof overTime>;

export interface Followed extends Pick<Reference, 'units'> {
  readonly followUp: FollowUp;
  readonly positive: number | null;
  /** Whether a row counts in the figures, if not all do. */
  counts?(row: number): boolean;
}

/** Risks share a scale across models, where scores do not. */
const orderOf = (scored: ScoredRows, { followUp, positive, counts }: Followed): RiskOrder =>
  [...scored.rows].flatMap((row, at) =>
    Number.isNaN(followUp.times[row]) || counts?.(row) === false
      ? []
      : { row, score: (scored.risks ?? scored.scores)[2 * at + (positive ?? 1)] },
  );

export const concordanceOf = (parts: readonly ScoredRows[], followed: Followed, overlap = 1) =>
  concordance(
    followed.followUp,
    parts.map((part) => orderOf({ ...part, risks: null }, followed)),
    followed.units,
    overlap,
  );

/** The curves have each patient once, as the first model that held them out saw them. */
export function judgeOverTime(parts: readonly ScoredRows[], followed: Followed, overlap = 1): OverTime {
  const { followUp } = followed;
  const order = [
    ...groupBy(
      parts.flatMap((part) => orderOf(part, followed)),
      ({ row }) => row,
    ).values(),
  ].map(([first]) => first);
  const rows = order.map(({ row }) => row);
  return {
    ...pickFields(followUp, ['horizon', 'unit']),
    patients: rows.length,
    censored: rows.filter((row) => isCensoredEarly(followUp, row)).length,
    competing: rows.filter((row) => followUp.endings[row] === COMPETING).length,
    medianFollowUp: medianFollowUp(followUp, rows),
    concordance: concordanceOf(parts, followed, overlap),
    ...groupByRisk(followUp, order),
  };
}
