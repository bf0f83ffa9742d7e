import { featureCount, featureScores, withFeatures } from '../data/problem';
import { softBalancedAccuracy } from '../learners/fitness';
import { descendingOrder, range } from '../numbers';
import { pearsonScores } from './filters/pearson';
import { adaptiveSearch } from './search/ade';
import { budgetParams, evolve, randomGenes, weightedFrequency } from './search/search';
import { SubsetSpace } from './search/search-space';
import type { Selector } from './selector';
import type { z } from 'zod';

export const screenedAde: Selector<z.infer<typeof budgetParams>> = {
  title: 'Screened adaptive search',
  help: 'Screens the features with several rankings, searches among the best, and keeps those that the search agrees on.',
  params: budgetParams,
  select(problem, { population, generations }, context) {
    const screen = featureScores(problem, pearsonScores(problem.x, problem.y, problem.classes));
    const pool = descendingOrder(screen).slice(0, Math.max(60, context.size === 'auto' ? 0 : context.size));
    const validator = context.validator(withFeatures(problem, pool), 'svm');
    const space = new SubsetSpace(validator, context.size, context.svm, softBalancedAccuracy);
    const first = range(population).map(() => space.evaluate(randomGenes(space, context.random)));
    const { members, steps } = evolve(adaptiveSearch, first, space, { generations, patience: 8 }, context);
    const scores = new Array<number>(featureCount(problem)).fill(0);
    weightedFrequency(members, pool.length).forEach((share, i) => (scores[pool[i]] = share));
    return { scores, evaluations: space.evaluations, search: steps };
  },
};
