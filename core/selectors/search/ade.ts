// Adaptive differential evolution: Masood and Al-Jumaily (2015), section 2.1, step 2.
import { clamp } from '../../numbers';
import { cauchy, normal, type Random } from '../../random';
import { differentialStep, type Controls } from './differential';
import { searchSelector, type Search } from './search';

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
