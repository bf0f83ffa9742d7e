import { z } from 'zod';
import type { Cell } from '../formats/csv';
import { caseFilter } from '../labelling/filter';
import type { LearningCurve, NoCurve } from '../labelling/learning-curve';
import type { LoggedRead, Majority, Opinion } from '../labelling/opinions';
import type { FeatureProfile } from '../labelling/profiles';
import type { QueuedCase } from '../labelling/queues';
import { queueName, readerBasis, type ReaderBasis, type StepKind } from '../labelling/sources';
import { id, name, nothing, ofDataset, returns, row, rowList } from './channel';
import type { ClassInfo } from './datasets';

export const MOST_SUGGESTIONS = 5000;

/** Who is labelling, and whether it is a blind second read. */
export interface ReaderState {
  readonly reader: string | null;
  readonly basis: ReaderBasis;
  readonly readers: string[];
  readonly blind: { readonly datasetId: number; readonly cases: number; readonly read: number } | null;
}

export interface CaseLabel extends Pick<LoggedRead, 'state' | 'classId' | 'basis' | 'note'> {
  readonly reader: string | null;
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

export interface TrailEntry extends Pick<LoggedRead, 'state' | 'basis' | 'note' | 'queue'> {
  readonly step: number;
  readonly kind: StepKind;
  readonly time: string;
  /** When the label or read was made, which for one from a file is before `time`. */
  readonly readAt: string;
  /** Who acted. `reader` is whose label it is. */
  readonly actor: string;
  readonly reader: string;
  readonly second: boolean;
  /** The class as it was given, even if it has since been merged. */
  readonly className: string | null;
  readonly suggestionVisible: boolean;
  readonly accepted: boolean;
}

export interface CaseView extends CaseLine {
  readonly isSlide: boolean;
  /** In the order of the feature profiles. */
  readonly values: Cell[];
  /** Beside an image, the features that were not measured from it, such as age. */
  readonly facts: CaseLine['metadata'];
  /** An excluded case's own note, as its label holds the reason. */
  readonly keptNote: string | null;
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

export interface ClassCounts {
  readonly classes: { name: string; colour: number; count: number }[];
  /** The labels that the locked test set keeps out of these counts. */
  readonly locked: number;
}

/** What an undo or a redo changed. */
export type Reverted =
  | {
      readonly cases: number;
      readonly row: number;
      /** The queue that the case was labelled in. */
      readonly queue: LoggedRead['queue'];
    }
  | { readonly classChange: string };

const note = z.string().trim().max(2000);
export const verdict = z.discriminatedUnion('state', [
  z.strictObject({ state: z.literal('labelled'), classId: id }),
  z.strictObject({ state: z.literal('excluded'), reason: note.min(1) }),
  z.strictObject({ state: z.enum(['unsure', 'unlabelled']) }),
]);
export type Verdict = z.infer<typeof verdict>;

const someRows = ofDataset.extend({ rows: z.array(row).max(500) });

export const labelsContract = {
  'labels/readerState': { input: nothing, output: returns<ReaderState>() },
  'labels/setReader': { input: z.strictObject({ name, basis: readerBasis }), output: returns() },

  /** Passes over the cases that were `shown`. `total` counts those beyond `cases` too. */
  'labels/queue': {
    input: ofDataset.extend({
      queue: queueName.exclude(['chosen', 'sighted', 'map']),
      shown: z.array(row).default([]),
    }),
    output: returns<{ cases: QueuedCase[]; total: number }>(),
  },
  /** These two are null for a reading pack. */
  'labels/counts': { input: ofDataset, output: returns<ClassCounts | null>() },
  'labels/curve': { input: ofDataset, output: returns<LearningCurve | NoCurve | null>() },
  'labels/cases': { input: someRows, output: returns<CaseView[]>() },
  /** A profile has a spread for each of `classIds`, or one for all cases if there are none. */
  'labels/profiles': {
    input: ofDataset,
    output: returns<{ classIds: number[]; profiles: FeatureProfile[]; features: number }>(),
  },
  'labels/search': { input: ofDataset.extend({ filter: caseFilter }), output: returns<number[]>() },
  'labels/lines': { input: someRows, output: returns<CaseLine[]>() },

  /** These three reply once the change is on disk, with the first case as it then stands. */
  'labels/mark': {
    input: ofDataset.extend({
      rows: rowList,
      verdict,
      queue: queueName.exclude(['map']),
      /** The cases whose suggestion has been on the screen. */
      prompted: z.array(row).default([]),
    }),
    output: returns<CaseView>(),
  },
  'labels/note': { input: ofDataset.extend({ row, note }), output: returns<CaseView>() },
  'labels/accept': {
    input: ofDataset.extend({
      suggestions: z.array(z.strictObject({ row, classId: id })).min(1),
      queue: queueName,
    }),
    output: returns<CaseView>(),
  },
  /** Null when there is nothing to undo or redo. */
  'labels/revert': {
    input: ofDataset.extend({ kind: z.enum(['undo', 'redo']) }),
    output: returns<Reverted | null>(),
  },

  'labels/suggest': {
    input: ofDataset.extend({ row }),
    output: returns<(SuggestedClass & { similar: (CaseLine & { similarity: number })[] }) | null>(),
  },
  /** Passes over the cases that a person has labelled, excluded or marked as unsure, and counts those that are `locked` away. */
  'labels/suggestMany': {
    input: ofDataset.extend({ rows: z.array(row).max(MOST_SUGGESTIONS) }),
    output: returns<{ suggestions: SuggestedClass[]; locked: number }>(),
  },

  'classes/list': { input: ofDataset, output: returns<ClassInfo[]>() },
  'classes/add': { input: ofDataset.extend({ name }), output: returns() },
  'classes/edit': {
    input: ofDataset.extend({ classId: id, name, colour: z.int().min(0) }),
    output: returns(),
  },
  'classes/merge': { input: ofDataset.extend({ classId: id, intoId: id }), output: returns() },
  'classes/merged': { input: ofDataset, output: returns<{ id: number; name: string; into: string }[]>() },
  'classes/separate': { input: ofDataset.extend({ classId: id }), output: returns() },
  /** Refuses a class that is in use. */
  'classes/delete': { input: ofDataset.extend({ classId: id }), output: returns() },
};
