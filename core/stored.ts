// What workspaces and files keep: JSON that carries a version, with typed arrays as base64.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { z } from 'zod';
import { InputError } from './errors';

const storedObject = z.record(z.string(), z.unknown());
export type Stored = z.infer<typeof storedObject>;

/**
 * `upgrades[0]` takes version 1 to 2, and so on; a released upgrade is never edited.
 * What has no version under `key` is of version 1.
 */
export function versioned<Context = void>(
  noun: string,
  key: string,
  upgrades: readonly ((old: Stored, context: Context) => Stored)[],
) {
  const version = upgrades.length + 1;
  return {
    version,
    /** Gives it in today's shape, for today's schema to check. */
    upgrade(stored: unknown, context: Context): Stored {
      const fields = storedObject.parse(stored);
      const found = z.int().min(1).default(1).safeParse(fields[key]).data;
      if (found === undefined)
        throw new InputError(`This ${noun} is damaged: its "${key}" is not a version number.`);
      if (found > version) {
        throw new InputError(
          `This ${noun} is from a newer version of Consilium ("${key}" is ${found}; this one reads ${version}). Update the app to use it.`,
        );
      }
      const upgraded = upgrades.slice(found - 1).reduce((old, step) => step(old, context), fields);
      return { ...upgraded, [key]: version };
    },
  };
}

/** The schema of something that keeps its own `version`, and is upgraded wherever it is parsed. */
export function versionedObject<Shape extends z.ZodRawShape>(
  noun: string,
  shape: Shape,
  upgrades: readonly ((old: Stored) => Stored)[] = [],
) {
  const { upgrade } = versioned(noun, 'version', upgrades);
  const upgraded = (stored: unknown) => (storedObject.safeParse(stored).success ? upgrade(stored) : stored);
  return z.preprocess(upgraded, z.object({ version: z.int(), ...shape }));
}

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength);

/** `standIn` may give a text to go in the place of any part. */
export const toJson = (value: unknown, standIn?: (part: unknown) => string | undefined) =>
  JSON.stringify(
    value,
    (_, part) => standIn?.(part) ?? (ArrayBuffer.isView(part) ? toBase64(bytesOf(part)) : part),
  );

const typedArray = <Typed>(kind: new (buffer: ArrayBuffer) => Typed) =>
  z.union([
    z.custom<Typed>((value) => value instanceof kind),
    z.string().transform((text) => new kind(new Uint8Array(fromBase64(text)).buffer)),
  ]);

export const int32s = typedArray<Int32Array>(Int32Array);
export const float64s = typedArray<Float64Array>(Float64Array);
