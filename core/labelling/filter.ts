import { z } from 'zod';
import type { Column } from '../data/dataset';

export const caseFilter = z
  .strictObject({
    state: z.enum(['labelled', 'unlabelled', 'unsure', 'excluded', 'accepted']),
    classId: z.int(),
    reader: z.string(),
    /** Looked for in `column`; without one, in ids, metadata and notes. */
    text: z.string().trim(),
    column: z.string(),
  })
  .partial();
export type CaseFilter = z.infer<typeof caseFilter>;

function numberTest(text: string): (value: number) => boolean {
  const [, sign = '', figure = ''] = /^([<>]?=?)\s*(\S+)$/.exec(text) ?? [];
  const wanted = figure ? Number(figure.replace(',', '.')) : NaN;
  return (value) =>
    (sign.includes('<') && value < wanted) ||
    (sign.includes('>') && value > wanted) ||
    (!['<', '>'].includes(sign) && value === wanted);
}

/** Numbers match "50", ">50" or "<=50". Text matches in part, unless it is a whole value: "male" never finds "female". */
export function cellTest(column: Column, text: string): (row: number) => boolean {
  if (column.type === 'numeric') {
    const test = numberTest(text);
    return (row) => test(column.values[row]);
  }
  const wanted = text.toLowerCase();
  const levels = column.levels.map((level) => level.toLowerCase());
  const whole = levels.includes(wanted);
  const matches = levels.map((level) => (whole ? level === wanted : level.includes(wanted)));
  return (row) => matches[column.codes[row]] === true;
}
