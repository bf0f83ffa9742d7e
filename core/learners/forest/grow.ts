// Classification trees by Gini impurity, grown until their leaves are pure.
import type { Problem } from '../../data/problem';
import { tableColumn, type Table } from '../../data/table';
import { range } from '../../numbers';
import { randomIndex, type Random } from '../../random';
import { LEAF, type Tree } from './model';

export const MOST_BINS = 256;

/** Each different value has its own bin while they fit; past that, the bins hold about equal numbers of rows. */
export function binColumns(x: Table) {
  const codes = new Uint8Array(x.values.length);
  const bounds = range(x.cols).map((column) => {
    const values = tableColumn(x, column);
    const sorted = values.toSorted();
    let different = 0;
    for (let i = 0; i < x.rows; i++) if (sorted[i] !== sorted[i - 1]) different++;
    const rowsPerBin = different <= MOST_BINS ? 0 : x.rows / MOST_BINS;
    const least: number[] = [];
    const greatest: number[] = [];
    for (let i = 0; i < x.rows; i++) {
      if (sorted[i] !== sorted[i - 1] && i >= least.length * rowsPerBin) least.push(sorted[i]);
      greatest[least.length - 1] = sorted[i];
    }
    for (let row = 0; row < x.rows; row++) {
      let bin = 0;
      for (let step = MOST_BINS / 2; step > 0; step >>= 1) {
        if (bin + step < least.length && least[bin + step] <= values[row]) bin += step;
      }
      codes[column * x.rows + row] = bin;
    }
    return { least, greatest };
  });
  return {
    /** Feature-major, as in a table. */
    codes,
    /** For each column, the least and the greatest value in each bin. */
    bounds,
  };
}

/** A table's values as small ranks, so that a tree never sorts. */
export type Bins = ReturnType<typeof binColumns>;

/** Grows any number of trees on one labelled problem, in the same working memory. */
export class TreeGrower {
  /** Each class's share in a leaf, for all the trees. The first are the pure leaves, by class. */
  readonly leaves: number[][];
  private readonly bins: Bins;
  private readonly y: Int32Array;
  private readonly classes: number;
  private readonly columns: Int32Array;
  /** The rows of a node lie side by side in here. */
  private readonly rows: Int32Array;
  /** How often each row counts in this tree. */
  private readonly copies: Int32Array;
  private readonly histogram: Int32Array;
  /** A bit for each bin of the histogram that holds a row. */
  private readonly occupied = new Int32Array(MOST_BINS / 32);
  private readonly inNode: Int32Array;
  private readonly onLeft: Int32Array;
  private nodeSize = 0;
  /** The best split so far sends the bins up to `lastLeft` one way, and those from `firstRight` the other. */
  private readonly best = { purity: 0.5, column: 0, lastLeft: 0, firstRight: 0 };

  constructor(
    { x, y, classes }: Problem,
    private readonly random: Random,
  ) {
    this.bins = binColumns(x);
    this.y = y;
    this.classes = classes;
    this.leaves = range(classes).map((own) => range(classes).map((label) => Number(label === own)));
    this.columns = Int32Array.from(range(x.cols));
    this.rows = new Int32Array(y.length);
    this.copies = new Int32Array(y.length);
    this.histogram = new Int32Array(MOST_BINS * classes);
    this.inNode = new Int32Array(classes);
    this.onLeft = new Int32Array(classes);
  }

  /**
   * Breiman's (2001) tree takes the best cuts on a bootstrap sample. An extremely randomised one (Geurts,
   * Ernst and Wehenkel 2006) takes random cuts on all rows.
   */
  grow(randomCuts: boolean): Tree {
    const { rows, copies, best } = this;
    copies.fill(randomCuts ? 1 : 0);
    if (!randomCuts) for (let i = 0; i < rows.length; i++) copies[randomIndex(this.random, rows.length)]++;
    let count = 0;
    for (let row = 0; row < rows.length; row++) if (copies[row] > 0) rows[count++] = row;

    const tree: Tree = { columns: [], cuts: [], links: [] };
    const waiting = [{ start: 0, end: count, rightOf: -1 }];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      const { start, end, rightOf } = node;
      const index = tree.columns.length;
      if (rightOf >= 0) tree.links[rightOf] = index;
      const pure = this.countClasses(start, end);
      if (pure || !this.findSplit(start, end, randomCuts)) {
        tree.columns.push(LEAF);
        tree.cuts.push(0);
        tree.links.push(pure ? this.y[rows[start]] : this.addMixedLeaf());
        continue;
      }
      const { least, greatest } = this.bins.bounds[best.column];
      tree.columns.push(best.column);
      tree.cuts.push((greatest[best.lastLeft] + least[best.firstRight]) / 2 + 0);
      tree.links.push(0);
      const middle = this.partition(start, end);
      waiting.push({ start: middle, end, rightOf: index }, { start, end: middle, rightOf: -1 });
    }
    return tree;
  }

  /** True if the node holds one class. */
  private countClasses(start: number, end: number): boolean {
    const { rows, copies, inNode, y } = this;
    for (let label = 0; label < this.classes; label++) inNode[label] = 0;
    let size = 0;
    for (let i = start; i < end; i++) {
      inNode[y[rows[i]]] += copies[rows[i]];
      size += copies[rows[i]];
    }
    this.nodeSize = size;
    return inNode[y[rows[start]]] === size;
  }

  private addMixedLeaf(): number {
    return this.leaves.push(Array.from(this.inNode, (count) => count / this.nodeSize)) - 1;
  }

  /** Among √columns drawn at random, or more if none of those varies here. */
  private findSplit(start: number, end: number, randomCuts: boolean): boolean {
    const { columns, best } = this;
    const wanted = Math.floor(Math.sqrt(columns.length));
    best.purity = 0;
    for (let drawn = 0; drawn < columns.length && (drawn < wanted || best.purity === 0); drawn++) {
      const at = drawn + randomIndex(this.random, columns.length - drawn);
      const column = columns[at];
      columns[at] = columns[drawn];
      columns[drawn] = column;
      if (randomCuts) this.tryRandomCut(column, start, end);
      else this.tryEveryCut(column, start, end);
    }
    return best.purity > 0;
  }

  private tryEveryCut(column: number, start: number, end: number): void {
    const { rows, copies, y, classes, histogram, occupied, onLeft } = this;
    const { codes } = this.bins;
    const offset = column * rows.length;
    for (let i = start; i < end; i++) {
      const row = rows[i];
      const bin = codes[offset + row];
      histogram[bin * classes + y[row]] += copies[row];
      occupied[bin >> 5] |= 1 << (bin & 31);
    }
    for (let label = 0; label < classes; label++) onLeft[label] = 0;
    let previous = -1;
    for (let word = 0; word < occupied.length; word++) {
      for (let bits = occupied[word]; bits !== 0; bits &= bits - 1) {
        const bin = 32 * word + 31 - Math.clz32(bits & -bits);
        if (previous >= 0) this.consider(column, previous, bin);
        for (let label = 0; label < classes; label++) {
          onLeft[label] += histogram[bin * classes + label];
          histogram[bin * classes + label] = 0;
        }
        previous = bin;
      }
      occupied[word] = 0;
    }
  }

  private tryRandomCut(column: number, start: number, end: number): void {
    const { rows, y, onLeft } = this;
    const { codes } = this.bins;
    const offset = column * rows.length;
    let lowest = MOST_BINS;
    let highest = 0;
    for (let i = start; i < end; i++) {
      const bin = codes[offset + rows[i]];
      if (bin < lowest) lowest = bin;
      if (bin > highest) highest = bin;
    }
    if (lowest === highest) return;
    const lastLeft = lowest + randomIndex(this.random, highest - lowest);
    for (let label = 0; label < this.classes; label++) onLeft[label] = 0;
    for (let i = start; i < end; i++) onLeft[y[rows[i]]] += +(codes[offset + rows[i]] <= lastLeft);
    this.consider(column, lastLeft, lastLeft + 1);
  }

  /** The sum of count² / size over both sides rises as the Gini impurity falls. */
  private consider(column: number, lastLeft: number, firstRight: number): void {
    const { onLeft, inNode, best } = this;
    let leftSize = 0;
    let leftSquares = 0;
    let rightSquares = 0;
    for (let label = 0; label < this.classes; label++) {
      const left = onLeft[label];
      const right = inNode[label] - left;
      leftSize += left;
      leftSquares += left * left;
      rightSquares += right * right;
    }
    const purity = leftSquares / leftSize + rightSquares / (this.nodeSize - leftSize);
    if (purity <= best.purity) return;
    best.purity = purity;
    best.column = column;
    best.lastLeft = lastLeft;
    best.firstRight = firstRight;
  }

  /** Returns where the right side starts. */
  private partition(start: number, end: number): number {
    const { rows } = this;
    const { codes } = this.bins;
    const { column, lastLeft } = this.best;
    let middle = start;
    for (let i = start; i < end; i++) {
      const row = rows[i];
      if (codes[column * rows.length + row] > lastLeft) continue;
      rows[i] = rows[middle];
      rows[middle++] = row;
    }
    return middle;
  }
}
