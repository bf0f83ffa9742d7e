import { formatEstimate } from '../../evaluation/wording';
import type { Provisional } from '../../experiment/results/provisional';
import { counted, listed } from '../../wording';
import { aucForest } from '../charts/performance-charts';
import { figure, lead, paragraph, type Blocks } from '../document';

type SoFar = NonNullable<Provisional['soFar']>;

const foldsOf = ({ folds, of, isRepeated }: SoFar) =>
  `${folds} of ${isRepeated ? 'the first ' : ''}${of} folds`;

export const provisionalFigure = (soFar: SoFar) =>
  `AUC ${formatEstimate(soFar.auc, 'auc')} in ${foldsOf(soFar)}, not for quoting`;

export const provisionalBlocks = ({ soFar, model }: Provisional): Blocks => [
  soFar &&
    figure(
      aucForest(
        {
          title: `Provisional AUC in cross-validation${soFar.byPatient ? ', by patient' : ''}`,
          help: 'Further right is better. The bar is a 95% interval; the dashed line is chance.',
          category: 'Model',
        },
        [[`Scored: ${foldsOf(soFar)}`, soFar.auc]],
      ),
    ),
  soFar &&
    lead(
      'Provisional, and not for quoting',
      'The final figure may differ. The comparisons and the checks for a misleading result are still to come.',
    ),
  model &&
    paragraph(
      model.features.length === model.of
        ? `The final model is fitted, and uses all ${counted(model.of, 'feature')}.`
        : `The final model is fitted. It uses ${model.features.length} of ${counted(model.of, 'feature')}: ${listed(model.features)}.`,
    ),
];
