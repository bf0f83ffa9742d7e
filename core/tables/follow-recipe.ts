// Reads a file by the recipe of the dataset or model that it continues, and gives the result its own recipe.
import type { Column, Dataset } from '../data/dataset';
import type { Decimal } from '../data/number-text';
import { recipeOf, type Confirmation, type Recipe } from '../data/recipe';
import { looseKey } from '../data/spelling';
import { conversionFactor, unitOfCell, unitOfName } from '../data/units';
import { InputError } from '../errors';
import { mayBeMade, settleCases, withMadeColumnsRead } from '../evidence/settle';
import { STATE_COLUMN, withStates } from '../formats/export-columns';
import { noFindings, warnInto, type EarlierTable, type Findings, type ReadOptions } from '../formats/options';
import { namesOf, type RawTable } from '../formats/raw-table';
import {
  layoutOf,
  mergeOptions,
  rememberedNotices,
  renamingColumns,
  toRemember,
  valueRulesOf,
} from '../formats/remembered-options';
import { groupBy } from '../group-by';
import { columnFinder, respelledAs } from './find-columns';
import { interpret } from './interpret';
import { respellClasses } from './labels';
import { scaledColumn, unitFactor } from './match-units';

/** A column's unit is looked for in this many of its numbers, as a missing code may have none. */
const NUMBERS_TRIED = 50;

/** Each heading that is a known name but for a unit that converts, as "Size (cm)" is "Size (mm)". */
function inOtherUnits(headings: readonly string[], known: readonly string[]): Recipe['formerNames'] {
  const stemOf = (name: string) => looseKey(name.replace(/[([][^([]*$/, ''));
  const byStem = groupBy(known.filter(unitOfName), stemOf);
  return headings
    .filter(unitOfName)
    .flatMap((heading) =>
      (byStem.get(stemOf(heading)) ?? [])
        .filter((name) => conversionFactor(unitOfName(heading) ?? '', unitOfName(name) ?? ''))
        .map((name): [string, string] => [heading, name]),
    );
}

function withPresentNames(table: RawTable, like: EarlierTable | undefined): RawTable {
  if (!like) return table;
  const known = namesOf(like.columns);
  const named = respelledAs(respelledAs(table, known), known, recipeOf(like).formerNames);
  return like.grows ? respelledAs(named, known, inOtherUnits(namesOf(table.columns), known)) : named;
}

/** Looks for the table where it was in the earlier file, and if its columns are not there, as in any file. */
export async function findTableAsBefore(
  read: (options: ReadOptions, findings: Findings) => Promise<RawTable>,
  given: ReadOptions,
  findings: Findings,
): Promise<RawTable> {
  const { like } = given;
  const layout = layoutOf(like?.recipe?.options);
  const options = mergeOptions(
    renamingColumns(valueRulesOf(like?.recipe?.options), () => undefined),
    given,
  );
  // Without a header, nothing would show that the wrong rows were passed over.
  if (!like || Object.keys(layout).length === 0 || layout.header === false) return read(options, findings);
  const tried = noFindings();
  const table = await read(mergeOptions(layout, options), tried).catch((error) => {
    if (error instanceof InputError) return undefined;
    throw error;
  });
  const names = new Set(table && withPresentNames(table, like).columns.map(({ name }) => name));
  const features = like.columns.filter(({ role }) => role === 'feature');
  if (!table || !features.every(({ name }) => names.has(name))) return read(options, findings);
  findings.warnings.push(...tried.warnings);
  findings.questions.push(...tried.questions);
  return table;
}

export function unitOfCells(cells: readonly string[]): string | undefined {
  let tried = 0;
  for (const cell of cells) {
    if (!/\d/.test(cell)) continue;
    const unit = unitOfCell(cell);
    if (unit !== undefined || ++tried === NUMBERS_TRIED) return unit;
  }
  return undefined;
}

/** Notes each column's unit when its cells are first made, as making them again is slow. */
function notingUnits(table: RawTable, units: Map<string, string | undefined>): RawTable {
  const columns = table.columns.map((column) => ({
    ...column,
    cells() {
      const cells = column.cells();
      if (!units.has(column.name)) units.set(column.name, unitOfCells(cells));
      return cells;
    },
  }));
  return { ...table, columns };
}

function rulesFor(table: RawTable, recipe: Recipe, given: ReadOptions): ReadOptions {
  const names = new Set(table.columns.map(({ name }) => name));
  const { oneHot, ticks, ...rules } = renamingColumns(valueRulesOf(recipe.options), (name) =>
    names.has(name) ? name : undefined,
  );
  // Our own exports have spelled their ticks and labels out.
  if (table.saved) return rules;
  const hasOneHot = given.label === undefined && oneHot?.every((name) => names.has(name));
  return { ...rules, ticks, ...(hasOneHot && { oneHot }) };
}

/** Each numeric column in the unit that it had before, and the unit of every column that has one. */
function inEarlierUnits(
  columns: readonly Column[],
  unitOf: (column: string) => string | undefined,
  { like, scale }: ReadOptions,
  findings: Findings,
) {
  const factors = new Map(scale);
  const earlier = new Map(like?.columns.map((column) => [column.name, column]));
  const units = new Map(like?.recipe?.units);
  const matched = columns.map((column) => {
    if (column.type !== 'numeric') return column;
    const { name, role } = column;
    const stated = factors.get(name);
    const unit = unitOf(name);
    const before = earlier.get(name);
    const known = { unit: units.get(name), largest: before?.largest, unitIsKnown: !!like?.recipe };
    // A model does not care about the columns that it does not use.
    const matters = before && (role === 'feature' || like?.grows);
    const factor = stated ?? (matters ? unitFactor(column, unit, known, findings) : 1);
    if (unit !== undefined && factor === 1 && !units.has(name)) units.set(name, unit);
    return scaledColumn(column, factor);
  });
  return { columns: matched, units: [...units] };
}

export function interpretByRecipe(
  source: RawTable,
  decimal: Decimal,
  said: ReadOptions,
  findings: Findings,
): ReturnType<typeof interpret> {
  const states = source.columns.find(({ name }) => name === STATE_COLUMN);
  const table = withPresentNames(
    { ...source, columns: source.columns.filter((column) => column !== states) },
    said.like,
  );
  const inFile = new Set(namesOf([...source.columns, ...table.columns]).map(looseKey));
  const isMade = (name: string) => mayBeMade(name) && !inFile.has(looseKey(name));
  const given = renamingColumns(said, (name) => (isMade(name) ? undefined : name));
  const earlier = recipeOf(given.like ?? source.saved ?? {});
  const find = columnFinder(table);
  const named = renamingColumns(given, (reference) => table.columns[find(reference)].name);
  const rules = rulesFor(table, earlier, given);
  if (given.like) findings.warnings.push(...rememberedNotices(rules));

  const seen = new Map<string, string | undefined>();
  const read = interpret(notingUnits(table, seen), decimal, mergeOptions(rules, given), findings);
  const exported = new Map(source.saved?.recipe?.units);
  const earlierUnits = new Map(earlier.units);
  // A heading's unit counts only where there is one to convert it to.
  const headed = new Map(
    table.columns.map(({ name, heading }) => [
      name,
      heading &&
        (earlierUnits.get(name) ?? unitOfName(name)) &&
        (earlierUnits.get(heading) ?? unitOfName(heading)),
    ]),
  );
  const unitOf = (name: string) => seen.get(name) ?? exported.get(name) ?? headed.get(name);
  const { columns, units } = inEarlierUnits(read.dataset.columns, unitOf, named, findings);

  const oneHot = read.labelNames.length > 1 ? read.labelNames : undefined;
  // What was guessed from this file may not show in the next: a column of ticks may have none.
  const ticks = [...new Map([...(named.ticks ?? []), ...read.ticks.map((name) => [name, true] as const)])];
  const unfilled = (named.fillDown ?? []).flatMap(([name, fill]): Confirmation[] =>
    fill ? [] : [[name, 'not-filled']],
  );
  const confirmed = [...(named.confirmed ?? []), ...unfilled];
  const event = named.event ?? (given.like ? undefined : read.event);
  const options = mergeOptions(earlier.options, toRemember({ ...named, oneHot, ticks, confirmed, event }));
  const [theirs, ours] = [read.dataset.labelName, given.like?.grows && given.label && given.like.label];
  const formerNames: Recipe['formerNames'] = [...earlier.formerNames];
  if (theirs && ours && theirs !== ours) formerNames.push([theirs, ours]);
  const dataset: Dataset = respellClasses(
    {
      ...read.dataset,
      columns,
      origin: { ...read.dataset.origin, recipe: { ...earlier, options, units, formerNames } },
    },
    earlier.classSpellings,
    given.like ? [] : source.saved?.classes,
  );
  const stated = states ? withStates(dataset, states.cells()) : dataset;
  const settled = settleCases(
    stated,
    { ...given, roles: named.roles },
    source.saved !== undefined,
    warnInto(findings),
  );
  return { ...read, dataset: withMadeColumnsRead(settled, said, isMade) };
}
