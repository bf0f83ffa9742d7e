import { cautioned, type Caution, type CautionCode } from '../../cautions';
import type { Dataset } from '../../data/dataset';
import { resamplingUnits } from '../../data/identity';
import { openQuestions, type OpenQuestion } from '../../evidence/questions';
import { groupBy } from '../../group-by';
import { counted } from '../../wording';
import { experimentView } from '../planning/predictors';
import type { Spec } from '../planning/spec';

// What today's evidence says of a result that an earlier release gave without asking.

const CODES: Record<OpenQuestion['code'], CautionCode> = {
  patient: 'repeated-patients',
  identifier: 'repeated-patients',
  'one-row-each': 'reading',
  'unknown-label': 'reading',
  'known-beforehand': 'gives-away-label',
  'missing-code': 'suspect-values',
};

/** `units` are those that the folds kept together, by the row of each cross-validated case. A study did not record them. */
export function lateCautions(dataset: Dataset, spec: Spec, units: ReadonlyMap<number, number>): Caution[] {
  const today = resamplingUnits(dataset);
  const parted = [...groupBy([...units.keys()], (row) => today[row]).values()].filter(
    (rows) => new Set(rows.map((row) => units.get(row))).size > 1,
  );
  return [
    ...openQuestions(experimentView(dataset, spec)).map(({ code, text }) => ({
      code: CODES[code],
      text: `This was run before a question was asked that may change it. ${text} Answer it on the dataset, and run again.`,
    })),
    ...cautioned(
      'repeated-patients',
      parted.length > 0 &&
        `${counted(parted.flat().length, 'case')} share an id or nearly all their values with another, but were not kept in one fold, so these figures may be far too good. Run it again.`,
    ),
  ];
}
