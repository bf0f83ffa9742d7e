import { z } from 'zod';
import { featureScores } from '../../data/problem';
import type { Table } from '../../data/table';
import type { FitContext } from '../../method';
import type { Selector } from '../selector';

/** A score for each column, from the first `y.length` rows. */
export type Relevance = (x: Table, y: Int32Array, classes: number, context: FitContext) => Float64Array;

export function filterSelector(title: string, help: string, relevance: Relevance): Selector<object> {
  return {
    title,
    help,
    params: z.object({}),
    select: (problem, _params, context) => ({
      scores: featureScores(problem, relevance(problem.x, problem.y, problem.classes, context)),
    }),
  };
}
