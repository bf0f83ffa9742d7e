import { z } from 'zod';
import { caution } from '../cautions';
import { datasetOrigin, featureInfo } from '../data/dataset';
import { decisionRisk } from '../evaluation/calibration';
import { metrics } from '../evaluation/metrics';
import { leadingCalibration, scoredUnit } from '../experiment/model/trained-model';
import { eventByTime } from '../experiment/planning/horizon';
import { learnerName, learners } from '../learners/registry';
import { selectorName, selectors } from '../selectors/registry';
import { modelFile, type ModelFile } from './model-file';

/** What a list can say of a model without loading it. */
export const modelSummary = z.object({
  classes: z.array(z.string()),
  positive: z.string().nullable(),
  features: z.array(z.object({ name: z.string(), type: z.string(), info: featureInfo.optional() })),
  methods: z.string(),
  calibrated: z.boolean(),
  extractor: datasetOrigin.shape.extractor,
  appVersion: z.string(),
  dataHash: z.string(),
  labelled: z.int(),
  unlabelled: z.int(),
  metrics,
  /** False if `labelled` and `unlabelled` are those of the table, and not what was fitted. */
  countsFitted: z.boolean(),
  scored: z.int(),
  test: modelFile.shape.training.shape.test,
  eventByTime: eventByTime.optional(),
  /** What its figures count. */
  unit: z.string().default('case'),
  decisionRisk: z.number().nullable(),
  cautions: z.array(caution),
});
export type ModelSummary = z.infer<typeof modelSummary>;

/** An imported model may name a method that this version lacks. */
export function methodsTitle(spec: { selector?: unknown; learner?: unknown }): string {
  const selector = selectorName.safeParse(spec.selector).data;
  const learner = learnerName.safeParse(spec.learner).data;
  return selector && learner ? `${selectors[selector].title}, ${learners[learner].title}` : 'Not recorded';
}

export function summariseModel({ model, training: { spec, fitted, ...training } }: ModelFile): ModelSummary {
  const { classes, encoders } = model.pipeline;
  const infoOf = new Map(model.columns.map(({ name, info }) => [name, info]));
  return {
    ...training,
    classes,
    positive: model.positive === null ? null : classes[model.positive],
    features: encoders.map(({ name, type }) => ({ name, type, info: infoOf.get(name) })),
    methods: methodsTitle({ ...spec, learner: model.pipeline.learner }),
    countsFitted: fitted !== null,

    eventByTime: model.eventByTime,
    unit: scoredUnit(model),
    decisionRisk: decisionRisk(leadingCalibration(model), model.positive),
    calibrated: model.calibration !== null,
    extractor: model.origin.extractor,
  };
}
