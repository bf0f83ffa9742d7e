import type { Performance } from '../../evaluation/performance';
import { scalingOf, type Spec } from '../../experiment/planning/spec';
import { learnerNamed, type LearnerName } from '../../learners/registry';
import type { Sentences } from '../document';
import { cite } from '../references';

const SCALES = {
  'zero-one': 'to [0, 1]',
  symmetric: 'to [−1, 1]',
  standard: 'to mean 0 and standard deviation 1',
  robust:
    'to mean 0 and standard deviation 1, after wild values were held at half the range from the 5th to the 95th centile beyond those centiles',
  tempered:
    'to the mean of their standard score and the normal score of their rank among the training cases, after wild values were held at half the range from the 5th to the 95th centile beyond those centiles',
};

export const imputation = (learner: LearnerName) =>
  learnerNamed(learner).readsBands
    ? 'A missing number took the points of the training median, and a missing or unlisted category those of the commonest.'
    : 'A missing number took the training median, and a missing category the categories’ shares.';

export function scaling(spec: Spec): string {
  const scale = scalingOf(spec);
  return scale === 'banded'
    ? 'A number could be cut at the roundest value near each of 23 centiles of the training cases. It needed five patients on either side of a cut, and a category five of its own.'
    : `Numeric features were scaled ${SCALES[scale]}, and a categorical feature became indicator columns.`;
}

/** `bootstrapped` is for the intervals of an earlier release. */
export function measures({ calibration }: Performance, grouped: boolean, bootstrapped: boolean): Sentences {
  return [
    'Discrimination was measured by the area under the ROC curve (AUC), and classification by sensitivity, specificity and predictive values.',
    calibration && [
      `Calibration was judged by its curve, slope and intercept ${cite('Van Calster et al. 2019')} and the Brier score,`,
      `and clinical use by net benefit ${cite('Vickers and Elkin 2006')}.`,
    ],
    `The 95% intervals are score intervals ${cite('Wilson 1927')} on an effective number of cases${bootstrapped ? ', from a bootstrap' : ''}${grouped ? ', in which a group’s cases count together' : ''}.`,
  ];
}

export const RARE_VALUES =
  'Where most cases shared one value, the standard deviation was taken as if the others were half of the cases.';

export const CLINICAL_WEIGHT =
  'The clinical predictors were then scaled up, by their number alone, until together they counted an eighth as much as the picture’s.';
