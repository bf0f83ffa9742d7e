import type { Column, TextColumn } from '../data/dataset';
import { dateSpeller, dayComesFirst, dayOf, dependsOnOrder } from '../data/days';
import { levelSpeller } from '../data/edit-column';
import { parseNumber, type Decimal } from '../data/number-text';
import type { Recipe } from '../data/recipe';
import { conversionFactor, scaled, unitOfCell, unitOfName } from '../data/units';
import { InputError } from '../errors';
import type { Cell } from '../formats/csv';
import { decideDecimal } from '../formats/decimal';
import { missingTest } from '../formats/missing';
import { noFindings } from '../formats/options';
import { missingCodesOf, valueRulesOf } from '../formats/remembered-options';
import { unitOfCells } from '../tables/follow-recipe';
import { readNumbers } from '../tables/typing';

/** A point is always the decimal mark, as on screen. So is a comma, unless it could separate thousands. */
function typedNumber(text: string, column: string): number {
  const [asPoint, asComma] = [parseNumber(text, '.'), parseNumber(text, ',')];
  if (text.includes(',') && !Number.isNaN(asPoint + asComma))
    throw new InputError(`"${text}" could be ${asComma} or ${asPoint}. Type the one that you mean.`);
  if (Number.isNaN(asPoint) && Number.isNaN(asComma))
    throw new InputError(
      `Column "${column}" holds numbers, and "${text}" is not one. Leave it empty if it is missing.`,
    );
  return Number.isNaN(asPoint) ? asComma : asPoint;
}

function typedDate(column: TextColumn, text: string, said?: boolean): string {
  const order = dayComesFirst(column.levels) ?? said;
  const theirs = order ?? dayComesFirst([text]);
  const isKnown = column.levels.includes(text) || !column.levels.some((level) => dayOf(level, order));
  if (!isKnown && dayOf(text, theirs) === undefined)
    throw new InputError(`"${text}" is not a date that "${column.name}" can hold. Type it as in 2024-01-31.`);
  if (!isKnown && theirs === undefined && dependsOnOrder(text))
    throw new InputError(
      `"${text}" could be ${dayOf(text, true)} or ${dayOf(text, false)}. Type the one that you mean.`,
    );
  return dateSpeller(column, order, theirs)(text);
}

/** What someone typed into a cell, read as the column's files are. */
export function typedCell(column: Column, text: string, recipe: Recipe): Cell {
  const { name } = column;
  const rules = valueRulesOf(recipe.options);
  const kept = (rules.notMissingIn ?? []).flatMap(([own, token]) => (own === name ? token : []));
  const isMissing = missingTest({
    missing: [...(rules.missing ?? []), ...missingCodesOf(recipe, name)],
    notMissing: [...(rules.notMissing ?? []), ...kept],
  });
  if (column.type === 'date' && !isMissing(text)) return typedDate(column, text, rules.dayFirst);
  if (column.type !== 'numeric')
    return !column.levels.includes(text) && isMissing(text) ? null : levelSpeller(column)(text);
  if (isMissing(text)) return null;
  const unit = unitOfCell(text);
  if (unit === undefined) return typedNumber(text, name);
  const own = new Map(recipe.units).get(name) ?? unitOfName(name);
  const factor = own === undefined ? undefined : conversionFactor(unit, own);
  if (factor === undefined)
    throw new InputError(
      `Column "${name}" is ${own ? `in ${own}` : 'without a unit'}. Type the number alone, as the others are.`,
    );
  return scaled(typedNumber(text.slice(0, -unit.length).trim(), name), factor);
}

// Reads a stored column of text as numbers, as an import would have.

export function asNumbers({ name, role, levels, codes }: TextColumn, stated?: Decimal) {
  const findings = noFindings();
  const decimal =
    stated ?? decideDecimal([{ cells: () => levels, place: () => `column "${name}"` }], false, findings);
  const read = readNumbers(levels, decimal, {});
  const values = Float64Array.from(codes, (code) => read.values[code] ?? NaN);
  const numbers = values.filter((value) => !Number.isNaN(value)).length;
  return {
    column: { name, role, type: 'numeric', values } as const,
    /** The texts that are not numbers, and are missing in `column`. */
    strays: read.strays.map(({ cell }) => cell),
    /** Whether most of its cells are numbers. */
    holdsNumbers: 2 * numbers > codes.filter((code) => code >= 0).length,
    unit: unitOfCells(levels.filter((_, code) => !Number.isNaN(read.values[code]))),
    /** Why the decimal mark is in doubt, if it is. */
    doubt: findings.questions.at(0)?.text,
  };
}
