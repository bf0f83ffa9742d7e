import type { Column, NumericColumn, TextColumn } from '../data/dataset';
import { levelSpeller } from '../data/edit-column';
import { parseNumber, type Decimal } from '../data/number-text';
import type { Recipe } from '../data/recipe';
import { conversionFactor, scaled, unitOfCell, unitOfName } from '../data/units';
import { InputError } from '../errors';
import type { Cell } from '../formats/csv';
import { decideDecimal } from '../formats/decimal';
import { missingTest } from '../formats/missing';
import type { Findings } from '../formats/options';
import { missingCodesOf, valueRulesOf } from '../formats/remembered-options';
import { unitOfCells } from '../tables/follow-recipe';
import { readNumbers } from '../tables/number-column';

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

/** What someone typed into a cell, read as the column's files are. */
export function typedCell(column: Column, text: string, recipe: Recipe): Cell {
  const { name } = column;
  const rules = valueRulesOf(recipe.options);
  const kept = (rules.notMissingIn ?? []).flatMap(([own, token]) => (own === name ? token : []));
  const isMissing = missingTest({
    missing: [...(rules.missing ?? []), ...missingCodesOf(recipe, name)],
    notMissing: [...(rules.notMissing ?? []), ...kept],
  });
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

export interface AsNumbers {
  readonly column: NumericColumn;
  /** The texts that are not numbers, and are missing in `column`. */
  readonly strays: string[];
  /** Whether most of its cells are numbers. */
  readonly holdsNumbers: boolean;
  readonly unit?: string;
  /** Why the decimal mark is in doubt, if it is. */
  readonly doubt?: string;
}

export function asNumbers({ name, role, levels, codes }: TextColumn, stated?: Decimal): AsNumbers {
  const findings: Findings = { warnings: [], questions: [] };
  const decimal =
    stated ?? decideDecimal([{ cells: () => levels, place: () => `column "${name}"` }], false, findings);
  const read = readNumbers(levels, decimal, {});
  const values = Float64Array.from(codes, (code) => read.values[code] ?? NaN);
  const numbers = values.filter((value) => !Number.isNaN(value)).length;
  return {
    column: { name, role, type: 'numeric', values },
    strays: read.strays.map(({ cell }) => cell),
    holdsNumbers: 2 * numbers > codes.filter((code) => code >= 0).length,
    unit: unitOfCells(levels.filter((_, code) => !Number.isNaN(read.values[code]))),
    doubt: findings.questions.at(0)?.text,
  };
}
