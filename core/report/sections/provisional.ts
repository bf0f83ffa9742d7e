import { formatEstimate } from '../../evaluation/wording';
import type { Provisional } from '../../experiment/results/provisional';
import { counted, listed } from '../../wording';
import { aucForest } from '../charts/performance-charts';
import { figure, lead, paragraph, type Blocks } from '../document';

type SoFar = NonNullable<Provisional['soFar']>;

export const provisionalFigure = ({ auc, folds, of }: SoFar) =>
  `AUC ${formatEstimate(auc, 'auc')} in ${folds} of ${of} folds`;

export const provisionalBlocks = ({ soFar, model }: Provisional): Blocks => [
  soFar &&
    figure(
      aucForest(
        {
          title: 'Provisional AUC',
          help: 'Further right is better. The bar is a 95% interval; the dashed line is chance.',
          category: 'Model',
        },
        [[`So far: ${soFar.folds} of ${soFar.of} folds`, soFar.auc]],
      ),
    ),
  soFar &&
    lead(
      'Provisional, and not for quoting',
      'It may move as more folds finish. The comparisons and the checks for a misleading result are still to come.',
    ),
  model &&
    paragraph(
      model.features.length === model.of
        ? `The final model is fitted, and uses all ${counted(model.of, 'feature')}.`
        : `The final model is fitted. It uses ${model.features.length} of ${counted(model.of, 'feature')}: ${listed(model.features)}.`,
    ),
];
