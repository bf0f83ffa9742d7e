import { wilson } from '../evaluation/intervals';
import type { ScoredCase } from '../evaluation/predictions';
import { groupBy } from '../group-by';
import { sum } from '../numbers';
import { isIndependent, type Opinion, type ReadCase } from './opinions';
import { isReferenceBasis, NO_READER } from './sources';

/**
 * A consensus reached in adjudication is made of the very reads that it would judge, so it is no reference. The one
 * that stood before the reads outlasts any later verdict but histopathology: to drop those cases would drop just the
 * readers' errors. Only clearing the label, or a file that corrects it, withdraws it.
 */
function referenceOf({ label, opinions, settledIn }: ReadCase): Opinion | null {
  if (!label || label.basis === 'imported') return null;
  if (label.basis === 'histopathology') return label;
  const first = opinions.find(({ further, basis }) => !further && isReferenceBasis(basis));
  return first ?? (label.basis === 'consensus' && settledIn === 0 ? label : null);
}

function canBeScored(opinion: Opinion, reference: Opinion): boolean {
  const isTheReference = opinion.further
    ? opinion.reader === reference.reader && opinion.basis === reference.basis
    : isReferenceBasis(opinion.basis);
  return (
    !isTheReference &&
    isIndependent(opinion) &&
    opinion.state !== 'unlabelled' &&
    opinion.reader !== NO_READER
  );
}

/** The independent reads of cases with a reference standard. `truth` and `given` are ids of classes. */
export function scoredReads(cases: readonly ReadCase[]) {
  return cases.flatMap((readCase) => {
    const reference = referenceOf(readCase);
    if (!reference) return [];
    return readCase.opinions
      .filter((opinion) => canBeScored(opinion, reference))
      .map(({ reader, classId }) => ({
        reader,
        row: readCase.row,
        truth: reference.classId,
        given: classId,
      }));
  });
}

export const byReader = <Read extends { reader: string }>(reads: readonly Read[]) =>
  [...groupBy(reads, ({ reader }) => reader)].sort(([a], [b]) => a.localeCompare(b));

/**
 * `table[a][b]` counts the cases of reference class a that the reader called b, in the order of `classIds`.
 * `undecided` counts those that the reader was unsure of, or would exclude.
 */
export function readerScores(cases: readonly ReadCase[], classIds: readonly number[]) {
  return byReader(scoredReads(cases)).map(([reader, own]) => {
    const table = classIds.map(() => classIds.map(() => 0));
    const decided = own.filter(({ given }) => given !== null);
    for (const { truth, given } of decided)
      table[classIds.indexOf(truth ?? 0)][classIds.indexOf(given ?? 0)]++;
    return { reader, table, undecided: own.length - decided.length };
  });
}
export type ReaderScore = ReturnType<typeof readerScores>[number];

const share = (right: number, of: number) => ({
  right,
  of,
  estimate: of > 0 ? wilson(right / of, of) : null,
});

export type Share = ReturnType<typeof share>;
export type OperatingPoint = Record<'sensitivity' | 'specificity', Share>;

/** For one class against the others. */
export function operatingPoint({ table }: Pick<ReaderScore, 'table'>, positive: number): OperatingPoint {
  const others = table.filter((_, truth) => truth !== positive);
  const negatives = sum(others.map(sum));
  return {
    sensitivity: share(table[positive][positive], sum(table[positive])),
    specificity: share(negatives - sum(others.map((row) => row[positive])), negatives),
  };
}

/** `given` is a class's name, or null if the reader was undecided. */
export interface NamedRead {
  readonly reader: string;
  readonly row: number;
  readonly given: string | null;
}

/** Only the cases that the model was scored on count. */
export function readersBesideModel(
  reads: readonly NamedRead[],
  cases: readonly ScoredCase[],
  classes: readonly string[],
  finding: string,
) {
  if (reads.length === 0) return [];
  const byRow = groupBy(cases, ({ row }) => row);
  const paired = reads.filter(({ row }) => byRow.has(row));
  return byReader(paired).map(([reader, own]) => {
    const decided = own.filter(({ given }) => given !== null);
    function pointOf(call: 'given' | 'predicted'): OperatingPoint {
      const table = [0, 1].map(() => [0, 0]);
      for (const { row, given } of decided)
        // A case's repeats share it.
        byRow.get(row)?.forEach(({ truth, predicted }, _, repeats) => {
          const called = call === 'given' ? given : classes[predicted];
          table[Number(classes[truth] === finding)][Number(called === finding)] += 1 / repeats.length;
        });
      return operatingPoint({ table: table.map((row) => row.map((count) => Number(count.toFixed(8)))) }, 1);
    }
    return {
      reader,
      own: pointOf('given'),
      /** On the very cases that the reader gave a class. */
      model: pointOf('predicted'),
      undecided: own.length - decided.length,
    };
  });
}
export type ReaderBesideModel = ReturnType<typeof readersBesideModel>[number];

/** Classes go by the names that they had in a run. There are no reads if its classes have been merged since. */
export interface RunReaders {
  readonly reads: readonly NamedRead[];
  readonly mergedSince: boolean;
}
