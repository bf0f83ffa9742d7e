import { z } from 'zod';
import type { Cell } from '../formats/csv';
import { caseFilter } from '../labelling/filter';
import type { Majority, Opinion } from '../labelling/opinions';
import type { FeatureProfile } from '../labelling/profiles';
import type { QueuedCase } from '../labelling/queues';
import {
  queueName,
  readerBasis,
  type LabelBasis,
  type QueueName,
  type ReaderBasis,
  type StepKind,
} from '../labelling/sources';
import { id, name, nothing, ofDataset, returns, row } from './channel';
import type { ClassInfo, LabelState } from './datasets';

export const MOST_SUGGESTIONS = 5000;

/** Who is labelling, and whether it is a blind second read. */
export interface ReaderState {
  readonly reader: string | null;
  readonly basis: ReaderBasis;
  readonly readers: string[];
  readonly blind: { readonly datasetId: number; readonly cases: number; readonly read: number } | null;
}

export interface CaseLabel {
  readonly state: LabelState;
  readonly classId: number | null;
  readonly reader: string | null;
  readonly basis: LabelBasis | null;
  readonly note: string | null;
  readonly accepted: boolean;
}

/** Enough to list a case. */
export interface CaseLine {
  readonly row: number;
  readonly name: string;
  readonly imageId: number | null;
  readonly label: CaseLabel;
  readonly metadata: [name: string, value: Cell][];
}

export interface TrailEntry {
  readonly step: number;
  readonly kind: StepKind;
  readonly time: string;
  /** When the label or read was made, which for one from a file is before `time`. */
  readonly readAt: string;
  /** Who acted. `reader` is whose label it is. */
  readonly actor: string;
  readonly reader: string;
  readonly second: boolean;
  readonly state: LabelState;
  /** The class as it was given, even if it has since been merged. */
  readonly className: string | null;
  readonly basis: LabelBasis | null;
  readonly note: string | null;
  readonly queue: QueueName | null;
  readonly suggestionVisible: boolean;
  readonly accepted: boolean;
}

export interface CaseView extends CaseLine {
  /** In the order of the feature profiles. */
  readonly values: Cell[];
  /** Beside an image, the features that were not measured from it, such as age. */
  readonly facts: CaseLine['metadata'];
  /** Each reader's opinion, if the case has further reads. */
  readonly opinions: readonly Opinion[];
  readonly majority: Majority | null;
  /** The latest first. */
  readonly history: TrailEntry[];
}

export interface SuggestedClass {
  readonly row: number;
  readonly classId: number;
  readonly confident: boolean;
}

/** What an undo or a redo changed. */
export type Reverted =
  | {
      readonly cases: number;
      readonly row: number;
      /** The queue that the case was labelled in. */
      readonly queue: QueueName | null;
    }
  | { readonly classChange: string };

const note = z.string().trim().max(2000);
export const verdict = z.discriminatedUnion('state', [
  z.strictObject({ state: z.literal('labelled'), classId: id }),
  z.strictObject({ state: z.literal('excluded'), reason: note.min(1) }),
  z.strictObject({ state: z.enum(['unsure', 'unlabelled']) }),
]);
export type Verdict = z.infer<typeof verdict>;

const dataset = ofDataset;
const someRows = dataset.extend({ rows: z.array(row).max(500) });

export const labelsContract = {
  'labels/readerState': { input: nothing, output: returns<ReaderState>() },
  'labels/setReader': { input: z.strictObject({ name, basis: readerBasis }), output: returns() },

  /** Passes over the cases that were `shown`. `total` counts those beyond `cases` too. */
  'labels/queue': {
    input: dataset.extend({
      queue: queueName.exclude(['chosen', 'sighted']),
      shown: z.array(row).default([]),
    }),
    output: returns<{ cases: QueuedCase[]; total: number }>(),
  },
  'labels/cases': { input: someRows, output: returns<CaseView[]>() },
  /** A profile has a spread for each of `classIds`, or one for all cases if there are none. */
  'labels/profiles': {
    input: dataset,
    output: returns<{ classIds: number[]; profiles: FeatureProfile[]; features: number }>(),
  },
  'labels/search': { input: dataset.extend({ filter: caseFilter }), output: returns<number[]>() },
  'labels/lines': { input: someRows, output: returns<CaseLine[]>() },

  /** These three reply once the change is on disk, with the first case as it then stands. */
  'labels/mark': {
    input: dataset.extend({
      rows: z.array(row).min(1),
      verdict,
      queue: queueName,
      suggestionVisible: z.boolean().default(false),
    }),
    output: returns<CaseView>(),
  },
  'labels/note': { input: dataset.extend({ row, note }), output: returns<CaseView>() },
  'labels/accept': {
    input: dataset.extend({
      suggestions: z.array(z.strictObject({ row, classId: id })).min(1),
      queue: queueName,
    }),
    output: returns<CaseView>(),
  },
  /** Null when there is nothing to undo or redo. */
  'labels/revert': {
    input: dataset.extend({ kind: z.enum(['undo', 'redo']) }),
    output: returns<Reverted | null>(),
  },

  'labels/suggest': {
    input: dataset.extend({ row }),
    output: returns<(SuggestedClass & { similar: (CaseLine & { similarity: number })[] }) | null>(),
  },
  /** Passes over the cases that a person has labelled, excluded or marked as unsure. */
  'labels/suggestMany': {
    input: dataset.extend({ rows: z.array(row).max(MOST_SUGGESTIONS) }),
    output: returns<SuggestedClass[]>(),
  },

  'classes/list': { input: dataset, output: returns<ClassInfo[]>() },
  'classes/add': { input: dataset.extend({ name }), output: returns() },
  'classes/edit': { input: dataset.extend({ classId: id, name, colour: z.int().min(0) }), output: returns() },
  'classes/merge': { input: dataset.extend({ classId: id, intoId: id }), output: returns() },
  'classes/merged': { input: dataset, output: returns<{ id: number; name: string; into: string }[]>() },
  'classes/separate': { input: dataset.extend({ classId: id }), output: returns() },
  /** Refuses a class that is in use. */
  'classes/delete': { input: dataset.extend({ classId: id }), output: returns() },
};
