// Labels from a table: a colleague's spreadsheet, or an export from another workspace.
import type { Database } from 'better-sqlite3';
import type { LabelImportPreview, LabelImportSettings } from '@core/contract/review';
import { columnWithRole, featureColumns } from '@core/data/dataset';
import { caseIds } from '@core/data/identity';
import { classKey } from '@core/data/spelling';
import { InputError } from '@core/errors';
import { allAgree, type FileLabel, type KnownCases, type LabelFile } from '@core/labelling/label-file';
import type { LoggedRead } from '@core/labelling/opinions';
import { NO_READER, readerKey, type ReaderBasis } from '@core/labelling/sources';
import { range } from '@core/numbers';
import { counted } from '@core/wording';
import type { Pausable } from '../../files/turns';
import { tableOf } from '../../store/datasets';
import {
  appendStep,
  BLANK_ENTRY,
  latestEntries,
  rowsLabelled,
  sharedEntries,
  loggedSteps,
} from '../../store/label-log';
import { sentPacks } from '../../store/packs';
import { readerNames, requireReader } from '../../store/readers';
import { caseReads } from '../../store/reads';
import { classesByName } from './classes';
import { carryOut, planImport, type ImportPlan, type IncomingRead } from './import-plan';

const MEASUREMENTS_CHECKED = 3;

export function knownCases(db: Database, datasetId: number): KnownCases {
  const table = tableOf(db, datasetId);
  return {
    ids: range(table.rows).map(caseIds(table)),
    idName: columnWithRole(table, 'id')?.name ?? null,
    classes: new Map([...classesByName(db, datasetId)].map(([key, { name }]) => [key, name])),
    measurements: featureColumns(table)
      .filter((column) => column.type === 'numeric')
      .slice(0, MEASUREMENTS_CHECKED),
  };
}

/** Whether the file's author had our labels before them: it names our readers, or it began as our dataset. */
function holdsOurLabels(db: Database, datasetId: number, { labels, isCopy }: LabelFile): boolean {
  const ours = latestEntries(db, datasetId);
  const nameOf = readerNames(db);
  const readers = new Set(labels.map(({ reader }) => reader));
  return labels.some(({ row, reader }) => {
    const entry = ours[row];
    if (!entry || entry.classId === null) return false;
    if (reader === null) return isCopy;
    return reader === NO_READER || (readers.size > 1 && reader === nameOf(entry.readerId));
  });
}

/** The latest spreadsheet whose cases and readers this one has too, given alike, or 0. Only that one can it correct. */
function coveredReading(db: Database, datasetId: number, incoming: readonly IncomingRead[]): number {
  const nameOf = readerNames(db);
  const cases = caseReads(db, datasetId);
  const offered = new Set(
    incoming
      .filter(({ row }) => cases.has(row))
      .map(({ row, reader, sighted }) => `${row} ${readerKey(reader)} ${sighted}`),
  );
  const others = new Set([null, ...sentPacks(db, datasetId).map(({ step }) => step)]);
  const held = [...cases].flatMap(([row, { standing }]) =>
    standing.map(({ reading, readerId, queue }) => ({
      reading,
      key: `${row} ${readerKey(nameOf(readerId))} ${queue === 'sighted'}`,
    })),
  );
  for (const { reading, key } of held) if (!offered.has(key)) others.add(reading);
  return held.reduce(
    (latest, { reading }) => (others.has(reading) ? latest : Math.max(latest, reading ?? 0)),
    0,
  );
}

/** A case has one label, so it takes that of its first row, and none if its rows differ. */
function* agreedLabels(labels: readonly FileLabel[]): Pausable<{ labels: FileLabel[]; contested: number }> {
  const byCase = new Map<number, FileLabel | null>();
  for (const label of labels) {
    const first = byCase.get(label.row);
    if (first !== null) byCase.set(label.row, first && !allAgree([first, label]) ? null : (first ?? label));
    yield;
  }
  const agreed = [...byCase.values()].filter((label) => label !== null);
  return { labels: agreed, contested: byCase.size - agreed.length };
}

interface LabelImportPlan extends ImportPlan {
  readonly preview: LabelImportPreview;
  readonly lacksName: boolean;
}

export function* planLabelImport(
  db: Database,
  datasetId: number,
  file: LabelFile,
  settings: LabelImportSettings,
): Pausable<LabelImportPlan> {
  const { colleague, overlap, basis } = settings;
  const sighted = settings.sighted ?? holdsOurLabels(db, datasetId, file);
  const classes = classesByName(db, datasetId);
  const nameOf = readerNames(db);
  // Only as second reads can several readers' differing rows all go in.
  const { labels, contested } =
    overlap === 'second' ? { labels: file.labels, contested: 0 } : yield* agreedLabels(file.labels);
  const unnamed = new Set<number>();
  const readers = new Set<string>();

  function incoming({ row, state, className, reader, note, time, ...label }: FileLabel): IncomingRead {
    const stated = label.basis === null || label.basis === 'imported' ? basis : label.basis;
    return {
      row,
      state,
      className,
      time,
      sighted,
      adopt: true,
      reader: reader ?? colleague,
      classId: className === null ? null : (classes.get(classKey(className))?.id ?? null),
      basis: state === 'labelled' ? stated : null,
      note: state === 'excluded' ? (note ?? 'No reason given') : note,
      queue: null,
    };
  }

  function isEcho({ row, reader }: IncomingRead, label: LoggedRead, agrees: boolean): boolean {
    if (agrees && overlap !== 'second') return false;
    if (reader === NO_READER) return true;
    return agrees && (unnamed.has(row) ? sighted : readerKey(reader) === readerKey(nameOf(label.readerId)));
  }

  const reads: IncomingRead[] = [];
  for (const label of labels) {
    reads.push(incoming(label));
    if (label.reader === null) unnamed.add(label.row);
    yield;
  }
  for (const { reader } of file.labels) if (reader !== null) readers.add(reader);
  const covered = coveredReading(db, datasetId, reads);
  // The same cases read again after a discussion look just like a correction, so only the user can say.
  const reading = (settings.corrects && covered) || (loggedSteps(db, datasetId).at(-1)?.id ?? 0) + 1;
  const plan = yield* planImport(db, datasetId, reads, { overlap, reading, isEcho });
  const passedOver = `The file's readers differ on ${counted(contested, 'case')}, which can only go in as second reads.`;
  const { labels: matched, warnings, ...layout } = file;
  const preview: LabelImportPreview = {
    ...layout,
    ...plan.counts,
    sighted,
    mayCorrect: covered > 0,
    needsName: unnamed.size > 0,
    matched: matched.length,
    readers: [...readers],
    warnings: contested > 0 ? [...warnings, passedOver] : warnings,
  };
  return { ...plan, preview, lacksName: preview.needsName && !colleague };
}

export function importLabels(db: Database, datasetId: number, planned: LabelImportPlan) {
  if (planned.lacksName) throw new InputError('Say whose labels these are.');
  carryOut(db, datasetId, planned);
  const { labels, reads } = planned;
  return { labels: labels.size, secondReads: reads.filter(({ row }) => !labels.has(row)).length };
}

/** Labels that came from a file with no word of what they rest on. */
export const unstatedLabels = (db: Database, datasetId: number) =>
  rowsLabelled(db, datasetId, ({ basis }) => basis === 'imported');

/** Each label keeps its reader and time. */
export function stateBasis(db: Database, datasetId: number, basis: ReaderBasis): void {
  const labels = latestEntries(db, datasetId);
  const unstated = sharedEntries(unstatedLabels(db, datasetId), (row) => labels[row] ?? BLANK_ENTRY);
  const entries = unstated.map((entry) => ({ ...entry, basis }));
  if (entries.length > 0)
    appendStep(db, datasetId, { kind: 'basis', readerId: requireReader(db).readerId }, entries);
}
