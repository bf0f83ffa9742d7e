import { lead } from '../learners/fitness';
import { asListed, standsAlone } from '../data/blocks';
import { encodedWidth } from '../data/encoding';
import { tableColumn, type Table } from '../data/table';
import { modelPredictors, scoreEncoded, type TrainedModel } from '../experiment/model/trained-model';
import { predictedClass, type Scores } from '../learners/scores';
import { range } from '../numbers';

export const DRIVERS = 3;
const MOST_PROBED = 100;

/** Each probe scores every case again, so the work is capped at this many cells scored. */
const MOST_CELLS = 3e7;

export interface Driver {
  readonly feature: string;
  /** How much of the margin would be lost if the feature had its typical training value. */
  readonly effect: number;
}

/** How many cases a model can explain in a few seconds. */
export function explainable({ pipeline, familiarity }: TrainedModel): number {
  const probes = Math.min(MOST_PROBED, pipeline.encoders.length);
  return Math.max(100, Math.floor(MOST_CELLS / (probes * Math.max(30, familiarity.centre.length))));
}

/** For each column. The familiar centre is of unbounded values, but a scale that bounds them is centred on 0. */
function typicalValues({ pipeline, familiarity }: TrainedModel): number[] {
  const bounded = pipeline.encoders.flatMap((one) =>
    one.type === 'numeric' ? (one.curve ?? one.limits) !== undefined : one.levels.map(() => false),
  );
  return familiarity.centre.map((centre, j) => (bounded[j] ? 0 : centre));
}

/** The encoded columns of each predictor. A whole block's are probed together. */
function probes(model: TrainedModel): { name: string; columns: number[] }[] {
  let next = 0;
  const features = modelPredictors(model).map((predictor, at) => ({
    ...predictor,
    columns: range(encodedWidth(model.pipeline.encoders[at])).map(() => next++),
  }));
  return asListed(features)
    .filter((one, place) => place < MOST_PROBED || !standsAlone(one))
    .map(({ name, members }) => ({ name, columns: members.flatMap(({ columns }) => columns) }));
}

/** For each row of `x`, the features that speak most for its predicted class, strongest first. */
export function findDrivers(model: TrainedModel, x: Table, scores: Scores): Driver[][] {
  const drivers = range(x.rows).map((): Driver[] => []);
  const typical = typicalValues(model);
  const probe = { ...x, values: x.values.slice() };
  for (const { name, columns } of probes(model)) {
    for (const j of columns) tableColumn(probe, j).fill(typical[j]);
    scoreEncoded(model.pipeline, probe).forEach((without, row) => {
      const label = predictedClass(scores[row]);
      const effect = lead(scores[row], label) / 2 - lead(without, label) / 2;
      if (effect <= 0) return;
      drivers[row].push({ feature: name, effect });
      drivers[row].sort((a, b) => b.effect - a.effect).splice(DRIVERS);
    });
    for (const j of columns) tableColumn(probe, j).set(tableColumn(x, j));
  }
  return drivers;
}
