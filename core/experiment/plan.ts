import { EXCLUDED, featureColumns, groupCodes, UNLABELLED, type Dataset } from '../data/dataset';
import { foldsOfGroups, groupsPerClass, stratifiedSample } from '../data/folds';
import type { TrainingPart } from '../data/prepare';
import { InputError } from '../errors';
import { countCodes, range } from '../numbers';
import { createRandom } from '../random';
import { positiveClass } from './positive-class';
import type { Spec } from './spec';

/** In `Plan.foldOf`, a row that every fold may train on. */
const NO_FOLD = -1;

/** How a spec divides a dataset. It has `folds` + 1 tasks: one for each fold, then the final model. */
export interface Plan {
  /** The dataset's classes that have enough cases to learn. */
  readonly classes: readonly string[];
  /** The class that sensitivity refers to; null when several are averaged. */
  readonly positive: number | null;
  /** Per row: an index into `classes`, UNLABELLED or EXCLUDED. */
  readonly truth: Int32Array;
  readonly folds: number;
  /** Per row, the fold that must not train on it. An unlabelled row follows its group. */
  readonly foldOf: Int32Array;
  readonly warnings: readonly string[];
}

function learnableClasses(dataset: Dataset, groups: Int32Array, warnings: string[]): number[] {
  const counts = countCodes(dataset.labels, dataset.classes.length);
  const present = range(counts.length).filter((label) => counts[label] > 0);
  if (present.length === 0) {
    throw new InputError('No case has a label. Label a few cases of each class, or choose the label column.');
  }
  if (present.length === 1) {
    const only = dataset.classes[present[0]];
    throw new InputError(`There is only one class, "${only}". Label at least 2 cases of another class too.`);
  }
  const spread = groupsPerClass(dataset.labels, groups, counts.length);
  const faults = present
    .filter((label) => spread[label] < 2)
    .map((label) => {
      const fault = counts[label] === 1 ? 'has only one labelled case' : 'has all its cases in one group';
      return `Class "${dataset.classes[label]}" ${fault}, so it cannot be both learned and tested.`;
    });
  const learnable = present.filter((label) => spread[label] >= 2);
  if (learnable.length < 2) throw new InputError(`${faults.slice(0, 3).join(' ')} Label more cases.`);
  warnings.push(...faults.map((fault) => `${fault} It was left out.`));
  return learnable;
}

/** Checks that the experiment can run, and fixes its folds. They depend on the seed and the labels alone. */
export function planExperiment(dataset: Dataset, spec: Spec): Plan {
  if (featureColumns(dataset).length === 0) {
    throw new InputError('The table has no feature columns. Give at least one column the role of feature.');
  }
  const warnings: string[] = [];
  const groups = groupCodes(dataset);
  const learnable = learnableClasses(dataset, groups, warnings);
  const classes = learnable.map((label) => dataset.classes[label]);
  const truth = dataset.labels.map((label) => {
    if (label < 0) return label;
    return learnable.includes(label) ? learnable.indexOf(label) : EXCLUDED;
  });

  const spread = groupsPerClass(truth, groups, classes.length);
  const counts = countCodes(truth, classes.length);
  const folds = Math.min(spec.folds, ...spread);
  if (folds < spec.folds) {
    const rarest = spread.indexOf(folds);
    const cause =
      counts[rarest] === folds ? `has only ${folds} labelled cases` : `is in only ${folds} groups`;
    warnings.push(`Class "${classes[rarest]}" ${cause}, so there are ${folds} folds and not ${spec.folds}.`);
  }
  const foldOfGroup = foldsOfGroups(truth, groups, classes.length, folds, createRandom(spec.seed, 'folds'));
  const foldOf = groups.map((group) => foldOfGroup.get(group) ?? NO_FOLD);
  return { classes, positive: positiveClass(classes, counts, spec.positive), truth, folds, foldOf, warnings };
}

export function taskCount(plan: Pick<Plan, 'folds'>): number {
  return plan.folds + 1;
}

/** Names a task's random streams, so that the final model is the same for any number of folds. */
export function taskName(plan: Pick<Plan, 'folds'>, index: number): string {
  return index < plan.folds ? `fold ${index}` : 'final';
}

export function testRows(plan: Plan, fold: number): number[] {
  return range(plan.truth.length).filter((row) => plan.foldOf[row] === fold && plan.truth[row] >= 0);
}

/** What task `index` may learn from. Hidden labels end here: their rows go on as unlabelled ones. */
export function trainingPart(plan: Plan, spec: Spec, index: number): TrainingPart {
  const { truth, foldOf } = plan;
  const rows = range(truth.length).filter((row) => foldOf[row] !== index && truth[row] !== EXCLUDED);
  const known = rows.filter((row) => truth[row] !== UNLABELLED);
  const labelled = stratifiedSample(
    known,
    truth,
    spec.labelledFraction,
    createRandom(spec.seed, 'hide', taskName(plan, index)),
  );
  const kept = new Set(labelled);
  return {
    labelled,
    y: labelled.map((row) => truth[row]),
    unlabelled: rows.filter((row) => !kept.has(row)),
    classes: plan.classes.length,
  };
}
