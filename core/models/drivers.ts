import { lead } from '../learners/fitness';
import { tableColumn, type Table } from '../data/table';
import { scoreEncoded, type TrainedModel } from '../experiment/model/trained-model';
import { predictedClass, type Scores } from '../learners/scores';
import { range } from '../numbers';
import { OTHER_FEATURES, predictorColumns, typicalCase } from './reasons';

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

/** For each row of `x`, the features that speak most for its predicted class, strongest first. */
export function findDrivers(model: TrainedModel, x: Table, scores: Scores): Driver[][] {
  const drivers = range(x.rows).map((): Driver[] => []);
  const typical = typicalCase(model);
  const probe = { ...x, values: x.values.slice() };
  for (const { name, columns } of predictorColumns(model, MOST_PROBED)) {
    if (name === OTHER_FEATURES) continue;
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
