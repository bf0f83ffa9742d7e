// Only what is certain is converted: mg/dL to g/L is, but mg/dL to mmol/L depends on the substance.
import { isUnit } from './number-text';

const PREFIXES = new Map(
  Object.entries({ '': 0, k: 3, d: -1, c: -2, m: -3, μ: -6, u: -6, mc: -6, n: -9, p: -12, f: -15 }),
);
const METRIC = /^(mc|[kdcmμunpf]?)(mol|m|g|l|s|i?u|eq|v|pa|hz|gy)\^?([23]?)$/;
const OTHERS: [spelling: RegExp, dimension: string, size: number][] = [
  [/^%$/, 'share', 100],
  [/^‰$/, 'share', 10],
  [/^sec$/, 's', 1],
  [/^min$/, 's', 60],
  [/^(h|hours?)$/, 's', 3600],
  [/^days?$/, 's', 86_400],
  [/^weeks?$/, 's', 604_800],
  [/^months?$/, 'month', 1],
  [/^(y|yrs?|years?)$/, 'month', 12],
  [/^lbs?$/, 'g', 453.59237],
];

function measureOf(unit: string): { dimension: string; size: number } {
  const other = OTHERS.find(([spelling]) => spelling.test(unit.toLowerCase()));
  if (other) return { dimension: other[1], size: other[2] };
  // A capital M is molar or mega.
  const [, prefix, base, power] = (!unit.includes('M') && METRIC.exec(unit.toLowerCase())) || [];
  if (base === undefined) return { dimension: unit.toLowerCase(), size: 1 };
  return { dimension: base + power, size: 10 ** ((PREFIXES.get(prefix) ?? 0) * Number(power || 1)) };
}

/** To 15 digits, so that 0.35 × 100 is the 35 that a person would have typed. */
export const scaled = (value: number, factor: number) => Number((value * factor).toPrecision(15));

/** What to multiply a number in one unit by, to have it in another. Undefined where that is not certain. */
export function conversionFactor(from: string, to: string): number | undefined {
  if (from.toLowerCase() === to.toLowerCase()) return 1;
  const [given, wanted] = [from, to].map((unit) => unit.normalize('NFKC').split('/').map(measureOf));
  if (given.length !== wanted.length || given.some(({ dimension }, i) => dimension !== wanted[i].dimension))
    return undefined;
  const ratios = given.map(({ size }, i) => (i === 0 ? size / wanted[i].size : wanted[i].size / size));
  return ratios.reduce(scaled, 1);
}

/** The unit that a number is written with, as in "12 mm" or "40%". */
export function unitOfCell(cell: string): string | undefined {
  const unit = /\d\s?([\p{L}°%‰]\S{0,15})$/u.exec(cell)?.[1];
  return unit !== undefined && isUnit(unit) ? unit : undefined;
}

/** The unit in a column's name, as in "Diameter (mm)", size_cm or glucose_mg_dl. */
export function unitOfName(name: string): string | undefined {
  const bracketed = /[([]\s*([^()[\]]+?)\s*[)\]]$/.exec(name)?.[1];
  if (bracketed !== undefined) return isUnit(bracketed) ? bracketed : undefined;
  const words = name.split(/[\s_/]+/).slice(1);
  const unit = [words.slice(-2).join('/'), words.at(-1) ?? ''].find(isUnit);
  return unit && !/count|score|ratio|unit/i.test(unit) ? unit : undefined;
}
