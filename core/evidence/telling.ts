// How well one column alone tells some cases from the others.
import { cellsOf, cellValue, type Column } from '../data/dataset';
import { sum } from '../numbers';
import { surpriseOfRule } from './chance';

/** Numbers with no more values than this may be codes, in any order. */
const MOST_CODES = 6;

export interface Telling {
  /** Youden's index of the best rule: its sensitivity and specificity, less 1. */
  readonly index: number;
  /** The same if each side had two more cases, one of them misjudged. */
  readonly cautious: number;
  /** Minus the logarithm of the chance of so good a rule, among those that were tried. */
  readonly surprise: number;
}

const NOTHING: Telling = { index: 0, cautious: 0, surprise: 0 };

function telling(hits: number, inside: number, slips: number, outside: number, logRules: number): Telling {
  return {
    index: Math.abs(hits / inside - slips / outside),
    cautious: Math.abs((hits + 1) / (inside + 2) - (slips + 1) / (outside + 2)),
    surprise: surpriseOfRule(hits, inside, slips, outside) - logRules,
  };
}

/** For each value in ascending order, how many cases of either side have it. */
function tally(inside: Float64Array, outside: Float64Array): [number, number][] {
  const counts: [number, number][] = [];
  for (let i = 0, k = 0; i < inside.length || k < outside.length;) {
    const value = Math.min(inside[i] ?? Infinity, outside[k] ?? Infinity);
    const [fromInside, fromOutside] = [i, k];
    while (inside[i] === value) i++;
    while (outside[k] === value) k++;
    counts.push([i - fromInside, k - fromOutside]);
  }
  return counts;
}

/** In whichever direction is the better. */
function aucOf(counts: readonly [number, number][]): number {
  let [inside, below, wins] = [0, 0, 0];
  for (const [ins, outs] of counts) {
    wins += ins * (below + outs / 2);
    inside += ins;
    below += outs;
  }
  return 0.5 + Math.abs(wins / (inside * below) - 0.5);
}

/** The values that some rows have, ascending. Those of a text column are its codes. */
export function sortedCells(column: Column, rows: readonly number[]): Float64Array {
  const cells = cellsOf(column);
  const sorted = new Float64Array(rows.length);
  let present = 0;
  for (const row of rows) if (cellValue(column, row) !== null) sorted[present++] = cells[row];
  return sorted.subarray(0, present).sort();
}

/** Unlabelled cases count, as a few labelled ones may show only some of a scale's values. */
export function isMeasurement(column: Column): boolean {
  if (column.type !== 'numeric') return false;
  const seen = new Set<number>();
  return column.values.some((value) => !Number.isNaN(value) && seen.add(value).size > MOST_CODES);
}

/** The rule is a cut point for what is `measured`, and a set of values for anything else. With `band`, it may be two cut points. */
export function byValues(
  measured: boolean,
  inside: Float64Array,
  outside: Float64Array,
  band: boolean,
): Telling & { measured: boolean; auc: number } {
  const counts = tally(inside, outside);
  if (inside.length === 0 || outside.length === 0) return { ...NOTHING, measured, auc: 0.5 };
  const lean = (hits: number, slips: number) => hits / inside.length - slips / outside.length;
  let best = [0, 0];
  let [hits, slips] = [0, 0];
  for (const [ins, outs] of counts) {
    if (!measured && lean(ins, outs) <= 0) continue;
    if (band && lean(hits, slips) < 0) hits = slips = 0;
    hits += ins;
    slips += outs;
    const gain = band ? lean(hits, slips) : Math.abs(lean(hits, slips));
    if (gain > Math.abs(lean(best[0], best[1]))) best = [hits, slips];
  }
  const logRules = measured ? Math.log(band ? counts.length : 4) : (counts.length - 1) * Math.LN2;
  return {
    ...telling(best[0], inside.length, best[1], outside.length, logRules),
    measured,
    auc: aucOf(counts),
  };
}

/** From how many cases of either side have a value. */
export const byEmptiness = (present: readonly number[], all: readonly number[]) =>
  telling(present[0], all[0], present[1], all[1], Math.LN2);

/** The best rule that picks no case of one side: the codes, or the emptiness, that only the other has. */
export function byExclusives(
  measured: boolean,
  cells: readonly Float64Array[],
  all: readonly number[],
): Telling {
  const counts = measured ? [[cells[0].length, cells[1].length]] : tally(cells[0], cells[1]);
  const [first, second] = [0, 1].map((side) => {
    const hits = sum(counts.map((own) => (own[1 - side] === 0 ? own[side] : 0)));
    return telling(hits, all[side], 0, all[1 - side], counts.length * Math.LN2);
  });
  return first.index > second.index ? first : second;
}
