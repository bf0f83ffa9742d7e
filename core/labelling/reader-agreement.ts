import {
  cohenKappa,
  fleissKappa,
  formatCoefficient,
  krippendorffAlpha,
  type Agreement,
  type Coefficient,
} from './kappa';
import type { Opinion, ReadCase } from './opinions';
import { isReferenceBasis } from './sources';

export interface ReaderAgreement extends Agreement {
  readonly firstReader: string;
  readonly secondReader: string;
}

export interface PanelAgreement {
  readonly readers: string[];
  /** Over every case that two of them gave a class. */
  readonly alpha: Coefficient | null;
  /** Over the cases that all of them gave a class. */
  readonly fleiss: Coefficient | null;
}

export interface ReaderTally {
  readonly reader: string;
  readonly labelled: number;
  readonly unsure: number;
  readonly excluded: number;
  readonly notes: number;
  /** Given with other labels in view, and so left out of the figures. */
  readonly sighted: number;
}

/** For each case that two readers classed independently, the index in `classIds` that each gave. */
function ratings(cases: readonly ReadCase[], classIds: readonly number[]) {
  const counts = ({ classId, sighted }: Opinion) => classIds.includes(classId ?? 0) && !sighted;
  const rated = cases.map(({ opinions }) => opinions.filter(counts)).filter(({ length }) => length > 1);
  const all = rated.flat();
  // Those who gave first labels are named first.
  const readers = new Set([...all.filter(({ further }) => !further), ...all].map(({ reader }) => reader));
  return {
    readers: [...readers],
    codes: rated.map(
      (own) => new Map(own.map(({ reader, classId }) => [reader, classIds.indexOf(classId ?? 0)])),
    ),
  };
}

/** For each two readers with a case in common. */
export function pairAgreement(cases: readonly ReadCase[], classIds: readonly number[]): ReaderAgreement[] {
  const { readers, codes } = ratings(cases, classIds);
  const columns = readers.map((reader) => Int32Array.from(codes, (own) => own.get(reader) ?? -1));
  return readers
    .flatMap((firstReader, a) =>
      readers.slice(a + 1).map((secondReader, offset) => ({
        firstReader,
        secondReader,
        ...cohenKappa(columns[a], columns[a + 1 + offset], classIds.length),
      })),
    )
    .filter((pair) => pair.cases > 0);
}

/** A reference standard is not one of the readers, unless they read on the same basis, as pathologists do. */
function withoutReference(readCase: ReadCase): ReadCase {
  const { opinions } = readCase;
  const isPeer = ({ further, basis }: Opinion) =>
    further || !isReferenceBasis(basis) || opinions.some((other) => other.further && other.basis === basis);
  return { ...readCase, opinions: opinions.filter(isPeer) };
}

/** Null with fewer than three readers. */
export function panelAgreement(
  cases: readonly ReadCase[],
  classIds: readonly number[],
): PanelAgreement | null {
  const { readers, codes } = ratings(cases.map(withoutReference), classIds);
  if (readers.length < 3) return null;
  const lists = codes.map((own) => [...own.values()]);
  const complete = lists.filter(({ length }) => length === readers.length);
  return {
    readers,
    alpha: krippendorffAlpha(lists, classIds.length),
    fleiss: fleissKappa(complete, classIds.length),
  };
}

/** As rows of a table. */
export function panelFigures(panel: PanelAgreement | null) {
  if (!panel) return [];
  const named = { 'Krippendorff’s alpha': panel.alpha, 'Fleiss’s kappa': panel.fleiss };
  return Object.entries(named).flatMap(([statistic, found]) =>
    found
      ? { statistic, readers: panel.readers.join(', '), figure: formatCoefficient(found), cases: found.cases }
      : [],
  );
}

/** Each reader's further reads. */
export function readerTallies(cases: readonly ReadCase[]): ReaderTally[] {
  const tallies = new Map<string, Record<Exclude<keyof ReaderTally, 'reader'>, number>>();
  for (const { reader, state, note, further, sighted } of cases.flatMap(({ opinions }) => opinions)) {
    if (!further) continue;
    const tally = tallies.get(reader) ?? { labelled: 0, unsure: 0, excluded: 0, notes: 0, sighted: 0 };
    tallies.set(reader, tally);
    if (state !== 'unlabelled') tally[state]++;
    if (note !== null && state !== 'excluded') tally.notes++;
    if (sighted) tally.sighted++;
  }
  return [...tallies]
    .map(([reader, tally]) => ({ reader, ...tally }))
    .sort((a, b) => a.reader.localeCompare(b.reader));
}
