import { cautioned, type Caution } from '../cautions';
import type { Dataset } from '../data/dataset';
import { groupCodes } from '../data/identity';
import { columnsHash } from '../experiment/model/data-hash';
import { recognise } from '../experiment/model/seen-cases';
import type { TrainedModel } from '../experiment/model/trained-model';
import { counted } from '../wording';

/** The rows that the model was trained on, and the other rows of patients whom it was trained on. */
export type Overlap = ReturnType<typeof findOverlap>;

export function findOverlap(
  model: TrainedModel,
  dataset: Dataset,
  rows: readonly number[],
  newPatients: boolean,
) {
  const { seen, trainingHash, pipeline } = model;
  const isSameTable = columnsHash(dataset, pipeline.encoders) === trainingHash;
  if (!seen)
    return {
      cases: new Set(isSameTable ? rows : []),
      ofPatients: new Set<number>(),
      isTrainingTable: isSameTable,
    };
  const { cases, ofPatients } = recognise(seen, dataset, rows, {
    salt: trainingHash,
    features: pipeline.encoders,
  });
  // A patient with a training case is a training patient under whatever id.
  const groups = groupCodes(dataset);
  const known = new Set([...cases].map((row) => groups[row]));
  const others = rows.filter(
    (row) => !cases.has(row) && (known.has(groups[row]) || (!newPatients && ofPatients.has(row))),
  );
  return { cases, ofPatients: new Set(others), isTrainingTable: isSameTable && cases.size === rows.length };
}

/** `left` is how many labelled cases remain to be scored. */
export function overlapCautions(
  { seen }: TrainedModel,
  { cases, ofPatients, isTrainingTable }: Overlap,
  rows: number,
  left: number,
): Caution[] {
  if (isTrainingTable)
    return cautioned(
      'training-cases',
      'The model was trained on this very table, so its figures here are not an external validation.',
    );
  if (!seen)
    return cautioned(
      'unchecked-overlap',
      'This model cannot recognise its training cases one by one. Make sure that none is among these, or train it again.',
    );
  if (cases.size + ofPatients.size === 0) return [];
  const found = [
    cases.size > 0 && `The model was trained on ${cases.size} of these ${counted(rows, 'case')}.`,
    ofPatients.size > 0 &&
      `${counted(ofPatients.size, 'new case is', 'new cases are')} of patients whom the model was trained on, going by their ids.`,
    left > 0
      ? `They are left out of the figures, which are from the other ${counted(left, 'labelled case')}.`
      : 'No labelled case is new to it, so this is not an external validation.',
  ];
  return cautioned('training-cases', found.filter(Boolean).join(' '));
}
