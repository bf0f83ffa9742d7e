import { range } from '../../numbers';
import { randomIndex, type Random } from '../../random';
import type { Member, SearchSpace } from './search-space';

/** A member with each key set to 1 or 0. The genes for C and γ stay real. */
export function asBits(member: Member, space: SearchSpace): Member {
  const genes = member.genes.slice().fill(0, 0, space.features);
  for (const feature of member.features) genes[feature] = 1;
  return { ...member, genes };
}

/** Flips bits at random, in place, until exactly `size` are set; with a free size, at least one. */
export function repair(genes: Float64Array, space: SearchSpace, random: Random): Float64Array {
  const count = genes.subarray(0, space.features).reduce((total, bit) => total + bit, 0);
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
