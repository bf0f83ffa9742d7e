import { EXCLUDED, UNLABELLED } from '@core/data/dataset';
import { encode } from '@core/data/encoding';
import { trainingCases } from '@core/data/training-cases';
import { fitPipeline } from '@core/experiment/fitting/task';
import { scoreCases, scoreEncoded } from '@core/experiment/model/trained-model';
import { learningCurve } from '@core/labelling/learning-curve';
import { defaultQueue } from '@core/labelling/queues';
import { typicalRows } from '@core/labelling/typical';
import { balancedAccuracy } from '@core/learners/fitness';
import { range } from '@core/numbers';
import { createRandom, shuffled } from '@core/random';
import { finalTask, keepLabels } from '../unit/methods/tables';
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

/**
 * Labels the first `count` of 80% of a table, from the typical queue or in random order, and fits a default run's final
 * model. Gives its balanced accuracy on every case that was not labelled. A class that the run left out counts as missed.
 */
export function fromFirstLabels(table, draw, queue, count, settings = {}) {
  const pool = shuffled(range(table.rows), createRandom(draw, 'first labels')).slice(0, 0.8 * table.rows);
  const labels = new Int32Array(table.rows).fill(EXCLUDED);
  for (const row of pool) labels[row] = UNLABELLED;
  const dataset = { ...table, labels };
  const first =
    queue === 'typical' ? typicalRows(trainingCases(dataset, []), count, draw) : pool.slice(0, count);
  for (const row of first) labels[row] = table.labels[row];
  const { pipeline } = fitPipeline(finalTask(dataset, { ...settings, seed: draw }).task);
  const rest = range(table.rows).filter((row) => labels[row] < 0);
  const scores = scoreCases(pipeline, table, rest).map((own) =>
    table.classes.map((name) => own[pipeline.classes.indexOf(name)] ?? -Infinity),
  );
  return balancedAccuracy(
    Int32Array.from(rest, (row) => table.labels[row]),
    scores,
  );
}

/** The learning curve's verdict on `count` random labels, and what twice as many then gain on all the other cases. */
export function verdictAndNextGain(table, draw, count) {
  const order = shuffled(range(table.rows), createRandom(draw, 'next doubling'));
  const rest = order.slice(2 * count);
  const [now, later] = [count, 2 * count].map((size) =>
    keepLabels(table, (row) => order.indexOf(row) < size),
  );
  const accuracyOf = (dataset) => {
    const { task } = finalTask(dataset, { selector: 'none', learner: 'svm', cost: 2, gamma: 'scale' });
    const truth = Int32Array.from(rest, (row) => table.labels[row]);
    return balancedAccuracy(truth, scoreCases(fitPipeline(task).pipeline, table, rest));
  };
  return { verdict: learningCurve(now, []).verdict, gain: accuracyOf(later) - accuracyOf(now) };
}
