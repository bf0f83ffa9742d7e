import { z } from 'zod';
import type { Table } from '../../data/table';
import { range } from '../../numbers';
import { scoresOfProbabilities, type Scores } from '../scores';

export const LEAF = -1;
/** Added to each class's share of the votes, so that a class without any has a finite score. */
const DOUBT = 0.005;

/**
 * Nodes in depth-first order. A value above the node's cut goes on to the node that it links to, and any other
 * to the next node. A leaf links to an entry of the forest's `leaves`.
 */
const tree = z.object({
  columns: z.array(z.int().min(LEAF)).min(1),
  cuts: z.array(z.number()),
  links: z.array(z.int().min(0)),
});
export type Tree = z.infer<typeof tree>;

/** Links lead only forwards, so every walk ends at a leaf. */
function isSound({ columns, cuts, links }: Tree, cols: number, leaves: number): boolean {
  const leadsOn = (column: number, node: number) =>
    column === LEAF
      ? links[node] < leaves
      : column < cols && links[node] > node && links[node] < links.length;
  return cuts.length === columns.length && links.length === columns.length && columns.every(leadsOn);
}

export const forestModel = z
  .object({
    cols: z.int().min(1),
    /** What a vote for each class is worth. */
    weights: z.array(z.number().nonnegative()).min(2),
    /** Each class's share in a leaf. */
    leaves: z.array(z.array(z.number().min(0).max(1))),
    trees: z.array(tree).min(1),
  })
  .refine(
    ({ cols, weights, leaves, trees }) =>
      leaves.every(({ length }) => length === weights.length) &&
      trees.every((one) => isSound(one, cols, leaves.length)),
  );
export type ForestModel = z.infer<typeof forestModel>;

/** The node at which a row ends. */
export function leafOf({ columns, cuts, links }: Tree, { rows, values }: Table, row: number): number {
  let node = 0;
  while (columns[node] !== LEAF)
    node = values[columns[node] * rows + row] > cuts[node] ? links[node] : node + 1;
  return node;
}

export function scoreForest({ weights, leaves, trees }: ForestModel, x: Table): Scores {
  const { rows } = x;
  const classes = weights.length;
  const votes = new Float64Array(rows * classes);
  for (const one of trees) {
    for (let row = 0; row < rows; row++) {
      const shares = leaves[one.links[leafOf(one, x, row)]];
      for (let label = 0; label < classes; label++) votes[row * classes + label] += shares[label];
    }
  }
  return range(rows).map((row) =>
    scoresOfProbabilities(
      weights.map((weight, label) => (weight * votes[row * classes + label]) / trees.length + DOUBT),
    ),
  );
}
