// Only a command line has lists with commas between. The table settles which commas belong to a name or a value.
import { looseKey } from '../data/spelling';
import { InputError } from '../errors';
import type { ReadOptions } from '../formats/options';
import { namesOf, type RawTable } from '../formats/raw-table';

/** A comma parts two items, unless it is within one of the `known` texts or a bound such as <0,5. */
export function splitList(text: string, known: Iterable<string>): string[] {
  const whole = [...new Set(known)]
    .filter((one) => one.includes(',') && text.toLowerCase().includes(one.toLowerCase()))
    .sort((a, b) => b.length - a.length)
    .map((one) => one.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const kept = [...whole, String.raw`[<>≤≥]=?\s*\d+,\d+`].join('|');
  const items = text.match(new RegExp(String.raw`(?:(?<![^\s,])(?:${kept})(?![^\s,])|[^,])+`, 'gi')) ?? [];
  return items.map((item) => item.trim()).filter(Boolean);
}

/** The options with one item for each name or token. Before the table is read, its texts are not known. */
export function withListsSplit(options: ReadOptions, table?: RawTable): ReadOptions {
  if (!options.commaLists) return options;
  const columns = table?.columns ?? [];
  const names = (text: string) => splitList(text, namesOf(columns));
  function tokens(text: string, column?: string): string[] {
    const own = columns.filter(({ name }) => column !== undefined && looseKey(name) === looseKey(column));
    const searched = !text.includes(',') ? [] : own.length > 0 ? own : columns;
    const lower = text.toLowerCase();
    const isWithin = (cell: string) => lower.includes(cell.toLowerCase());
    const found = new Set(searched.flatMap(({ cells }) => [...new Set(cells())].filter(isWithin)));
    const items = splitList(text, found);
    const unclear = items.find(
      (item) => /^-?\d+,\d+$/.test(item) && item.split(',').some((part) => found.has(part)),
    );
    if (!unclear) return items;
    throw new InputError(
      `"${unclear}" could be one number or two, and the table has both. Write ${unclear.replace(',', '.')} for one, or ${unclear.replace(',', ', ')} for two.`,
    );
  }
  const ofNames = <Value>(pairs?: [string, Value][]) =>
    pairs?.flatMap(([text, value]) => names(text).map((name): [string, Value] => [name, value]));
  const ofTokens = (pairs?: [string, string][]) =>
    pairs?.flatMap(([name, text]) => tokens(text, name).map((token): [string, string] => [name, token]));
  const [missing, notMissing, unlabelled] = [options.missing, options.notMissing, options.unlabelled].map(
    (texts) => texts?.flatMap((text) => tokens(text)),
  );
  const patientFrom = options.patientFrom?.map(([text]): [string, string] => {
    const pair = names(text);
    if (table && pair.length !== 2)
      throw new InputError('The patient is made from two columns, as in centre,number.');
    return [pair[0], pair[1]];
  });
  return {
    ...options,
    ...{ missing, notMissing, unlabelled, patientFrom },
    roles: ofNames(options.roles),
    types: ofNames(options.types),
    ticks: ofNames(options.ticks),
    fillDown: ofNames(options.fillDown),
    confirmed: ofNames(options.confirmed),
    missingIn: ofTokens(options.missingIn),
    notMissingIn: ofTokens(options.notMissingIn),
  };
}
