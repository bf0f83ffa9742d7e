import { z } from 'zod';
import { readOptions } from '../formats/options';
import { listOf } from '../numbers';

export const id = z.int().positive();
/** A case, as its row in the dataset from 0. */
export const row = z.int().min(0);
/** Some cases. Very many cross the bridge and are checked far sooner as a typed array. */
export const rowList = z.union([
  z.array(row).min(1),
  z
    .instanceof(Int32Array)
    .transform(listOf)
    .refine((rows) => rows.length > 0 && rows.every((one) => one >= 0)),
]);
export const name = z.string().trim().min(1).max(200);
export const nothing = z.undefined();

/** Inputs are parsed, because they come from the page. Outputs come from us, so they only need a type. */
export const returns = <Output = undefined>() => z.custom<Output>();

/** A file or folder that the user chose. The page holds its token, and never its path. */
export interface ChosenFile {
  readonly token: string;
  readonly name: string;
  readonly isFolder: boolean;
  /** Set for a dropped file, since no dialog has said what kind is wanted. */
  readonly isPicture?: boolean;
}
export const fileToken = z.uuid();

export const ofDataset = z.strictObject({ datasetId: id });
export const ofExperiment = z.strictObject({ experimentId: id });
export const ofFile = z.strictObject({ file: fileToken });
export const tableFile = ofFile.extend({ options: readOptions });

/** The name of the file that was written; null if the user cancelled the dialog. */
export type Saved = string | null;

/** A list of cases names them only if the user has said so. */
export const naming = { withIdentifiers: z.boolean().default(false) };

/** The output of every channel that writes a file. The test of disclosure finds them by it. */
export const savedFile = returns<Saved>();
