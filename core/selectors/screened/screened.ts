import type { z } from 'zod';
import { featureCount, withFeatures, type Problem } from '../../data/problem';
import { softBalancedAccuracy } from '../../learners/fitness';
import { tuneOnGrid } from '../../learners/svm/validator';
import { svmParams, type SvmParams } from '../../learners/svm/params';
import { KernelValidator } from '../../learners/svm/validator';
import { descendingOrder, range } from '../../numbers';
import { adaptiveSearch } from '../search/differential';
import { budgetParams, evolve, weightedFrequency } from '../search/search';
import { SubsetSpace } from '../search/search';
import type { SelectContext, Selector } from '../selector';
import { screen } from './rankings';
import { ledBy, scoresByPlace, type Ranking } from './rankings';

/** It compares subsets with the plain SVM, whatever the experiment's learner is. */
const screenedParams = budgetParams.extend(svmParams.shape);
type ScreenedParams = z.infer<typeof screenedParams>;

const PATIENCE = 4;
/** The search's part in the consensus. It fits its own validation folds, so the screen has the larger say. */
const SEARCH_VOTE = 0.2;
/** The share of the progress bar that screening takes. */
const SCREENING = 0.3;

/** The top of every ranking, most of all the leader's, in the leader's order. */
function poolOf(leader: Ranking, rankings: readonly Ranking[], size: number): Ranking {
  const tops = new Set(rankings.flatMap((ranking) => ranking.slice(0, Math.ceil(size / 2))));
  return leader.filter((feature, place) => place < 1.5 * size + 2 || tops.has(feature));
}

/** Searches a problem whose features stand best first, from a population that leans the same way. */
function searchPool(pool: Problem, size: number, params: ScreenedParams, context: SelectContext) {
  const { population, generations } = params;
  const { tuning } = tuneOnGrid(new KernelValidator(pool, params, context), range(size));
  const tuned = new KernelValidator(pool, { ...params, ...tuning }, context);
  const space = new SubsetSpace(tuned, size, softBalancedAccuracy);
  const leaningKeys = () =>
    new Float64Array(space.genes).map((_, place) => (1 - place / space.genes + 2 * context.random()) / 3);
  const first = range(population).map(() => space.evaluate(leaningKeys()));
  const progress = (done: number) => context.progress(SCREENING + (1 - SCREENING) * done);
  const budget = { generations, patience: PATIENCE };
  const { members, steps } = evolve(adaptiveSearch, first, space, budget, { ...context, progress });
  return {
    shares: weightedFrequency(members, space.features),
    evaluations: space.evaluations,
    search: steps,
  };
}

export const screenedAde: Selector<ScreenedParams> = {
  title: 'Screened adaptive search',
  help: 'Screens the features with several rankings, searches among the best, and keeps those that they agree on.',
  params: screenedParams,
  select(problem, params, context) {
    const features = featureCount(problem);
    const { sample, rankings, order, size, keepsMost, ...screened } = screen(
      problem,
      params,
      'evidence',
      context,
    );
    context.progress(SCREENING);

    // A search could then change little but the order.
    if (keepsMost) return { ...screened, scores: scoresByPlace(order), selected: order.slice(0, size) };
    const pool = poolOf(order, rankings, size);
    const { shares, ...trace } = searchPool(withFeatures(sample, pool), size, params, context);
    const scores = new Array<number>(features);
    ledBy(pool, order).forEach((feature, place) => {
      const screenScore = size / (size + place);
      scores[feature] = (1 - SEARCH_VOTE) * screenScore + SEARCH_VOTE * (shares[place] ?? 0);
    });
    return { ...screened, scores, selected: descendingOrder(scores).slice(0, size), ...trace };
  },
};

export const sieve: Selector<SvmParams> = {
  title: 'Screening alone',
  help: 'Screens the features with several rankings, and keeps the best with no search.',
  params: svmParams,
  select(problem, params, context) {
    const { order, size, byInnerFold, ignoresUnlabelled } = screen(problem, params, 'generous', context);
    return { scores: scoresByPlace(order), selected: order.slice(0, size), byInnerFold, ignoresUnlabelled };
  },
};
