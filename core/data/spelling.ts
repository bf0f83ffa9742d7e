// When two spellings mean the same thing.
import { parseNumber, type Decimal } from './number-text';

/** Equal for texts that differ only by case, spacing, a final full stop or how Unicode writes them. */
export function looseKey(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{L})\.$/u, '')
    .trim();
}

/** As `looseKey`, but the genotypes AA, Aa and aa stay apart. */
export function categoryKey(text: string): string {
  return /^([a-z])\1$/i.test(text) ? text : looseKey(text);
}

/** The distinct cells by key, with the commonest spelling of each first. */
export function spellingsByKey(
  cells: Iterable<string | null>,
  keyOf: (cell: string) => string,
): Map<string, string[]> {
  const counts = new Map<string, number>();
  for (const cell of cells) if (cell !== null) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const spellings = new Map<string, string[]>();
  for (const [cell] of [...counts].sort((a, b) => b[1] - a[1])) {
    const key = keyOf(cell);
    if (!spellings.get(key)?.push(cell)) spellings.set(key, [cell]);
  }
  return spellings;
}

/** Names with one key are one class: case and spacing do not count, and 1.0 is 1. */
export function classKey(name: string, decimal: Decimal = '.'): string {
  const value = parseNumber(name, decimal);
  return Number.isNaN(value) ? looseKey(name) : String(value);
}

/** As `categoryKey`, but a number is its value, as 2 is 2,0. A code such as 07 stays a code. */
export function meaningKey(text: string): string {
  const value = /^-?(0|[1-9]\d{0,14})([.,]\d+)?$/.test(text) ? Number(text.replace(',', '.')) : NaN;
  return Number.isNaN(value) ? categoryKey(text) : String(value);
}
