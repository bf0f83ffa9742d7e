import { scoredUnit } from '../../experiment/model/trained-model';
import type { ExperimentResult } from '../../experiment/results/result';
import { counted } from '../../wording';

/** How the test set was chosen, and which look at it this was. `looksSoFar` includes those after the run. */
export function testSetSentences({ test, byCase, model }: ExperimentResult, looksSoFar?: number): string[] {
  if (!test) return [];
  const size = counted(test.cases, `labelled ${scoredUnit(model)}`);
  const rows = byCase?.test ? ` with ${counted(byCase.test.cases, 'labelled case')}` : '';
  const look = test.timesScored;
  const ofAll = look !== null && looksSoFar !== undefined ? `, of ${Math.max(look, looksSoFar)} so far` : '';
  return [
    `A test set of ${size}${rows} (${test.source}) took no part in development, and was scored by the final model.`,
    look === null
      ? 'How often its cases have been scored was not recorded.'
      : `This was look ${look} at the test set${ofAll}.`,
  ];
}
