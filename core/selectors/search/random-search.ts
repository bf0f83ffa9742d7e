import { randomGenes, searchSelector } from './search';
import { compareMembers } from './search-space';

export const randomSearch = searchSelector(
  'Random search',
  'Scores as many subsets as the other searches, drawn at random. A control that they should beat.',
  function* (members, space, random) {
    for (;;) {
      const drawn = members.map(() => space.evaluate(randomGenes(space, random)));
      members = [...members, ...drawn].sort(compareMembers).slice(0, drawn.length);
      yield { members };
    }
  },
);
