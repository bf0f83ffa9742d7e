// A search's passes over all genes, which on a wide table would cost more than the SVM.
// The equations are those of Masood and Al-Jumaily (2015).

/** Each gene's draw is the next state of a 32-bit congruential generator, with an increment of 1. */
const MULTIPLIER: i32 = 747796405;
const SQUARED: i32 = MULTIPLIER * MULTIPLIER;

/** Eq. 1. A gene that leaves [0, 1] lands halfway from the parent to the bound, as clipping would tie keys. */
// @inline
function mutant(parent: usize, stride: usize, scale: v128): v128 {
  const difference = f64x2.sub(v128.load(parent + 2 * stride), v128.load(parent + 3 * stride));
  const gene = f64x2.add(v128.load(parent + stride), f64x2.mul(scale, difference));
  const above = f64x2.gt(gene, f64x2.splat(1));
  const halfway = f64x2.mul(f64x2.add(v128.load(parent), v128.and(above, f64x2.splat(1))), f64x2.splat(0.5));
  return v128.bitselect(halfway, gene, v128.or(above, f64x2.lt(gene, f64x2.splat(0))));
}

/**
 * `genes` holds the parent and then its three donors, each padded to `stride` bytes; the trial replaces the parent.
 * Eq. 2: a gene comes from the mutant with probability `rate`, and gene `forced` always does.
 */
export function breed(
  genes: usize,
  stride: usize,
  scaleFactor: f64,
  rate: f64,
  forced: usize,
  seed: i32,
): void {
  const scale = f64x2.splat(scaleFactor);
  const limit = i32x4.splat(<i32>Math.round(rate * <f64>(1 << 30)));
  const forcedGene = f64x2.extract_lane(mutant(genes + (forced << 3), stride, scale), 0);
  const first = seed * MULTIPLIER + 1,
    second = first * MULTIPLIER + 1,
    third = second * MULTIPLIER + 1;
  let draws = i32x4(first, second, third, third * MULTIPLIER + 1);
  for (let at = genes; at < genes + stride; at += 32) {
    const taken = i32x4.lt_s(i32x4.shr_u(draws, 2), limit);
    const low = v128.shuffle<i32>(taken, taken, 0, 0, 1, 1),
      high = v128.shuffle<i32>(taken, taken, 2, 2, 3, 3);
    v128.store(at, v128.bitselect(mutant(at, stride, scale), v128.load(at), low));
    v128.store(at + 16, v128.bitselect(mutant(at + 16, stride, scale), v128.load(at + 16), high));
    // Four steps of the generator in one.
    draws = i32x4.add(
      i32x4.mul(draws, i32x4.splat(SQUARED * SQUARED)),
      i32x4.splat((SQUARED + 1) * (MULTIPLIER + 1)),
    );
  }
  f64.store(genes + (forced << 3), forcedGene);
}

/** Whether feature `a` ranks under feature `b`. A tie goes to the earlier one. */
// @inline
function ranksUnder(keys: usize, a: i32, b: i32): bool {
  const first = f64.load(keys + (a << 3)),
    second = f64.load(keys + (b << 3));
  return <bool>(i32(first < second) | (i32(first === second) & i32(a > b)));
}

function sink(keys: usize, heap: usize, count: i32, feature: i32, hole: i32): void {
  for (let child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
    const at = heap + (child << 2);
    if (child + 1 < count) child += i32(ranksUnder(keys, i32.load(at, 4), i32.load(at)));
    const lower = i32.load(heap + (child << 2));
    if (ranksUnder(keys, feature, lower)) break;
    i32.store(heap + (hole << 2), lower);
    hole = child;
  }
  i32.store(heap + (hole << 2), feature);
}

/** Leaves the features with the `count` largest keys in `heap`, which keeps the lowest of them on top. */
export function largestKeys(keys: usize, features: i32, heap: usize, count: i32): void {
  for (let hole = count - 1; hole >= 0; hole--) sink(keys, heap, count, hole, hole);
  let bar = f64.load(keys + (i32.load(heap) << 3));
  for (let next = count; next < features; next++) {
    if (f64.load(keys + (next << 3)) <= bar) continue;
    sink(keys, heap, count, next, 0);
    bar = f64.load(keys + (i32.load(heap) << 3));
  }
}
