import type { Dataset } from '../data/dataset';
import { encode, unbounded } from '../data/encoding';
import type { DecisionRule } from '../evaluation/predictions';
import { createRandom, shuffled } from '../random';
import { fitApplicabilityDomain } from './applicability';
import { columnsHash } from './data-hash';
import { profileFeature } from './feature-profile';
import type { Pipeline } from './pipeline';
import { finalOf, type Plan } from './plan';
import { markSeen } from './seen-cases';
import type { TrainedModel } from './trained-model';

const MOST_FAMILIAR_CASES = 2000;

export function finalModel(
  dataset: Dataset,
  plan: Plan,
  pipeline: Pipeline,
  rule: DecisionRule,
): TrainedModel {
  const used = new Set(pipeline.encoders.map(({ name }) => name));
  const rows = [...finalOf(plan).training];
  const sample = shuffled(rows, createRandom(0, 'familiarity')).slice(0, MOST_FAMILIAR_CASES);
  const trainingHash = columnsHash(dataset, pipeline.encoders);
  const byName = new Map(dataset.columns.map((column) => [column.name, column]));
  return {
    pipeline,
    positive: rule.positive,
    calibration: rule.calibration,
    threshold: rule.threshold,
    familiarity: fitApplicabilityDomain(encode(unbounded(pipeline.encoders), dataset, sample)),
    trainingHash,
    seen: markSeen(dataset, rows, plan.groups, { salt: trainingHash, features: pipeline.encoders }),
    profiles: pipeline.encoders.map((feature) => profileFeature(feature, byName.get(feature.name), rows)),
    labelName: dataset.labelName,
    columns: dataset.columns.map(({ name, role, type, info }) => {
      if (used.has(name)) return { name, role, type, ...(info && { info }) };
      return { name, role: role === 'feature' ? 'ignored' : role, type };
    }),
    origin: dataset.origin,
  };
}
