import { featureColumns, rowsWhere, UNLABELLED } from '../data/dataset';
import { encode } from '../data/encoding';
import { stratifiedSample } from '../data/folds';
import { labelledPart } from '../data/problem';
import { columnVariances, type Table } from '../data/table';
import { prepare, type TrainingCases } from '../data/training-cases';
import { InputError } from '../errors';
import { KernelMatrix } from '../kernels/kernel-matrix';
import { margin, predictedClass } from '../learners/scores';
import { svm } from '../learners/svm/kernel-learner';
import { scaleGamma } from '../learners/svm/params';
import { quietContext } from '../method';
import { argMax, clamp, range } from '../numbers';
import { createRandom, shuffled, type Random } from '../random';

const MOST_LABELLED = 2000;
const MOST_UNLABELLED = 20_000;
const MOST_CELLS = 5_000_000;
const FEWEST_ROWS = 100;
/** Labels chosen for being hard mislead cross-validation, so the SVM is not tuned. */
const COST = 2;

/** How many cases a queue may work on: `most`, or fewer of a wide table. */
export function sampleSize(dataset: TrainingCases, most: number): number {
  const features = featureColumns(dataset).length;
  if (features === 0)
    throw new InputError('The dataset has no feature for a model to go by. Use the random queue.');
  return clamp(Math.floor(MOST_CELLS / features), FEWEST_ROWS, most);
}

export function trainQueueModel(
  dataset: TrainingCases,
  allLabelled: readonly number[],
  allUnlabelled: readonly number[],
  random: Random,
) {
  const { labels } = dataset;
  const share = Math.min(1, sampleSize(dataset, MOST_LABELLED) / allLabelled.length);
  const labelled = stratifiedSample(allLabelled, labels, share, random);
  const unlabelled = shuffled(allUnlabelled, random).slice(0, sampleSize(dataset, MOST_UNLABELLED));
  const classes = [...new Set(labelled.map((row) => labels[row]))].sort((a, b) => a - b);
  const y = labelled.map((row) => classes.indexOf(labels[row]));
  const part = { labelled, y, unlabelled, classes: classes.length };
  const { problem, encoders } = prepare(dataset, part, 'standard');
  const gamma = scaleGamma(columnVariances(problem.x));
  const params = { cost: COST, gamma, classWeight: 'balanced' } as const;
  const fit = classes.length > 1 ? svm.fit(labelledPart(problem), params, quietContext(random)) : null;
  return {
    /** The labelled sample, then the unlabelled one in random order. */
    problem,
    /** The dataset's class for each class of `problem` and of a list of scores. */
    classes,
    gamma,
    encode: (rows: readonly number[]) => encode(encoders, dataset, rows),
    /** Null until two classes have labels. */
    score: fit && ((x: Table) => svm.score(fit.model, x)),
  };
}

/** The quick SVM behind every queue and suggestion. It learns from a bounded, seeded sample. */
export type QueueModel = ReturnType<typeof trainQueueModel>;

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
