// What goes to a colleague, and what comes back.
import { z } from 'zod';
import { columnType, textColumn, UNLABELLED, type Column, type Dataset } from '../../data/dataset';
import { classKey } from '../../data/spelling';
import { LIMITS } from '../../limits';
import { readerBasis, readState } from '../sources';

export const PACK_EXTENSION = 'consilium-pack';
export const READS_EXTENSION = 'consilium-reads';
export const MOST_PACK_CASES = 2000;
export const MOST_PACK_COLUMNS = 200;
export const MOST_INSTRUCTIONS = 4000;
/** Told to the sender of slides, and to their reader after the instructions. */
export const ONLY_OVERVIEWS = 'A pack carries only each slide’s overview, which is too coarse to show cells.';

const name = z.string().trim().min(1).max(200);
const time = z.iso.datetime().transform((text) => new Date(text).toISOString());
const allDiffer = (items: readonly string[]) => new Set(items).size === items.length;

const packColumn = z.object({
  name: z.string().min(1),
  type: columnType,
  /** A value is the case itself, as a row of a table is. A detail stands beside it. */
  shownAs: z.enum(['value', 'detail']),
  cells: z.array(z.union([z.number(), z.string(), z.null()])),
});
export type PackColumn = z.infer<typeof packColumn>;

export const readingPack = z
  .object({
    /** Ties the reads that come back to the sender's record of the pack. */
    id: z.uuid(),
    title: name,
    instructions: z.string().max(MOST_INSTRUCTIONS + 1 + ONLY_OVERVIEWS.length),
    blind: z.boolean(),
    hasImages: z.boolean(),
    classes: z
      .array(z.object({ name: z.string().min(1), colour: z.int().min(0) }))
      .min(2)
      .max(LIMITS.classes),
    codes: z.array(name).min(1).max(MOST_PACK_CASES),
    // A pack that is not blind adds three of its own.
    columns: z.array(packColumn).max(MOST_PACK_COLUMNS + 3),
  })
  .refine(
    ({ codes, columns, classes }) =>
      allDiffer(codes) &&
      allDiffer(classes.map((one) => classKey(one.name))) &&
      allDiffer(columns.map((one) => one.name)) &&
      columns.every(({ cells }) => cells.length === codes.length),
  );
export type ReadingPack = z.infer<typeof readingPack>;

/** JPEG, made from bare pixels. */
export interface PackImage {
  readonly view: Uint8Array;
  readonly thumbnail: Uint8Array;
}

const packRead = z
  .object({
    code: name,
    state: readState,
    className: z.string().nullable(),
    basis: readerBasis.nullable(),
    note: z.string().max(2000).nullable(),
    time,
    /** Someone else had read the case in the same copy of the pack. */
    sighted: z.boolean(),
  })
  .refine(({ state, className }) => (state === 'labelled') === (className !== null));
export type PackRead = z.infer<typeof packRead>;

/** All that one reader has said of a pack so far. */
export const packReads = z
  .object({
    packId: z.uuid(),
    title: name,
    reader: name,
    /** The mark of the reader's workspace, which tells apart two who sign alike. */
    from: z.uuid().optional(),
    savedAt: time,
    reads: z.array(packRead).max(MOST_PACK_CASES),
  })
  .refine(({ reads }) => allDiffer(reads.map(({ code }) => code)));
export type PackReads = z.infer<typeof packReads>;

/** Such as "7F3A-012". It tells the pack and the place in it, and nothing of the case. */
export function caseCodes(packId: string, count: number): string[] {
  const digits = Math.max(3, String(count).length);
  const prefix = packId.slice(0, 4).toUpperCase();
  return Array.from({ length: count }, (_, i) => `${prefix}-${String(i + 1).padStart(digits, '0')}`);
}

/** A name that none of `taken` has. */
export function freeName(name: string, taken: readonly { name: string }[]): string {
  return taken.some((other) => other.name === name) ? freeName(`${name}_`, taken) : name;
}

function unpackColumn({ name, type, shownAs, cells }: PackColumn): Column {
  const role = shownAs === 'value' ? 'feature' : 'metadata';
  if (type === 'numeric') {
    const values = Float64Array.from(cells, (cell) => (typeof cell === 'number' ? cell : NaN));
    return { name, role, type, values };
  }
  const texts = cells.map((cell) => cell?.toString() ?? null);
  return textColumn(name, role, texts, type);
}

/** The dataset in which a colleague reads a pack. */
export function packDataset({ codes, columns, classes }: ReadingPack): Dataset {
  return {
    rows: codes.length,
    columns: [textColumn(freeName('case', columns), 'id', codes, 'text'), ...columns.map(unpackColumn)],
    labelName: null,
    classes: classes.map(({ name }) => name),
    labels: new Int32Array(codes.length).fill(UNLABELLED),
    origin: {},
  };
}
