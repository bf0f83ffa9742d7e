// Shrinking (Joachims 1999): rows that rest at a bound are set aside, and the others are packed into a
// smaller machine with its own kernel rows, so that the solver's passes are short and stay in the cache.
import { kernelRow, rowBytes } from './gram';
import {
  beta,
  betas,
  changes,
  costs,
  gradient,
  setBeta,
  setTags,
  strongestUrge,
  urges,
  useMachine,
  width,
} from './state';
import { applyChanges } from './warm-start';

const MOST_KEPT: f32 = 0.6;

/** The machine that is being solved, while a packed copy stands in for it; else 0. */
let whole: usize = 0;
let packed: usize = 0;
/** For each packed row, its `at` in the whole machine, and the address of its packed kernel row or 0. */
let members: usize = 0;
let addresses: usize = 0;
let memberBytes: usize = 0;
let store: usize = 0;
let storeBytes: usize = 0;
let nextRow: usize = 0;

/** `space` is 10 padded rows of floats, then `bytes` for packed kernel rows. */
export function openShrinking(space: usize, bytes: usize): void {
  packed = space;
  members = space + 8 * rowBytes;
  addresses = space + 9 * rowBytes;
  store = space + 10 * rowBytes;
  storeBytes = bytes;
}

function packRow(at: usize): usize {
  const source = kernelRow((<usize>i32.load(members + at)) >> 2);
  const target = nextRow,
    from = members,
    end = width;
  for (let to: usize = 0; to < end; to += 16) {
    let values = v128.load32_zero(source + i32.load(from + to));
    values = v128.load_lane<f32>(source + i32.load(from + to, 4), values, 1);
    values = v128.load_lane<f32>(source + i32.load(from + to, 8), values, 2);
    v128.store(target + to, v128.load_lane<f32>(source + i32.load(from + to, 12), values, 3));
  }
  nextRow += end;
  i32.store(addresses + at, <i32>target);
  return target;
}

/** The kernel between one row in use and all the others in use. */
// @inline
export function activeRow(at: usize): usize {
  if (whole === 0) return kernelRow(at >> 2);
  const address = <usize>i32.load(addresses + at);
  return address !== 0 ? address : packRow(at);
}

/** Of the 4 rows from `at`, a bit for each that could still be part of a violating pair. */
// @inline
function restless(at: usize, bottom: f32, top: f32): i32 {
  const rises = f32x4.ge(urges(at, 1), f32x4.splat(bottom));
  return i32x4.bitmask(v128.or(rises, f32x4.ge(urges(at, -1), f32x4.splat(-top))));
}

/** Copies the packed β back to the whole machine, and leaves that in use. */
function writeBack(): void {
  useMachine(whole, rowBytes);
  for (let at: usize = 0; at < memberBytes; at += 4) {
    const member = <usize>i32.load(members + at);
    const value = f64.load(packed + (at << 1));
    f32.store(changes + member, f32.load(changes + member) + <f32>(value - beta(member)));
    setBeta(member, value);
  }
}

/** Packs the restless rows, if that promises to repay the copying: `spent` iterations hint at as many to come. */
export function shrink(spent: i32): bool {
  const top = strongestUrge(1),
    bottom = -strongestUrge(-1);
  let kept: usize = 0;
  for (let at: usize = 0; at < width; at += 16) kept += popcnt(restless(at, bottom, top));
  const bytes = ((kept + 15) & ~15) << 2;
  const pays = kept > 0 && <f32>bytes <= MOST_KEPT * <f32>width && <usize>spent >= kept >> 1;
  if (!pays || <u64>kept * bytes > storeBytes) return false;
  pack(bytes, bottom, top);
  return true;
}

/** A packed machine is packed again in place, which is safe as no row moves to the right. */
function pack(bytes: usize, bottom: f32, top: f32): void {
  const again = whole !== 0,
    before = width;
  if (again) {
    writeBack();
    useMachine(packed, before);
  } else {
    whole = betas;
  }
  const shift = packed - betas;
  let to: usize = 0;
  for (let block: usize = 0; block < before; block += 16) {
    for (let bits = restless(block, bottom, top); bits !== 0; bits &= bits - 1, to += 4) {
      const at = block + ((<usize>ctz(bits)) << 2);
      i32.store(members + to, again ? i32.load(members + at) : <i32>at);
      f64.store(packed + (to << 1), beta(at));
      f32.store(costs + shift + to, f32.load(costs + at));
      f32.store(gradient + shift + to, f32.load(gradient + at));
    }
  }
  memberBytes = to;
  useMachine(packed, bytes);
  memory.fill(members + to, 0, bytes - to);
  memory.fill(gradient + to, 0, bytes - to);
  for (let at: usize = 0; at < to; at += 4) setBeta(at, beta(at));
  for (let at = to; at < bytes; at += 4) setTags(at, false, false);
  memory.fill(addresses, 0, bytes);
  nextRow = store;
}

/** Brings back every row, with its gradient up to date. False if none was set aside. */
export function unshrink(): bool {
  if (whole === 0) return false;
  writeBack();
  applyChanges();
  whole = 0;
  return true;
}
