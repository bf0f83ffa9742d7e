import { z } from 'zod';
import type { OfferedColumn } from '../labelling/packs/blind-columns';
import { MOST_INSTRUCTIONS, MOST_PACK_CASES, MOST_PACK_COLUMNS } from '../labelling/packs/pack';
import { queueName } from '../labelling/sources';
import { fileToken, name, ofDataset, ofFile, returns, row, savedFile } from './channel';
import type { ImportCounts } from './review';

const packCase = z.strictObject({ row, queue: queueName });
/** With how it was picked. */
export type PackCase = z.infer<typeof packCase>;

export interface SentPackInfo {
  readonly id: string;
  readonly title: string;
  readonly blind: boolean;
  readonly time: string;
  readonly cases: PackCase[];
  readonly returned: { reader: string; reads: number }[];
  /** Null for a pack of an earlier release, which was not encrypted. */
  readonly passphrase: string | null;
}

export interface ReceivedPackInfo {
  readonly instructions: string;
  readonly cases: number;
  /** Everyone who has read some of it here, with the number of their verdicts. */
  readonly readers: { reader: string; read: number }[];
}

export interface ReadsPreview
  extends ImportCounts, Record<'labelled' | 'unsure' | 'excluded' | 'notes', number> {
  readonly title: string;
  /** The name that the reads go under. */
  readonly reader: string;
  /** The name in the file, if it is that of someone at another computer, who may or may not be the same person. */
  readonly namesake: string | null;
  readonly savedAt: string;
  /** In the pack. */
  readonly cases: number;
  /** Reads that were given with other labels in view. */
  readonly sighted: number;
  /** Reads of cases whose values have changed since the pack was saved. */
  readonly stale: number;
}

const sampleOf = z.enum(['labelled', 'unlabelled', 'all']);
export type SampleOf = z.infer<typeof sampleOf>;

const packOrder = ofDataset.extend({
  title: name,
  instructions: z.string().trim().max(MOST_INSTRUCTIONS),
  blind: z.boolean(),
  columns: z.array(z.string()).max(MOST_PACK_COLUMNS),
  cases: z.array(packCase).min(1).max(MOST_PACK_CASES),
});
export type PackOrder = z.infer<typeof packOrder>;

/** With `adopt`, a read of a case that has no label becomes its label. `samePerson` answers for a namesake. */
const readsFile = ofDataset.extend({
  file: fileToken,
  adopt: z.boolean().default(true),
  samePerson: z.boolean().default(false),
});

export const packsContract = {
  'packs/columns': { input: ofDataset, output: returns<OfferedColumn[]>() },
  'packs/sample': {
    input: ofDataset.extend({ among: sampleOf, count: z.int().min(1).max(MOST_PACK_CASES) }),
    output: returns<number[]>(),
  },
  /** The new pack's passphrase is listed by `packs/sent`. */
  'packs/save': { input: packOrder, output: savedFile },
  'packs/sent': { input: ofDataset, output: returns<SentPackInfo[]>() },

  /** Null if it needs a passphrase, and none was given. */
  'packs/open': {
    input: ofFile.extend({ passphrase: z.string().max(200).optional() }),
    output: returns<{ datasetId: number } | null>(),
  },
  /** Null for a dataset of one's own. */
  'packs/received': { input: ofDataset, output: returns<ReceivedPackInfo | null>() },
  'packs/saveReads': { input: ofDataset.extend({ reader: name }), output: savedFile },

  'packs/previewReads': { input: readsFile, output: returns<ReadsPreview>() },
  'packs/bringIn': { input: readsFile, output: returns<{ reads: number; labels: number }>() },
};
