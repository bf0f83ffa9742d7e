import type { Database } from 'better-sqlite3';
import { currentRows, isCurrent } from '@core/data/current-cases';
import { rowNumber } from '@core/data/dataset';
import { caseIds } from '@core/data/identity';
import type { Cell } from '@core/formats/csv';
import { QUEUE_TITLES } from '@core/labelling/sources';
import { classesNow, classNames } from '../../store/classes';
import { tableOf } from '../../store/datasets';
import { readerNames } from '../../store/readers';
import { caseReads, readTimes } from '../../store/reads';
import { auditTrail } from './audit-trail';
import { visibleEntries } from './marking';

function naming(db: Database, datasetId: number) {
  const merged = classesNow(db, datasetId);
  const className = classNames(db, datasetId);
  return {
    idOf: caseIds(tableOf(db, datasetId)),
    readerName: readerNames(db),
    timeOf: readTimes(db),
    nameNow: (classId: number | null) => className(merged.get(classId ?? 0) ?? null),
  };
}

/** An accepted suggestion has a column of its own, so that nothing that reads `label` takes it for truth. */
function labels(db: Database, datasetId: number): Cell[][] {
  const { idOf, readerName, timeOf, nameNow } = naming(db, datasetId);
  const entryOf = visibleEntries(db, datasetId, 1);
  const cases = caseReads(db, datasetId);
  const lines = currentRows(tableOf(db, datasetId)).map((row) => {
    const entry = entryOf(row);
    const { state, classId, accepted, readerId, basis, queue, note } = entry;
    const further = cases.get(row)?.standing.filter((read) => read.state !== 'unlabelled') ?? [];
    return [
      ...[idOf(row), rowNumber(row), accepted ? null : nameNow(classId), accepted ? nameNow(classId) : null],
      accepted ? 'accepted suggestion' : state,
      ...(state === 'unlabelled' ? [null, null] : [readerName(readerId), timeOf(row, entry)]),
      ...[basis, queue && QUEUE_TITLES[queue], note],
      further.map((read) => nameNow(read.classId) ?? read.state).join('; ') || null,
      further.map((read) => readerName(read.readerId)).join('; ') || null,
    ];
  });
  const headings =
    'case_id row label accepted_suggestion state reader time basis queue note second_read second_reader';
  return [headings.split(' '), ...lines];
}

/** A row for each further read, and for the label that stood before them: all that the agreement figures are made from. */
function reads(db: Database, datasetId: number): Cell[][] {
  const { idOf, readerName, timeOf, nameNow } = naming(db, datasetId);
  const isHere = isCurrent(tableOf(db, datasetId));
  const lines = [...caseReads(db, datasetId)]
    .filter(([row]) => isHere(row))
    .sort(([a], [b]) => a - b)
    .flatMap(([row, reread]) =>
      reread
        .opinions(readerName)
        .map((read) => [
          ...[idOf(row), rowNumber(row), readerName(read.readerId), nameNow(read.classId), read.state],
          ...[timeOf(row, read), read.basis, read.note],
          read.round === 1 ? 'first label' : read.queue === 'sighted' ? 'saw other labels' : 'blind',
        ]),
    );
  return ['case_id row reader label state time basis note read'.split(' '), ...lines];
}

export const labelSheets = { labels, reads, 'audit trail': auditTrail };
