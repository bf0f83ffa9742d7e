import type { DatasetOrigin } from '../data/dataset';
import { InputError } from '../errors';
import { range } from '../numbers';
import { parseNumber } from './numbers';
import { checkSize, forEachLine, valuesColumn, type RawColumn, type RawTable } from './raw-table';

export function isLibsvm(text: string): boolean {
  const lines = text
    .slice(0, 100_000)
    .split('\n')
    .map((line) => line.replace(/#.*/, '').trim())
    .filter(Boolean);
  const first = lines.find((line) => /\s/.test(line)) ?? '';
  return /^[^\s,;:]+\s+(qid:\d+\s+)?\d+:[-+.\de]+(\s+\d+:\S+|$)/i.test(first);
}

function forEachCase(
  text: string,
  visit: (label: string, entries: [number, string][], line: number) => void,
): void {
  forEachLine(text, (content, line) => {
    const [label, ...fields] = content.replace(/#.*/, '').trim().split(/\s+/);
    if (label === '') return;
    if (label.includes(':'))
      throw new InputError(`The row at line ${line} has no label. Write ? for an unlabelled case.`);
    const entries = fields
      .filter((field) => !field.startsWith('qid:'))
      .map((field): [number, string] => {
        const [, index, value] = /^(\d+):(.+)$/.exec(field) ?? [];
        if (index === undefined)
          throw new InputError(`"${field}" at line ${line} is not an index:value pair.`);
        return [Number(index), value];
      });
    visit(label, entries, line);
  });
}

/** Columns are named by their index in the file. `known` keeps a later file in line with an earlier one. */
export function readLibsvm(text: string, known: DatasetOrigin['libsvm']): RawTable {
  const labels: string[] = [];
  const lines: number[] = [];
  let [lowest, highest] = [1, 0];
  forEachCase(text, (label, entries, line) => {
    for (const [index] of entries) [lowest, highest] = [Math.min(lowest, index), Math.max(highest, index)];
    labels.push(label);
    checkSize(lines.push(line), highest);
  });
  const indexBase = known?.indexBase ?? (lowest === 0 ? 0 : 1);
  if (lowest < indexBase)
    throw new InputError('This file counts its indices from 0, but the earlier one counted from 1.');
  const width = Math.max(highest + 1 - indexBase, known?.width ?? 0);
  checkSize(labels.length, width);
  const values = range(width).map(() => new Float64Array(labels.length));
  let row = 0;
  forEachCase(text, (_label, entries, line) => {
    if (new Set(entries.map(([index]) => index)).size < entries.length) {
      throw new InputError(`An index occurs twice at line ${line}.`);
    }
    for (const [index, cell] of entries) {
      const value = (values[index - indexBase][row] = parseNumber(cell, '.'));
      if (Number.isNaN(value) && !/^(nan|\?)$/i.test(cell))
        throw new InputError(`"${cell}" at line ${line} is not a number.`);
    }
    row++;
  });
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
    origin: { libsvm: { indexBase, width } },
  };
}
