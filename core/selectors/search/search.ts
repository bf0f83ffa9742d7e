import { z } from 'zod';
import { accuracy, balancedAccuracy } from '../../learners/fitness';
import { mean, range, sum } from '../../numbers';
import type { Random } from '../../random';
import type { SearchStep, SelectContext, Selection, Selector } from '../selector';
import { compareMembers, SubsetSpace, type Member } from './search-space';

export const budgetParams = z.object({
  population: z.int().min(4).max(10_000).default(30).meta({
    title: 'Population',
    description: 'How many candidate subsets the search keeps at a time.',
  }),
  generations: z.int().min(1).max(100_000).default(30).meta({
    title: 'Generations',
    description: 'How many rounds the search runs. Each scores as many candidates as the population.',
  }),
});

const searchParams = budgetParams.extend({
  fitness: z.enum(['balanced-accuracy', 'accuracy']).default('balanced-accuracy').meta({
    title: 'Search fitness',
    description: 'What the search maximises in inner cross-validation.',
  }),
});

export interface Generation {
  readonly members: readonly Member[];
  readonly adaptation?: Pick<SearchStep, 'scaleFactor' | 'crossoverRate'>;
}

/** Yields generation after generation, each for one evaluation a member. */
export type Search = (
  first: readonly Member[],
  space: SubsetSpace,
  random: Random,
) => Iterator<Generation, never>;

export function randomGenes(space: SubsetSpace, random: Random): Float64Array {
  const genes = new Float64Array(space.genes);
  for (let j = 0; j < genes.length; j++) genes[j] = random();
  return genes;
}

export function fittest(members: readonly Member[]): Member {
  return members.reduce((best, member) => (compareMembers(member, best) < 0 ? member : best));
}

/** Each feature's share of a population, with members counted by their fitness. */
export function weightedFrequency(members: readonly Member[], features: number): number[] {
  const total = sum(members.map(({ fitness }) => fitness)) || 1;
  const shares = new Array<number>(features).fill(0);
  for (const member of members) for (const feature of member.features) shares[feature] += member.fitness;
  return shares.map((share) => share / total);
}

/** Runs a search until its generations are spent, or its best has stood for `patience` of them. */
export function evolve(
  search: Search,
  first: readonly Member[],
  space: SubsetSpace,
  { generations, patience = Infinity }: { generations: number; patience?: number },
  context: Pick<SelectContext, 'random' | 'progress' | 'step'>,
): { members: readonly Member[]; steps: SearchStep[] } {
  const rounds = search(first, space, context.random);
  const steps: SearchStep[] = [];
  for (let current: Generation = { members: first }; ; current = rounds.next().value) {
    const { members, adaptation } = current;
    const generation = steps.length;
    const bestFitness = fittest(members).fitness;
    steps.push({
      generation,
      bestFitness,
      meanFitness: mean(members.map(({ fitness }) => fitness)),
      ...adaptation,
    });
    context.step(steps[generation]);
    context.progress(generation / generations);
    const stalled = generation >= patience && bestFitness <= steps[generation - patience].bestFitness;
    if (generation === generations || stalled) return { members, steps };
  }
}

/** Makes a selector of a search. With one seed they all share the first population, the folds and the budget. */
export function searchSelector(
  title: string,
  help: string,
  search: Search,
): Selector<z.infer<typeof searchParams>> {
  return {
    title,
    help,
    params: searchParams,
    select(problem, { population, generations, fitness }, context): Selection {
      const measure = fitness === 'accuracy' ? accuracy : balancedAccuracy;
      const space = new SubsetSpace(context.validator(problem), context.size, measure);
      const first = range(population).map(() => space.evaluate(randomGenes(space, context.random)));
      const { members, steps } = evolve(search, first, space, { generations }, context);
      const best = fittest(members);
      return {
        scores: weightedFrequency(members, space.features),
        selected: best.features,
        tuning: best.tuning ?? undefined,
        evaluations: space.evaluations,
        search: steps,
      };
    },
  };
}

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
