import { z } from 'zod';
import { cardItems } from './card-items';
import { fisher, none, pearson, relieff } from './filters';
import { mitra } from './mitra';
import { mobj } from './mobj';
import { panel } from './panel';
import { screenedAde, sieve } from './screened/screened';
import { bga, bpso } from './search/binary';
import { ade, de } from './search/differential';
import { randomSearch } from './search/search';
import type { Selector } from './selector';

export const selectors = {
  'screened-ade': screenedAde,
  sieve,
  panel,
  card: cardItems,
  ade,
  de,
  bga,
  bpso,
  random: randomSearch,
  mobj,
  pearson,
  fisher,
  relieff,
  mitra,
  none,
};

export type SelectorName = keyof typeof selectors;
export const selectorName = z.enum(Object.keys(selectors) as SelectorName[]);

/** Its params may be a whole spec, which holds those of every method. */
export function selectorNamed(name: SelectorName): Selector<object> {
  return selectors[name];
}
