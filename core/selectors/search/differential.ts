// The operators of DE/rand/1/bin, as in Masood and Al-Jumaily (2015), section 2.1.
import { randomIndex, type Random } from '../../random';
import { compareMembers, type Member, type SearchSpace } from './search-space';

export interface Controls {
  /** F. */
  readonly scaleFactor: number;
  /** Cr. */
  readonly crossoverRate: number;
}

/** Three members that differ from each other and from the target. */
export function pickDonors(target: number, population: number, random: Random): number[] {
  const taken = [target];
  while (taken.length < 4) {
    const member = randomIndex(random, population);
    if (!taken.includes(member)) taken.push(member);
  }
  return taken.slice(1);
}

/** `flag ? a : b` for a flag of 1 or 0, without a branch: on thousands of random genes, branches cost the most. */
const choose = (flag: number, a: number, b: number) => flag * a + (1 - flag) * b;

/** Eq. 1. A gene that leaves [0, 1] lands halfway from the parent to the bound, as clipping would tie keys. */
export function mutate(parent: Float64Array, donors: readonly Float64Array[], scale: number): Float64Array {
  const [base, plus, minus] = donors;
  const mutant = parent.slice();
  for (let j = 0; j < mutant.length; j++) {
    const gene = base[j] + scale * (plus[j] - minus[j]);
    const above = +(gene > 1);
    mutant[j] = choose(+(gene < 0) | above, (parent[j] + above) / 2, gene);
  }
  return mutant;
}

/** Eq. 2, in place on the mutant: each gene stays with probability `rate`, and gene j_rand always does. */
export function crossOver(
  parent: Float64Array,
  mutant: Float64Array,
  rate: number,
  random: Random,
): Float64Array {
  const forced = randomIndex(random, parent.length);
  const forcedGene = mutant[forced];
  // The genes' draws come from a 32-bit congruential generator, seeded anew for each trial.
  let draw = randomIndex(random, 2 ** 32) | 0;
  const limit = Math.round(rate * 2 ** 30) | 0;
  for (let j = 0; j < mutant.length; j++) {
    draw = (Math.imul(draw, 747796405) + 1) | 0;
    mutant[j] = choose(+(draw >>> 2 < limit), mutant[j], parent[j]);
  }
  mutant[forced] = forcedGene;
  return mutant;
}

/** One generation. `winner` holds the controls of the trial that gained most on its parent, if any gained. */
export function differentialStep(
  parents: readonly Member[],
  space: SearchSpace,
  drawControls: () => Controls,
  random: Random,
): { members: Member[]; winner: Controls | null } {
  let winner: Controls | null = null;
  let largestGain = 0;
  const members = parents.map((parent, target) => {
    const controls = drawControls();
    const donors = pickDonors(target, parents.length, random).map((donor) => parents[donor].genes);
    const mutant = mutate(parent.genes, donors, controls.scaleFactor);
    const trial = space.evaluate(crossOver(parent.genes, mutant, controls.crossoverRate, random));
    if (trial.fitness - parent.fitness > largestGain) {
      largestGain = trial.fitness - parent.fitness;
      winner = controls;
    }
    return compareMembers(trial, parent) <= 0 ? trial : parent;
  });
  return { members, winner };
}
