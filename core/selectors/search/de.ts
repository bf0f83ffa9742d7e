import { differentialStep } from './differential';
import { searchSelector } from './search';

const CONTROLS = { scaleFactor: 0.5, crossoverRate: 0.9 };

export const de = searchSelector(
  'Differential evolution',
  'The same search with F fixed at 0.5 and Cr at 0.9.',
  function* (members, space, random) {
    for (;;) {
      members = differentialStep(members, space, () => CONTROLS, random).members;
      yield { members };
    }
  },
);
