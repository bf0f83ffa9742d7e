// Beside hundreds of a picture's numbers, a patient's age would be one in hundreds of every distance.
import { blockOf } from '../../data/blocks';
import { scaleColumns } from '../../data/table';
import type { Prepared } from '../../data/training-cases';
import { range } from '../../numbers';

/** Together, the clinical predictors weigh at least this much of what the picture's do. More lets noise among them do harm. */
const CLINICAL_SHARE = 1 / 8;

/** The training part, weighted for a model of the `selected` features. It goes by their counts alone, and by no label. */
export function withBlockWeights(prepared: Prepared, selected: readonly number[]): Prepared {
  const { problem, encoders, predictors } = prepared;
  const isClinical = (feature: number) => blockOf(predictors[feature]) === 'clinical';
  const clinical = selected.filter(isClinical).length;
  const wanted = Math.sqrt(
    Math.max(1, clinical && (CLINICAL_SHARE * (selected.length - clinical)) / clinical),
  );
  const changed = range(encoders.length).filter(
    (at) => isClinical(at) && (encoders[at].weight ?? 1) !== wanted,
  );
  if (changed.length === 0) return prepared;
  const x = { ...problem.x, values: problem.x.values.slice() };
  const weighted = [...encoders];
  for (const at of changed) {
    const { weight = 1, ...plain } = encoders[at];
    scaleColumns(x, problem.spans[at], problem.spans[at + 1], wanted / weight);
    weighted[at] = wanted > 1 ? { ...plain, weight: wanted } : plain;
  }
  return { predictors, encoders: weighted, problem: { ...problem, x } };
}
