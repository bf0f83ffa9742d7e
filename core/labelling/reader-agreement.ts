import { cohenKappa, fleissKappa, formatCoefficient, krippendorffAlpha } from './kappa';
import { isIndependent, type Opinion, type ReadCase } from './opinions';
import { byReader } from './reader-accuracy';
import { isReferenceBasis } from './sources';

/** For each case that two readers classed independently, the index in `classIds` that each gave. */
function ratings(cases: readonly ReadCase[], classIds: readonly number[]) {
  const counts = (one: Opinion) => classIds.includes(one.classId ?? 0) && isIndependent(one);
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
export function pairAgreement(cases: readonly ReadCase[], classIds: readonly number[]) {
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
export type ReaderAgreement = ReturnType<typeof pairAgreement>[number];

/** A reference standard is not one of the readers, unless they read on the same basis, as pathologists do. */
function withoutReference(readCase: ReadCase): ReadCase {
  const { opinions } = readCase;
  const isPeer = ({ further, basis }: Opinion) =>
    further || !isReferenceBasis(basis) || opinions.some((other) => other.further && other.basis === basis);
  return { ...readCase, opinions: opinions.filter(isPeer) };
}

/** Null with fewer than three readers. */
export function panelAgreement(cases: readonly ReadCase[], classIds: readonly number[]) {
  const { readers, codes } = ratings(cases.map(withoutReference), classIds);
  if (readers.length < 3) return null;
  const lists = codes.map((own) => [...own.values()]);
  const complete = lists.filter(({ length }) => length === readers.length);
  return {
    readers,
    /** Over every case that two of them gave a class. */
    alpha: krippendorffAlpha(lists, classIds.length),
    /** Over the cases that all of them gave a class. */
    fleiss: fleissKappa(complete, classIds.length),
  };
}
export type PanelAgreement = NonNullable<ReturnType<typeof panelAgreement>>;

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
export function readerTallies(cases: readonly ReadCase[]) {
  const reads = cases.flatMap(({ opinions }) => opinions).filter(({ further }) => further);
  return byReader(reads).map(([reader, own]) => {
    const count = (test: (read: Opinion) => boolean) => own.filter(test).length;
    return {
      reader,
      labelled: count(({ state }) => state === 'labelled'),
      unsure: count(({ state }) => state === 'unsure'),
      excluded: count(({ state }) => state === 'excluded'),
      notes: count(({ state, note }) => note !== null && state !== 'excluded'),
      /** Given with other labels in view, and so left out of the figures. */
      sighted: count(({ sighted }) => sighted),
      repeated: count(({ repeated }) => repeated),
      stale: count(({ stale }) => stale),
    };
  });
}

export type ReaderTally = ReturnType<typeof readerTallies>[number];
