import { z } from 'zod';
import { columnRole, columnType, datasetOrigin, type Column, type Dataset } from '../data/dataset';
import { confirmation } from '../data/recipe';
import type { Notice, Remedy } from '../notice';
import { namesOf } from './raw-table';

/** The columns and the recipe of a model or dataset that a file continues. */
const like = datasetOrigin.pick({ libsvm: true, recipe: true }).extend({
  label: z.string().nullable(),
  columns: z.array(
    z.object({
      name: z.string(),
      role: columnRole,
      type: columnType,
      /** About the largest of its numbers, which tells fractions from percentages. */
      largest: z.number().optional(),
    }),
  ),
  /** In their order, with those that have no case. Only our own exports give them. */
  classes: z.array(z.string()).optional(),
  /** How many cases one of our own exports was written with. */
  rows: z.int().optional(),
  /** Columns that are new will be kept, so their faults matter. */
  grows: z.boolean().optional(),
});
export type EarlierTable = z.infer<typeof like>;

export function largestOf(column: Column): number {
  let largest = 0;
  if (column.type === 'numeric')
    for (const value of column.values) if (Math.abs(value) > largest) largest = Math.abs(value);
  return largest;
}

export function earlierTableOf({
  columns,
  labelName,
  origin,
}: Omit<Dataset, 'classes' | 'labels'>): EarlierTable {
  return {
    label: labelName,
    columns: columns.map((column) => {
      const { name, role, type } = column;
      return { name, role, type, largest: largestOf(column) || undefined };
    }),
    libsvm: origin.libsvm,
    recipe: origin.recipe,
    grows: true,
  };
}

export const DEFAULT_MISSING = [
  'NA',
  'N/A',
  '?',
  'NaN',
  '#N/A',
  '#DIV/0!',
  '#NULL!',
  '#VALUE!',
  '#NUM!',
  '#REF!',
  '#NAME?',
  '#NV',
  '#N/D',
  'NULL',
  '<NA>',
  '.',
  '-',
  '–',
  '—',
];

export const MOST_HEADER_ROWS = 5;

const words = z.array(z.string());
const columnTokens = z.array(z.tuple([z.string(), z.string()]));

/** What the user says about a file. Whatever is left out is worked out from the file. Columns go by name or as `#N`. */
export const readOptions = z
  .strictObject({
    encoding: z.string(),
    delimiter: z.string().length(1),
    decimal: z.enum(['.', ',']),
    sheet: z.string(),
    header: z.boolean(),
    /** Rows above the table to pass over, not counting blank ones. */
    skipRows: z.int().min(0),
    /** The header's first row, as a spreadsheet numbers it. It wins over `skipRows`. */
    headerRow: z.int().min(1),
    /** How many rows are joined to make the columns' names. */
    headerRows: z.int().min(1).max(MOST_HEADER_ROWS),
    /** Leave out a sheet's hidden rows and columns. */
    skipHidden: z.boolean(),
    /** False reads the codes of an SPSS or Stata file in place of their labels. */
    valueLabels: z.boolean(),
    transpose: z.boolean(),
    /** Read rows that look like units, totals or footnotes as cases. */
    keepRows: z.boolean(),
    /** Tokens that mean missing besides the default ones, and default ones that do not. */
    missing: words,
    notMissing: words,
    /** The same for one column, as pairs of a column and a token. They win over the file's. */
    missingIn: columnTokens,
    notMissingIn: columnTokens,
    /** Whether a column holds ticks, so that a mark is yes and an empty cell is no. */
    ticks: z.array(z.tuple([z.string(), z.boolean()])),
    /** A column, and what to multiply its numbers by. */
    scale: z.array(z.tuple([z.string(), z.number().positive()])),
    /** How to read a date such as 03/04/2024, where its column does not show it. */
    dayFirst: z.boolean(),
    /** The names and tokens are as they were typed on a command line, where one may be several with commas between. */
    commaLists: z.boolean(),
    /** Null: the file has none. */
    label: z.string().nullable(),
    id: z.string().nullable(),
    group: z.string().nullable(),
    roles: z.array(z.tuple([z.string(), columnRole])),
    types: z.array(z.tuple([z.string(), columnType])),
    /** Label values that mean unlabelled. */
    unlabelled: words,
    /** Columns of 0 and 1 that spell the label together; and the class of a row of zeros, or '' for unlabelled. */
    oneHot: words,
    allZero: z.string(),
    /** Numbers from this one up are one class, and the lower ones another. */
    cutPoint: z.number(),
    /** Which of two classes is the event. */
    event: z.string(),
    /** Whether a column is typed on a patient's first row only. */
    fillDown: z.array(z.tuple([z.string(), z.boolean()])),
    /** A column of names, and how many of their first words name the patient. */
    nameStart: z.array(z.tuple([z.string(), z.int().min(-1).max(20)])),
    /** Two columns that name the patient together. */
    patientFrom: columnTokens,
    /** Whether a patient's rows are one case; and the columns that name a row's test and hold its result. */
    oneRowEach: z.boolean(),
    tests: columnTokens,
    /** A column of birth dates, and the column of dates or the day at which it becomes an age. */
    ageFrom: columnTokens,
    /** Answers to open questions that change nothing in the table. */
    confirmed: z.array(confirmation),
    /** The columns of a model or dataset that this file continues. They are read alike, where it has them. */
    like,
  })
  .partial();
export type ReadOptions = z.infer<typeof readOptions>;

/** Something that the file does not decide. Nothing is read on a guess while one is open. */
export interface Question extends Notice {
  /** The column for which a factor, in `scale`, is an answer too. */
  readonly converts?: string;
  readonly answers: readonly { readonly text: string; readonly options: ReadOptions }[];
}

export interface Findings {
  readonly warnings: Notice[];
  readonly questions: Question[];
}

export const noFindings = (): Findings => ({ warnings: [], questions: [] });

export type Warn = (text: string, ...remedies: Remedy[]) => void;

export function warnInto({ warnings }: Findings): Warn {
  return (text, ...remedies) => warnings.push({ text, remedies });
}

/** The earlier table's columns, with its label. */
export const earlierNames = ({ columns, label }: EarlierTable) => [...namesOf(columns), label ?? ''];
