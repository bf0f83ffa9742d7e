import { z } from 'zod';
import { cautioned } from '../../cautions';
import { UNLABELLED } from '../../data/dataset';
import { groupsPerClass, stratifiedSample } from '../../data/folds';
import type { TrainingPart } from '../../data/training-cases';
import { InputError } from '../../errors';
import type { Classes } from '../../evaluation/performance';
import type { Reference } from '../../evaluation/predictions';
import { censoringWeights, isCensoredEarly, type FollowUp } from '../../evaluation/survival';
import { groupBy } from '../../group-by';
import { countCodes, range } from '../../numbers';
import { createRandom } from '../../random';
import type { Split } from '../../resampling/split';
import type { EventByTime } from './horizon';

/** What is to be learned and scored. `classes` are those of the dataset that have enough cases to learn. */
export interface Outcome extends Classes, Reference {
  /** The labels are those of patients with several rows each, so they are hidden and scored by patient. */
  readonly byPatient?: boolean;
  /** Only of an event by a time. */
  readonly followUp?: FollowUp;
  readonly eventByTime?: EventByTime;
}

/** Cases that the run itself set aside, and why. */
export const leftOutCases = z.object({ reason: z.string(), count: z.int() });
export type LeftOutCases = z.infer<typeof leftOutCases>;

/** The classes that can be both learned and tested with these labels, and why each other cannot. */
export function learnableClasses(names: readonly string[], labels: Int32Array, groups: Int32Array) {
  const counts = countCodes(labels, names.length);
  const present = range(counts.length).filter((label) => counts[label] > 0);
  if (present.length === 0) {
    throw new InputError('No case has a label. Label a few cases of each class, or choose the label column.');
  }
  if (present.length === 1) {
    throw new InputError(
      `There is only one class, "${names[present[0]]}". Label at least 2 cases of another class too.`,
    );
  }
  const spread = groupsPerClass(labels, groups, counts.length);
  const faults = present
    .filter((label) => spread[label] < 2)
    .map((label) => {
      const fault = counts[label] === 1 ? 'has only one labelled case' : 'has all its cases in one group';
      return `Class "${names[label]}" ${fault}, so it cannot be both learned and tested.`;
    });
  const learnable = present.filter((label) => spread[label] >= 2);
  if (learnable.length < 2) throw new InputError(`${faults.slice(0, 3).join(' ')} Label more cases.`);
  return {
    learnable,
    cautions: cautioned('left-out', ...faults.map((fault) => `${fault} It was left out.`)),
  };
}

export interface TimedPart extends TrainingPart {
  /** The unlabelled rows of which it is known that follow-up ended before the horizon. */
  readonly censored: readonly number[];
}

/** What a split may learn from. Hidden labels end here: their rows go on as unlabelled ones. */
export function trainingPart(
  { truth, classes, patients, byPatient, followUp }: Outcome,
  split: Split,
  labelledFraction: number,
): TimedPart {
  const rows = [...split.training];
  const known = rows.filter((row) => truth[row] !== UNLABELLED);
  const holders = groupBy(known, (row) => (byPatient ? patients[row] : row));
  const drawn = stratifiedSample(
    [...holders.values()].map(([first]) => first),
    truth,
    labelledFraction,
    createRandom(split.seed, 'hide', split.name),
  );
  const kept = new Set(drawn.flatMap((row) => holders.get(byPatient ? patients[row] : row) ?? []));
  const labelled = known.filter((row) => kept.has(row));
  // The censored lose the same share of their times as the others do of their labels.
  const early = followUp ? rows.filter((row) => isCensoredEarly(followUp, row)) : [];
  const censored = stratifiedSample(
    early,
    truth,
    labelledFraction,
    createRandom(split.seed, 'hide times', split.name),
  );
  return {
    labelled,
    censored,
    ...(followUp && {
      weights: Float64Array.from(
        censoringWeights(followUp, [...labelled, ...censored]).slice(0, labelled.length),
      ),
    }),
    y: labelled.map((row) => truth[row]),
    unlabelled: rows.filter((row) => !kept.has(row)),
    classes: classes.length,
  };
}
