export type Decimal = '.' | ',';

const PLAIN = {
  '.': /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/,
  ',': /^[+-]?(\d+(,\d*)?|,\d+)([eE][+-]?\d+)?$/,
};
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}([,'’\s])\d{3}(\1\d{3})*(\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}([.'’\s])\d{3}(\1\d{3})*(,\d*)?$/,
};
/** A result beyond what an assay can measure, or a sign written in a way that could mean something else. */
const ALMOST_NUMBER = /^[<>≤≥~]=?\s*[-\d.,]+$|^[+-]?inf(inity)?$|^\([\d.,]+\)$|^\d+[.,]\d+-$/i;
const UNIT =
  /^(%|‰|°[cf]?|(10\^?\d+|[kmµμunpdc]?(g|l|m|mol|s|i?u|eq|v|pa|hz|gy))\^?[23²³]?|mmhg|bpm|fl|h|min|sec|hours?|days?|weeks?|months?|y|yrs?|years?|lbs?|px|hu|cells|counts?|score|ratio|units?)$/i;

/** Whether the text is a unit of measure, such as "mm", "(years)" or "mg/dL". */
export function isUnit(text: string): boolean {
  return /^[([].*[)\]]$/.test(text) || text.split('/').every((part) => UNIT.test(part.trim()));
}

/** Up to 15 digits are exact in a double, as is their power of ten, so one division rounds as `Number` does. */
const EXACT_DIGITS = 15;
const [ZERO, POINT, MINUS] = [...'0.-'].map((character) => character.charCodeAt(0));

/** Reads a short number such as -12.5 several times faster than `Number`. NaN for any other cell. */
function shortDecimal(cell: string): number {
  if (cell.length > EXACT_DIGITS) return NaN;
  const start = cell.charCodeAt(0) === MINUS ? 1 : 0;
  let digits = 0;
  let unit = 0;
  for (let at = start; at < cell.length; at++) {
    const code = cell.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = 10 * digits + (code - ZERO);
      unit *= 10;
    } else if (code === POINT && unit === 0 && at > start) unit = 1;
    else return NaN;
  }
  return cell.length > start ? (start ? -digits : digits) / (unit || 1) : NaN;
}

/** NaN unless the cell is a finite number with no more than a sign, a decimal mark and an exponent. */
export function parsePlain(cell: string, decimal: Decimal): number {
  const short = decimal === '.' ? shortDecimal(cell) : NaN;
  if (!Number.isNaN(short)) return short;
  if (!PLAIN[decimal].test(cell)) return NaN;
  const value = Number(decimal === ',' ? cell.replace(',', '.') : cell);
  return Number.isFinite(value) ? value : NaN;
}

/** NaN unless the cell is a finite number in the file's format. "12%" is 12. */
export function parseNumber(cell: string, decimal: Decimal): number {
  // Words are the commonest cells here, and the slowest to rule out below.
  if (/^[a-z]/i.test(cell)) return NaN;
  const plain = parsePlain(cell, decimal);
  if (!Number.isNaN(plain)) return plain;
  const text = cell
    .replace(/[\uFF01-\uFF5E]/g, (fullWidth) => fullWidth.normalize('NFKC'))
    .replace(/[−–‐‑]/g, '-')
    .replace(/^[$€£]\s?|\s?[%€]$/, '');
  const separator = GROUPED[decimal].exec(text)?.[1];
  return parsePlain(separator ? text.replaceAll(separator, '') : text, decimal);
}

export function looksNumeric(cell: string): boolean {
  return !Number.isNaN(parseNumber(cell, '.')) || !Number.isNaN(parseNumber(cell, ','));
}

export function isAlmostNumber(cell: string): boolean {
  return ALMOST_NUMBER.test(cell);
}

/** For a number outside any file. A comma is the decimal mark, unless it could separate thousands. */
export const numberIn = (text: string) => parseNumber(text, /,(?!\d{3}$)[^.]*$/.test(text) ? ',' : '.');
