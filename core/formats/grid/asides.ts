// Rows among or below the cases that are not cases: repeated headers, totals and footnotes.
import { looksNumeric } from '../../data/number-text';
import { remedy } from '../../notice';
import { listed } from '../../wording';
import type { MissingTest } from '../missing';
import type { Warn } from '../options';
import { filled, type GridRow } from './grid';

const SUMMARY =
  /^((grand |sub-?)?totals?|totale?|sum|summe|gesamt|somme|suma|mean|average|avg|median|mittelwert|moyenne|promedio|sd|std\.?( ?dev\.?)?|st\.? ?dev|standard deviation|minimum|maximum|count)( \(.*\))?:?$/i;
/** These could be a name or a category, so they count only after another summary row. */
const SHORT_SUMMARY = /^(min|max|n|se|sem|range|iqr):?$/i;

const leadOf = ({ cells }: GridRow) => cells.find((cell) => cell !== '') ?? '';

function isSummary(row: GridRow, afterSummary: boolean, isMissing: MissingTest): boolean {
  const lead = leadOf(row);
  if (!SUMMARY.test(lead) && !(afterSummary && SHORT_SUMMARY.test(lead))) return false;
  return row.cells.every((cell) => cell === lead || isMissing(cell) || looksNumeric(cell));
}

function isNote(row: GridRow, width: number): boolean {
  const [first] = row.cells;
  const isPhrase = first.startsWith('```') || (first.includes(' ') && /\p{L}/u.test(first));
  return isPhrase && (width > 2 || row.cells.length < width) && filled(row.cells) === 1;
}

/** The rows that are cases. Totals and notes are dropped only if no case follows them. */
export function* withoutAsides(
  rows: Iterable<GridRow>,
  table: { header: readonly (readonly string[])[]; width: number; unit: string },
  isMissing: MissingTest,
  warn: Warn,
): Generator<GridRow> {
  const { header, width, unit } = table;
  const repeats: string[] = [];
  const keptSummaries = new Map<string, number>();
  let held: GridRow[] = [];
  for (const row of rows) {
    if (header.some((titles) => row.cells.every((cell, j) => cell === (titles[j] ?? '')))) {
      repeats.push(String(row.line));
    } else if (
      isNote(row, width) ||
      (isSummary(row, held.length > 0, isMissing) && !keptSummaries.has(leadOf(row)))
    ) {
      held.push(row);
    } else {
      for (const kept of held) if (!isNote(kept, width)) keptSummaries.set(leadOf(kept), kept.line);
      yield* held;
      yield row;
      held = [];
    }
  }
  if (repeats.length > 0) warn(`The repeated header at ${unit} ${listed(repeats)} was skipped.`);
  for (const [lead, line] of keptSummaries) {
    warn(
      `The row "${lead}" at ${unit} ${line} was read as a case. If it sums up other rows, delete it and any like it.`,
    );
  }
  if (held.length > 0) {
    warn(
      `Totals or notes below the table were skipped, from ${unit} ${held[0].line} ("${leadOf(held[0])}") on.`,
      remedy('read them as cases', 'keepRows'),
    );
  }
}
