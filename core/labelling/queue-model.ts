import { featureColumns } from '../data/dataset';
import { encode } from '../data/encoding';
import { stratifiedSample } from '../data/folds';
import { labelledPart } from '../data/problem';
import { columnVariances, type Table } from '../data/table';
import { prepare, type TrainingCases } from '../data/training-cases';
import { InputError } from '../errors';
import { svm } from '../learners/svm/kernel-learner';
import { scaleGamma } from '../learners/svm/params';
import { quietContext } from '../method';
import { clamp } from '../numbers';
import { shuffled, type Random } from '../random';

const MOST_LABELLED = 2000;
const MOST_UNLABELLED = 20_000;
const MOST_CELLS = 5_000_000;
const FEWEST_ROWS = 100;
/** Labels chosen for being hard mislead cross-validation, so the SVM is not tuned. */
const COST = 2;

export function trainQueueModel(
  dataset: TrainingCases,
  allLabelled: readonly number[],
  allUnlabelled: readonly number[],
  random: Random,
) {
  const { labels } = dataset;
  if (featureColumns(dataset).length === 0)
    throw new InputError('The dataset has no feature for a model to go by. Use the random queue.');
  const room = (most: number) =>
    clamp(Math.floor(MOST_CELLS / featureColumns(dataset).length), FEWEST_ROWS, most);
  const share = Math.min(1, room(MOST_LABELLED) / allLabelled.length);
  const labelled = stratifiedSample(allLabelled, labels, share, random);
  const unlabelled = shuffled(allUnlabelled, random).slice(0, room(MOST_UNLABELLED));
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
