// Constants are loaded from memory where they are used, which costs no register and no arithmetic port.
const LOWEST = memory.data<f32>([-60]);
/** Adding 1.5 × 2²³ + 127 rounds a float and leaves its biased exponent in the low bits. */
const ROUNDER = memory.data<f32>([12583039]);
const C0 = memory.data<f32>([1]);
const C1 = memory.data<f32>([0.693146856]);
const C2 = memory.data<f32>([0.24022238]);
const C3 = memory.data<f32>([0.0555089295]);
const C4 = memory.data<f32>([0.00967169794]);
const C5 = memory.data<f32>([0.00132186725]);

// @inline
function horner(p: v128, r: v128, coefficient: usize): v128 {
  return f32x4.add(f32x4.mul(p, r), v128.load32_splat(coefficient));
}

/** 2^x for x ≤ 0, within 2e-7: a polynomial on the fraction, times the whole part put in the exponent bits. */
// @inline
export function exp2(power: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(power, v128.load32_splat(LOWEST)), f32x4.splat(0));
  const rounded = f32x4.add(x, v128.load32_splat(ROUNDER));
  const r = f32x4.sub(x, f32x4.sub(rounded, v128.load32_splat(ROUNDER)));
  const high = horner(horner(v128.load32_splat(C5), r, C4), r, C3);
  return f32x4.mul(horner(horner(horner(high, r, C2), r, C1), r, C0), i32x4.shl(rounded, 23));
}

/** Turns the dot products from `row` up to `end` into kernel values, 16 at a time to hide the latency. */
export function exponentiate(row: usize, end: usize, norms: usize, halfNorm: f32): void {
  const own = f32x4.splat(halfNorm);
  for (; row < end; row += 64, norms += 64) {
    const a = exp2(f32x4.sub(v128.load(row), f32x4.add(own, v128.load(norms))));
    const b = exp2(f32x4.sub(v128.load(row, 16), f32x4.add(own, v128.load(norms, 16))));
    const c = exp2(f32x4.sub(v128.load(row, 32), f32x4.add(own, v128.load(norms, 32))));
    const d = exp2(f32x4.sub(v128.load(row, 48), f32x4.add(own, v128.load(norms, 48))));
    v128.store(row, a);
    v128.store(row, b, 16);
    v128.store(row, c, 32);
    v128.store(row, d, 48);
  }
}
