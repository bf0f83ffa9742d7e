import type { Cell } from '../../formats/csv';
import { plainText, spansOf, type TableBlock, type Text } from '../document';
import { markup } from '../drawing/markup';

/** A spreadsheet would run a pasted cell that starts like a formula. A signed number is none. */
const inert = (text: string) => (/^([=@]|[+-](?![\d.,]+%?( [^!|]*)?$))/.test(text) ? `'${text}` : text);

/** Word takes the HTML and makes a real table of it. The first row is the header. */
export function tableForClipboard(rows: readonly (readonly Cell[])[]): Record<'html' | 'text', string> {
  const [header, ...body] = rows.map((row) =>
    row.map((cell) => inert(String(cell ?? '').replace(/\s+/g, ' '))),
  );
  const html = markup`<meta charset="utf-8"><table border="1" cellspacing="0" cellpadding="4"><thead><tr>${header.map(
    (cell) => markup`<th>${cell}</th>`,
  )}</tr></thead><tbody>${body.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`)}</tbody></table>`;
  return { html: html.text, text: [header, ...body].map((row) => row.join('\t')).join('\n') };
}

/** A table's figures at full precision. A column of estimates becomes three. */
export function tableRows({ header, rows }: TableBlock): Cell[][] {
  const estimateIn = (cell: Text) => spansOf(cell)[0]?.estimate;
  const estimated = header.map((_, column) => rows.some((row) => estimateIn(row[column])));
  const expanded = (cell: Text) =>
    (['value', 'low', 'high'] as const).map((part) => estimateIn(cell)?.[part] ?? null);
  return [
    header
      .map(plainText)
      .flatMap((name, column) =>
        estimated[column] ? [name, `${name}, 95% CI low`, `${name}, 95% CI high`] : name,
      ),
    ...rows.map((row) =>
      row.flatMap((cell, column): Cell[] => (estimated[column] ? expanded(cell) : [plainText(cell)])),
    ),
  ];
}
