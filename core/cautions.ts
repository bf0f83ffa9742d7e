import { z } from 'zod';
import { groupBy } from './group-by';

/** Every kind of caution, the worst first. Programs may rely on these codes. */
const CODES = [
  'training-cases',
  'gives-away-label',
  'repeated-patients',
  'shortcut',
  'chance',
  'censoring',
  'untypical-labels',
  'drift',
  'changed-labels',
  'model-aided-labels',
  'test-set-seen',
  'size-after-looking',
  'picked-labels',
  // What an earlier release stored as text alone may be of any kind.
  'recorded',
  'earlier-method',
  'unchecked-overlap',
  'mapped',
  'other-extractor',
  'other-label',
  'shift',
  'few-events',
  'overfitting',
  'imbalance',
  'miscalibrated',
  'uncalibrated',
  'follow-up',
  'suspect-values',
  'missing-values',
  'copies',
  'left-out',
  'fewer-folds',
  'reading',
  'method',
] as const;

/** What a reader must know before trusting a figure. */
export const caution = z.object({ code: z.enum(CODES), text: z.string() });
export type Caution = z.infer<typeof caution>;
export type CautionCode = Caution['code'];

/** A caution for each text. One that is false does not apply. */
export const cautioned = (code: CautionCode, ...texts: (string | false | null | undefined)[]): Caution[] =>
  texts.flatMap((text) => (text ? { code, text } : []));

export const rankOf = ({ code }: Caution) => CODES.indexOf(code);

/** It says that the headline figure may be wrong, and not only that it is imprecise. */
export const changesVerdict = (one: Caution) =>
  one.code !== 'recorded' && rankOf(one) <= CODES.indexOf('earlier-method');

/** The worst first, and each once. */
export function ranked(...lists: (readonly Caution[])[]): Caution[] {
  const byText = groupBy(
    lists.flat().sort((a, b) => rankOf(a) - rankOf(b)),
    ({ text }) => text,
  );
  return [...byText.values()].map(([first]) => first);
}

export const prefixed = (prefix: string, cautions: readonly Caution[]) =>
  cautions.map(({ code, text }) => ({ code, text: `${prefix}: ${text}` }));

/** For upgrades: cautions that were stored as texts. */
export const recordedCautions = (texts: unknown) =>
  cautioned('recorded', ...z.array(z.string()).parse(texts));
