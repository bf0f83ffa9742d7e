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

/** Eq. 1. A gene that leaves [0, 1] lands halfway from the parent to the bound, as clipping would tie keys. */
export function mutate(
  parent: Float64Array,
  [base, plus, minus]: readonly Float64Array[],
  scale: number,
): Float64Array {
  const mutant = new Float64Array(parent.length);
  for (let j = 0; j < mutant.length; j++) {
    const gene = base[j] + scale * (plus[j] - minus[j]);
    mutant[j] = gene < 0 ? parent[j] / 2 : gene > 1 ? (parent[j] + 1) / 2 : gene;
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
  for (let j = 0; j < mutant.length; j++) if (random() > rate && j !== forced) mutant[j] = parent[j];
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
