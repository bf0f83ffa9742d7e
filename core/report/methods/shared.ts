import type { Performance } from '../../evaluation/performance';
import { scalingOf, type Spec } from '../../experiment/planning/spec';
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

export const IMPUTATION =
  'A missing number took the training median, and a missing category the categories’ shares.';

export const scaling = (spec: Spec) =>
  `Numeric features were scaled ${SCALES[scalingOf(spec)]}, and a categorical feature became indicator columns.`;

export function measures({ calibration }: Performance, grouped: boolean): Sentences {
  return [
    'Discrimination was measured by the area under the ROC curve (AUC), and classification by sensitivity, specificity, predictive values and accuracy.',
    calibration && [
      `Calibration was judged by its curve, slope and intercept ${cite('Van Calster et al. 2019')} and the Brier score,`,
      `and clinical use by net benefit ${cite('Vickers and Elkin 2006')}.`,
    ],
    `The 95% intervals are score intervals ${cite('Wilson 1927')};`,
    grouped
      ? 'the effective number of cases came from a bootstrap of whole groups.'
      : 'for the AUC and for means over classes, the effective number of cases came from a bootstrap.',
  ];
}
