// Erases patients, or deletes columns, from every version of a dataset and from all that was made of it.
import { basename, parse } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Database } from 'better-sqlite3';
import { readChangeDetails, type ChangeDetails } from '@core/changes/change-details';
import type { Erasure, ErasurePreview } from '@core/contract/datasets';
import { REMOVED } from '@core/data/current-cases';
import { cellValue, columnNamed, namesCases, UNLABELLED, type Column } from '@core/data/dataset';
import { withholdingReasons } from '@core/data/disclosure';
import { unlessIgnored, withCells } from '@core/data/edit-column';
import { findIdentifiers } from '@core/data/identifiers';
import { caseMark, caseNames, groupCodes } from '@core/data/identity';
import { recipeOf } from '@core/data/recipe';
import { clearedCautions, redactor, spelledValues } from '@core/data/redaction';
import { InputError } from '@core/errors';
import type { TrainedModel } from '@core/experiment/model/trained-model';
import { namesOf } from '@core/formats/raw-table';
import { learnerNamed } from '@core/learners/registry';
import { application } from '@core/models/application';
import { ERASED, erasedFromModel, erasedFromValidation, type Erased } from '@core/models/erasure';
import { readStoredModel } from '@core/models/model-file';
import { summariseModel } from '@core/models/summary';
import { indicesWhere, range } from '@core/numbers';
import { toJson } from '@core/stored';
import { counted, listed } from '@core/wording';
import { inTurns, nextTurn } from '../../files/turns';
import type { Job } from '../../jobs/board';
import { logChange, loggedChanges, standingChanges } from '../../store/dataset-changes';
import { datasetRecord, tableOf, tablesOf } from '../../store/datasets';
import {
  changedMeanwhile,
  dropStagedResults,
  dropTasks,
  eraseCases,
  finishedExperiments,
  modelsOf,
  rewrite,
  stageResult,
  swapTables,
  type Place,
} from '../../store/erasure';
import { storedResult } from '../../store/experiment-results';
import { frozenSnapshot, loadSnapshot, runningExperiments } from '../../store/experiments';
import { everyImage } from '../../store/images';
import { forgetLog, loggedBatches, resealLabels } from '../../store/label-log';
import { deleteModel, loadModel, modelInfo } from '../../store/models';
import { sentPacks } from '../../store/packs';
import { sweep } from '../../store/sweep';
import { dropUnusedTables, loadTable, readAhead, storeTable, tableOutline } from '../../store/tables';
import { ensureKey } from '../models/export-model';
import type { Session } from '../session';
import { logRemoval } from './changes';

export function requireIdle(db: Database, datasetId: number): void {
  if (runningExperiments(db).some((running) => running.datasetId === datasetId))
    throw new InputError('An experiment is running on this dataset. Cancel it first.');
}

/** Each patient's cases, removed ones too. */
function casesOfPatients(db: Database, { datasetId, rows }: Erasure) {
  const table = tableOf(db, datasetId);
  if (rows.some((row) => row >= table.rows)) throw new InputError('That case is not in the dataset.');
  const patientOf = groupCodes(table);
  const patients = new Set(rows.map((row) => patientOf[row]));
  return { patients: patients.size, rows: indicesWhere(table.rows, (row) => patients.has(patientOf[row])) };
}

/** With the names that they had in earlier versions. */
function columnNames(db: Database, { datasetId, columns }: Erasure): string[] {
  const table = tableOf(db, datasetId);
  const names = columns.map((name) => columnNamed(table, name));
  if (names.some(({ info }) => info))
    throw new InputError('What was measured in images cannot be deleted. Make it metadata to leave it out.');
  const formerly = recipeOf(table.origin).formerNames.flatMap(([former, name]) =>
    columns.includes(name) ? former : [],
  );
  return [...namesOf(names), ...formerly];
}

export function previewErasure(db: Database, erasure: Erasure): ErasurePreview {
  const { datasetId } = erasure;
  const [{ patients, rows }, columns] = [casesOfPatients(db, erasure), columnNames(db, erasure)];
  const learned = modelsOf(db, datasetId).filter(({ id, experimentId }) => {
    const labels = experimentId === null ? undefined : frozenSnapshot(db, experimentId).labels;
    return (
      rows.some((row) => !labels || labels[row] >= UNLABELLED) ||
      modelInfo(db, id).features.some(({ name }) => columns.includes(name))
    );
  });
  const isErased = new Set(rows);
  return {
    cases: rows.length,
    names: rows.slice(0, 3).map(caseNames(tableOf(db, datasetId))),
    patients,
    models: learned.map(({ id, name }) => ({ id, name })),
    packs: sentPacks(db, datasetId).flatMap(({ title, cases }) =>
      cases.some(({ row }) => isErased.has(row)) ? title : [],
    ),
  };
}

/** Stores each version without them, and gathers the values that no other case has. Nothing refers to the new tables yet. */
async function blankedTables(
  db: Database,
  datasetId: number,
  rows: readonly number[],
  names: readonly string[],
) {
  const [successors, blanked] = [new Map<number, number>(), new Map<string, number>()];
  const [values, ids] = [new Set<string>(), new Set<string>()];
  for (const tableId of tablesOf(db, datasetId)) {
    const [outline, table] = [tableOutline(db, tableId), loadTable(db, tableId)];
    const own = rows.filter((row) => row < table.rows);
    await readAhead(table.columns);
    const kinds = findIdentifiers(table);
    const reasonFor = withholdingReasons(table);
    const keys = outline.columns.map(({ cellsId, name }) => `${cellsId} ${names.includes(name)}`);
    const blank = (column: Column, j: number) => {
      const isDeleted = names.includes(column.name);
      const role = isDeleted ? 'ignored' : column.role;
      const cellsId = blanked.get(keys[j]);
      if (cellsId !== undefined) return { ...outline.columns[j], role, cellsId };
      const after = isDeleted
        ? unlessIgnored({ ...column, role })
        : withCells(column, table.rows, new Map(own.map((row) => [row, null])));
      if (reasonFor(column) !== null) {
        const spelled = (one: Column, among: readonly number[]) =>
          spelledValues(one, among, kinds.get(one.name));
        const others = new Set(spelled(after, range(table.rows)));
        for (const value of spelled(column, isDeleted ? range(table.rows) : own))
          if (!others.has(value)) values.add(value);
      }
      if (namesCases(role)) for (const id of spelledValues(column, own)) ids.add(id);
      return after;
    };
    const columns: ReturnType<typeof blank>[] = [];
    await inTurns(table.columns, (column) => columns.push(blank(column, columns.length)));
    const removed = [...new Set([...(outline.removed ?? []), ...own])].sort((a, b) => a - b);
    const successor = await storeTable(db, { ...outline, columns, removed }, (id) => id);
    tableOutline(db, successor).columns.forEach(({ cellsId }, j) => blanked.set(keys[j], cellsId));
    successors.set(tableId, successor);
  }
  return { successors, values, ids: [...ids] };
}

/** What a later update knows them by: their ids or else all their values, also as they were before a correction. */
function caseMarks(db: Database, datasetId: number, rows: readonly number[]): ChangeDetails['erased'] {
  const edits = standingChanges(db, datasetId).flatMap(({ details }) => details.edits);
  const [table, secret] = [tableOf(db, datasetId), ensureKey(db)];
  const where = (test: (column: Column) => boolean) =>
    table.columns.flatMap((column, j) => (test(column) ? j : []));
  const naming = where(({ role }) => namesCases(role)).map((j) => [j]);
  return (naming.length > 0 ? naming : [where(({ role }) => role !== 'ignored')]).map((columns) => {
    const spellings = rows.flatMap((row) => {
      const now = columns.map((j) => cellValue(table.columns[j], row));
      const first = columns.map((j) => edits.find((edit) => edit.row === row && edit.column === j));
      return [now, first.map((edit, at) => (edit ? edit.from : now[at]))];
    });
    const filled = spellings.filter((cells) => cells.some((cell) => cell !== null));
    return { columns, marks: [...new Set(filled.map((cells) => caseMark(secret, cells)))] };
  });
}

/** Their notes and reasons, but for those that other cases have too, and the names of their images. */
function typedValues(db: Database, datasetId: number, isErased: ReadonlySet<number>): string[] {
  const noted = loggedBatches(db, datasetId).filter(({ entry }) => entry.note);
  const shared = new Set(
    noted.filter(({ rows }) => rows.some((row) => !isErased.has(row))).map(({ entry }) => entry.note),
  );
  const images = everyImage(db, datasetId).filter(({ row }) => isErased.has(row));
  return [
    ...noted.flatMap(({ entry: { note } }) => (note && !shared.has(note) && note !== REMOVED ? note : [])),
    ...images.flatMap(({ name, path }) => [name, path, basename(name), parse(name).name]),
  ];
}

function eraseFromChanges(
  db: Database,
  datasetId: number,
  erased: Erased,
  positions: readonly number[],
): void {
  const isErased = new Set(erased.rows);
  const images = new Set(everyImage(db, datasetId).flatMap(({ id, row }) => (isErased.has(row) ? id : [])));
  const touched = new Set<number | null>();
  rewrite(db, datasetId, 'changeDetails', (text, id) => {
    const details = readChangeDetails(JSON.parse(text));
    const edits = details.edits.filter(
      ({ row, column }) => !isErased.has(row) && !positions.includes(column),
    );
    const outlines = details.outlines.filter(({ imageId }) => !images.has(imageId));
    if (
      edits.length < details.edits.length ||
      outlines.length < details.outlines.length ||
      details.removed.some((row) => isErased.has(row))
    )
      touched.add(id);
    const marked = details.erased.filter(({ columns }) => !columns.some((j) => positions.includes(j)));
    return JSON.stringify({ ...details, edits, outlines, erased: marked });
  });
  for (const { id, reverts } of loggedChanges(db, datasetId)) if (touched.has(reverts)) touched.add(id);
  rewrite(db, datasetId, 'changeSummaries', (text, id) =>
    touched.has(id) ? 'A change to what has since been erased.' : text,
  );
}

/** An SVM's support vectors are its cases' values. So a run whose model learned from what goes keeps a copy that holds none. */
async function copiedModels(
  { db, pool }: Session,
  datasetId: number,
  { rows, columns }: Omit<Erased, 'values'>,
  { signal, progress }: Job,
) {
  const copies = new Map<number, TrainedModel>();
  const runs = finishedExperiments(db, datasetId).filter(({ kind }) => kind === 'run');
  for (const [done, { id }] of runs.entries()) {
    progress(done / runs.length);
    const { model, final, reference } = await pool.run(
      'experiments/readResult',
      await storedResult(db, id, 'run'),
      { signal },
    );
    const learned =
      rows.some((row) => reference.truth[row] >= UNLABELLED) ||
      model.pipeline.encoders.some(({ name }) => columns.includes(name));
    if (!learned || model.copy || !learnerNamed(model.pipeline.learner).heldCases) continue;
    const source = {
      trainedOn: final.labelled + final.unlabelled,
      table: loadSnapshot(db, id),
      key: ensureKey(db),
    };
    const copy = await pool.run('models/withoutCases', { model, ...source }, { signal });
    if (!copy)
      throw new InputError(
        `Run No. ${id} has too few patients for its model to be parted from them. Delete that run, restart, and erase again.`,
      );
    copies.set(id, copy);
  }
  return copies;
}

const PLAIN_TEXTS: Place[] = [
  'importNotes',
  'importTopics',
  'changeSummaries',
  'labelNotes',
  'studyDetails',
  'runNames',
  'runNotes',
  'runErrors',
  'modelNames',
];
/** The keys of stored JSON under which a user's text may stand. */
const TYPED_KEYS = new Set(['testWhere', 'source', 'reason', 'text']);

function eraseFromStored(db: Database, datasetId: number, erased: Erased, ids: readonly string[]): void {
  const redact = redactor(erased.values, ERASED);
  for (const place of PLAIN_TEXTS) rewrite(db, datasetId, place, (text) => redact(text));
  const typed = (key: string, value: unknown) =>
    TYPED_KEYS.has(key) && typeof value === 'string' ? redact(value) : value;
  for (const place of ['specs', 'testLock', 'provenance'] as const)
    rewrite(db, datasetId, place, (text) => JSON.stringify(JSON.parse(text), typed));
  rewrite(db, datasetId, 'models', (text) => {
    const file = readStoredModel(JSON.parse(text));
    return JSON.stringify(
      {
        ...file,
        name: redact(file.name),
        model: erasedFromModel(file.model, erased),
        training: { ...file.training, cautions: clearedCautions(file.training.cautions, redact) },
      },
      typed,
    );
  });
  rewrite(db, datasetId, 'modelSummaries', (_, id) => JSON.stringify(summariseModel(loadModel(db, id))));
  for (const place of ['ownValidations', 'otherValidations'] as const)
    rewrite(db, datasetId, place, (text) =>
      toJson(
        erasedFromValidation(application.parse(JSON.parse(text)), erased, ids, place === 'ownValidations'),
      ),
    );
  dropTasks(db, datasetId);
}

/** What it has made ready takes effect in one transaction. It cannot be undone, and the log says only that it took place. */
export async function erase(
  session: Session,
  erasure: Erasure,
  deleteModels: boolean,
  job: Job,
): Promise<string> {
  const { db, pool } = session;
  requireIdle(db, erasure.datasetId);
  const { datasetId } = erasure;
  const before = datasetRecord(db, datasetId);
  const [{ rows, patients }, columns] = [casesOfPatients(db, erasure), columnNames(db, erasure)];
  if (rows.length + columns.length === 0) throw new InputError('Choose the cases or the columns to erase.');
  if (new Set([...before.removed, ...rows]).size === before.rows)
    throw new InputError('That would erase every case. Delete the dataset instead.');
  const positions = tableOf(db, datasetId).columns.flatMap(({ name }, j) =>
    columns.includes(name) ? j : [],
  );
  const marks = caseMarks(db, datasetId, rows);
  const finished = finishedExperiments(db, datasetId);
  const copies = await copiedModels(session, datasetId, { rows, columns }, job);
  const { successors, values, ids } = await blankedTables(db, datasetId, rows, columns);
  const summary =
    rows.length > 0
      ? `Erased ${counted(patients, 'patient')}, with ${counted(rows.length, 'case')}.`
      : `Deleted ${listed(erasure.columns.map((name) => `"${name}"`))} for good.`;
  try {
    const typed = () => typedValues(db, datasetId, new Set(rows));
    const typedBefore = typed();
    const erased = { rows, columns, values: [...values, ...typedBefore] };
    const replacements: (() => void)[] = [];
    for (const { id, kind } of finished) {
      const input = { ...(await storedResult(db, id, kind)), erased, copy: copies.get(id) };
      const result = await pool.run('datasets/eraseFromResult', input, { signal: job.signal });
      replacements.push(await stageResult(db, id, result));
    }
    await nextTurn();
    db.transaction(() => {
      if (
        datasetRecord(db, datasetId).tableId !== before.tableId ||
        !isDeepStrictEqual([finishedExperiments(db, datasetId), typed()], [finished, typedBefore]) ||
        tablesOf(db, datasetId).some((id) => !successors.has(id))
      )
        throw changedMeanwhile();
      requireIdle(db, datasetId);
      if (deleteModels) for (const { id } of previewErasure(db, erasure).models) deleteModel(db, id);
      eraseFromChanges(db, datasetId, erased, positions);
      eraseCases(db, datasetId, rows);
      for (const replace of replacements) replace();
      eraseFromStored(db, datasetId, erased, ids);
      swapTables(db, datasetId, successors);
      resealLabels(db, datasetId);
      logRemoval(db, datasetId, rows, 'erase');
      logChange(db, datasetId, null, { summary, details: { removed: rows, erased: marks } });
    })();
  } finally {
    forgetLog(db, datasetId);
    dropStagedResults(db, datasetId);
    dropUnusedTables(db, [...successors.values()]);
    await sweep(db);
  }
  return summary;
}
