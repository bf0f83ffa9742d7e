// A full tree boxes in single patients, with cuts halfway between their values. Its copy has round cuts and crowded leaves.
import { roundWithin } from '../../data/coarse';
import { isCrowdOf } from '../../data/disclosure';
import { columnVariances, tableColumn } from '../../data/table';
import { range } from '../../numbers';
import type { Copying } from '../copying';
import { LEAF, leafOf, type ForestModel, type Tree } from './model';

/** Of a column's SD, and of a leaf's votes. */
const [CUT_STEP, SHARE_STEP] = [0.2, 0.05];

export function pruneForest(exact: ForestModel, copying: Copying): ForestModel {
  const { columns, origin, probes, exactProbes, cases, patientOf } = copying;
  const placeOf = new Map(columns.map(({ from }, place) => [from, place]));
  const steps = columnVariances(probes).map((own) => CUT_STEP * (Math.sqrt(own) || 1));
  const leaves = new Map<string, { shares: number[]; link: number }>();

  function isCrowd(rows: readonly number[]): boolean {
    return isCrowdOf(rows, patientOf);
  }

  /** The whole tree's mean vote on the probes, as a count of the patients' own classes would say too much. */
  function addLeaf(tree: Tree, node: number, probeRows: readonly number[]): number {
    const reached = probeRows.length > 0 ? probeRows.map((row) => leafOf(tree, exactProbes, row)) : [node];
    const shares = exact.weights.map((_, label) => {
      const votes = reached.reduce((total, leaf) => total + exact.leaves[tree.links[leaf]][label], 0);
      return roundWithin(votes / reached.length, SHARE_STEP);
    });
    const leaf = leaves.get(shares.join()) ?? { shares, link: leaves.size };
    leaves.set(shares.join(), leaf);
    return leaf.link;
  }

  const trees = exact.trees.map((tree) => {
    const copy: Tree = { columns: [], cuts: [], links: [] };
    const waiting = [{ node: 0, rows: range(cases.rows), probeRows: range(probes.rows), rightOf: -1 }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { node, rows, probeRows, rightOf } = next;
      const index = copy.columns.length;
      const add = (column: number, cut: number, link: number) => {
        if (rightOf >= 0) copy.links[rightOf] = index;
        copy.columns.push(column);
        copy.cuts.push(cut);
        copy.links.push(link);
      };
      const from = tree.columns[node];
      if (from === LEAF) {
        add(LEAF, 0, addLeaf(tree, node, probeRows));
        continue;
      }
      const children = [node + 1, tree.links[node]];
      const place = placeOf.get(from);
      if (place === undefined) {
        waiting.push({ ...next, node: children[Number(origin[from] > tree.cuts[node])] });
        continue;
      }
      const cut = roundWithin((tree.cuts[node] - origin[from]) / columns[place].scale, steps[place]);
      const [ofCases, ofProbes] = [tableColumn(cases, place), tableColumn(probes, place)];
      const [left, right] = [false, true].map((above) => ({
        node: children[Number(above)],
        rows: rows.filter((row) => ofCases[row] > cut === above),
        probeRows: probeRows.filter((row) => ofProbes[row] > cut === above),
      }));
      if (isCrowd(left.rows) && isCrowd(right.rows)) {
        add(place, cut, 0);
        waiting.push({ ...right, rightOf: index }, { ...left, rightOf: -1 });
      } else {
        // The few go along with the many.
        waiting.push({ ...next, node: (left.rows.length > right.rows.length ? left : right).node });
      }
    }
    return copy;
  });
  return {
    cols: columns.length,
    weights: exact.weights,
    leaves: [...leaves.values()].map(({ shares }) => shares),
    trees,
  };
}
