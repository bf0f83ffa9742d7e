import type { Findings, ReadOptions } from './options';
import type { RawTable } from './raw-table';

export type Decimal = '.' | ',';

const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const POINT_GROUPS = /^[+-]?[1-9]\d{0,2}([,'’\s]\d{3})+(\.\d*)?$/;
const COMMA_GROUPS = /^[+-]?[1-9]\d{0,2}([.'’\s]\d{3})+(,\d*)?$/;

function respelled(cell: string, decimal: Decimal): string {
  const text = cell.replace('−', '-').replace(/\s?%$/, '');
  if (decimal === '.') return POINT_GROUPS.test(text) ? text.replace(/[,'’\s]/g, '') : text;
  if (COMMA_GROUPS.test(text)) return text.replace(/[.'’\s]/g, '').replace(',', '.');
  return text.includes('.') ? '' : text.replace(',', '.');
}

/** NaN unless the cell is a finite number in the file's format. "12%" is 12. */
export function parseNumber(cell: string, decimal: Decimal): number {
  const plain = decimal === '.' && PLAIN.test(cell);
  const text = plain ? cell : respelled(cell, decimal);
  const value = plain || PLAIN.test(text) ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

export function looksNumeric(cell: string): boolean {
  return !Number.isNaN(parseNumber(cell, '.')) || !Number.isNaN(parseNumber(cell, ','));
}

/** Enough cells that can be read one way only; the rest of the file is then held to that way. */
const ENOUGH_EVIDENCE = 5000;

/** One decimal mark for the whole file, from the cells that only one mark can explain. */
export function decideDecimal(table: RawTable, options: ReadOptions, findings: Findings): Decimal {
  if (options.decimal) return options.decimal;
  if (table.format === 'arff' || table.format === 'libsvm') return '.';
  let [points, commas] = [0, 0];
  let doubt: string | undefined;
  for (const column of table.columns) {
    if (points + commas > ENOUGH_EVIDENCE) break;
    column.cells().forEach((cell, row) => {
      if (!cell.includes('.') && !cell.includes(',')) return;
      const [asPoint, asComma] = [parseNumber(cell, '.'), parseNumber(cell, ',')];
      if (Number.isNaN(asComma)) points += Number(!Number.isNaN(asPoint));
      else if (Number.isNaN(asPoint)) commas++;
      // Only a semicolon file is likely to mean thousands by a point.
      else if (cell.includes(',') || table.delimiter === ';')
        doubt ??= `"${cell}" (column "${column.name}", ${table.place(row)})`;
    });
  }
  if (doubt && points + commas === 0) {
    findings.questions.push({
      text: `The number ${doubt} is ambiguous: the mark could be a decimal one or a thousands separator.`,
      flags: 'Say which is the decimal mark: --decimal . or --decimal ,',
      answers: [
        { text: 'Decimals use a point (1,234.5)', options: { decimal: '.' } },
        { text: 'Decimals use a comma (1.234,5)', options: { decimal: ',' } },
      ],
    });
  }
  return commas > points ? ',' : '.';
}
