import { z } from 'zod';
import { looseKey } from '../data/spelling';

export const readState = z.enum(['labelled', 'unlabelled', 'unsure', 'excluded']);
export type ReadState = z.infer<typeof readState>;

/** What a label rests on. */
export const labelBasis = z.enum(['histopathology', 'clinical', 'consensus', 'imported']);
export type LabelBasis = z.infer<typeof labelBasis>;

/** Those that a reader may state. */
export const readerBasis = labelBasis.exclude(['imported']);
export type ReaderBasis = z.infer<typeof readerBasis>;

/** Whether readers can be scored against a label with this basis. */
export const isReferenceBasis = (basis: LabelBasis | null) =>
  basis === 'histopathology' || basis === 'consensus';

/** An imported label may rest on anything, so it is above a clinical read. */
const STRENGTH: readonly (LabelBasis | null)[] = [
  null,
  'clinical',
  'imported',
  'consensus',
  'histopathology',
];
export const isStronger = (basis: LabelBasis | null, than: LabelBasis) =>
  STRENGTH.indexOf(basis) > STRENGTH.indexOf(than);

export const BASIS_TITLES: Record<LabelBasis, string> = {
  histopathology: 'Histopathology',
  clinical: 'Clinical',
  consensus: 'Consensus',
  imported: 'Imported',
};

/** How a case came before its reader. */
export const QUEUE_TITLES = {
  informative: 'Most informative',
  typical: 'Typical',
  random: 'Random',
  unsure: 'Unsure',
  suspect: 'Suspect labels',
  overruled: 'Advice overruled the SVM',
  chosen: 'Chosen by hand',
  map: 'In bulk, on the map',
  second: 'Blind second read',
  sighted: 'Second read, with other labels in view',
  adjudication: 'Adjudication',
  test: 'Locked test set',
  pack: 'Reading pack',
};
export type QueueName = keyof typeof QUEUE_TITLES;
export const queueName = z.enum(Object.keys(QUEUE_TITLES) as QueueName[]);

/** The actions that the label log records. */
export const STEP_TITLES = {
  source: 'Came with the data',
  update: 'Updated from a file',
  remove: 'Removed from the dataset',
  erase: 'Erased',
  restore: 'Put back as it was',
  label: 'Read',
  accept: 'Accepted a suggestion',
  note: 'Note',
  import: 'Imported',
  basis: 'Basis stated',
  classes: 'Changed a class',
  pack: 'Saved a reading pack',
  undo: 'Undo',
  redo: 'Redo',
  blindStart: 'Blind read started',
  blindEnd: 'Blind read finished',
} as const;
export type StepKind = keyof typeof STEP_TITLES;

/** Stands for the reader of labels that came with the dataset. */
export const NO_READER = 'Source file';

/** Names with one key are one reader. Capitals first, so that "Weiß" is "WEISS". */
export const readerKey = (name: string) => looseKey(name.toUpperCase());
