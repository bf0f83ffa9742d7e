import Papa from 'papaparse';

export type Cell = string | number | null;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers. */
export function toCsv(rows: readonly (readonly Cell[])[]): Uint8Array<ArrayBuffer> {
  const text = Papa.unparse(rows as Cell[][], { escapeFormulae: /^(?!-\d+(\.\d+)?$)[=+\-@\t\r]/ });
  // Excel needs the byte-order mark to read anything but ASCII.
  return new TextEncoder().encode(`${/[^\0-\x7f]/.test(text) ? '\uFEFF' : ''}${text}\r\n`);
}
