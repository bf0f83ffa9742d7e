import type { DatasetOrigin } from '../data/dataset';
import { InputError } from '../errors';
import { range } from '../numbers';
import { parsePlain } from '../data/number-text';
import { checkSize, valuesColumn, type RawColumn, type RawTable } from './raw-table';
import { linesOf, type DecodedText } from './text';

function* contentsOf(pieces: Iterable<string>): Generator<[content: string, line: number]> {
  for (const [content, line] of linesOf(pieces)) {
    const comment = content.indexOf('#');
    if (comment !== 0) yield [comment < 0 ? content : content.slice(0, comment).trim(), line];
  }
}

/** After an `earlier` file of this format, a lone pair or a lone label is enough. */
export function isLibsvm({ head }: DecodedText, earlier = false): boolean {
  for (const [content] of contentsOf(head)) {
    if (earlier && /^([-+.\d]+|\d+:[^\s,;:]+)$/.test(content)) return true;
    // A case whose features are all zero is a label alone.
    if (/^[^\s,;:]+$/.test(content)) continue;
    // One pair after a word could be a time of day.
    return /^([-+.\d]+|\?)\s+\d+:[^\s,;:]+$|^([^\s,;:]+\s+)?(qid|\d+):[^\s,;:]+\s+\d+:\S/.test(content);
  }
  return false;
}

/** Indices rise along a line, so its last one is enough to refuse a table that is too large at once. */
export function checkLibsvmSize(text: DecodedText): void {
  let [rows, highest] = [0, 0];
  for (const [content] of contentsOf(text.pieces())) {
    highest = Math.max(highest, Number(/(?<!\S)(\d+):\S*$/.exec(content.slice(-80))?.[1] ?? 0));
    checkSize(++rows, highest + 1);
  }
}

function* casesOf(text: DecodedText) {
  for (const [content, line] of contentsOf(text.pieces())) {
    const fields = content.split(/\s+/);
    const label = fields[0].includes(':') ? '' : (fields.shift() ?? '');
    const entries = fields
      .filter((field) => !field.startsWith('qid:'))
      .map((field): [number, string] => {
        const [, index, value] = /^(\d+):(.+)$/.exec(field) ?? [];
        if (index === undefined)
          throw new InputError(`"${field}" at line ${line} is not an index:value pair.`);
        return [Number(index), value];
      });
    yield { label, entries, line };
  }
}

/** Columns are named by their index in the file. `known` keeps a later file in line with an earlier one. */
export function readLibsvm(text: DecodedText, known: DatasetOrigin['libsvm']): RawTable {
  checkLibsvmSize(text);
  const labels: string[] = [];
  const lines: number[] = [];
  let [lowest, highest] = [1, 0];
  for (const { label, entries, line } of casesOf(text)) {
    for (const [index] of entries) [lowest, highest] = [Math.min(lowest, index), Math.max(highest, index)];
    labels.push(label);
    checkSize(lines.push(line), highest);
  }
  const indexBase = known?.indexBase ?? (lowest === 0 ? 0 : 1);
  if (lowest < indexBase)
    throw new InputError('This file counts its indices from 0, but the earlier one counted from 1.');
  const width = Math.max(highest + 1 - indexBase, known?.width ?? 0);
  checkSize(labels.length, width);
  const values = range(width).map(() => new Float64Array(labels.length));
  let row = 0;
  for (const { entries, line } of casesOf(text)) {
    if (new Set(entries.map(([index]) => index)).size < entries.length) {
      throw new InputError(`An index occurs twice at line ${line}.`);
    }
    for (const [index, cell] of entries) {
      const value = (values[index - indexBase][row] = parsePlain(cell, '.'));
      if (Number.isNaN(value) && !/^(nan|\?)$/i.test(cell))
        throw new InputError(`"${cell}" at line ${line} is not a number.`);
    }
    row++;
  }
  const label: RawColumn = { name: 'label', role: 'label', cells: () => labels };
  const features = values.map((column, j): RawColumn => ({
    ...valuesColumn(`f${j + indexBase}`, column),
    role: 'feature',
  }));
  return {
    format: 'libsvm',
    rows: labels.length,
    columns: [label, ...features],
    place: (index) => `line ${lines[index]}`,
    decimal: '.',
    origin: { libsvm: { indexBase, width } },
  };
}
