import type { Cell } from '@core/formats/csv';
import { tableForClipboard } from '@core/report/writers/clipboard';

/** The window is denied the clipboard's own interface, which could also read it. A copy command only writes. */
export function copyTable(rows: readonly (readonly Cell[])[]): void {
  const { html, text } = tableForClipboard(rows);
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/html', html);
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  if (!copied) throw new Error('The table could not be copied.');
}

/** As the cells read on screen, so with the same rounding.  */
export function shownRows(table: HTMLTableElement): string[][] {
  const textOf = (cell: HTMLElement) =>
    cell.innerText
      .trim()
      .replace(/\s*\n\s*(?=\()/g, ' ')
      .replace(/\s*\n\s*/g, ': ');
  return [...table.rows].map((row) => [...row.cells].map(textOf));
}
