import { z } from 'zod';
import { featureCount, type Problem } from '../data/problem';
import { growSteps } from '../learners/card/steps';
import { innerSplits, trainingParts } from '../learners/inner-folds';
import { range } from '../numbers';
import { ledBy, scoresByPlace } from './screened/rankings';
import type { Selector } from './selector';

export const cardItems: Selector<object> = {
  title: 'Items of a score',
  help: 'Adds the band that tells most, again and again, from at most eight features. It is the selection of a score on paper.',
  params: z.object({}),
  readsBands: true,
  select(problem, _, context) {
    function choose(part: Problem) {
      const { items, ranking } = growSteps(part, context.kept, context.size);
      const order = ledBy([...items, ...ranking], range(featureCount(part)));
      return { scores: scoresByPlace(order), selected: order.slice(0, Math.max(1, items.length)) };
    }
    const parts = trainingParts(innerSplits(problem, false, context));
    return { ...choose(problem), byInnerFold: parts.map((part) => choose(part).selected) };
  },
};
