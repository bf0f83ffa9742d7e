import { labelledPart } from '../data/problem';
import { svmParams, type SvmParams } from '../learners/svm/params';
import { plainValidator } from '../learners/svm/validator';
import { chooseRanking, sampleOfCases } from './screened/choose-ranking';
import { linkedFeatures, rivalRankings, scoresByPlace } from './screened/rankings';
import type { Selector } from './selector';

export const sieve: Selector<SvmParams> = {
  title: 'Screening alone',
  help: 'Screens the features with several rankings, and keeps the best with no search.',
  params: svmParams,
  select(problem, params, context) {
    const linked = linkedFeatures(problem);
    const labelled = labelledPart(problem);
    const sample = sampleOfCases(labelled, context);
    const { rival, size, byInnerFold } = chooseRanking(
      plainValidator(sample, params, context),
      linked,
      'generous',
      context,
    );
    const order = rivalRankings(labelled, linked, context)[rival];
    return {
      scores: scoresByPlace(order),
      selected: order.slice(0, size),
      ...(sample === labelled && { byInnerFold }),
    };
  },
};
