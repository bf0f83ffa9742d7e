import type { NumericColumn } from './dataset';
import { isYesOrNo } from './positive-class';
import { looseKey } from './spelling';

// Numbers that may stand for "not known".

const USUAL_CODES = new Set([
  -9999, -999, -99, -9, -1, 9, 88, 98, 99, 255, 777, 888, 998, 999, 8888, 9999, 99999,
]);
const FEWEST_ROWS = 8;

export const isUsualCode = (value: number) => USUAL_CODES.has(value);

function extremes(values: Float64Array, test: (value: number) => boolean): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low && test(value)) low = value;
    if (value > high && test(value)) high = value;
  }
  return [low, high];
}

/** The usual codes that lie far from all the column's other values. */
export function missingCodesIn({ values }: NumericColumn): number[] {
  if (values.length < FEWEST_ROWS) return [];
  const ends = extremes(values, () => true).filter(isUsualCode);
  return ends.flatMap((end) => {
    // 98 and 99 often come together.
    const codes = [end, end - 1].filter((code) => isUsualCode(code) && values.includes(code));
    const [low, high] = extremes(values, (value) => !codes.includes(value));
    const gap = high > low ? Math.max(low - end, end - high) / (high - low) : 0;
    const times = values.filter((value) => value === end).length;
    // A single 9 or -1 is as likely to be the end of a long tail. A heap at 999 need not be so far out.
    const isCode =
      Math.abs(end) < 99 ? gap > 2 && (times > 1 || Math.abs(end) > 9) : gap > (times > 2 ? 0.5 : 2);
    return isCode ? codes : [];
  });
}

/** Words that say that a value is not known, with REDCap's and HL7's codes for it. */
const NOT_KNOWN =
  /^(unknown|unk|nask|asku|navu|ni|unlabell?ed|pending|tbd|missing|refused|no answer|(do not|don['’]?t) know|not (known|available|asked|assessed|recorded|done|determined|stated)|lost( to follow.?up)?|ltfu|n\/k|nsp|perdue? de vue|n\.?d|n\/?a|k\.? ?a|unbekannt|keine angabe|wei(ß|ss) nicht|inconnue?|ne sait pas|desconocid[oa]|no sabe|sconosciuto|non so|onbekend|desconhecido|-?999+|-99)$/;

export const saysNotKnown = (text: string) => NOT_KNOWN.test(looseKey(text));

/** Beside a follow-up time this is no unknown outcome: the patient was free of the event until then. */
export const saysLost = (text: string) => /^(lost\b|ltfu$|perdue? de vue)/.test(looseKey(text));

/** Those of some classes that stand for no class: by their words, or as a word or a far code beside classes that are numbered. */
export function unknownClasses(names: readonly string[]): string[] {
  const numbered = names.filter((name) => /^\d$/.test(name) && name !== '9').map(Number);
  const isStrayCode = (name: string) =>
    numbered.length >= 2 &&
    Number(name) !== -1 &&
    isUsualCode(Number(name)) &&
    Math.abs(Number(name)) > Math.max(...numbered) + 3;
  const isStrayWord = (name: string) =>
    String(numbered.toSorted()) === '0,1' && /^\P{N}+$/u.test(name) && !isYesOrNo(name);
  return names.filter((name) => saysNotKnown(name) || isStrayCode(name) || isStrayWord(name));
}

const YES_AND_NO = [
  'no,yes',
  'n,y',
  'false,true',
  'ja,nein',
  'non,oui',
  'no,sí',
  'no,si',
  'ja,nee',
  'alive,dead',
];

/** Those that are asked about: beside a yes and a no, any other answer may be none. */
export function doubtfulClasses(names: readonly string[]): string[] {
  const keys = names.map(looseKey);
  const pair = YES_AND_NO.map((words) => words.split(',')).find((words) =>
    words.every((word) => keys.includes(word)),
  );
  return pair ? names.filter((_, at) => !pair.includes(keys[at])) : unknownClasses(names);
}
