// Sorting, and picking the largest few. A processor guesses their branches wrongly half of the time, so these have few.

// @inline
function exchange(low: usize, high: usize, a: v128, b: v128): void {
  v128.store(low, f64x2.pmin(a, b));
  v128.store(high, f64x2.pmax(b, a));
}

// @inline
function swapped(pair: v128): v128 {
  return v128.shuffle<f64>(pair, pair, 1, 0);
}

/**
 * Batcher's bitonic sort of doubles, none of them NaN. `bytes` is a multiple of 32. Every exchange puts the smaller value
 * first, so one with a place past the end, where +∞ would be, can be left out.
 */
export function sortDoubles(values: usize, bytes: usize): void {
  const end = values + bytes;
  for (let run: usize = 8; run < bytes; run <<= 1) {
    for (let middle = values + run; run > 8 && middle < end; middle += 2 * run) {
      for (let low = middle - 16, high = middle; high < min(middle + run, end); low -= 16, high += 16)
        exchange(low, high, v128.load(low), swapped(v128.load(high)));
    }
    for (let gap = run >> 1; gap > 8; gap >>= 1) {
      for (let middle = values + gap; middle < end; middle += 2 * gap) {
        for (let high = middle; high < min(middle + gap, end); high += 16)
          exchange(high - gap, high, v128.load(high - gap), v128.load(high));
      }
    }
    for (let at = values; at < end; at += 32) {
      const a = v128.load(at),
        b = v128.load(at, 16);
      const left = v128.shuffle<f64>(a, b, 0, 2),
        right = v128.shuffle<f64>(a, b, 1, 3);
      const low = f64x2.pmin(left, right),
        high = f64x2.pmax(right, left);
      v128.store(at, v128.shuffle<f64>(low, high, 0, 2));
      v128.store(at, v128.shuffle<f64>(low, high, 1, 3), 16);
    }
  }
}

/**
 * Writes to `places` those of the `count` largest of `length` floats, largest first and without `skipped`, and returns
 * how many there are. A tie goes to the earlier. `places` has room for twice `count`.
 */
export function largestFloats(values: usize, length: i32, skipped: i32, count: i32, places: usize): i32 {
  const kept = places + (count << 2);
  let found = 0;
  let bar: f32 = -Infinity;
  for (let block = 0; block < length; block += 8) {
    const from = values + (block << 2),
      bars = f32x4.splat(bar);
    let above = i32x4.bitmask(f32x4.gt(v128.load(from), bars));
    above |= i32x4.bitmask(f32x4.gt(v128.load(from, 16), bars)) << 4;
    for (; above !== 0; above &= above - 1) {
      const place = block + ctz(above);
      const value = f32.load(values + (place << 2));
      if (place >= length || place === skipped || value <= bar) continue;
      let at = <usize>(min(found, count - 1) << 2);
      for (; at > 0 && f32.load(kept + at - 4) < value; at -= 4) {
        f32.store(kept + at, f32.load(kept + at - 4));
        i32.store(places + at, i32.load(places + at - 4));
      }
      f32.store(kept + at, value);
      i32.store(places + at, place);
      found = min(found + 1, count);
      if (found === count) bar = f32.load(kept + ((count - 1) << 2));
    }
  }
  return found;
}
