// Cases as the labelling screens show them. In a blind read or a pack, nothing here depends on another reader's labels.
import type { Database } from 'better-sqlite3';
import type { CaseLine, CaseView, TrailEntry } from '@core/contract/labels';
import { standsAlone } from '@core/data/blocks';
import { currentRows, isCurrent } from '@core/data/current-cases';
import { cellValue, columnWithRole, EXCLUDED, featureColumns, type Column } from '@core/data/dataset';
import { caseNames } from '@core/data/identity';
import { cellTest, namedRow, type CaseFilter } from '@core/labelling/filter';
import { majorityOf, type LoggedRead } from '@core/labelling/opinions';
import { featureProfiles, profiledColumns } from '@core/labelling/profiles';
import { indicesWhere } from '@core/numbers';
import { classesNow, classNamesAt } from '../../store/classes';
import { tableOf } from '../../store/datasets';
import { imageFinder } from '../../store/images';
import { caseLog, type LoggedEntry } from '../../store/label-log';
import { activeReader, readerNames } from '../../store/readers';
import { caseReads, readTimes } from '../../store/reads';
import { slideRecord } from '../../store/slides';
import { blindRead, readableTable } from './blind-read';
import { lastingNotes, openRound, visibleEntries } from './marking';
import { classIdsOf, readCases } from './provenance';
import { learnableCases, withheldTest } from './test-lock';

const MOST_METADATA = 30;

const describes = ({ role, info }: Column) =>
  role === 'group' || (role === 'metadata' && standsAlone({ info }));

/** The first `features` features are listed after the metadata. */
export function caseLines(
  db: Database,
  datasetId: number,
  rows: readonly number[],
  features = 0,
): CaseLine[] {
  const round = openRound(db, datasetId, rows);
  const [table, drawn] = [tableOf(db, datasetId), blindRead.read(db)?.rows];
  // An id may name a class's folder, and metadata may hold the diagnosis.
  const nameOf = drawn ? (row: number) => `Case ${drawn.indexOf(row) + 1}` : caseNames(table);
  const metadata = drawn
    ? []
    : [
        ...table.columns.filter(describes).slice(0, MOST_METADATA),
        ...featureColumns(table).slice(0, features),
      ];
  const entryOf = visibleEntries(db, datasetId, round);
  const merged = classesNow(db, datasetId);
  const readerName = readerNames(db);
  const imageOf = imageFinder(db, datasetId);
  return rows.map((row) => {
    const { state, classId, readerId, basis, note, accepted } = entryOf(row);
    return {
      row,
      name: nameOf(row),
      imageId: imageOf(row),
      label: {
        ...{ state, basis, note },
        classId: merged.get(classId ?? 0) ?? null,
        reader: state === 'unlabelled' ? null : readerName(readerId),
        accepted: accepted === 1,
      },
      metadata: metadata.map((column) => [column.name, cellValue(column, row)]),
    };
  });
}

export function caseViews(db: Database, datasetId: number, rows: readonly number[]): CaseView[] {
  const lines = caseLines(db, datasetId, rows);
  const table = readableTable(db, datasetId);
  const columns = profiledColumns(table);
  const unmeasured = featureColumns(table)
    .filter(({ info }) => !info)
    .slice(0, MOST_METADATA);
  const describe = trailWriter(db, datasetId);
  const round = openRound(db, datasetId, rows);
  const reread = new Map((round === 2 ? [] : readCases(db, datasetId, rows)).map((one) => [one.row, one]));
  const [entryOf, lastingNote] = [visibleEntries(db, datasetId, round), lastingNotes(db, datasetId)];
  const [isWithheld, reader] = [withheldTest(db, datasetId), activeReader.read(db)];
  const isShown = (entry: LoggedEntry) =>
    round === 2
      ? entry.round === 2 && entry.readerId === reader?.readerId
      : !(entry.accepted && isWithheld(entry.row));
  return lines.map((line) => {
    const readCase = reread.get(line.row);
    return {
      ...line,
      isSlide: slideRecord(db, line.imageId ?? 0) !== undefined,
      values: columns.map((column) => cellValue(column, line.row)),
      facts:
        line.imageId === null ? [] : unmeasured.map((column) => [column.name, cellValue(column, line.row)]),
      keptNote: line.label.state === 'excluded' ? lastingNote(line.row, entryOf(line.row)) : null,
      opinions: readCase?.opinions ?? [],
      majority: readCase ? majorityOf(readCase) : null,
      history: caseLog(db, datasetId, line.row).filter(isShown).map(describe),
    };
  });
}

/** All cases are pooled in a blind read, as a class's range could give a label away; and while there are no labels. */
export function classProfiles(db: Database, datasetId: number) {
  const table = readableTable(db, datasetId);
  const features = featureColumns(table).length;
  const { labels } = learnableCases(db, datasetId);
  if (blindRead.read(db) || !labels.some((label) => label >= 0)) {
    const isHere = isCurrent(table);
    const pooled = labels.map((_, row) => (isHere(row) ? 0 : EXCLUDED));
    return { features, classIds: [], profiles: featureProfiles(table, pooled, 1) };
  }
  const classIds = classIdsOf(db, datasetId);
  return { features, classIds, profiles: featureProfiles(table, labels, classIds.length) };
}

export function searchCases(
  db: Database,
  datasetId: number,
  { state, classId, reader, text, column }: CaseFilter,
): number[] {
  const table = tableOf(db, datasetId);
  const round = openRound(db, datasetId, []);
  const entryOf = visibleEntries(db, datasetId, round);
  const merged = classesNow(db, datasetId);
  const readerName = readerNames(db);
  const searched = table.columns.filter((one) =>
    column === undefined ? describes(one) || one.role === 'id' : one.name === column,
  );
  const tests = text ? searched.map((one) => cellTest(one, text)) : [];
  const reads = caseReads(db, datasetId);
  const readsOf = (row: number) => (round === 1 && reads.get(row)?.standing) || [];

  const isBy = ({ readerId }: LoggedRead) => readerName(readerId) === reader;

  function fitsLabel(row: number): boolean {
    const entry = entryOf(row);
    if (state === 'reread') {
      if (!readsOf(row).some((read) => !reader || isBy(read))) return false;
    } else {
      if (state && state !== (entry.accepted ? 'accepted' : entry.state)) return false;
      if (reader && (entry.state === 'unlabelled' || !isBy(entry))) return false;
    }
    // A suggestion counts for its class only where suggestions are asked for.
    return (
      !classId || (merged.get(entry.classId ?? 0) === classId && (!entry.accepted || state === 'accepted'))
    );
  }

  const isHere = isCurrent(table);
  if (!text) return indicesWhere(table.rows, (row) => isHere(row) && fitsLabel(row));
  const wanted = text.toLowerCase();
  const inNote = ({ note }: LoggedRead) => note?.toLowerCase().includes(wanted);
  const found = currentRows(table).filter(
    (row) =>
      tests.some((test) => test(row)) ||
      (column === undefined && (inNote(entryOf(row)) || readsOf(row).some(inNote))),
  );
  // Where cases have ids, a bare number is taken for a row only if it finds nothing else.
  const named = column === undefined ? namedRow(text) : null;
  if (!named || !isHere(named.row)) return found.filter(fitsLabel);
  if (named.explicit || found.length === 0) return [named.row].filter(fitsLabel);
  const all = columnWithRole(table, 'id') ? found : [...new Set([named.row, ...found])];
  return all.filter(fitsLabel);
}

/** Puts names in place of an entry's ids. */
export function trailWriter(db: Database, datasetId: number): (entry: LoggedEntry) => TrailEntry {
  const readerName = readerNames(db);
  const className = classNamesAt(db, datasetId);
  const timeOf = readTimes(db);
  return ({ step, kind, time, state, basis, note, queue, ...entry }) => ({
    ...{ step, kind, time, state, basis, note, queue },
    readAt: timeOf(entry.row, entry),
    actor: readerName(entry.actorId),
    reader: readerName(entry.readerId),
    second: entry.round === 2,
    className: className(entry.classId, step),
    suggestionVisible: entry.suggestionVisible === 1,
    accepted: entry.accepted === 1,
  });
}
