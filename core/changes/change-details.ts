import { z } from 'zod';
import { versioned } from '../stored';

const detailsFormat = versioned('change to a dataset', 'version', []);
const cell = z.union([z.string(), z.number(), z.null()]);

/** A cell that someone typed over. Its column goes by position, which a rename leaves alone. */
const cellEdit = z.object({ row: z.int(), column: z.int(), from: cell, to: cell });
export type CellEdit = z.infer<typeof cellEdit>;

/** What a change did besides making a table: an undo takes it back, and a later update respects it. */
export const changeDetails = z.object({
  version: z.literal(detailsFormat.version).default(detailsFormat.version),
  /** Who was signed in to the computer, where no reader had given a name. */
  account: z.string().optional(),
  edits: z.array(cellEdit).default([]),
  /** The rows whose cases someone chose to remove. */
  removed: z.array(z.int()).default([]),
  /** Of an erasure: the positions of columns, and the `caseMark` of what each erased case had in them. */
  erased: z.array(z.object({ columns: z.array(z.int()), marks: z.array(z.string()) })).default([]),
  /** Of a change of the label column: what it replaced. */
  formerLabel: z.object({ name: z.string().nullable(), classIds: z.array(z.int()) }).optional(),
  /** Its step of the label log. */
  labelStep: z.int().optional(),
  addedClasses: z.array(z.int()).default([]),
  /** As they were before. */
  outlines: z
    .array(
      z.object({
        imageId: z.int(),
        outline: z.array(z.tuple([z.number(), z.number()])),
        outlineSource: z.enum(['automatic', 'drawn', 'mask']),
        doubt: z.string().nullable(),
      }),
    )
    .default([]),
});
export type ChangeDetails = z.infer<typeof changeDetails>;

export const readChangeDetails = (stored: unknown) => changeDetails.parse(detailsFormat.upgrade(stored));
