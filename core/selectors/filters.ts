import { z } from 'zod';
import { featureCount, type Problem } from '../data/problem';
import { innerSplits, trainingParts } from '../learners/inner-folds';
import { fisherScores, pearsonScores, reliefScores } from '../learners/relevance';
import { svmParams, type SvmParams } from '../learners/svm/params';
import { KernelValidator } from '../learners/svm/validator';
import { quietContext, type FitContext } from '../method';
import { descendingOrder, range } from '../numbers';
import { createRandom } from '../random';
import type { Selector } from './selector';
import { bestPrefixSize } from './subset-size';

/** A score for each feature, from the labelled rows. */
type Relevance = (problem: Problem, context: FitContext) => number[];

function filterSelector(title: string, help: string, relevance: Relevance): Selector<SvmParams> {
  return {
    title,
    help,
    params: svmParams,
    select(problem, params, context) {
      const scores = relevance(problem, context);
      const order = descendingOrder(scores);
      const size =
        context.size === 'auto'
          ? bestPrefixSize(new KernelValidator(problem, params, context), order)
          : context.size;
      const inner = innerSplits(problem, false, context);
      const quiet = quietContext(createRandom(context.seed, 'inner ranking'));
      const byInnerFold = trainingParts(inner).map((part) =>
        descendingOrder(relevance(part, quiet)).slice(0, size),
      );
      return { scores, selected: order.slice(0, size), byInnerFold };
    },
  };
}

export const pearson = filterSelector(
  'Pearson correlation',
  'Ranks each feature by its correlation with the class, among the labelled cases.',
  pearsonScores,
);

export const fisher = filterSelector(
  'Fisher score',
  'Ranks each feature by how far apart its classes lie, against their spread.',
  fisherScores,
);

export const relieff = filterSelector(
  'ReliefF',
  'Ranks each feature by how well it tells neighbouring cases of different classes apart. It sees interactions.',
  reliefScores,
);

export const none: Selector<object> = {
  title: 'No selection',
  help: 'Keeps every feature. They are ranked by their correlation with the class, for information only.',
  params: z.object({}),
  select: (problem) => ({ scores: pearsonScores(problem), selected: range(featureCount(problem)) }),
};
