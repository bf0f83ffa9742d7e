import { z } from 'zod';
import { columnRole, columnType } from '../data/dataset';
import { readOptions } from '../formats/options';
import { LIMITS } from '../limits';

const column = z.string();
const row = z.int().min(0);

/** Answers to what a column of text leaves open when it is to hold numbers. */
const answers = {
  decimal: z.enum(['.', ',']).optional(),
  strays: z.enum(['missing', 'categories']).optional(),
};

/** Something that is put right in place. */
export const correction = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('cell'), row, column, text: z.string().trim().max(10_000) }),
  z.strictObject({ kind: z.literal('name'), column, name: z.string().trim().min(1).max(200) }),
  z.strictObject({ kind: z.literal('type'), column, type: columnType, ...answers }),
  z.strictObject({ kind: z.literal('missing'), column, codes: z.array(z.string().trim().min(1)).max(100) }),
  z.strictObject({
    kind: z.literal('role'),
    columns: z.array(column).min(1).max(LIMITS.columns),
    role: columnRole,
    ...answers,
  }),
  z.strictObject({ kind: z.literal('label'), column }),
  /** An answer to one of the dataset's open questions. */
  z.strictObject({
    kind: z.literal('answer'),
    options: readOptions
      .pick({
        group: true,
        fillDown: true,
        nameStart: true,
        patientFrom: true,
        roles: true,
        missingIn: true,
        unlabelled: true,
      })
      .extend(readOptions.pick({ confirmed: true, notMissing: true, notMissingIn: true }).shape)
      .extend({ oneRowEach: z.literal(false).optional() }),
  }),
  z.strictObject({ kind: z.literal('remove'), rows: z.array(row).min(1).max(LIMITS.rows) }),
]);
export type Correction = z.infer<typeof correction>;
export type CorrectionOf<Kind extends Correction['kind']> = Extract<Correction, { kind: Kind }>;

/** Nothing is changed while one is open. Each answer is the correction again, with more said. */
export interface CorrectionQuestion {
  readonly question: string;
  readonly answers: { readonly text: string; readonly correction: Correction }[];
}
