// What the shortcut check found.
import { cautioned, type Caution } from '../../cautions';
import { predictionsOf } from '../../evaluation/predictions';
import { SHORTCUT, shortcutClues } from '../fitting/shortcut';
import type { Run } from '../planning/plan';
import { isAtChance, predictionsIn, surestFirst, type Assessment, type ExperimentResult } from './result';

/**
 * The check's AUC, if it has most of the model's lead over chance: three quarters, or surely over half.
 * Any real collection's surroundings tell a little, and a bare half would come and go with the seed.
 */
function tellingAuc(assessment: Assessment | null) {
  const ours = assessment?.metrics.auc;
  const theirs = assessment?.comparators.find(({ key }) => key === SHORTCUT)?.metrics.auc;
  if (!ours || !theirs || isAtChance(assessment)) return null;
  const share = (auc: number) => (auc - 0.5) / (ours.value - 0.5);
  return share(theirs.value) > 3 / 4 || share(theirs.low) > 1 / 2 ? theirs : null;
}

export function shortcutCautions(
  { dataset, spec, plan }: Run,
  { crossValidation, test }: Pick<ExperimentResult, 'crossValidation' | 'test'>,
): Caution[] {
  const clues = shortcutClues(dataset, spec, plan.outcome);
  if (clues === 'unmeasured')
    return cautioned(
      'method',
      'No check for shortcuts, such as ink marks, was made: some images were measured before there was one. Update the dataset from their folder, or extract them again.',
    );
  const onTest = tellingAuc(test);
  const auc = onTest ?? tellingAuc(crossValidation);
  return cautioned(
    'shortcut',
    clues &&
      auc &&
      `From ${clues.what} alone, the ${onTest ? 'test set’s ' : ''}AUC is ${auc.value.toFixed(3)}. The classes may have been pictured differently.`,
  );
}

/** For each class, the rows that the check gave to it most surely, and rightly. */
export function shortcutExamples(result: ExperimentResult, each: number): number[][] {
  const scored = predictionsIn(result, 'fold', SHORTCUT);
  const right = (scored ? predictionsOf(scored, null) : [])
    .filter(({ row, predicted }) => predicted === result.reference.truth[row])
    .sort(surestFirst);
  return result.classes.map((_, label) =>
    right.flatMap(({ row, predicted }) => (predicted === label ? row : [])).slice(0, each),
  );
}
