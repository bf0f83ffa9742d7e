// Copying a large value to another process in one message holds up both. So its long arrays and texts travel apart, in slices.
import { bytesOf } from './stored';

const BYTES_IN_A_SLICE = 2 * 1024 ** 2;
const ITEMS_IN_A_SLICE = 5000;
/** A number is copied about this many times as fast as a record. */
const NUMBERS_IN_AN_ITEM = 10;
/** Tables and long arrays lie no deeper, and in no longer list. */
const DEEPEST = 6;
const MOST_SEARCHED = 200;

type Fields = Record<string, unknown>;

export const isPlain = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** Copies only the objects on the way to what `change` replaces. It gives undefined for what stays. */
export function replacing(value: unknown, change: (part: object | string) => unknown, depth = 0): unknown {
  if (typeof value !== 'string' && (typeof value !== 'object' || value === null)) return value;
  const changed = change(value);
  if (changed !== undefined) return changed;
  const isList = Array.isArray(value) && value.length <= MOST_SEARCHED;
  if (depth === DEEPEST || !(isList || isPlain(value))) return value;
  let copy: Fields | undefined;
  for (const [key, field] of Object.entries(value)) {
    const next = replacing(field, change, depth + 1);
    if (!Object.is(next, field)) (copy ??= Object.assign(isList ? [] : {}, value) as Fields)[key] = next;
  }
  return copy ?? value;
}

const TYPED = { Uint8Array, Int32Array, Float32Array, Float64Array };
type TypedName = keyof typeof TYPED;

/** What stands in the place of a long array. */
interface Stub {
  readonly slicedArray: number;
  readonly typed?: TypedName;
}

export interface Slice {
  readonly array: number;
  readonly length: number;
  readonly from: number;
  readonly items: Uint8Array | unknown[] | string;
}

function sliceLength(items: Slice['items']): number {
  if (!Array.isArray(items)) return BYTES_IN_A_SLICE;
  return ITEMS_IN_A_SLICE * (typeof items[0] === 'number' ? NUMBERS_IN_AN_ITEM : 1);
}

function* slicesOf(arrays: readonly Slice['items'][]): Generator<Slice, undefined> {
  for (const [array, whole] of arrays.entries()) {
    const [{ length }, step] = [whole, sliceLength(whole)];
    for (let from = 0; from < length; from += step)
      yield { array, length, from, items: whole.slice(from, from + step) };
  }
}

/** There are no `slices` if the value has no long array. */
export function takeApart(whole: unknown): { rest: unknown; slices?: Generator<Slice, undefined> } {
  const arrays: Slice['items'][] = [];
  const stubs = new Map<unknown, Stub>();
  const rest = replacing(whole, (part) => {
    const typed = ArrayBuffer.isView(part)
      ? (Object.keys(TYPED) as TypedName[]).find((name) => part instanceof TYPED[name])
      : undefined;
    const items = typed
      ? bytesOf(part as ArrayBufferView)
      : (Array.isArray(part) || typeof part === 'string') && part;
    if (!items || items.length < sliceLength(items) / 2) return undefined;
    if (!stubs.has(part)) stubs.set(part, { slicedArray: arrays.push(items) - 1, typed });
    return stubs.get(part);
  });
  return { rest, slices: arrays.length > 0 ? slicesOf(arrays) : undefined };
}

/** Takes a value's slices, in their order, and then the rest of it. It is then ready for the next value. */
export class Assembly {
  private readonly arrays: Slice['items'][] = [];

  take({ array, length, from, items }: Slice): void {
    if (typeof items === 'string') return void (this.arrays[array] = `${this.arrays[array] ?? ''}${items}`);
    const whole = (this.arrays[array] ??= Array.isArray(items) ? [] : new Uint8Array(length));
    if (Array.isArray(whole)) for (const item of items) whole.push(item);
    else (whole as Uint8Array).set(items as Uint8Array, from);
  }

  finish(rest: unknown): unknown {
    const arrays = this.arrays.splice(0);
    if (arrays.length === 0) return rest;
    return replacing(rest, (part) => {
      if (typeof part === 'string' || !('slicedArray' in part)) return undefined;
      const { slicedArray, typed } = part as Stub;
      const whole = arrays[slicedArray];
      return typed && whole instanceof Uint8Array ? new TYPED[typed](whole.buffer as ArrayBuffer) : whole;
    });
  }
}
