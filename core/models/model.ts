import { z } from 'zod';
import { columnRole, columnType, datasetOrigin, featureInfo } from '../data/dataset';
import { encodedWidth } from '../data/encoding';
import { pipeline } from '../experiment/pipeline';
import { calibration } from '../evaluation/calibration';
import { positiveClass } from '../experiment/positive-class';
import type { ReadOptions } from '../formats/options';
import { sum } from '../numbers';
import { familiarity } from './familiarity';

const modelParts = z.object({
  pipeline,
  /** An index into the pipeline's classes. */
  positive: z.int().min(0).nullable(),
  calibration: calibration.nullable(),
  /** The positive class's score that gave the target sensitivity in training. */
  threshold: z.number().nullable(),
  familiarity,
  /** Of the selected features' columns, to recognise the training table. */
  trainingHash: z.string(),
  labelName: z.string().nullable(),
  /** The training table's columns. A feature that was not selected has the role `ignored`. */
  columns: z.array(
    z.object({ name: z.string(), role: columnRole, type: columnType, info: featureInfo.optional() }),
  ),
  origin: datasetOrigin,
});

function partsAgree({ pipeline, positive, calibration, familiarity }: z.infer<typeof modelParts>): boolean {
  const classes = pipeline.classes.length;
  const width = sum(pipeline.encoders.map(encodedWidth));
  const { centre, spread, factor } = familiarity;
  return (
    new Set(pipeline.classes).size === classes &&
    (positive ?? 0) < classes &&
    (calibration?.slopes.length ?? classes) === classes &&
    [centre, spread, factor ?? centre].every(({ length }) => length === width) &&
    (factor ?? []).every((row, i) => row.length === i + 1 && row[i] > 0)
  );
}

/** A run's final model, with all that it needs to read and judge new cases. */
export const trainedModel = modelParts.refine(partsAgree, 'Its parts do not fit one another.');
export type TrainedModel = z.infer<typeof trainedModel>;

/** The model with another positive class. Its threshold was chosen for its own, and does not carry over. */
export function withPositive(model: TrainedModel, name: string): TrainedModel {
  const positive = positiveClass(model.pipeline.classes, [], name);
  return positive === model.positive ? model : { ...model, positive, threshold: null };
}

/** The reader's `like` option, so that a new table is read as the training table was. */
export function readLike({ labelName, columns, origin }: TrainedModel): ReadOptions['like'] {
  return { label: labelName, columns, libsvm: origin.libsvm };
}
