import * as docx from 'docx';
import { textsOf } from '../../notice';
import { spansOf, strong, type Figure, type PrintedBlock, type TableBlock, type Text } from '../document';
import { drawForPrint } from '../drawing/draw';
import { printable } from '../drawing/markup';
import { svgOf } from '../drawing/svg';
import type { Manuscript } from '../manuscript';
import { columnShares, isShort } from './columns';

/** Turns an SVG file into a PNG, for programs that cannot show the first. */
export type Rasterise = (svg: string) => Uint8Array;

// Word counts lengths in twentieths of a point, and type sizes in half points.
const A4 = { width: 11906, height: 16838 };
const MARGIN = 1134;
const TEXT_WIDTH = A4.width - 2 * MARGIN;
/** In pixels: a taller picture would not fit a page with its caption. */
const TALLEST_PICTURE = 860;
/** Two square curves then share a page, unless that would make their type too small. */
const SQUARE_PICTURE = { height: 400, leastScale: 0.7 };
const SOFT = '55616E';

const style = (
  id: string,
  name: string,
  run: docx.IRunStylePropertiesOptions,
  paragraph: docx.IParagraphStylePropertiesOptions,
) => ({
  id,
  name,
  basedOn: 'Normal',
  quickFormat: true,
  run,
  paragraph,
});

const heading = (size: number, before: number) => ({
  run: { size, bold: true, color: '1C2530' },
  paragraph: { keepNext: true, spacing: { before, after: 100 } },
});

const tight = { spacing: { before: 30, after: 30 } };

const STYLES: docx.IStylesOptions = {
  default: {
    document: {
      run: { font: 'Arial', size: 20, language: { value: 'en-GB' } },
      paragraph: { spacing: { after: 120 } },
    },
    title: heading(40, 0),
    heading1: { ...heading(28, 360), paragraph: { ...heading(28, 360).paragraph, outlineLevel: 0 } },
    heading2: { ...heading(22, 260), paragraph: { ...heading(22, 260).paragraph, outlineLevel: 1 } },
  },
  paragraphStyles: [
    { id: 'Normal', name: 'Normal', quickFormat: true },
    style('Subtitle', 'Subtitle', { color: SOFT }, {}),
    style('Caption', 'caption', { size: 18 }, { spacing: { before: 200, after: 100 } }),
    style('TableText', 'Table Text', { size: 17 }, tight),
    style('WideTableText', 'Wide Table Text', { size: 15 }, tight),
    style('TableNote', 'Table Note', { size: 16, color: SOFT }, { spacing: { before: 60, after: 160 } }),
  ],
};

function runs(text: Text, bold = false): docx.TextRun[] {
  return spansOf(text).flatMap((span) =>
    printable(span.text)
      .split('\n')
      .map(
        (line, i) =>
          new docx.TextRun({
            text: line,
            break: i > 0 || span.style === 'detail' ? 1 : undefined,
            bold: span.style === 'strong' || (bold && span.style !== 'detail') || undefined,
            color: span.style === 'detail' ? SOFT : undefined,
            shading: span.style === 'unfilled' ? { fill: 'FDF0CE' } : undefined,
          }),
      ),
  );
}

const paragraph = (text: Text, options: docx.IParagraphOptions = {}) =>
  new docx.Paragraph({ ...options, children: runs(text) });

const bullets = (items: readonly Text[]) => items.map((item) => paragraph(item, { bullet: { level: 0 } }));

function tableParts(table: TableBlock): docx.FileChild[] {
  const { label, caption, header, rows, note } = table;
  const widths = columnShares(table).map((share) => Math.floor(share * TEXT_WIDTH));
  const row = (cells: readonly Text[], index: number) =>
    new docx.TableRow({
      tableHeader: index === 0 || undefined,
      cantSplit: true,
      children: cells.map((cell, column) => {
        const text = new docx.Paragraph({
          style: header.length > 6 ? 'WideTableText' : 'TableText',
          keepNext: index === rows.length ? Boolean(note) : index === 0 || isShort(table),
          indent: spansOf(cell).some((span) => span.style === 'indented') ? { left: 170 } : undefined,
          children: runs(cell, index === 0),
        });
        return new docx.TableCell({ width: { size: widths[column], type: 'dxa' }, children: [text] });
      }),
    });
  const rule = (color: string) => ({ style: 'single', size: 4, color }) as const;
  const none = { style: 'none', size: 0 } as const;
  return [
    paragraph([strong(`${label}. `), caption], { style: 'Caption', keepNext: true }),
    new docx.Table({
      width: { size: TEXT_WIDTH, type: 'dxa' },
      columnWidths: widths,
      layout: 'fixed',
      margins: { left: 0, right: 60 },
      borders: {
        top: rule(SOFT),
        bottom: rule(SOFT),
        insideHorizontal: rule('D9DFE6'),
        left: none,
        right: none,
        insideVertical: none,
      },
      rows: [header, ...rows].map(row),
    }),
    paragraph(note ?? '', { style: 'TableNote' }),
  ];
}

function figureParts({ label, chart }: Figure, rasterise: Rasterise): docx.FileChild[] {
  const drawing = drawForPrint(chart);
  const svg = svgOf(drawing, chart.title).text;
  const isSquare = chart.kind === 'lines' && chart.square;
  const wanted = isSquare ? Math.max(SQUARE_PICTURE.leastScale, SQUARE_PICTURE.height / drawing.height) : 1;
  const scale = Math.min(1, wanted, TALLEST_PICTURE / drawing.height);
  const picture = new docx.ImageRun({
    type: 'svg',
    data: new TextEncoder().encode(svg),
    fallback: { type: 'png', data: rasterise(svg) },
    transformation: { width: scale * drawing.width, height: scale * Math.ceil(drawing.height) },
    altText: { name: label ?? '', description: printable(chart.title) },
  });
  return [
    new docx.Paragraph({
      keepNext: true,
      alignment: 'center',
      spacing: { before: 120, after: 0 },
      children: [picture],
    }),
    paragraph([strong(`${label}. `), `${chart.title}. ${chart.help ?? ''}`], {
      style: 'Caption',
      keepLines: true,
      spacing: { before: 60, after: 160 },
    }),
  ];
}

function blockParts(block: PrintedBlock, rasterise: Rasterise): docx.FileChild[] {
  switch (block.kind) {
    case 'heading':
      return [paragraph(block.text, { heading: 'Heading2' })];
    case 'paragraph':
      return [paragraph(block.text)];
    case 'list':
      return bullets(block.items);
    case 'cautions':
      return [paragraph('Cautions', { heading: 'Heading2' }), ...bullets(textsOf(block.items))];
    case 'table':
      return tableParts(block);
    case 'figure':
      return figureParts(block, rasterise);
  }
}

export async function toWord(
  { title, subtitle, notice, chapters }: Manuscript,
  rasterise: Rasterise,
): Promise<Uint8Array> {
  const pageNumber = new docx.TextRun({
    children: [docx.PageNumber.CURRENT, ' of ', docx.PageNumber.TOTAL_PAGES],
  });
  const file = new docx.Document({
    title: printable(title),
    creator: 'Consilium',
    lastModifiedBy: 'Consilium',
    styles: STYLES,
    sections: [
      {
        properties: {
          page: { size: A4, margin: { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN } },
        },
        footers: {
          default: new docx.Footer({
            children: [
              new docx.Paragraph({ style: 'TableNote', alignment: 'right', children: [pageNumber] }),
            ],
          }),
        },
        children: [
          paragraph(title, { heading: 'Title' }),
          paragraph(subtitle, { style: 'Subtitle' }),
          paragraph([strong(notice)]),
          ...chapters.flatMap((section) => [
            paragraph(section.title, { heading: 'Heading1', pageBreakBefore: section.supplementary }),
            ...section.blocks.flatMap((block) => blockParts(block, rasterise)),
          ]),
        ],
      },
    ],
  });
  return new Uint8Array(await docx.Packer.toArrayBuffer(file));
}
