import { z } from 'zod';
import type { Caution } from '../cautions';
import { correction, type CorrectionQuestion } from '../changes/correction';
import type { Column, DatasetOrigin } from '../data/dataset';
import type { ColumnSummary } from '../data/summary';
import type { OpenQuestion } from '../evidence/questions';
import type { Cell } from '../formats/csv';
import { LIMITS } from '../limits';
import { testSetRule } from '../resampling/test-lock';
import type { DataFault } from '../tables/data-check';
import { id, name, naming, nothing, ofDataset, returns, row, savedFile } from './channel';

export interface ClassInfo {
  readonly id: number;
  readonly name: string;
  /** An index into the class palette. */
  readonly colour: number;
}

export type LabelState = 'labelled' | 'unlabelled' | 'unsure' | 'excluded';

export interface DatasetInfo {
  readonly id: number;
  readonly name: string;
  /** The file or folder that it came from, or a sample's credit. */
  readonly source: string;
  readonly createdAt: string;
  /** Its cases. Removed ones are not counted, though each keeps its row number. */
  readonly rows: number;
  readonly removed: number;
  readonly features: number;
  readonly origin: DatasetOrigin;
  readonly hasImages: boolean;
  /** `count` is of people's labels, and `accepted` of accepted suggestions. */
  readonly classes: (ClassInfo & { count: number; accepted: number })[];
  /** Each case is counted once: an accepted suggestion is not among the labelled. */
  readonly counts: Record<LabelState, number> & { accepted: number };
}

export type ColumnInfo = Pick<Column, 'name' | 'role' | 'type' | 'info'>;

export interface DatasetLine {
  readonly row: number;
  readonly state: LabelState;
  readonly classId: number | null;
  /** The class is a model's suggestion that a reader accepted. */
  readonly accepted: boolean;
  readonly cells: Cell[];
}

export interface CellBlock {
  /** Counted within the view. */
  readonly firstRow: number;
  readonly firstColumn: number;
  /** How many cases the view has. */
  readonly total: number;
  readonly rows: DatasetLine[];
}

/** Which cases the grid shows, and in what order. */
const gridView = z
  .strictObject({
    text: z.string().trim(),
    /** Null sorts by the label. */
    sort: z.strictObject({ column: z.string().nullable(), descending: z.boolean() }),
    only: z.array(row).max(LIMITS.rows),
  })
  .partial();
export type GridView = z.infer<typeof gridView>;

/** Null if there was nothing to change. */
export type Corrected = { readonly summary: string; readonly changeId: number } | CorrectionQuestion | null;

export interface ChangeLine {
  readonly id: number;
  readonly summary: string;
  readonly time: string;
  /** The reader, or else the computer's account. */
  readonly reader: string | null;
  readonly undone: boolean;
  readonly canUndo: boolean;
}

export interface ImportNote {
  readonly topic: string;
  readonly text: string;
}

export interface TestSetInfo {
  /** Such as "where site=north". */
  readonly source: string;
  readonly cases: number;
  readonly unlabelled: number;
  readonly timesScored: number;
  readonly cautions: Caution[];
}

const span = (most: number) => z.strictObject({ from: row, count: z.int().min(0).max(most) });

/** The patients of these cases, or these columns. */
const erasure = ofDataset.extend({
  rows: z.array(row).max(LIMITS.rows).default([]),
  columns: z.array(z.string()).max(LIMITS.columns).default([]),
});
export type Erasure = z.infer<typeof erasure>;

export interface ErasurePreview {
  readonly cases: number;
  /** Of the first few cases. */
  readonly names: string[];
  readonly patients: number;
  readonly models: { id: number; name: string }[];
  /** The titles of the packs that held one of the cases. */
  readonly packs: string[];
}

export const datasetsContract = {
  'datasets/list': { input: nothing, output: returns<DatasetInfo[]>() },
  'datasets/get': { input: ofDataset, output: returns<DatasetInfo>() },
  'datasets/columns': { input: ofDataset, output: returns<ColumnInfo[]>() },
  'datasets/notes': { input: ofDataset, output: returns<ImportNote[]>() },
  'datasets/summaries': {
    input: ofDataset.extend({ columns: z.array(z.string()).max(200) }),
    output: returns<[name: string, ColumnSummary][]>(),
  },
  /** Without a view, of every row, with those of removed cases. */
  'datasets/cells': {
    input: ofDataset.extend({ rows: span(LIMITS.rows), columns: span(200), view: gridView.optional() }),
    output: returns<CellBlock>(),
  },
  'datasets/rename': { input: ofDataset.extend({ name }), output: returns() },
  'datasets/rowsInView': { input: ofDataset.extend({ view: gridView }), output: returns<number[]>() },
  'datasets/correct': { input: ofDataset.extend({ correction }), output: returns<Corrected>() },
  'datasets/changes': { input: ofDataset, output: returns<ChangeLine[]>() },
  'datasets/undo': { input: ofDataset.extend({ changeId: id }), output: returns<{ summary: string }>() },
  'datasets/check': { input: ofDataset, output: returns<DataFault[]>() },
  'datasets/questions': { input: ofDataset, output: returns<OpenQuestion[]>() },
  /** What an erasure would take, and the saved models that learned from it. */
  'datasets/erasure': { input: erasure, output: returns<ErasurePreview>() },
  'datasets/erase': {
    input: erasure.extend({ deleteModels: z.boolean() }),
    output: returns<{ summary: string }>(),
  },
  'datasets/export': {
    input: ofDataset.extend({
      /** `tiles` is a CSV file with a row for each tile of each slide. */
      format: z.enum(['csv', 'xlsx', 'arff', 'tiles']),
      ...naming,
    }),
    output: savedFile,
  },
  'datasets/delete': { input: ofDataset, output: returns() },

  'testSets/get': { input: ofDataset, output: returns<TestSetInfo | null>() },
  'testSets/lock': { input: ofDataset.extend(testSetRule.shape), output: returns() },
  'testSets/unlock': { input: ofDataset, output: returns() },
};
