import { rowsWhere } from '../data/dataset';
import { foldsOfGroups } from '../data/folds';
import { groupCodes } from '../data/identity';
import type { TrainingCases } from '../data/training-cases';
import { InputError } from '../errors';
import { argMax, range, sum } from '../numbers';
import { createRandom } from '../random';
import { trainQueueModel } from './queue-model';
import type { QueuedCase } from './queues';

const FOLDS = 5;
/** Small tables are split several times, as their models depend more on the split. */
const REPEATS = 3;
const MOST_REPEATED_ROWS = 3000;
/** A label that leads by less than this is listed too, after those that are contradicted. */
const WEAK_LEAD = 0.5;

/** How far a model's score for the given label is ahead of its score for the best other class. */
interface LabelSupport {
  readonly lead: number;
  readonly rival: number;
}

function outOfFoldSupport(dataset: TrainingCases, seed: number): Map<number, LabelSupport[]> {
  const { labels, classes } = dataset;
  const labelled = rowsWhere(dataset, (label) => label >= 0);
  const groups = groupCodes(dataset);
  const supportByRow = new Map<number, LabelSupport[]>();
  for (const repeat of range(labelled.length > MOST_REPEATED_ROWS ? 1 : REPEATS)) {
    const random = createRandom(seed, 'suspect', repeat);
    const foldOf = foldsOfGroups(labels, groups, classes.length, FOLDS, random);
    for (const fold of range(FOLDS)) {
      const training = labelled.filter((row) => foldOf.get(groups[row]) !== fold);
      if (training.every((row) => labels[row] === labels[training[0]])) continue;
      const model = trainQueueModel(dataset, training, [], random);
      // A model that never saw a class has nothing to say about its labels.
      const heldOut = labelled.filter(
        (row) => foldOf.get(groups[row]) === fold && model.classes.includes(labels[row]),
      );
      model.score?.(model.encode(heldOut)).forEach((scores, i) => {
        const row = heldOut[i];
        const own = model.classes.indexOf(labels[row]);
        const rival = argMax(scores.with(own, -Infinity));
        const support = { lead: (scores[own] - scores[rival]) / 2, rival: model.classes[rival] };
        supportByRow.set(row, [...(supportByRow.get(row) ?? []), support]);
      });
    }
  }
  return supportByRow;
}

function reasonFor(given: string, rival: string, lead: number): string {
  const opening = `Labelled "${given}", but models that did not see this case`;
  if (lead >= 0) return `${opening} only just prefer that to "${rival}".`;
  return `${opening} ${lead < -WEAK_LEAD ? 'clearly say' : 'lean towards'} "${rival}".`;
}

/** Labelled cases that out-of-fold models contradict, or barely support; the most doubtful first. */
export function suspectQueue(dataset: TrainingCases, count: number, seed: number): QueuedCase[] {
  const supportByRow = outOfFoldSupport(dataset, seed);
  if (supportByRow.size === 0) {
    throw new InputError(
      'There are too few labels to check them against each other. Label a few more cases of two classes, from different patients or slides.',
    );
  }
  const { classes, labels } = dataset;
  return [...supportByRow]
    .map(([row, found]) => ({
      row,
      lead: sum(found.map(({ lead }) => lead)) / found.length,
      rival: found[argMax(found.map(({ lead }) => -lead))].rival,
    }))
    .filter(({ lead }) => lead < WEAK_LEAD)
    .sort((a, b) => a.lead - b.lead || a.row - b.row)
    .slice(0, count)
    .map(({ row, lead, rival }) => ({ row, reason: reasonFor(classes[labels[row]], classes[rival], lead) }));
}
