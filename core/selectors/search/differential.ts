// The operators of DE/rand/1/bin, as in Masood and Al-Jumaily (2015), section 2.1.
import { Arena } from '../../kernels/engine';
import { clamp } from '../../numbers';
import { cauchy, normal, randomIndex, type Random } from '../../random';
import { searchSelector, type Search } from './search';
import { compareMembers, type Member, type SubsetSpace } from './search';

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

/** Mutation and crossover (eq. 1 and 2), written into `trial`. */
export function breed(
  parent: Float64Array,
  donors: readonly Float64Array[],
  { scaleFactor, crossoverRate }: Controls,
  random: Random,
  trial: Float64Array = new Float64Array(parent.length),
): Float64Array {
  // At least one spare gene, as the forced one is read with its neighbour.
  const padded = 4 * Math.ceil((parent.length + 1) / 4);
  const arena = new Arena([4 * 8 * padded]);
  const genes = new Float64Array(arena.buffer, arena.blocks[0], 4 * padded);
  genes.set(parent);
  for (let d = 0; d < donors.length; d++) genes.set(donors[d], (d + 1) * padded);
  const forced = randomIndex(random, parent.length);
  const seed = randomIndex(random, 2 ** 32) | 0;
  arena.kernels.breed(genes.byteOffset, 8 * padded, scaleFactor, crossoverRate, forced, seed);
  trial.set(genes.subarray(0, parent.length));
  return trial;
}

/** One generation. `winner` holds the controls of the trial that gained most on its parent, if any gained. */
export function differentialStep(
  parents: readonly Member[],
  space: SubsetSpace,
  drawControls: () => Controls,
  random: Random,
): { members: Member[]; winner: Controls | null } {
  let winner: Controls | null = null;
  let largestGain = 0;
  // Most trials lose, and the next is written over the loser's genes.
  let spare: Float64Array | undefined;
  const members = parents.map((parent, target) => {
    const controls = drawControls();
    const [base, plus, minus] = pickDonors(target, parents.length, random);
    const donors = [parents[base].genes, parents[plus].genes, parents[minus].genes];
    const trial = space.evaluate(breed(parent.genes, donors, controls, random, spare));
    if (trial.fitness - parent.fitness > largestGain) {
      largestGain = trial.fitness - parent.fitness;
      winner = controls;
    }
    const survives = compareMembers(trial, parent) <= 0;
    spare = survives ? undefined : trial.genes;
    return survives ? trial : parent;
  });
  return { members, winner };
}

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

// Adaptive differential evolution: Masood and Al-Jumaily (2015), section 2.1, step 2.

const FIRST_MEANS: Controls = { scaleFactor: 0.5, crossoverRate: 0.6 };
const SPREAD = 0.1;

export function drawControls(means: Controls, random: Random): Controls {
  let scaleFactor = 0;
  while (scaleFactor <= 0) scaleFactor = cauchy(random, means.scaleFactor, SPREAD);
  return {
    scaleFactor: Math.min(1, scaleFactor),
    crossoverRate: clamp(normal(random, means.crossoverRate, SPREAD), 0, 1),
  };
}

export function adaptMeans(means: Controls, winner: Controls | null, random: Random): Controls {
  if (!winner) return means;
  const scaleWeight = 0.8 + 0.2 * random();
  const crossoverWeight = 0.9 + 0.1 * random();
  return {
    scaleFactor: scaleWeight * means.scaleFactor + (1 - scaleWeight) * winner.scaleFactor,
    crossoverRate: crossoverWeight * means.crossoverRate + (1 - crossoverWeight) * winner.crossoverRate,
  };
}

export const adaptiveSearch: Search = function* (members, space, random) {
  for (let means = FIRST_MEANS; ;) {
    const step = differentialStep(members, space, () => drawControls(means, random), random);
    members = step.members;
    means = adaptMeans(means, step.winner, random);
    yield { members, adaptation: means };
  }
};

export const ade = searchSelector(
  'Adaptive differential evolution',
  'Searches all features, and C and γ with them, adapting its own step size and crossover rate.',
  adaptiveSearch,
);
