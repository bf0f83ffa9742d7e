// A result as blocks. The window draws them as they are; `printed` flattens them for the command line, Word and HTML.
import type { Caution } from '../cautions';
import type { Estimate } from '../evaluation/intervals';
import { formatCount } from '../wording';
import type { Chart } from './charts/chart';

/** `detail` goes on a line of its own, in smaller type. `unfilled` stands for what only the author can know. */
export interface Span {
  readonly text: string;
  readonly style?: 'strong' | 'detail' | 'unfilled' | 'indented';
  /** On screen, it has this colour of the palette, leads to this case, or is a badge. */
  readonly colour?: number;
  readonly row?: number;
  readonly tone?: 'info' | 'good' | 'plain' | 'danger';
  /** The figure at full precision, for a CSV file. */
  readonly estimate?: Estimate;
}

export type Text = string | readonly (string | Span)[];

export interface TableBlock {
  readonly kind: 'table';
  readonly caption: string;
  readonly header: readonly Text[];
  /** Each row's first cell is its heading. */
  readonly rows: readonly (readonly Text[])[];
  readonly note?: string;
  /** From this column on, the cells are figures. */
  readonly figuresFrom?: number;
  /** It shares its number with the table before, as 1a and 1b do. */
  readonly continues?: boolean;
  /** It is of no use in part, so it is never shortened or searched. */
  readonly unabridged?: boolean;
  /** Such as "Table 2". A manuscript sets it. */
  readonly label?: string;
}

export interface Figure {
  readonly kind: 'figure';
  readonly chart: Chart;
  /** Where there are no pictures, its numbers are printed. */
  readonly tabulated?: boolean;
  readonly label?: string;
}

export type PrintedBlock =
  | { readonly kind: 'heading'; readonly text: string }
  | { readonly kind: 'paragraph'; readonly text: Text }
  | { readonly kind: 'list'; readonly items: readonly Text[] }
  | { readonly kind: 'cautions'; readonly items: readonly Caution[] }
  | TableBlock
  | Figure;

/** On screen, one option at a time. Of those that have something to print, the first `mostPrinted` are. */
export interface Choice {
  readonly kind: 'choice';
  readonly label: string;
  readonly options: readonly { readonly name: string; blocks(): Blocks }[];
  readonly mostPrinted: number;
}

export type Block = (
  | PrintedBlock
  | Choice
  | { readonly kind: 'verdict'; readonly text: string }
  | { readonly kind: 'answers'; readonly items: readonly (readonly [question: string, answer: string])[] }
  | { readonly kind: 'folded'; readonly label: string; readonly blocks: Blocks }
  | {
      readonly kind: 'highlights';
      readonly items: readonly { title: string; figure: Text; meaning: string }[];
    }
) &
  Placing & {
    /** On screen it shares its line with another. */
    readonly half?: boolean;
  };

interface Placing {
  /** It is not printed, or stands in that part of a manuscript. There, results are in the supplement unless said otherwise. */
  readonly place?: 'screen' | 'main' | 'supplement';
  /** An item of the reporting checklist that it answers. */
  readonly meets?: string;
}

/** A view of the window, and a part of what is printed. Its blocks are made when they are wanted. */
export interface Section {
  readonly key: string;
  readonly tab: string;
  readonly title: string;
  /** In print, it tells apart tables and figures of one title, as "on the test set" does. */
  readonly where?: string;
  blocks(): Blocks;
}

type Nothing = false | null | undefined;
/** Blocks, nested at will. Whatever is false or null is left out. */
export type Blocks<Kind = Block> = Kind | Nothing | readonly Blocks<Kind>[];
/** The same for the sentences of a paragraph. */
export type Sentences = string | Nothing | readonly Sentences[];

export const blocksOf = (blocks: Blocks): Block[] =>
  blocks ? ('kind' in blocks ? [blocks] : blocks.flatMap(blocksOf)) : [];

export const sentencesOf = (sentences: Sentences): string[] =>
  sentences ? (typeof sentences === 'string' ? [sentences] : sentences.flatMap(sentencesOf)) : [];

export const spansOf = (text: Text): Span[] =>
  [text].flat().map((span) => (typeof span === 'string' ? { text: span } : span));

export const plainText = (text: Text) =>
  spansOf(text)
    .map((span) => (span.style === 'detail' ? ` ${span.text}` : span.text))
    .join('');

export const strong = (text: string): Span => ({ text, style: 'strong' });
export const detail = (text: string): Span => ({ text, style: 'detail' });
export const unfilled = (what: string): Span => ({ text: `[To fill in: ${what}]`, style: 'unfilled' });

/** Its heading is left out if there is nothing under it. */
export function subsection(text: string, ...content: Blocks[]): Block[] {
  const blocks = blocksOf(content);
  return blocks.length > 0 ? [{ kind: 'heading', text }, ...blocks] : [];
}

export function paragraph(...sentences: Sentences[]): Block | null {
  const text = sentencesOf(sentences).join(' ');
  return text ? { kind: 'paragraph', text } : null;
}

/** A paragraph that starts with a few words in bold. */
export const lead = (words: string, text: string | Span): Block => ({
  kind: 'paragraph',
  text: [strong(`${words}. `), text],
});

export const list = (items: readonly (Text | Nothing)[]): PrintedBlock => ({
  kind: 'list',
  items: items.flatMap((item) => (item ? [item] : [])),
});

export const cautionBox = (items: readonly Caution[]): Blocks =>
  items.length > 0 && { kind: 'cautions', items };

/** A column of dashes is left out. */
export function table(
  caption: string,
  header: TableBlock['header'],
  rows: TableBlock['rows'],
  { note, figuresFrom }: Pick<TableBlock, 'note' | 'figuresFrom'> = {},
): TableBlock | null {
  if (rows.length === 0) return null;
  const applies = header.map((_, column) => rows.some((row) => row[column] !== '–'));
  const kept = (cells: readonly Text[]) => cells.filter((_, column) => applies[column]);
  return {
    kind: 'table',
    caption,
    header: kept(header),
    rows: rows.map(kept),
    note,
    figuresFrom: figuresFrom && kept(header.slice(0, figuresFrom)).length,
  };
}

export const figure = (chart: Chart | null, tabulated = false): Block | null =>
  chart && { kind: 'figure', chart, tabulated, half: chart.kind === 'lines' && chart.square };

export const figures = (charts: readonly Chart[]) => charts.map((chart) => figure(chart));

export const choice = (label: string, options: Choice['options'], mostPrinted = 1): Blocks =>
  options.length > 0 && { kind: 'choice', label, options, mostPrinted };

export const placed = (place: Block['place'], ...blocks: Blocks[]) =>
  blocksOf(blocks).map((block) => ({ ...block, place: block.place ?? place }));

export const meeting = (item: string, ...blocks: Blocks[]) =>
  blocksOf(blocks).map((block) => ({ ...block, meets: item }));

/** On screen, it waits behind its label. */
export const folded = (label: string, ...blocks: Blocks[]): Blocks =>
  blocksOf(blocks).length > 0 && { kind: 'folded', label, blocks };

/** Side by side on screen, if there are several. */
export function halves(...content: Blocks[]): Block[] {
  const blocks = blocksOf(content);
  return blocks.map((block) => ({ ...block, half: blocks.length > 1 }));
}

export type Printed = PrintedBlock & Placing;

function printedChoice({ options, mostPrinted }: Choice, where?: string): Printed[] {
  const shown: Printed[][] = [];
  for (const option of options) {
    if (shown.length === mostPrinted) break;
    const own = printed(option.blocks(), where);
    if (own.length > 0) shown.push(own);
  }
  return shown.flat();
}

/** Blocks as they stand on paper or in a terminal. */
export function printed(content: Blocks, where?: string): Printed[] {
  const titled = (title: string) => (where ? `${title}, ${where}` : title);
  return blocksOf(content).flatMap((block): Printed[] => {
    const { place } = block;
    const within = (inner: Printed[]) => inner.map((one) => ({ ...one, place: one.place ?? place }));
    if (place === 'screen' || block.kind === 'highlights') return [];
    if (block.kind === 'choice') return within(printedChoice(block, where));
    if (block.kind === 'folded') return within(printed(block.blocks, where));
    if (block.kind === 'verdict') return within([{ kind: 'paragraph', text: [strong(block.text)] }]);
    if (block.kind === 'answers')
      return within([list(block.items.map(([question, answer]) => [strong(`${question} `), answer]))]);
    if (block.kind === 'table') return [{ ...block, caption: titled(block.caption) }];
    if (block.kind === 'figure')
      return [{ ...block, chart: { ...block.chart, title: titled(block.chart.title) } }];
    return [block];
  });
}

/** The first `most` rows, with a note that there are more. */
export function shortened(whole: TableBlock, most: number): TableBlock {
  if (whole.unabridged || whole.rows.length <= most) return whole;
  const note = `The first ${most} of ${formatCount(whole.rows.length)} rows. ${whole.note ?? ''}`.trim();
  return { ...whole, rows: whole.rows.slice(0, most), note };
}
