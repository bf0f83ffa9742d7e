import { InputError } from '../errors';
import { range } from '../numbers';
import type { Dataset } from './dataset';
import { recipeOf } from './recipe';
import { classKey } from './spelling';

const FINDING =
  /^(malignant|melanoma|mel|tumou?r|cancer|positive|pos|yes|true|case|diseased?|abnormal|died|dead|deceased|relapsed?|recurrence|progressed|event|ja|oui|s[ií])$/i;
const NO_FINDING =
  /^(benign|n[ae]+vus|negative|neg|no|false|control|healthy|normal|none|absent|alive|censored|nein|non)$/i;

const NEGATION =
  /^(no|non|not|without|never|absent|free of|negative for|keine?|nicht|ohne|sans|sin) (?<after>.+)|^non(?<joined>\p{L}{4,}.*)|^(?<before>.+) (free|negative|neg|absent|no)$/u;

const wordsOf = (name: string) =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/(?<=\w)[-−]$/, ' negative')
    .replace(/[\s_.:-]+/g, ' ')
    .toLowerCase()
    .trim();

/** 1 for a name that states a finding, -1 for one that denies it, and 0 where the name does not say. */
function leaning(name: string, other: string): number {
  const plain = (words: string) => Number(FINDING.test(words)) - Number(NO_FINDING.test(words));
  const words = wordsOf(name);
  const { after, joined, before } = NEGATION.exec(words)?.groups ?? {};
  // "Un" and "in" begin too many words to count, except before the other class's name.
  const prefixed = ['un', 'in', 'a'].some((prefix) => words === prefix + wordsOf(other))
    ? wordsOf(other)
    : undefined;
  const denied = after ?? joined ?? before ?? prefixed;
  if (denied === undefined) return plain(words);
  // "Not healthy" is a finding.
  return plain(denied) < 0 ? 1 : -1;
}

export const isYesOrNo = (name: string) =>
  FINDING.test(name) || NO_FINDING.test(name) || /^[yn]$/i.test(name);

/** What a heading such as "cancer (1=yes, 2=no)" says that a class stands for. */
function meaningIn(heading: string, name: string): string {
  const entries = heading.matchAll(
    /(?<![\w.])(-?\d+|\p{L})\s*[=:]\s*(.+?)(?=\s*(?:[,;/|)\]]|\s-?\d+\s*[=:]|$))/gu,
  );
  return [...entries].find(([, code]) => classKey(code) === classKey(name))?.[2] ?? name;
}

/** What else is known of some classes: the heading of their column, and how their file was read. */
export type ClassSource = Partial<Pick<Dataset, 'labelName' | 'origin'>>;

/** Of two classes, the event: the one that was chosen at import, or that its name, heading or code marks. Failing all, a guess. */
export function eventOf(
  classes: readonly string[],
  counts: readonly number[],
  { labelName, origin = {} }: ClassSource = {},
): { index: number; guessed: boolean } {
  const { options, classSpellings } = recipeOf(origin);
  const stated = classKey(String(options.event));
  const chosen = new Map(classSpellings).get(stated) ?? stated;
  const meanings = classes.map((name) => meaningIn(labelName ?? '', name));
  const letters = meanings.map((name) => name.toLowerCase());
  const evidence = [
    (at: number) => Number(classKey(classes[at]) === classKey(chosen)),
    // M and B are malignant and benign only beside each other.
    (at: number) => Number(letters[at] === 'm' && letters[1 - at] === 'b'),
    (at: number) => leaning(meanings[at], meanings[1 - at]),
    (at: number) => Number(Number(classes[at]) === 1 && Number(classes[1 - at]) <= 0),
  ];
  const lead = classes.length === 2 && evidence.map((favours) => favours(0) - favours(1)).find(Boolean);
  const favoursFirst = lead || Number(classes[0]) - Number(classes[1]) || counts[1] - counts[0];
  return { index: favoursFirst > 0 ? 0 : 1, guessed: !lead };
}

/** The class that sensitivity refers to. Unless one is named, of two classes it is the event; of more there is none. */
export function positiveClass(
  classes: readonly string[],
  counts: readonly number[],
  named: string | null,
  source?: ClassSource,
): number | null {
  if (named === null) return classes.length > 2 ? null : eventOf(classes, counts, source).index;
  const index = classes.includes(named)
    ? classes.indexOf(named)
    : classes.findIndex((name) => classKey(name) === classKey(named));
  if (index >= 0) return index;
  throw new InputError(`The positive class "${named}" is not one of the classes: ${classes.join(', ')}.`);
}

/** Palette indices for new classes. Of two, the event gets the second colour, which is the warm one. */
export function firstColours(
  classes: readonly string[],
  counts: readonly number[],
  source?: ClassSource,
): number[] {
  return classes.length === 2 && eventOf(classes, counts, source).index === 0
    ? [1, 0]
    : range(classes.length);
}
