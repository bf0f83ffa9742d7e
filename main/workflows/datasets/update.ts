import { basename } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { UpdateChoices } from '@core/changes/update/choices';
import type { CuratedDataset, UpdatePlan } from '@core/changes/update/plan';
import { EXCLUDED, UNLABELLED, type Dataset, type SetAside } from '@core/data/dataset';
import { withRecipe, type Recipe } from '@core/data/recipe';
import { classKey } from '@core/data/spelling';
import { InputError } from '@core/errors';
import type { NamedImage } from '@core/folders/assemble';
import type { LoggedRead } from '@core/labelling/opinions';
import { textsOf } from '@core/notice';
import type { ImportPreview } from '@core/tables/read-table';
import type { TableSource } from '../../jobs/operations/tables';
import { classesNow, classStates, insertClass, listClasses, setClassState } from '../../store/classes';
import { logChange, standingChanges } from '../../store/dataset-changes';
import { addImportNotes } from '../../store/dataset-notes';
import { datasetRecord, loadDataset, nameLabel, replaceTable } from '../../store/datasets';
import { attachImages, everyImage } from '../../store/images';
import { loggedSteps, type NewEntry } from '../../store/label-log';
import { addRegionsFromFiles } from '../images/import-regions';
import { classesByName, ensureClass } from '../labelling/classes';
import { lastingNotes } from '../labelling/marking';
import { workspaceKey } from '../models/export-model';
import type { Session } from '../session';
import { keptEntries, logRestored, logStep } from './changes';

/** The names that the classes had before they were renamed or merged, each with the class that it is now. */
export function classSpellings(db: Database, datasetId: number): Recipe['classSpellings'] {
  return [...classesByName(db, datasetId)].flatMap(([spelling, { name }]): [string, string][] =>
    spelling === classKey(name) ? [] : [[spelling, name]],
  );
}

/** A reader who cleared or confirmed a label meant it; one who only left a note has not read the case. */
const isReaders = ({ readerId, accepted, state, queue }: LoggedRead) =>
  !accepted && (queue !== null || (readerId !== null && state !== 'unlabelled'));

/** The dataset with all that an update must respect, or an export carry. */
export function loadCurated(db: Database, datasetId: number): CuratedDataset {
  const stored = loadDataset(db, datasetId);
  const entryOf = keptEntries(db, datasetId);
  const merged = classesNow(db, datasetId);
  const indexOf = new Map(listClasses(db, datasetId).map(({ id }, index) => [id, index]));
  const labels = new Int32Array(stored.rows).fill(UNLABELLED);
  const setAside: SetAside[] = [];
  const readRows: number[] = [];
  for (let row = 0; row < stored.rows; row++) {
    const entry = entryOf(row);
    const { state, classId, accepted, note } = entry;
    if (isReaders(entry)) readRows.push(row);
    if (state === 'excluded') labels[row] = EXCLUDED;
    if (state === 'excluded' || state === 'unsure') setAside.push({ row, state, note });
    if (classId !== null && !accepted) labels[row] = indexOf.get(merged.get(classId) ?? 0) ?? UNLABELLED;
  }
  const origin = withRecipe(stored.origin, { classSpellings: classSpellings(db, datasetId) });
  const dataset: Dataset = { ...stored, labels, setAside, origin };
  const changes = standingChanges(db, datasetId).map(({ details }) => details);
  const secret = workspaceKey(db);
  return {
    dataset,
    readRows,
    erased: secret && { secret, sets: changes.flatMap(({ erased }) => erased) },
    discarded: changes.flatMap(({ removed }) => removed),
    edits: changes.flatMap(({ edits }) => edits),
  };
}

/** What a plan was made from. It is carried out only while that still stands. */
export function basisOf(db: Database, datasetId: number) {
  return { record: datasetRecord(db, datasetId), lastStep: loggedSteps(db, datasetId).at(-1)?.id };
}

export interface PreparedUpdate {
  readonly basis: ReturnType<typeof basisOf>;
  readonly plan: UpdatePlan;
  readonly choices: UpdateChoices;
  /** The file's or folder's name. */
  readonly source: string;
  readonly labelName: string | null;
  readonly notes: Readonly<Record<string, readonly string[]>>;
  /** The staged image of each appended row. */
  readonly imageIds?: readonly number[];
}

/** Each is kept as a class that was merged, so that later files and models know it too. */
function rememberSpellings(db: Database, datasetId: number, { classAs = [] }: UpdateChoices): void {
  for (const [spelling, name] of classAs) {
    const into = listClasses(db, datasetId).find((info) => info.name === name);
    if (!into) throw new InputError(`The dataset has no class "${name}".`);
    const state = { name: spelling, colour: into.colour, mergedInto: into.id, deleted: false };
    setClassState(db, insertClass(db, datasetId, spelling, into.colour), state);
  }
}

function logFindings(db: Database, datasetId: number, { findings, restored }: UpdatePlan) {
  const [kept, lastingNote] = [keptEntries(db, datasetId), lastingNotes(db, datasetId)];
  logRestored(db, datasetId, restored, kept);
  const names = new Set(findings.flatMap(([, one]) => (one.state === 'labelled' ? one.className : [])));
  const classIds = new Map([...names].map((name) => [name, ensureClass(db, datasetId, name)]));
  const entries = findings.map(([row, finding]): NewEntry => {
    const note = lastingNote(row, kept(row));
    if (finding.state !== 'labelled') return { row, ...finding, note: finding.note ?? note };
    const classId = classIds.get(finding.className);
    return { row, state: 'labelled', classId, basis: 'imported', note };
  });
  return logStep(db, datasetId, 'update', entries);
}

/** Stores the very plan that was previewed, as one change. Gives its summary, or null if it changes nothing. */
export async function storeUpdate(
  db: Database,
  update: PreparedUpdate,
  signal?: AbortSignal,
): Promise<string | null> {
  const { basis, plan, source } = update;
  const { record } = basis;
  const { effects, notes } = plan.preview;
  if (effects.length === 0) return null;
  const summary = `Updated from ${source}: ${effects.join(', ')}.`;
  await replaceTable(db, record, plan.table, {
    signal,
    alongside(datasetId) {
      if (basisOf(db, datasetId).lastStep !== basis.lastStep)
        throw new InputError('Labels changed after this preview was made. Check it again.');
      const known = classesNow(db, datasetId);
      rememberSpellings(db, datasetId, update.choices);
      const labelStep = logFindings(db, datasetId, plan);
      const addedClasses = [...classStates(db, datasetId).keys()].filter((id) => !known.has(id));
      attachImages(db, datasetId, record.rows, update.imageIds ?? []);
      const ofRegions = plan.table.origin.extractor?.tiling
        ? addRegionsFromFiles(db, datasetId, update.imageIds ?? [])
        : [];
      if (record.labelName === null && plan.findings.length > 0) nameLabel(db, datasetId, update.labelName);
      const changeId = logChange(db, datasetId, record.tableId, {
        summary,
        details: { labelStep, addedClasses },
      });
      addImportNotes(
        db,
        datasetId,
        source,
        { Update: [summary, ...notes, ...ofRegions], ...update.notes },
        changeId,
      );
    },
  });
  return summary;
}

/** What an update is planned against. */
export const updateTarget = (db: Database, datasetId: number) => ({
  curated: loadCurated(db, datasetId),
  known: everyImage(db, datasetId).map(({ name, sha256, hash }): NamedImage => ({
    path: name,
    sha256,
    hash,
  })),
});

/** There is no update while the reading has a question open. */
export async function prepareTableUpdate(
  { db, pool }: Pick<Session, 'db' | 'pool'>,
  datasetId: number,
  file: TableSource,
  choices: UpdateChoices,
  signal?: AbortSignal,
): Promise<{ reading: ImportPreview; update?: PreparedUpdate }> {
  const basis = basisOf(db, datasetId);
  const input = { ...file, choices, ...updateTarget(db, datasetId) };
  const { reading, plan, labelName } = await pool.run('updates/table', input, { signal, urgent: true });
  const notes = { Notes: textsOf(reading.warnings) };
  return { reading, update: plan && { basis, plan, choices, labelName, notes, source: basename(file.path) } };
}
