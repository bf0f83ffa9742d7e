import { rowsWhere, UNLABELLED } from '../data/dataset';
import { labelledPart } from '../data/problem';
import type { TrainingCases } from '../data/training-cases';
import { KernelMatrix } from '../kernels/kernel-matrix';
import { margin, predictedClass } from '../learners/scores';
import { argMax, range } from '../numbers';
import { createRandom } from '../random';
import { trainQueueModel } from './queue-model';

const SIMILAR_CASES = 5;

/**
 * The model's view of each of `rows`, or an empty list until two classes have labels. The labels of
 * `rows` themselves are not used, so a suggestion never just repeats the label that a case has.
 * Labels index the dataset's classes. A margin is 0 on the boundary, and 1 or more when confident.
 */
export function suggestLabels(dataset: TrainingCases, rows: readonly number[], seed = 1) {
  const asked = new Set(rows);
  const { labels } = dataset;
  const labelled = rowsWhere(dataset, (label) => label >= 0).filter((row) => !asked.has(row));
  if (labelled.every((row) => labels[row] === labels[labelled[0]])) return [];
  const unlabelled = rowsWhere(dataset, (label) => label === UNLABELLED);
  const model = trainQueueModel(dataset, labelled, unlabelled, createRandom(seed, 'informative'));
  const x = model.encode(rows);
  const scores = model.score?.(x) ?? [];
  const known = labelledPart(model.problem);
  const kernel = new KernelMatrix(known.x, { gamma: model.gamma, storeBytes: 0 });
  return scores.map((own, i) => {
    const likeness = kernel.against(x, i).subarray(0, known.x.rows);
    // The most similar first: 1 for identical features, and falling towards 0.
    const similar = range(Math.min(SIMILAR_CASES, likeness.length)).map(() => {
      const nearest = argMax(likeness);
      const [row, similarity] = [known.sourceRows[nearest], Math.min(1, likeness[nearest])];
      likeness[nearest] = -Infinity;
      return { row, label: labels[row], similarity };
    });
    return { row: rows[i], label: model.classes[predictedClass(own)], margin: margin(own), similar };
  });
}
