import type { Database } from 'better-sqlite3';
import { cautioned, type Caution } from '@core/cautions';
import type { ReviewSummary } from '@core/contract/review';
import { isCurrent } from '@core/data/current-cases';
import { groupBy } from '@core/group-by';
import {
  isDisputed,
  isInBulk,
  isOpen,
  isRepeated,
  type LoggedRead,
  type Opinion,
  type ReadCase,
} from '@core/labelling/opinions';
import { PROVENANCE_VERSION, type Provenance } from '@core/labelling/provenance';
import { readerScores, scoredReads, type RunReaders } from '@core/labelling/reader-accuracy';
import { pairAgreement, panelAgreement, panelFigures, readerTallies } from '@core/labelling/reader-agreement';
import { BASIS_TITLES, QUEUE_TITLES } from '@core/labelling/sources';
import { sum } from '@core/numbers';
import { counted } from '@core/wording';
import { classesNow, classNames, listClasses } from '../../store/classes';
import { currentEntries, datasetRecord, type CountedEntry } from '../../store/datasets';
import { frozenSnapshot } from '../../store/experiments';
import { readerNames } from '../../store/readers';
import { caseReads } from '../../store/reads';
import { staleTest } from '../packs/changed-values';
import { labelledRows } from './blind-read';
import { unstatedLabels } from './label-import';

/**
 * The cases that have further reads and were not removed, in the order of their rows; or only those among `rows`.
 * Their reads are put in today's terms: readers by name, and classes as they count after merges.
 */
export function readCases(db: Database, datasetId: number, rows?: readonly number[]): ReadCase[] {
  const merged = classesNow(db, datasetId);
  const nameOf = readerNames(db);
  const cases = caseReads(db, datasetId);
  const isHere = isCurrent(datasetRecord(db, datasetId));

  const isStale = staleTest(db, datasetId);

  // Cases that one step gave the same entry share it.
  const made = new Map<LoggedRead, Opinion>();
  function opinionOf(read: LoggedRead): Opinion {
    const opinion = made.get(read) ?? {
      reader: nameOf(read.readerId),
      state: read.state,
      classId: merged.get(read.classId ?? 0) ?? null,
      basis: read.basis,
      note: read.note,
      further: read.round === 2,
      sighted: read.queue === 'sighted',
      repeated: false,
      stale: false,
      givenIn: read.givenIn ?? 0,
    };
    made.set(read, opinion);
    return opinion;
  }

  return (rows ?? [...cases.keys()].sort((a, b) => a - b)).flatMap((row) => {
    const reads = cases.get(row);
    if (!reads || !isHere(row)) return [];
    const label = reads.label && !isOpen(reads.label) ? opinionOf(reads.label) : null;
    const given = reads.opinions(nameOf);
    const opinions = given.map((read, place) => {
      const [repeated, stale] = [isRepeated(given, place, nameOf), isStale(row, read.reading)];
      return repeated || stale ? { ...opinionOf(read), repeated, stale } : opinionOf(read);
    });
    return opinions.length > 0 ? { row, label, opinions, settledIn: reads.settledIn } : [];
  });
}

export const classIdsOf = (db: Database, datasetId: number) => listClasses(db, datasetId).map(({ id }) => id);

export function reviewSummary(db: Database, datasetId: number): ReviewSummary {
  const cases = readCases(db, datasetId);
  const classIds = classIdsOf(db, datasetId);
  const labelled = labelledRows(db, datasetId).length;
  const readAgain = cases.filter(
    ({ label, opinions }) =>
      label?.state === 'labelled' &&
      opinions.some(({ classId, reader }) => classId && reader !== label.reader),
  );
  return {
    agreements: pairAgreement(cases, classIds),
    panel: panelAgreement(cases, classIds),
    readers: readerTallies(cases),
    scores: readerScores(cases, classIds),
    disagreements: cases.filter(isDisputed).length,
    labelled,
    readOnce: labelled - readAgain.length,
    unstated: unstatedLabels(db, datasetId).length,
  };
}

/** The reads, as they stand today, of the cases whose reference standard is the label that a run was scored against. */
export function runReaders(db: Database, experimentId: number): RunReaders {
  const { datasetId, classes, labels } = frozenSnapshot(db, experimentId);
  const merged = classesNow(db, datasetId);
  const nameNow = classNames(db, datasetId);
  const reads = scoredReads(readCases(db, datasetId));
  if (reads.length > 0 && classes.some(({ id }) => merged.get(id) !== id))
    return { reads: [], mergedSince: true };
  const nameOf = (classId: number | null) =>
    classes.find(({ id }) => id === classId)?.name ?? nameNow(classId);
  return {
    reads: reads
      .filter(({ row, truth }) => classes[labels[row]]?.id === truth)
      .map(({ reader, row, given }) => ({ reader, row, given: nameOf(given) })),
    mergedSince: false,
  };
}

const casesOf = (entries: readonly CountedEntry[]) => sum(entries.map(({ cases }) => cases));

function tally(entries: readonly CountedEntry[], nameOf: (entry: CountedEntry) => string) {
  return [...groupBy(entries, nameOf)]
    .map(([name, own]) => ({ name, count: casesOf(own) }))
    .sort((a, b) => b.count - a.count);
}

function cautionsAbout(labels: readonly CountedEntry[]): Caution[] {
  const share = (some: readonly CountedEntry[]) =>
    `${casesOf(some).toLocaleString('en')} of ${counted(casesOf(labels), 'label')}`;
  const reviewed = labels.filter(({ queue }) => queue === 'suspect');
  const accepted = labels.filter((entry) => entry.accepted);
  const prompted = labels.filter(
    (entry) => entry.suggestionVisible && !entry.accepted && entry.queue !== 'suspect',
  );
  const inBulk = labels.filter(isInBulk);
  return cautioned(
    'model-aided-labels',
    inBulk.length > 0 &&
      `${share(inBulk)} came in bulk from the map. Such labels follow the features and the labels around them, which can make cross-validated accuracy look better than it is.`,
    reviewed.length > 0 &&
      `${share(reviewed)} went through review because a model doubted them. That can make accuracy look better than it is.`,
    accepted.length > 0 &&
      `${share(accepted)} came from accepted suggestions. Scoring a model against a model's labels makes it look better than it is.`,
    prompted.length > 0 && `For ${share(prompted)}, the reader could see the model's suggestion.`,
  );
}

/** Describes the labels that `loadDataset` gives with the same `withAccepted`. */
export function labelProvenance(db: Database, datasetId: number, withAccepted = false): Provenance {
  const entries = currentEntries(db, datasetId);
  const labels = entries.filter(({ state, accepted }) => state === 'labelled' && (withAccepted || !accepted));
  const excluded = entries.filter(({ state }) => state === 'excluded');
  const nameOf = readerNames(db);
  const cases = readCases(db, datasetId);
  const classIds = classIdsOf(db, datasetId);
  return {
    version: PROVENANCE_VERSION,
    labelSources: {
      basis: tally(labels, ({ basis }) => (basis ? BASIS_TITLES[basis] : 'Accepted suggestion')),
      reader: tally(labels, ({ readerId }) => nameOf(readerId)),
      queue: tally(labels, ({ queue }) => (queue ? QUEUE_TITLES[queue] : 'None (imported)')),
    },
    exclusions: tally(excluded, ({ note }) => note ?? 'No reason given').map(({ name, count }) => ({
      reason: name,
      count,
    })),
    agreement: pairAgreement(cases, classIds).flatMap(({ firstReader, secondReader, kappa, cases }) =>
      kappa ? { readers: `${firstReader} and ${secondReader}`, kappa, cases } : [],
    ),
    panel: panelFigures(panelAgreement(cases, classIds)),
    accepted: { count: casesOf(entries.filter(({ accepted }) => accepted)), used: withAccepted },
    cautions: cautionsAbout(labels),
  };
}
