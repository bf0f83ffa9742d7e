import { z } from 'zod';
import { accuracy, balancedAccuracy } from '../../learners/fitness';
import { mean, range, sum } from '../../numbers';
import type { Random } from '../../random';
import type { SearchStep, SelectContext, Selection, Selector } from '../selector';
import { featureCount } from '../../data/problem';
import { Arena } from '../../kernels/engine';
import type { Fitness } from '../../learners/fitness';
import type { Validator } from '../../learners/inner-folds';
import type { Tuning } from '../../learners/learner';
import { argMax } from '../../numbers';

export interface Member {
  /** A key in [0, 1] for each feature, then those for the settings that the learner lets a search tune. */
  readonly genes: Float64Array;
  readonly features: readonly number[];
  readonly tuning: Tuning | null;
  readonly fitness: number;
}

/** Negative if `a` is the better: fitter, or as fit and smaller. */
export function compareMembers(a: Member, b: Member): number {
  return b.fitness - a.fitness || a.features.length - b.features.length;
}

function largestKeys(keys: Float64Array, count: number): number[] {
  const { buffer, blocks, kernels } = new Arena([keys.byteLength, 4 * count]);
  new Float64Array(buffer, blocks[0], keys.length).set(keys);
  kernels.largestKeys(blocks[0], keys.length, blocks[1], count);
  return [...new Int32Array(buffer, blocks[1], count).sort()];
}

/** The `size` largest keys; with a free size, those over 0.5, and at least one. */
export function decodeSubset(keys: Float64Array, size: number | 'auto'): number[] {
  if (size !== 'auto') return largestKeys(keys, Math.min(size, keys.length));
  const subset: number[] = [];
  for (let feature = 0; feature < keys.length; feature++) if (keys[feature] > 0.5) subset.push(feature);
  return subset.length > 0 ? subset : [argMax(keys)];
}

/** Subsets of a validator's features, each scored once by inner cross-validation. */
export class SubsetSpace {
  readonly features: number;
  readonly genes: number;
  private readonly scored = new Map<string, number>();

  constructor(
    private readonly validator: Validator,
    readonly size: number | 'auto',

    private readonly fitness: Fitness,
  ) {
    this.features = featureCount(validator.problem);
    this.genes = this.features + validator.tuningGenes;
  }

  get evaluations(): number {
    return this.scored.size;
  }

  evaluate(genes: Float64Array): Member {
    const features = decodeSubset(genes.subarray(0, this.features), this.size);
    const tuning = this.validator.decodeTuning(genes.subarray(this.features), features);
    const key = `${Object.values(tuning ?? {})} ${features}`;
    const fitness =
      this.scored.get(key) ?? this.fitness(this.validator.problem.y, this.validator.scores(features, tuning));
    this.scored.set(key, fitness);
    return { genes, features, tuning, fitness };
  }
}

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
