import { EXCLUDED, UNLABELLED } from '@core/data/dataset';
import { encode } from '@core/data/encoding';
import { scoreEncoded } from '@core/experiment/model/trained-model';
import { defaultQueue } from '@core/labelling/queues';
import { balancedAccuracy } from '@core/learners/fitness';
import { range } from '@core/numbers';
import { createRandom, shuffled } from '@core/random';
import { runInProcess } from './experiment';

/** Labels `count` of 70% of a table from the default queue, runs an experiment, and tests its model on the other 30%. */
export function drawFromQueue(table, draw, count, settings) {
  const all = shuffled(range(table.rows), createRandom(draw, 'queue draw'));
  const tested = all.slice(0, 0.3 * table.rows);
  const order = all.slice(tested.length);
  const labels = new Int32Array(table.rows).fill(EXCLUDED);
  for (const row of order) labels[row] = UNLABELLED;
  for (let given = 0; given < count; given += 5)
    for (const { row } of defaultQueue({ ...table, labels }, 5, draw, order)) labels[row] = table.labels[row];
  const picked = order.slice(order.findIndex((row) => labels[row] < 0)).filter((row) => labels[row] >= 0);

  const onTested = ({ model: { pipeline } }) =>
    balancedAccuracy(
      Int32Array.from(tested, (row) => table.labels[row]),
      scoreEncoded(pipeline, encode(pipeline.encoders, table, tested)),
    );
  const { result } = runInProcess({ ...table, labels }, settings, { picked });
  const everyLabel = labels.map((label, row) => (label === EXCLUDED ? label : table.labels[row]));
  return {
    reported: result.crossValidation.metrics.balancedAccuracy,
    truth: onTested(result),
    // Only the final model is wanted, so the folds are as few as can be.
    withAll: onTested(
      runInProcess({ ...table, labels: everyLabel }, { ...settings, folds: 2, repeats: 1 }).result,
    ),
  };
}
