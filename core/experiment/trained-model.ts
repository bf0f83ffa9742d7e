import { z } from 'zod';
import { columnRole, columnType, datasetOrigin, featureInfo } from '../data/dataset';
import { encodedWidth } from '../data/encoding';
import { calibration } from '../evaluation/calibration';
import { sum } from '../numbers';
import { familiarity } from './applicability';
import { featureProfile } from './feature-profile';
import { pipeline } from './pipeline';
import { seenCases } from './seen-cases';

const modelParts = z.object({
  pipeline,
  /** An index into the pipeline's classes. */
  positive: z.int().min(0).nullable(),
  calibration: calibration.nullable(),
  /** The positive class's score that gave the target sensitivity in training. */
  threshold: z.number().nullable(),
  familiarity,
  /** Of the selected features' columns, to recognise the training table. It is also the salt of `seen`. */
  trainingHash: z.string(),
  /** The first release kept neither. There is a profile for each of the pipeline's features. */
  seen: seenCases.optional(),
  profiles: z.array(featureProfile).optional(),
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
    [calibration?.slopes, calibration?.intercepts].every((own) => (own?.length ?? classes) === classes) &&
    [centre, spread, factor ?? centre].every(({ length }) => length === width) &&
    (factor ?? []).every((row, i) => row.length === i + 1 && row[i] > 0)
  );
}

/** A run's final model, with all that it needs to read and class new cases. */
export const trainedModel = modelParts.refine(partsAgree, 'Its parts do not fit one another.');
export type TrainedModel = z.infer<typeof trainedModel>;
