import { textsOf } from '../../notice';
import { spansOf, type Figure, type PrintedBlock, type TableBlock, type Text } from '../document';
import { drawForPrint } from '../drawing/draw';
import { markup, type Content, type Markup } from '../drawing/markup';
import { svgOf } from '../drawing/svg';
import type { Manuscript } from '../manuscript';
import { columnShares, isShort } from './columns';
import { STYLE } from './style';

const inline = (text: Text): Content =>
  spansOf(text).map((span) => {
    if (span.style === 'strong') return markup`<b>${span.text}</b>`;
    if (span.style === 'detail') return markup` <small>${span.text}</small>`;
    return span.style ? markup`<span class="${span.style}">${span.text}</span>` : span.text;
  });

const items = (texts: readonly Text[]) =>
  markup`<ul>${texts.map((text) => markup`<li>${inline(text)}</li>`)}</ul>`;

function tableMarkup(table: TableBlock): Markup {
  const { label, caption, header, rows, note } = table;
  const line = ([first, ...rest]: readonly Text[]) =>
    markup`<tr><th scope="row">${inline(first)}</th>${rest.map((cell) => markup`<td>${inline(cell)}</td>`)}</tr>\n`;
  return markup`<div class="${isShort(table) ? 'short' : 'long'}"><table><caption><b>${label}.</b> ${caption}</caption>
<colgroup>${columnShares(table).map((share) => markup`<col width="${(100 * share).toFixed(1)}%">`)}</colgroup>
<thead><tr>${header.map((name) => markup`<th scope="col">${inline(name)}</th>`)}</tr></thead>
<tbody>${rows.map(line)}</tbody></table>${note && markup`<p class="footnote">${note}</p>`}</div>`;
}

function figureMarkup({ label, chart }: Figure): Markup {
  const isHalf = chart.kind === 'lines' && chart.square;
  return markup`<figure class="${isHalf ? 'half' : 'whole'}">${svgOf(drawForPrint(chart), chart.title)}<figcaption><b>${label}.</b> ${chart.title}. ${chart.help}</figcaption></figure>`;
}

function blockMarkup(block: PrintedBlock): Markup {
  switch (block.kind) {
    case 'heading':
      return markup`<h3>${block.text}</h3>`;
    case 'paragraph':
      return markup`<p>${inline(block.text)}</p>`;
    case 'list':
      return items(block.items);
    case 'cautions':
      return markup`<div class="cautions"><b>Cautions</b>${items(textsOf(block.items))}</div>`;
    case 'table':
      return tableMarkup(block);
    case 'figure':
      return figureMarkup(block);
  }
}

/** One printable page that loads nothing and runs nothing. */
export function toHtml({ title, subtitle, notice, chapters }: Manuscript): string {
  const body = chapters.map(
    (section) =>
      markup`<section class="${section.supplementary ? 'supplementary' : 'main'}"><h2>${section.title}</h2>${section.blocks.map(blockMarkup)}</section>\n`,
  );
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><style>${STYLE}</style></head>
<body><main><header><h1>${title}</h1><p>${subtitle}</p></header>
<p class="notice">${notice}</p>
${body}</main></body></html>
`.text;
}
