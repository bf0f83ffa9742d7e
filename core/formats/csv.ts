import Papa from 'papaparse';
import { z } from 'zod';

export type Cell = string | number | null;

/**
 * Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers.
 * Text with a semicolon or a tab is quoted, as a spreadsheet in another locale splits there.
 */
export function csvLine(cells: readonly Cell[]): string {
  const line = Papa.unparse([cells], {
    escapeFormulae: /^(?!-\d+(\.\d+)?$)'*[=+\-@\t\r]/,
    quotes: (cell: Cell) => typeof cell === 'string' && /[;\t]/.test(cell),
  });
  return `${line}\r\n`;
}

/** Excel needs a byte-order mark to read anything but ASCII. */
export function csvStart(texts: readonly string[]): string {
  return texts.some((text) => /[^\0-\x7f]/.test(text)) ? '\uFEFF' : '';
}

export function toCsv(rows: readonly (readonly Cell[])[]): Uint8Array<ArrayBuffer> {
  const lines = rows.map(csvLine);
  return new TextEncoder().encode(csvStart(lines) + lines.join(''));
}

export const spreadsheetFormat = z.enum(['csv', 'xlsx']);
