// A series matrix from the Gene Expression Omnibus: lines about the samples, then probes in rows.
import { InputError } from '../errors';
import { remedy } from '../notice';
import { listed } from '../wording';
import { splitRows } from './delimited';
import { rowFitter } from './grid/grid';
import { distinctNames } from './grid/header';
import type { Warn } from './options';
import { CellStore, checkSize, namesOf, type RawColumn, type RawTable } from './raw-table';
import type { DecodedText } from './text';

const BEGIN = '!series_matrix_table_begin';
const END = '!series_matrix_table_end';
const TRAIT_LINE = /^!Sample_characteristics_ch(\d)/;
const DESCRIPTION_LINE = /^!Sample_(title|source_name)(_ch1)?$/;

/** It is tabs as GEO writes it, and may be another mark once a spreadsheet has saved it. */
const FIRST_FIELD = /^\s*"?!(?:Series|Sample)_\w+"? *([\t,;|])/;

export const isGeoMatrix = ({ head }: DecodedText) =>
  FIRST_FIELD.test(head[0]) || head[0].trimStart().startsWith(BEGIN);

/** A trait is written "name: value". Where a sample lacks one, its later traits move up a line, so they go by name. */
function traitsOf(described: readonly (readonly string[])[], samples: number): Map<string, string[]> {
  const lines = described.filter(([field]) => TRAIT_LINE.test(field));
  const traits = new Map<string, string[]>();
  lines.forEach(([field, ...cells], line) => {
    const channel = TRAIT_LINE.exec(field)?.[1];
    cells.slice(0, samples).forEach((cell, sample) => {
      if (cell === '') return;
      const [, key = `characteristic ${line + 1}`, value = cell] = /^([^:]+?)\s*:\s*(.*)$/s.exec(cell) ?? [];
      const name = channel === '1' ? key : `${key} (channel ${channel})`;
      const values = traits.get(name) ?? new Array<string>(samples).fill('');
      values[sample] = values[sample] ? `${values[sample]}; ${value}` : value;
      checkSize(samples, traits.set(name, values).size);
    });
  });
  return traits;
}

/** Free text about the series may hold stray quotes, and none of it is used. */
function* withoutSeriesLines(pieces: Iterable<string>): Generator<string> {
  for (const piece of pieces) yield piece.replace(/^!Series_.*/gm, '');
}

export function readGeoMatrix(text: DecodedText, given: string | undefined, warn: Warn): RawTable {
  const delimiter = given ?? FIRST_FIELD.exec(text.head[0])?.[1] ?? '\t';
  const about: string[][] = [];
  const probes: string[] = [];
  let part: 'about' | 'table' | 'end' = 'about';
  let table: { samples: string[]; store: CellStore; fit: ReturnType<typeof rowFitter> } | undefined;
  for (const row of splitRows(withoutSeriesLines(text.pieces()), delimiter, true)) {
    const [first, ...rest] = row.cells;
    if (part === 'end')
      throw new InputError(`Line ${row.line} follows the end of the series matrix. Give one series.`);
    if (first === BEGIN) part = 'table';
    else if (first === END) part = 'end';
    else if (part === 'about') about.push(row.cells);
    else if (!table) {
      const samples = rest.slice(0, rest.findLastIndex(Boolean) + 1);
      const fit = rowFitter([row], samples.length + 1, samples.length + 1, 'line');
      table = { samples, fit, store: new CellStore(samples.length, true) };
    } else {
      table.store.add(table.fit(row).slice(1));
      checkSize(table.samples.length, probes.push(first));
    }
  }
  if (part !== 'end') throw new InputError(`The GEO series matrix is cut short: it lacks the line ${END}.`);
  if (!table || probes.length === 0) {
    throw new InputError(
      'The GEO series matrix describes its samples but holds no values. Sequencing series keep them in supplementary files.',
    );
  }

  const { samples, store } = table;
  const described = about.filter(([field]) => DESCRIPTION_LINE.test(field) || TRAIT_LINE.test(field));
  const uneven = described.find(
    (cells) => cells.length <= samples.length || cells.slice(samples.length + 1).some(Boolean),
  );
  if (uneven)
    throw new InputError(
      `A line ${uneven[0]} does not have one value for each of the ${samples.length} samples.`,
    );
  const traits = traitsOf(described, samples.length);
  const columns: RawColumn[] = [
    { name: 'geo_accession', role: 'id', cells: () => samples },
    ...described
      .filter(([field]) => DESCRIPTION_LINE.test(field))
      .map(([field, ...cells]): RawColumn => ({
        name: field.replace(DESCRIPTION_LINE, '$1'),
        role: 'metadata',
        cells: () => cells.slice(0, samples.length),
      })),
    ...[...traits].map(([name, cells]): RawColumn => ({
      name,
      role: 'metadata',
      trait: true,
      cells: () => cells,
    })),
    ...probes.map((name, j): RawColumn => ({ name, role: 'feature', cells: () => store.column(j) })),
  ];
  if (traits.size > 0) {
    warn(
      `The file is a GEO series matrix. Its probes are the features, and the samples’ traits are not: ${listed([...traits.keys()])}.`,
      remedy('learn from one', 'feature'),
    );
  }
  const names = distinctNames(namesOf(columns), warn);
  return {
    format: 'geo',
    rows: samples.length,
    columns: columns.map((column, j) => ({ ...column, ...names[j] })),
    place: (row) => `sample ${samples[row]}`,
  };
}
