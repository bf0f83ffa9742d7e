// Each change to the classes is a step of the label log, which can be undone.
import type { Database } from 'better-sqlite3';
import type { ClassInfo } from '@core/contract/datasets';
import { classKey } from '@core/data/spelling';
import { InputError } from '@core/errors';
import { isInUse, type ClassState } from '@core/labelling/undo';
import { LIMITS } from '@core/limits';
import {
  classChanges,
  classesNow,
  classStates,
  insertClass,
  listClasses,
  setClassState,
  withClassChanges,
} from '../../store/classes';
import { appendStep, latestEntries } from '../../store/label-log';
import { receivedPack } from '../../store/packs';
import { activeReader, readerNames } from '../../store/readers';
import { caseReads } from '../../store/reads';
import { standingRegions } from '../../store/slide-regions';

/**
 * By `classKey`, the class in use that each name stands for: its own name, one that it had before a rename,
 * or that of a class that was merged into it. A name in use today comes before a former one.
 */
export function classesByName(db: Database, datasetId: number): Map<string, ClassInfo> {
  const classes = listClasses(db, datasetId);
  const merged = classesNow(db, datasetId);
  const former = classChanges(db, datasetId)
    .filter(({ kind }) => kind !== 'undo')
    .map(({ classId, before }) => ({ id: classId, name: before.name }));
  const recorded = [...classStates(db, datasetId)].map(([id, { name }]) => ({ id, name }));
  return new Map(
    [...former, ...recorded, ...classes].flatMap(({ id, name }) => {
      const now = classes.find((info) => info.id === merged.get(id));
      return now ? [[classKey(name), now]] : [];
    }),
  );
}

function requireRoom(db: Database, datasetId: number): void {
  if (listClasses(db, datasetId).length >= LIMITS.classes)
    throw new InputError(`A dataset can have at most ${LIMITS.classes} classes.`);
}

function createClass(db: Database, datasetId: number, name: string, wantedColour = 0): number {
  requireRoom(db, datasetId);
  const taken = new Set(listClasses(db, datasetId).map(({ colour }) => colour));
  let colour = wantedColour;
  while (taken.has(colour)) colour++;
  return insertClass(db, datasetId, name, colour);
}

/** The id of the class that this name stands for: see `classesByName`. It is added if it is new. */
export function ensureClass(db: Database, datasetId: number, name: string, wantedColour = 0): number {
  return (
    classesByName(db, datasetId).get(classKey(name))?.id ?? createClass(db, datasetId, name, wantedColour)
  );
}

export function requireClass(db: Database, datasetId: number, classId: number): ClassState {
  const state = classStates(db, datasetId).get(classId);
  if (!state || !isInUse(state)) throw new InputError('That class is no longer in the dataset.');
  return state;
}

function requireFreeName(
  db: Database,
  datasetId: number,
  name: string,
  remedy: string,
  ownId?: number,
): void {
  const other = listClasses(db, datasetId).find(
    (info) => info.id !== ownId && classKey(info.name) === classKey(name),
  );
  if (other) throw new InputError(`There is already a class "${other.name}". ${remedy}`);
}

function classStep(db: Database, datasetId: number, change: () => unknown): void {
  if (receivedPack(db, datasetId))
    throw new InputError(
      'The classes of a reading pack are its sender’s. If none fits a case, mark it unsure and leave a note.',
    );
  withClassChanges(db, datasetId, () => {
    change();
    return appendStep(db, datasetId, { kind: 'classes', readerId: activeReader.read(db)?.readerId }, []);
  });
}

export function addClass(db: Database, datasetId: number, name: string): void {
  requireFreeName(db, datasetId, name, 'Choose another name.');
  classStep(db, datasetId, () => createClass(db, datasetId, name));
}

export function editClass(db: Database, datasetId: number, { id, name, colour }: ClassInfo): void {
  const state = requireClass(db, datasetId, id);
  requireFreeName(db, datasetId, name, 'Choose another name, or merge the two.', id);
  if (name !== state.name || colour !== state.colour)
    classStep(db, datasetId, () => setClassState(db, id, { ...state, name, colour }));
}

/** The labels of `classId` count as `intoId` from now on. The log keeps the class that each was given. */
export function mergeClass(db: Database, datasetId: number, classId: number, intoId: number): void {
  const state = requireClass(db, datasetId, classId);
  requireClass(db, datasetId, intoId);
  if (classId === intoId) throw new InputError('Choose another class to merge into.');
  classStep(db, datasetId, () => setClassState(db, classId, { ...state, mergedInto: intoId }));
}

/** The classes that can be separated again, each with the class that it counts as. */
export function mergedClasses(db: Database, datasetId: number): { id: number; name: string; into: string }[] {
  const states = classStates(db, datasetId);
  return [...classesNow(db, datasetId)].flatMap(([id, nowId]) => {
    const own = states.get(id);
    const into = states.get(nowId);
    return id !== nowId && own && into && isInUse(into) ? { id, name: own.name, into: into.name } : [];
  });
}

/** Takes back a merge, however long ago it was. */
export function separateClass(db: Database, datasetId: number, classId: number): void {
  const state = classStates(db, datasetId).get(classId);
  if (!state?.mergedInto) throw new InputError('That class is not merged into another.');
  requireFreeName(db, datasetId, state.name, 'Rename it first.');
  requireRoom(db, datasetId);
  classStep(db, datasetId, () => setClassState(db, classId, { ...state, mergedInto: null }));
}

export function deleteClass(db: Database, datasetId: number, classId: number): void {
  const state = requireClass(db, datasetId, classId);
  const merged = classesNow(db, datasetId);
  const nameOf = readerNames(db);
  const reads = [...caseReads(db, datasetId).values()].flatMap((one) => one.opinions(nameOf));
  const given = [...new Set(latestEntries(db, datasetId)), ...reads, ...standingRegions(db, datasetId)];
  if (given.some((entry) => merged.get(entry?.classId ?? 0) === classId)) {
    throw new InputError(
      `"${state.name}" is in use by labels, suggestions, regions or second reads. Merge it into another class instead.`,
    );
  }
  classStep(db, datasetId, () => setClassState(db, classId, { ...state, deleted: true }));
}
