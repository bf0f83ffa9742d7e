import { clamp, range, sum } from '../../numbers';
import { normal, randomIndex, type Random } from '../../random';
import { fittest, searchSelector } from './search';
import { compareMembers, type Member, type SubsetSpace } from './search';

/** A member with each key set to 1 or 0. The genes for C and γ stay real. */
export function asBits(member: Member, space: SubsetSpace): Member {
  const genes = member.genes.slice().fill(0, 0, space.features);
  for (const feature of member.features) genes[feature] = 1;
  return { ...member, genes };
}

/** Flips bits at random, in place, until exactly `size` are set; with a free size, at least one. */
export function repair(genes: Float64Array, space: SubsetSpace, random: Random): Float64Array {
  const count = sum(genes.subarray(0, space.features));
  const wanted = space.size === 'auto' ? Math.max(1, count) : space.size;
  if (count === wanted) return genes;
  const surplus = Number(count > wanted);
  const candidates = range(space.features).filter((feature) => genes[feature] === surplus);
  for (let left = Math.abs(count - wanted); left > 0; left--) {
    const at = randomIndex(random, candidates.length);
    genes[candidates[at]] = 1 - surplus;
    candidates[at] = candidates[candidates.length - 1];
    candidates.pop();
  }
  return genes;
}

const TUNING_MUTATION = 0.05;

function tournament(members: readonly Member[], random: Random): Member {
  return fittest([
    members[randomIndex(random, members.length)],
    members[randomIndex(random, members.length)],
  ]);
}

/** Uniform crossover, then one flipped bit on average. */
function breed(mother: Member, father: Member, space: SubsetSpace, random: Random): Float64Array {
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

const ATTRACTION = 2;
/** The real genes for C and γ move as in ordinary PSO, damped. */
const TUNING_INERTIA = 0.6;
const TUNING_SPEED = 0.2;

interface Particle {
  position: Float64Array;
  readonly velocity: Float64Array;
  best: Member;
}

/** Kennedy and Eberhart's rule: a bit is set with probability sigmoid(velocity). */
function move(
  { position, velocity, best }: Particle,
  leader: Member,
  space: SubsetSpace,
  random: Random,
): Float64Array {
  // At this limit about one settled bit flips in each move, however many features there are.
  const fastest = Math.max(2, Math.log(space.features));
  const moved = position.map((gene, j) => {
    const pull = ATTRACTION * (random() * (best.genes[j] - gene) + random() * (leader.genes[j] - gene));
    if (j >= space.features) {
      velocity[j] = clamp(TUNING_INERTIA * velocity[j] + pull, -TUNING_SPEED, TUNING_SPEED);
      return clamp(gene + velocity[j], 0, 1);
    }
    velocity[j] = clamp(velocity[j] + pull, -fastest, fastest);
    return Number(random() < 1 / (1 + Math.exp(-velocity[j])));
  });
  return repair(moved, space, random);
}

export const bpso = searchSelector(
  'Binary particle swarm',
  'Moves each subset toward its own best and the best of the swarm.',
  function* (first, space, random) {
    // Velocities start at the odds of a feature being in a subset of the wanted size.
    const odds = space.size === 'auto' ? 1 : space.size / Math.max(1, space.features - space.size);
    const swarm = first.map((member): Particle => {
      const best = asBits(member, space);
      const velocity = new Float64Array(space.genes).fill(Math.log(odds), 0, space.features);
      return { position: best.genes, velocity, best };
    });
    for (;;) {
      const leader = fittest(swarm.map(({ best }) => best));
      for (const particle of swarm) {
        particle.position = move(particle, leader, space, random);
        const visited = space.evaluate(particle.position);
        if (compareMembers(visited, particle.best) <= 0) particle.best = visited;
      }
      yield { members: swarm.map(({ best }) => best) };
    }
  },
);
