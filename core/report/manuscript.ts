import type { Caution } from '../cautions';
import { range } from '../numbers';
import { RESEARCH_USE_NOTICE } from '../product';
import {
  cautionBox,
  lead,
  list,
  printed,
  shortened,
  subsection,
  unfilled,
  type Blocks,
  type Printed,
  type PrintedBlock,
  type Section,
  type TableBlock,
} from './document';
import { referencesIn } from './references';
import { checklist } from './sections/checklist';
import { DETAIL_NAMES, DETAILS, type AuthorContext, type DetailName } from './study-details';

export interface Manuscript {
  readonly title: string;
  readonly subtitle: string;
  readonly notice: string;
  /** The tables and figures of a supplementary chapter count from S1. */
  readonly chapters: readonly { title: string; blocks: readonly PrintedBlock[]; supplementary?: boolean }[];
}

const MOST_ROWS = 300;
/** Beside the row headings. More would not fit a page. */
const MOST_COLUMNS = 7;

function splitWide(table: TableBlock): TableBlock[] {
  const columns = table.header.length - 1;
  const parts = Math.ceil(columns / MOST_COLUMNS);
  const size = Math.ceil(columns / parts);
  return range(parts).map((part) => {
    const cut = <Cell>(row: readonly Cell[]) => [
      row[0],
      ...row.slice(1 + part * size, 1 + (part + 1) * size),
    ];
    return {
      ...table,
      caption: part === 0 ? table.caption : `${table.caption} (continued)`,
      header: cut(table.header),
      rows: table.rows.map(cut),
      note: part === parts - 1 ? table.note : undefined,
      continues: part > 0 || table.continues,
    };
  });
}

function numberer(prefix: string): (blocks: readonly Printed[]) => Printed[] {
  let figures = 0;
  let tables = 0;
  let part = 0;
  return (blocks) =>
    blocks
      .flatMap((block): Printed[] =>
        block.kind === 'table' ? splitWide(shortened(block, MOST_ROWS)) : [block],
      )
      .map((block, i, all) => {
        if (block.kind === 'figure') return { ...block, label: `Figure ${prefix}${++figures}` };
        if (block.kind !== 'table') return block;
        part = block.continues ? part + 1 : 0;
        if (part === 0) tables++;
        const next = all.at(i + 1);
        const hasParts = part > 0 || (next?.kind === 'table' && next.continues);
        return {
          ...block,
          label: `Table ${prefix}${tables}${hasParts ? (10 + part).toString(36) : ''}`,
        };
      });
}

/** The blocks that stand in the main text or in the supplement, under those headings that have any. */
function standingIn(place: Printed['place'], blocks: readonly Printed[]): Printed[] {
  const kept = blocks.filter((block) => block.kind === 'heading' || block.place === place);
  return kept.filter(
    ({ kind }, at) => kind !== 'heading' || (kept.at(at + 1)?.kind ?? 'heading') !== 'heading',
  );
}

/** Gives each block its place. Tables and figures past what a journal takes go to the supplement. */
function placer(): (blocks: readonly Printed[], usually: Printed['place']) => Printed[] {
  const room = { table: 3, figure: 4 };
  return (blocks, usually) =>
    blocks.map((block) => {
      if (block.kind !== 'table' && block.kind !== 'figure')
        return { ...block, place: block.place ?? usually };
      const isPart = block.kind === 'table' && block.continues;
      return {
        ...block,
        place: block.place === 'main' && (isPart || room[block.kind]-- > 0) ? 'main' : 'supplement',
      };
    });
}

/** A section of a document under its title, as it is printed. */
export const printedSection = ({ title, blocks, where }: Section) =>
  printed(subsection(title, blocks()), where);

interface Parts {
  readonly subtitle: string;
  /** Whether a model is developed or evaluated. */
  readonly scope: 'D' | 'E';
  readonly summary: Blocks;
  /** Before the author's account of the design. */
  readonly preface?: Blocks;
  readonly methods: Blocks;
  readonly results: Blocks;
  readonly cautions: readonly Caution[];
  readonly limitations: readonly (string | false)[];
}

/** Puts the author's words around a document's, numbers the tables and figures, and lists the works that are cited. */
export function manuscript(
  context: AuthorContext,
  { subtitle, scope, summary, preface, methods, results, cautions, limitations }: Parts,
): Manuscript {
  const authors = (first: DetailName, last: DetailName) =>
    DETAIL_NAMES.slice(DETAIL_NAMES.indexOf(first), DETAIL_NAMES.indexOf(last) + 1).map((name) =>
      lead(DETAILS[name].title, context.details?.[name] || unfilled(DETAILS[name].prompt)),
    );
  const place = placer();
  const parts = Object.entries({
    Summary: [summary, context.note ? lead('Note', context.note) : null],
    Introduction: authors('background', 'objectives'),
    Methods: [subsection('Study design', preface, authors('sources', 'differences')), methods],
    Results: results,
    Limitations: [cautionBox(cautions), list(limitations), authors('limitations', 'limitations')],
    Declarations: authors('ethics', 'involvement'),
  }).map(([title, blocks]) => ({
    title,
    blocks: place(printed(blocks), title === 'Results' ? 'supplement' : 'main'),
  }));

  const inMain = numberer('');
  const inSupplement = numberer('S');
  const main = parts.map(({ title, blocks }) => ({ title, blocks: inMain(standingIn('main', blocks)) }));
  const supplement = {
    title: 'Supplement',
    blocks: inSupplement(parts.flatMap(({ blocks }) => standingIn('supplement', blocks))),
    supplementary: true,
  };
  const items = {
    title: 'TRIPOD+AI checklist',
    blocks: inSupplement(printed(checklist(scope, [...main, supplement], context))),
    supplementary: true,
  };
  const cited = referencesIn(JSON.stringify(main));
  const further = referencesIn(JSON.stringify([supplement, items])).filter((work) => !cited.includes(work));
  return {
    title: context.title,
    subtitle,
    notice: RESEARCH_USE_NOTICE,
    chapters: [
      ...main,
      { title: 'References', blocks: [list(cited)] },
      supplement,
      { ...items, blocks: [...items.blocks, ...printed(subsection('Further references', list(further)))] },
    ],
  };
}
