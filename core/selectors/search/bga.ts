import { clamp } from '../../numbers';
import { normal, randomIndex, type Random } from '../../random';
import { asBits, repair } from './bits';
import { fittest, searchSelector } from './search';
import { compareMembers, type Member, type SearchSpace } from './search-space';

const TUNING_MUTATION = 0.05;

function tournament(members: readonly Member[], random: Random): Member {
  return fittest([
    members[randomIndex(random, members.length)],
    members[randomIndex(random, members.length)],
  ]);
}

/** Uniform crossover, then one flipped bit on average. */
function breed(mother: Member, father: Member, space: SearchSpace, random: Random): Float64Array {
  const genes = mother.genes.map((inherited, j) => {
    const gene = random() < 0.5 ? inherited : father.genes[j];
    if (j >= space.features) return clamp(normal(random, gene, TUNING_MUTATION), 0, 1);
    return random() < 1 / space.features ? 1 - gene : gene;
  });
  return repair(genes, space, random);
}

export const bga = searchSelector(
  'Binary genetic algorithm',
  'Breeds subsets by tournament, uniform crossover and mutation, and always keeps the best.',
  function* (first, space, random) {
    for (let members = first.map((member) => asBits(member, space)); ;) {
      const parents = members;
      const children = parents.map(() =>
        space.evaluate(breed(tournament(parents, random), tournament(parents, random), space, random)),
      );
      members = [fittest(parents), ...children].sort(compareMembers).slice(0, parents.length);
      yield { members };
    }
  },
);
