import { isDeepStrictEqual } from 'node:util';
import type { Database } from 'better-sqlite3';
import type { ExperimentRecord } from '@core/contract/experiments';
import type { HistoryItem, Standing } from '@core/contract/history';
import { InputError } from '@core/errors';
import { methodsTitle } from '@core/models/summary';
import { studyKinds } from '@core/studies/registry';
import { listClasses } from './classes';
import { currentLabels } from './datasets';
import { loadResult, loadStudyResult } from './experiment-results';
import { frozenSnapshot, labelsHash } from './experiment-snapshots';
import { createExperiment, experimentRecord, listExperiments } from './experiments';
import { now } from './workspace';

const LONGEST_NAME = 200;

/** Tells whether an experiment's labels have changed since, reading each dataset's labels only once. */
function changeFinder(db: Database): (record: ExperimentRecord) => boolean {
  const hashes = new Map<string, string>();
  return ({ datasetId, withAccepted, labelsHash: frozen }) => {
    const key = `${datasetId} ${withAccepted}`;
    if (!hashes.has(key)) {
      const { labels } = currentLabels(db, datasetId, withAccepted);
      hashes.set(key, labelsHash({ classes: listClasses(db, datasetId), labels }));
    }
    return hashes.get(key) !== frozen;
  };
}

export function listHistory(db: Database): HistoryItem[] {
  const hasChanged = changeFinder(db);
  return listExperiments(db).map((record) => {
    const { id, kind, name, note, starred, status, datasetId, datasetName, headline, createdAt } = record;
    const methods =
      record.kind === 'run' ? methodsTitle(record.spec) : `Study: ${studyKinds[record.spec.kind].title}`;
    return {
      id,
      kind,
      name,
      note,
      starred,
      status,
      datasetId,
      datasetName,
      headline,
      createdAt,
      methods,
      labelsChanged: hasChanged(record),
    };
  });
}

export function editExperiment(
  db: Database,
  experimentId: number,
  changes: Partial<Pick<ExperimentRecord, 'name' | 'note' | 'starred'>>,
): void {
  const before = experimentRecord(db, experimentId);
  const { name = before.name, note = before.note, starred = before.starred } = changes;
  db.prepare('UPDATE experiment SET name = ?, note = ?, starred = ? WHERE id = ?').run(
    name,
    note,
    Number(starred),
    experimentId,
  );
}

const AMONG = 'id IN (SELECT value FROM json_each(?))';

/** Only hides them. They are erased when the workspace is next opened. */
export function deleteExperiments(db: Database, experimentIds: readonly number[]): void {
  const ids = JSON.stringify(experimentIds);
  const running = db
    .prepare(`SELECT id FROM experiment WHERE status = 'running' AND ${AMONG}`)
    .pluck()
    .get(ids);
  if (running)
    throw new InputError(`No. ${running} is still running, so nothing was deleted. Cancel it first.`);
  db.prepare(`UPDATE experiment SET deleted_at = ? WHERE ${AMONG}`).run(now(), ids);
}

export function restoreExperiments(db: Database, experimentIds: readonly number[]): void {
  db.prepare(`UPDATE experiment SET deleted_at = NULL WHERE ${AMONG}`).run(JSON.stringify(experimentIds));
}

/** The same spec on the same frozen table and labels, whatever has become of the dataset. */
export function createRerun(db: Database, experimentId: number): number {
  const record = experimentRecord(db, experimentId);
  const name = `Re-run of ${record.name.replace(/^Re-run of /, '')}`.slice(0, LONGEST_NAME);
  return createExperiment(db, frozenSnapshot(db, experimentId), { ...record, name, rerunOf: experimentId });
}

function rerunDifferences(db: Database, { id, kind, status, rerunOf }: ExperimentRecord): string[] | null {
  const finished = db.prepare(
    "SELECT 1 FROM experiment WHERE id = ? AND status = 'done' AND deleted_at IS NULL",
  );
  if (rerunOf === null || status !== 'done' || !finished.get(rerunOf)) return null;
  const load = kind === 'run' ? loadResult : loadStudyResult;
  const [first, again] = [rerunOf, id].map((one) => new Map(Object.entries(load(db, one))));
  return [...again.keys()].filter(
    (part) => part !== 'appVersion' && !isDeepStrictEqual(first.get(part), again.get(part)),
  );
}

export function standingOf(db: Database, experimentId: number): Standing {
  const record = experimentRecord(db, experimentId);
  return { labelsChanged: changeFinder(db)(record), differences: rerunDifferences(db, record) };
}
