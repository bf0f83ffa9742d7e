import { clamp } from '../../numbers';
import type { Random } from '../../random';
import { asBits, repair } from './bits';
import { fittest, searchSelector } from './search';
import { compareMembers, type Member, type SearchSpace } from './search-space';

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
  space: SearchSpace,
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
