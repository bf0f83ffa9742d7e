import { cautioned, type Caution } from '../../cautions';
import { standsAlone } from '../../data/blocks';
import { featureColumns, type Dataset } from '../../data/dataset';
import { fitBanded } from '../../data/encoding';
import { areOfTiles } from '../../data/tile-rows';
import { InputError } from '../../errors';
import { learnerNamed } from '../../learners/registry';
import { MOST_CARD_ITEMS } from '../../limits';
import { selectorNamed } from '../../selectors/registry';
import { listed } from '../../wording';
import { namedColumns } from './predictors';
import { scalingOf, type Spec } from './spec';

/** Refuses a score on paper that cannot be made, before any long work. `rows` are those that the final model trains on. */
export function checkScore(
  view: Dataset,
  spec: Spec,
  { classes, rows, units }: { classes: readonly string[]; rows: readonly number[]; units: Int32Array },
): Caution[] {
  if (scalingOf(spec) !== 'banded') return [];
  const kept = [...new Set(namedColumns(view, spec.keep))];
  const canBeItem = (column: Dataset['columns'][number]) =>
    standsAlone(column) && fitBanded(column, rows, units);
  const misfit = kept.find((column) => !canBeItem(column));
  const refusal = [
    learnerNamed(spec.learner).readsBands !== selectorNamed(spec.selector).readsBands &&
      'A score on paper has its own selection and learner, which go only with each other. Choose that goal (the preset "score"), and leave both as it sets them.',
    classes.length > 2 &&
      `A score on paper gives the risk of one class against another, and there are ${classes.length}: ${listed(classes, 5)}. Merge them into two, or choose another goal.`,
    areOfTiles(view, featureColumns(view)) &&
      'A slide is judged by many tiles, which nobody can add up on paper. Choose another goal, or only clinical predictors.',
    Math.max(kept.length, spec.features === 'auto' ? 0 : spec.features) > MOST_CARD_ITEMS &&
      `A score on paper has at most ${MOST_CARD_ITEMS} items. Ask for fewer, or choose Short panel.`,
    misfit &&
      `"${misfit.name}" cannot be an item of a score, as ${standsAlone(misfit) ? 'it does not have five patients in each of two bands' : 'nobody can read it off a picture'}. Do not insist on it, or choose another goal.`,
    !featureColumns(view).some(standsAlone) &&
      'A network’s features cannot be worked on paper, and there is no other predictor. Choose another goal.',
    !featureColumns(view).some(canBeItem) &&
      'The cases are too few for a score on paper: no feature has five patients in each of two bands. Choose another goal.',
  ].find(Boolean);
  if (refusal) throw new InputError(refusal);
  return cautioned(
    'method',
    !featureColumns(view).every(standsAlone) &&
      'The network’s features cannot be worked on paper, so the score leaves them out. Recommended, beside it, has them.',
  );
}
