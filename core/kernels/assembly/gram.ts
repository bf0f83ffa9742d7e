// The RBF kernel matrix. Rows are centred and scaled so that k(a, b) = 2^(a·b − |a|²/2 − |b|²/2), and
// kept in panels of 8 rows, feature by feature. Every path adds in the same order, so a row has the
// same bits whether it comes from the whole matrix or from the row cache.
import { exponentiate } from './exp2';
import { ABSENT, spreadMax, sumOfLanes } from './lanes';

export let rows: usize = 0;
/** The bytes in one row: `rows` floats, padded to a multiple of 16. */
export let rowBytes: usize = 0;
let panelBytes: usize = 0;
let factor: f32 = 0;
let panels: usize = 0;
let centres: usize = 0;
let halfNorms: usize = 0;
let addresses: usize = 0;
let lastUses: usize = 0;
let store: usize = 0;
let slots: usize = 0;
let slotsUsed: usize = 0;
let clock: f64 = 0;

/** `index` is 16 bytes a padded row; `data` is a float for each column of each padded row, and one more. */
export function openKernel(
  rowCount: usize,
  columns: usize,
  gamma: f64,
  data: usize,
  index: usize,
  rowStore: usize,
  rowSlots: usize,
): void {
  rows = rowCount;
  rowBytes = ((rowCount + 15) & ~15) << 2;
  panelBytes = columns << 5;
  factor = <f32>Math.sqrt(2 * gamma * Math.LOG2E);
  panels = data;
  centres = data + columns * rowBytes;
  halfNorms = index;
  addresses = index + rowBytes;
  lastUses = index + 2 * rowBytes;
  store = rowStore;
  slots = rowSlots;
  slotsUsed = 0;
  memory.fill(index, 0, 4 * rowBytes);
}

/** Takes column `column` from `source`, which has room for a padded row. */
export function loadColumn(column: usize, source: usize): void {
  memory.fill(source + (rows << 2), 0, rowBytes - (rows << 2));
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < rowBytes; at += 16) total = f32x4.add(total, v128.load(source + at));
  const centre = sumOfLanes(total) / <f32>rows;
  f32.store(centres + (column << 2), centre);
  for (let at: usize = 0; at < rowBytes; at += 16) {
    const value = f32x4.mul(f32x4.sub(v128.load(source + at), f32x4.splat(centre)), f32x4.splat(factor));
    v128.store(panels + (at >> 5) * panelBytes + (column << 5) + (at & 16), value);
    const half = f32x4.mul(f32x4.mul(value, value), f32x4.splat(0.5));
    v128.store(halfNorms + at, f32x4.add(v128.load(halfNorms + at), half));
  }
}

/** Turns a row's dot products, from byte `from` on, into kernel values, and records where the row is. */
function finishRow(row: usize, target: usize, from: usize): void {
  exponentiate(target + from, target + rowBytes, halfNorms + from, f32.load(halfNorms + (row << 2)));
  f32.store(target + (row << 2), 1);
  i32.store(addresses + (row << 2), <i32>target);
}

/** The dot products of the 4 rows at `own` with every panel from byte `from` of a row on. */
function dotTiles(own: usize, target: usize, from: usize): void {
  const stride = rowBytes;
  const ownEnd = own + panelBytes;
  let other = panels + (from >> 5) * panelBytes;
  for (let at = from; at < stride; at += 32) {
    let a0 = f32x4.splat(0),
      a1 = a0,
      b0 = a0,
      b1 = a0,
      c0 = a0,
      c1 = a0,
      d0 = a0,
      d1 = a0;
    let next = own;
    do {
      const low = v128.load(other);
      const high = v128.load(other, 16);
      let value = v128.load32_splat(next);
      a0 = f32x4.add(a0, f32x4.mul(value, low));
      a1 = f32x4.add(a1, f32x4.mul(value, high));
      value = v128.load32_splat(next, 4);
      b0 = f32x4.add(b0, f32x4.mul(value, low));
      b1 = f32x4.add(b1, f32x4.mul(value, high));
      value = v128.load32_splat(next, 8);
      c0 = f32x4.add(c0, f32x4.mul(value, low));
      c1 = f32x4.add(c1, f32x4.mul(value, high));
      value = v128.load32_splat(next, 12);
      d0 = f32x4.add(d0, f32x4.mul(value, low));
      d1 = f32x4.add(d1, f32x4.mul(value, high));
      other += 32;
      next += 32;
    } while (next < ownEnd);
    storePair(target + at, a0, a1);
    storePair(target + at + stride, b0, b1);
    storePair(target + at + 2 * stride, c0, c1);
    storePair(target + at + 3 * stride, d0, d1);
  }
}

// @inline
function storePair(at: usize, low: v128, high: v128): void {
  v128.store(at, low);
  v128.store(at, high, 16);
}

// @inline
function transposeBlock(from: usize, to: usize, stride: usize): void {
  const a = v128.load(from),
    b = v128.load(from + stride);
  const c = v128.load(from + 2 * stride),
    d = v128.load(from + 3 * stride);
  const abLow = v128.shuffle<f32>(a, b, 0, 4, 1, 5),
    abHigh = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const cdLow = v128.shuffle<f32>(c, d, 0, 4, 1, 5),
    cdHigh = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(to, v128.shuffle<f64>(abLow, cdLow, 0, 2));
  v128.store(to + stride, v128.shuffle<f64>(abLow, cdLow, 1, 3));
  v128.store(to + 2 * stride, v128.shuffle<f64>(abHigh, cdHigh, 0, 2));
  v128.store(to + 3 * stride, v128.shuffle<f64>(abHigh, cdHigh, 1, 3));
}

/** Copies the 16 rows from `first` on into the columns below them, a whole cache line at a time. */
function mirrorBand(first: usize): void {
  const stride = rowBytes;
  for (let column = first + 16; column < stride >> 2; column += 4) {
    const from = store + first * stride + (column << 2);
    const to = store + column * stride + (first << 2);
    for (let block: usize = 0; block < 4; block++) {
      transposeBlock(from + 4 * block * stride, to + (block << 4), stride);
    }
  }
}

// @inline
function rowInPanels(row: usize): usize {
  return panels + (row >> 3) * panelBytes + ((row & 7) << 2);
}

/** Fills the whole matrix. The store must have a slot for every padded row. */
export function completeKernel(): void {
  for (let first: usize = 0; first < rows; first += 16) {
    for (let row = first; row < first + 16; row++) {
      const target = store + row * rowBytes;
      if ((row & 3) === 0) dotTiles(rowInPanels(row), target, first << 2);
      finishRow(row, target, first << 2);
    }
    mirrorBand(first);
  }
}

/** The dot products of the row at `own` with every row. */
function dotRow(own: usize, target: usize): void {
  const size = panelBytes;
  for (let at: usize = 0; at < rowBytes; at += 64) {
    let a = f32x4.splat(0),
      b = a,
      c = a,
      d = a;
    const start = panels + (at >> 5) * size;
    for (let other = start, next = own; other < start + size; other += 32, next += 32) {
      const value = v128.load32_splat(next);
      a = f32x4.add(a, f32x4.mul(value, v128.load(other)));
      b = f32x4.add(b, f32x4.mul(value, v128.load(other, 16)));
      c = f32x4.add(c, f32x4.mul(value, v128.load(other + size)));
      d = f32x4.add(d, f32x4.mul(value, v128.load(other + size, 16)));
    }
    storePair(target + at, a, b);
    storePair(target + at + 32, c, d);
  }
}

function evictOldestRow(): usize {
  let oldest: usize = 0;
  let oldestUse = Infinity;
  for (let row: usize = 0; row < rows; row++) {
    const use = f64.load(lastUses + (row << 3));
    if (i32.load(addresses + (row << 2)) !== 0 && use < oldestUse) {
      oldest = row;
      oldestUse = use;
    }
  }
  const freed = <usize>i32.load(addresses + (oldest << 2));
  i32.store(addresses + (oldest << 2), 0);
  return freed;
}

function computeRow(row: usize): usize {
  const target = slotsUsed < slots ? store + slotsUsed++ * rowBytes : evictOldestRow();
  dotRow(rowInPanels(row), target);
  finishRow(row, target, 0);
  return target;
}

/** The address of a row. It stays good until as many other rows as there are slots have been asked for. */
export function kernelRow(row: usize): usize {
  f64.store(lastUses + (row << 3), ++clock);
  const address = <usize>i32.load(addresses + (row << 2));
  return address !== 0 ? address : computeRow(row);
}

/** Writes to 4 rows at `target` the kernel between every row and 4 new cases, which lie as in a panel and are overwritten. */
export function queryKernel(query: usize, target: usize): void {
  let squares = f32x4.splat(0);
  for (let at: usize = 0; at < panelBytes; at += 32) {
    const centred = f32x4.sub(v128.load(query + at), v128.load32_splat(centres + (at >> 3)));
    const values = f32x4.mul(centred, f32x4.splat(factor));
    v128.store(query + at, values);
    squares = f32x4.add(squares, f32x4.mul(f32x4.mul(values, values), f32x4.splat(0.5)));
  }
  dotTiles(query, target, 0);
  v128.store(query, squares);
  for (let at: usize = 0; at < 16; at += 4, target += rowBytes)
    exponentiate(target, target + rowBytes, halfNorms, f32.load(query + at));
}

/** The largest kernel value between `row` and the rows whose mask is 0; the others' mask is −∞. */
export function nearest(row: usize, mask: usize): f32 {
  const values = kernelRow(row);
  let best = f32x4.splat(ABSENT);
  for (let at: usize = 0; at < rowBytes; at += 16) {
    best = f32x4.pmax(best, f32x4.add(v128.load(values + at), v128.load(mask + at)));
  }
  return f32x4.extract_lane(spreadMax(best), 0);
}
