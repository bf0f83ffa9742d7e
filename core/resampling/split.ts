import { cellValue, EXCLUDED, rowsWhere, UNLABELLED, type Column } from '../data/dataset';
import { foldsOfGroups, groupsPerClass } from '../data/folds';
import { InputError } from '../errors';
import { groupBy } from '../group-by';
import { clamp, range } from '../numbers';
import { createRandom, randomIndex, type Random } from '../random';

/** One model's share of a dataset. Rows are dataset rows from 0, in rising order. */
export interface Split {
  /** A fold of the cross-validation, one site held out, or the final model. */
  readonly kind: 'fold' | 'site' | 'final';
  /** All that it may learn from, labelled or not. */
  readonly training: Int32Array;
  /** The labelled rows that it is scored on. The final model has none, unless there is a test set. */
  readonly test: Int32Array;
  /** From 0. Within one repeat, no row is tested twice. */
  readonly repeat: number;
  /** With `seed`, it names the split's random streams, so that no split depends on which others there are. */
  readonly name: string;
  readonly seed: number;
}

/** What splits are drawn from. */
export interface Cases {
  /** Per row: a class from 0, UNLABELLED or EXCLUDED. */
  readonly truth: Int32Array;
  /** Per row; rows with one number are never on both sides of a split. */
  readonly groups: Int32Array;
  readonly classes: number;
  /** Per row; at 0, a labelled case is learned from but not scored. */
  readonly weights?: Float64Array;
}

/** Holds out the rows that `isHeld` picks. The unlabelled ones among them are neither learned from nor scored. */
export function holdOut(
  truth: Int32Array,
  isHeld: (row: number) => boolean,
): Pick<Split, 'training' | 'test'> {
  const rows = Int32Array.from(truth.keys());
  return {
    training: rows.filter((row) => !isHeld(row) && truth[row] !== EXCLUDED),
    test: rows.filter((row) => isHeld(row) && truth[row] >= 0),
  };
}

/** `truth` is that of the cases that may be learned from, and `test` is the test set. */
export function finalSplit(truth: Int32Array, seed: number, test: readonly number[] = []): Split {
  return {
    kind: 'final',
    ...holdOut(truth, () => false),
    test: Int32Array.from(test),
    repeat: 0,
    name: 'final',
    seed,
  };
}

/**
 * Cases are compared within a fold, so the ones that are scored go only to as many folds as can each have every class.
 * The others are dealt out after them.
 */
function dealFolds(
  { truth, groups, classes, weights }: Cases,
  folds: number,
  random: Random,
): Map<number, number> {
  const scored = truth.map((label, row) => (weights?.[row] === 0 ? UNLABELLED : label));
  const filled = clamp(Math.min(...groupsPerClass(scored, groups, classes)), 2, folds);
  const first = foldsOfGroups(scored, groups, classes, filled, random);
  const others = truth.map((label, row) => (first.has(groups[row]) ? UNLABELLED : label));
  return new Map([...first, ...foldsOfGroups(others, groups, classes, folds, random)]);
}

/** Stratified, grouped folds, repeated once for each seed. An unlabelled row follows its group. */
export function crossValidation(cases: Cases, folds: number, seeds: readonly number[]): Split[] {
  const { truth, groups } = cases;
  return seeds.flatMap((seed, repeat) => {
    const foldOf = dealFolds(cases, folds, createRandom(seed, 'folds'));
    return range(folds).map((fold) => ({
      kind: 'fold' as const,
      ...holdOut(truth, (row) => foldOf.get(groups[row]) === fold),
      repeat,
      name: `fold ${fold}`,
      seed,
    }));
  });
}

/** The first is `seed` itself. The others are drawn from it, so that two runs never share a repeat. */
export function repeatSeeds(seed: number, repeats: number): number[] {
  const random = createRandom(seed, 'repeats');
  return range(repeats).map((repeat) => (repeat === 0 ? seed : randomIndex(random, 2 ** 31)));
}

export const MOST_SITES = 50;

/** Each site held out in turn. A patient who was seen there is kept out of that training part, wherever else they were. */
export function leaveEachOut({ truth, groups }: Cases, column: Column, seed: number): Split[] {
  const rows = rowsWhere({ labels: truth }, (label) => label !== EXCLUDED);
  const sites = [...groupBy(rows, (row) => cellValue(column, row))].filter(
    ([site, own]) => site !== null && own.some((row) => truth[row] >= 0),
  );
  if (sites.length < 2 || sites.length > MOST_SITES) {
    throw new InputError(
      `Holding out each site needs from 2 to ${MOST_SITES} sites with labels, and "${column.name}" has ${sites.length}.`,
    );
  }
  return sites.map(([site, own]) => {
    const seen = new Set(own.map((row) => groups[row]));
    const { training } = holdOut(truth, (row) => seen.has(groups[row]));
    if (new Set(training.map((row) => truth[row]).filter((label) => label >= 0)).size < 2)
      throw new InputError(
        `Without "${site}" of "${column.name}", fewer than two classes are left to learn from.`,
      );
    return {
      kind: 'site',
      training,
      test: Int32Array.from(own).filter((row) => truth[row] >= 0),
      repeat: 0,
      name: String(site),
      seed,
    };
  });
}
