import { cautioned, type Caution } from '../cautions';
import type { Dataset } from '../data/dataset';
import { groupCodes, resamplingUnits } from '../data/identity';
import { columnsHash } from '../experiment/model/data-hash';
import {
  keyId,
  markSeen,
  possibleChecks,
  recognise,
  type OverlapChecks,
} from '../experiment/model/seen-cases';
import type { TrainedModel } from '../experiment/model/trained-model';
import { namesOf } from '../formats/raw-table';
import { counted } from '../wording';
import type { Application } from './application';

/** The rows that the model was trained on, and the other rows of patients whom it was trained on. */
export type Overlap = ReturnType<typeof findOverlap>;

export function findOverlap(
  model: TrainedModel,
  dataset: Dataset,
  rows: readonly number[],
  newPatients: boolean,
  key?: Uint8Array,
) {
  const { trainingHash, pipeline, copy } = model;
  const features = copy?.features.map((name) => ({ name })) ?? pipeline.encoders;
  const isSameTable = columnsHash(dataset, features) === trainingHash;
  const lacksKey = model.seen && copy && copy.keyId !== (key && keyId(key));
  const seen = lacksKey ? null : model.seen;
  const possible = possibleChecks(seen, dataset);
  const checks: OverlapChecks = {
    ...possible,
    ids: possible.ids && !newPatients,
    ...(lacksKey && { lacksKey }),
  };
  if (!seen)
    return {
      cases: new Set(isSameTable ? rows : []),
      ofPatients: new Set<number>(),
      isTrainingTable: isSameTable,
      checks,
    };
  const { cases, ofPatients } = recognise(seen, dataset, rows, { salt: trainingHash, features }, copy && key);
  // A patient with a training case is a training patient under whatever id.
  const groups = groupCodes(dataset);
  const known = new Set([...cases].map((row) => groups[row]));
  const others = rows.filter(
    (row) => !cases.has(row) && (known.has(groups[row]) || (!newPatients && ofPatients.has(row))),
  );
  return {
    cases,
    ofPatients: new Set(others),
    isTrainingTable: isSameTable && cases.size === rows.length,
    checks,
  };
}

/** Whether any of `rows` is one of another dataset's `test` cases, told as a model tells its training cases. */
export function holdsTestCases(
  { trainingHash: salt, pipeline: { encoders: features } }: TrainedModel,
  cases: Dataset,
  rows: readonly number[],
  { dataset, test }: { dataset: Dataset; test: readonly number[] },
): boolean {
  const names = new Set(namesOf(dataset.columns));
  if (!features.every(({ name }) => names.has(name))) return false;
  const marks = markSeen(dataset, test, resamplingUnits(dataset), { salt, features });
  return recognise(marks, cases, rows, { salt, features }).cases.size > 0;
}

const LACKS_KEY =
  'It could not be checked whether the model was trained on some of these cases or patients, as the key that recognises them stays where the model was exported.';

/** What could not be ruled out. */
function uncheckedCautions({ ids, values, lacksKey }: OverlapChecks, newPatients: boolean): Caution[] {
  if (lacksKey) return cautioned('unchecked-overlap', `${LACKS_KEY} If it was, the figures are too good.`);
  const byIds = newPatients
    ? 'These ids were said to be of other patients, so they were not compared with those of training.'
    : 'It could not be checked by id whether these patients are new to the model, as the table has no ids or the model kept none. A training patient who returns with other values would make the figures too good.';
  return cautioned(
    'unchecked-overlap',
    !ids && byIds,
    !values &&
      'It could not be checked by their values whether the model was trained on some of these cases.',
  );
}

/** `left` is how many labelled cases remain to be scored. */
export function overlapCautions(
  { cases, ofPatients, isTrainingTable, checks }: Overlap,
  rows: number,
  left: number,
  newPatients: boolean,
): Caution[] {
  if (isTrainingTable)
    return cautioned(
      'training-cases',
      'The model was trained on this very table, so no figures are given. They would be too good.',
    );
  const unchecked = left > 0 ? uncheckedCautions(checks, newPatients) : [];
  if (cases.size + ofPatients.size === 0) return unchecked;
  const found = [
    cases.size > 0 && `The model was trained on ${cases.size} of these ${counted(rows, 'case')}.`,
    ofPatients.size > 0 &&
      `${counted(ofPatients.size, 'new case is', 'new cases are')} of patients whom the model was trained on, going by their ids.`,
    left > 0
      ? `They are left out of the figures, which are from the other ${counted(left, 'labelled case')}.`
      : 'No labelled case is new to it, so this is not an external validation.',
  ];
  return [...cautioned('training-cases', found.filter(Boolean).join(' ')), ...unchecked];
}

/** For a report's methods. It says only what was looked for, and found. */
export function describeOverlap({
  checks,
  overlap,
  patientOverlap,
}: Pick<Application, 'checks' | 'overlap' | 'patientOverlap'>): string {
  const found = overlap + patientOverlap;
  const leftOut =
    found > 0
      ? ` ${counted(found, 'case')} of training patients ${found > 1 ? 'were' : 'was'} left out of the figures.`
      : '';
  if (!checks)
    return `It was not recorded whether training patients could be looked for among these cases.${leftOut}`;
  if (checks.lacksKey) return `${LACKS_KEY}${leftOut}`;
  if (!checks.ids && !checks.values)
    return `It could not be checked whether the model was trained on some of these cases.${leftOut}`;
  const how =
    checks.ids && checks.values
      ? 'by their ids and their values'
      : checks.ids
        ? 'by their ids, but could not be by their values'
        : 'by their values, but not by their ids';
  return `The training cases were looked for ${how}.${leftOut || ' None was found.'}`;
}
