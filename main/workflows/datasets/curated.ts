import type { Database } from 'better-sqlite3';
import type { CuratedDataset } from '@core/changes/update/plan';
import { EXCLUDED, UNLABELLED, type Dataset, type SetAside } from '@core/data/dataset';
import { withRecipe, type Recipe } from '@core/data/recipe';
import { classKey } from '@core/data/spelling';
import { range } from '@core/numbers';
import { classesNow, listClasses } from '../../store/classes';
import { standingChanges } from '../../store/dataset-changes';
import { loadDataset } from '../../store/datasets';
import type { LabelEntry } from '../../store/label-log';
import { classesByName } from '../labelling/classes';
import { keptEntries } from './changes';

/** The names that the classes had before they were renamed or merged, each with the class that it is now. */
export function classSpellings(db: Database, datasetId: number): Recipe['classSpellings'] {
  return [...classesByName(db, datasetId)].flatMap(([spelling, { name }]): [string, string][] =>
    spelling === classKey(name) ? [] : [[spelling, name]],
  );
}

/** A reader who cleared a label meant it; one who only left a note has not read the case. */
const isReaders = ({ readerId, accepted, state, queue }: LabelEntry) =>
  readerId !== null && !accepted && (state !== 'unlabelled' || queue !== null);

/** The dataset with all that an update must respect, or an export carry. */
export function loadCurated(db: Database, datasetId: number): CuratedDataset {
  const stored = loadDataset(db, datasetId);
  const entryOf = keptEntries(db, datasetId);
  const merged = classesNow(db, datasetId);
  const indexOf = new Map(listClasses(db, datasetId).map(({ id }, index) => [id, index]));
  const labels = new Int32Array(stored.rows).fill(UNLABELLED);
  const setAside: SetAside[] = [];
  const readRows: number[] = [];
  for (const row of range(stored.rows)) {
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
  return {
    dataset,
    readRows,
    discarded: changes.flatMap(({ removed }) => removed),
    edits: changes.flatMap(({ edits }) => edits),
  };
}
