// Takes what is about one case out of sentences that were typed, or stored by an earlier release.
import { ranked, type Caution } from '../cautions';
import { groupBy } from '../group-by';
import { range } from '../numbers';
import { cellValue, namesCases, type Column } from './dataset';
import { findIdentifiers, type IdentifierKind } from './identifiers';

export const WITHHELD = '[withheld]';

/** A short or common value, such as 7 or "left", would be found in any sentence. */
const isDistinctive = (text: string) => text.length >= (/^[\d.]+$/.test(text) ? 6 : /\d/.test(text) ? 4 : 5);

const WORD = /[\p{L}\d]+/gu;

/** Gives a text with each of these values, in any letter case, replaced. */
export function redactor(values: Iterable<string>, mark = WITHHELD): (text: string) => string {
  const secrets = [...new Set([...values].filter(isDistinctive).map((value) => value.toLowerCase()))];
  // There may be a million, so only those whose longest word is in the text are looked for.
  const longestWord = (secret: string) =>
    (secret.match(WORD) ?? []).reduce((a, b) => (b.length > a.length ? b : a), '');
  const byWord = groupBy(secrets, longestWord);
  return (text) => {
    const present = (text.toLowerCase().match(WORD) ?? []).flatMap((word) => byWord.get(word) ?? []);
    if (present.length === 0) return text;
    const escaped = present
      .sort((a, b) => b.length - a.length)
      .map((one) => one.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
    return text.replace(new RegExp(`(?<![\\p{L}\\d])(${escaped.join('|')})(?![\\p{L}\\d])`, 'giu'), mark);
  };
}

/** What a column spells. So does each word of a name, and each long number within a value. */
export function spelledValues(column: Column, rows: readonly number[], kind?: IdentifierKind): string[] {
  const values = rows.flatMap((row) => cellValue(column, row)?.toString() ?? []);
  const parts = kind === 'name' ? WORD : /\d{6,}/g;
  return [...values, ...values.flatMap((value) => value.match(parts) ?? [])];
}

/** The values of a table that must not be in any sentence that leaves. */
export function withheldValues(
  table: Parameters<typeof findIdentifiers>[0],
  rows = range(table.rows),
): string[] {
  const kinds = findIdentifiers(table);
  return table.columns
    .filter(({ name, role }) => namesCases(role) || kinds.has(name))
    .flatMap((column) => spelledValues(column, rows, kinds.get(column.name)));
}

/** Of the cautions that have a colon or brackets, these list figures and columns there. Any other may list cases. */
const LISTS_NO_CASE =
  /^(On the test set: )?(Few events|The (final model|risks|AUC|model's classes|figures|intervals)|Constant or empty|Matched by|Shifted from|Empty for every|Missing far more|Unlike the training|Most values|Far-out cells are also|This model was saved)/;

function withoutCaseList(text: string): string {
  if (LISTS_NO_CASE.test(text)) return text;
  const lead = /^(?:"[^"]*"|[^:("])*/.exec(text)?.[0].trim() ?? '';
  const said = lead.length < text.length ? `${lead.replace(/\.$/, '')}.` : text;
  return said
    .replace(/^Data row [\d, ]+(and \d+ more )?/, 'A row ')
    .replace(/\S+\.(jpe?g|png|tiff?|bmp|webp|hei[cf]|dcm)\b/gi, WITHHELD);
}

/** Today's cautions hold counts. Notes on reading a file, and those of earlier releases, may name cases. */
export function clearedCautions(
  cautions: readonly Caution[],
  redact: (text: string) => string = String,
): Caution[] {
  return ranked(
    cautions.map(({ code, text }) => ({
      code,
      text: redact(code === 'reading' || code === 'recorded' ? withoutCaseList(text) : text),
    })),
  );
}
