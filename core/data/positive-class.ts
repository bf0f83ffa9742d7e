import { InputError } from '../errors';
import { range } from '../numbers';
import { classKey } from './spelling';

const FINDING = /^(malignant|melanoma|mel|tumou?r|cancer|positive|pos|yes|true|case|diseased?|abnormal)$/i;
const NO_FINDING = /^(benign|n[ae]+vus|negative|neg|no|false|control|healthy|normal|none|absent)$/i;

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

/**
 * The class that sensitivity refers to. Unless one is named, of two classes it is the one whose name
 * says so or is not negated, else the higher number, else the rarer; of more than two there is none.
 */
export function positiveClass(
  classes: readonly string[],
  counts: readonly number[],
  named: string | null,
): number | null {
  if (named !== null) {
    const index = classes.includes(named)
      ? classes.indexOf(named)
      : classes.findIndex((name) => classKey(name) === classKey(named));
    if (index >= 0) return index;
    throw new InputError(`The positive class "${named}" is not one of the classes: ${classes.join(', ')}.`);
  }
  if (classes.length > 2) return null;
  // M and B are malignant and benign only beside each other.
  const letters = classes.map((name) => name.toLowerCase());
  if (letters.includes('m') && letters.includes('b')) return letters.indexOf('m');
  const [first, second] = classes.map((name, index) => leaning(name, classes[1 - index] ?? ''));
  const favoursFirst = first - second || Number(classes[0]) - Number(classes[1]) || counts[1] - counts[0];
  return favoursFirst > 0 ? 0 : 1;
}

/** Palette indices for new classes. Of two, the finding gets the second colour, which is the warm one. */
export function firstColours(classes: readonly string[], counts: readonly number[]): number[] {
  return classes.length === 2 && positiveClass(classes, counts, null) === 0 ? [1, 0] : range(classes.length);
}
