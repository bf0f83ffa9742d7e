// The map of a dataset's cases, and what may be shown and done on it.
import { hash } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import type { Parsed } from '@core/contract';
import { MAP_TITLE, type CaseMap, type Colouring, type MapColours } from '@core/contract/map';
import { currentCount } from '@core/data/current-cases';
import { cellValue, columnNamed } from '@core/data/dataset';
import { InputError } from '@core/errors';
import { predictionsOf } from '@core/evaluation/predictions';
import { predictionsIn } from '@core/experiment/results/result';
import { groupBy } from '@core/group-by';
import type { MapLayout } from '@core/labelling/map/layout';
import { mappedRows } from '@core/labelling/map/space';
import { isOpen } from '@core/labelling/opinions';
import { PALETTE } from '@core/palette';
import { listClasses } from '../../store/classes';
import { currentLabels, datasetRecord, tableOf } from '../../store/datasets';
import { latestFinishedRun } from '../../store/experiments';
import { everyImage } from '../../store/images';
import { receivedPack } from '../../store/packs';
import { activeReader } from '../../store/readers';
import { openResult } from '../experiments/history';
import type { Session } from '../session';
import { markCases, openRound, suggestionsSeen, visibleEntries } from './marking';
import { suggestibleRows, suggestions } from './queues';
import { refuseTestCases, unlabelledCases } from './test-lock';

const LIKE_CASES = 36;

function refusePack(db: Database, datasetId: number): void {
  if (receivedPack(db, datasetId))
    throw new InputError('A reading pack has no map: each case is read alone.');
}

/** No label goes in, so that labelling or excluding a case never moves the others. */
function mappedCases(db: Database, datasetId: number) {
  refusePack(db, datasetId);
  return unlabelledCases(db, datasetId);
}

/** Each dataset's latest, finished or not. */
export type Layouts = Map<number, { key: string; layout: Promise<MapLayout> }>;

export async function caseMap(
  { db, pool, jobs }: Session,
  made: Layouts,
  datasetId: number,
): Promise<CaseMap> {
  const dataset = mappedCases(db, datasetId);
  const rows = mappedRows(dataset);
  const key = `${datasetRecord(db, datasetId).tableId} ${hash('sha256', Int32Array.from(rows))}`;
  let latest = made.get(datasetId);
  if (latest?.key !== key) {
    const layout = jobs.run(
      { title: MAP_TITLE, link: `/label/${datasetId}?view=map` },
      ({ signal, progress }) =>
        pool.run('map/layOut', { dataset }, { signal, onProgress: progress, urgent: true }),
    );
    made.set(datasetId, (latest = { key, layout }));
    layout.catch(() => made.delete(datasetId));
  }
  const imageIds = everyImage(db, datasetId).map(({ id }) => id);
  return { ...(await latest.layout), key, locked: currentCount(dataset) - rows.length, imageIds };
}

export function likeCases({ db, pool }: Session, datasetId: number, row: number): Promise<number[]> {
  openRound(db, datasetId, [row]);
  refuseTestCases(db, datasetId, [row]);
  const dataset = mappedCases(db, datasetId);
  return pool.run('labelling/like', { dataset, row, count: LIKE_CASES }, { urgent: true });
}

export function markInBulk(db: Database, { datasetId, rows: given, ...marking }: Parsed<'map/mark'>): number {
  refusePack(db, datasetId);
  refuseTestCases(db, datasetId, given);
  const entryOf = visibleEntries(db, datasetId, openRound(db, datasetId, given));
  const rows = given.filter((row) => isOpen(entryOf(row)) || entryOf(row).queue === 'map');
  if (rows.length > 0) markCases(db, datasetId, { ...marking, rows, queue: 'map' });
  return rows.length;
}

type Entry = Omit<MapColours['legend'][number], 'count'>;
/** The legend in its order, and each case's entry in it. */
type Painting = [legend: Entry[], entryOf: (row: number) => Entry];

function byLabel(db: Database, datasetId: number): Painting {
  const classes = listClasses(db, datasetId).map(({ name, colour }) => ({ name, colour }));
  const [{ labels }, entryOf] = [currentLabels(db, datasetId), visibleEntries(db, datasetId, 1)];
  const [aside, none] = [{ name: 'Unsure or excluded' }, { name: 'No label', faint: true }];
  return [[...classes, aside, none], (row) => classes[labels[row]] ?? (isOpen(entryOf(row)) ? none : aside)];
}

async function bySuggestion(session: Session, datasetId: number, rows: number[]): Promise<Painting> {
  const { db } = session;
  const seen = suggestionsSeen(datasetId, activeReader.read(db)?.readerId ?? 0);
  if (!seen.read(db)) return byLabel(db, datasetId);
  const found = await suggestions(session, datasetId, suggestibleRows(db, datasetId, rows).open);
  if (found.length === 0)
    throw new InputError(
      'There is nothing to suggest. That takes labels of two classes, and a case without one.',
    );
  const shown = new Map(found.map(({ row, classId }) => [row, classId]));
  seen.write(db, [...new Set([...(seen.read(db) ?? []), ...shown.keys()])]);
  const tints = new Map(
    listClasses(db, datasetId).map(({ id, name, colour }) => [id, { name: `${name}?`, colour, faint: true }]),
  );
  const [legend, labelOf] = byLabel(db, datasetId);
  return [
    legend.flatMap((entry, i) => [entry, ...[...tints.values()].slice(i, i + 1)]),
    (row) => tints.get(shown.get(row) ?? 0) ?? labelOf(row),
  ];
}

/** From the folds alone, so it is no look at a test set. */
async function byError(session: Session, datasetId: number): Promise<Painting> {
  const run = latestFinishedRun(session.db, datasetId);
  if (!run) throw new InputError('Run an experiment to see where its errors lie.');
  const result = await openResult(session, run.id);
  const [right, wrong] = [
    { name: 'Right', colour: 0, faint: true },
    { name: 'Wrong', colour: 1 },
  ];
  const [untested, heldOut, { truth }] = [
    { name: 'Not tested', faint: true },
    predictionsIn(result, 'fold'),
    result.reference,
  ];
  const calls = new Map(
    (heldOut ? predictionsOf(heldOut, null) : []).map(({ row, predicted }) => [row, predicted]),
  );
  return [
    [wrong, right, untested],
    (row) => (truth[row] >= 0 && calls.has(row) ? (calls.get(row) === truth[row] ? right : wrong) : untested),
  ];
}

function byColumn(db: Database, datasetId: number, name: string, rows: number[]): Painting {
  const column = columnNamed(tableOf(db, datasetId), name);
  const commonest = [...groupBy(rows, (row) => cellValue(column, row))]
    .filter(([value]) => value !== null)
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, PALETTE.length);
  const entries = new Map(commonest.map(([value], colour) => [value, { name: String(value), colour }]));
  const other = { name: 'Other or missing', faint: true };
  return [[...entries.values(), other], (row) => entries.get(cellValue(column, row)) ?? other];
}

export async function mapColours(session: Session, datasetId: number, by: Colouring): Promise<MapColours> {
  const dataset = mappedCases(session.db, datasetId);
  const rows = mappedRows(dataset);
  const painters = {
    label: () => byLabel(session.db, datasetId),
    suggestion: () => bySuggestion(session, datasetId, rows),
    error: () => byError(session, datasetId),
  };
  const [all, entryOf] =
    typeof by === 'string' ? await painters[by]() : byColumn(session.db, datasetId, by.column, rows);
  const [members, codes] = [groupBy(rows, entryOf), new Int32Array(dataset.rows).fill(-1)];
  const legend = all
    .filter((entry) => members.has(entry))
    .map((entry, code) => {
      const own = members.get(entry) ?? [];
      for (const row of own) codes[row] = code;
      return { ...entry, count: own.length };
    });
  return { legend, codes };
}
