import { isDeepStrictEqual } from 'node:util';
import type { Database } from 'better-sqlite3';
import { ranked } from '@core/cautions';
import type { ExperimentLine, ExperimentRecord, Reproducibility } from '@core/contract/experiments';
import { columnNamed } from '@core/data/dataset';
import { withholdingReasons, withoutIdentifiers } from '@core/data/disclosure';
import { durationColumn } from '@core/data/follow-up';
import { recipeOf, withRecipe } from '@core/data/recipe';
import { isSurroundings } from '@core/data/surroundings';
import { InputError } from '@core/errors';
import { withSampleColumn } from '@core/experiment/planning/label-record';
import type { Spec } from '@core/experiment/planning/spec';
import { heldOutCases, type ExperimentResult } from '@core/experiment/results/result';
import { readResult } from '@core/experiment/results/upgrades';
import { mergeOptions, toRemember, valueRulesOf } from '@core/formats/remembered-options';
import { methodsTitle } from '@core/models/summary';
import { pickFields } from '@core/pick';
import { APP_VERSION } from '@core/product';
import { disclosedSpec } from '@core/report/disclosed';
import { parseCondition } from '@core/resampling/test-set';
import { studyKinds } from '@core/studies/registry';
import type { StudyResult } from '@core/studies/result';
import { listClasses } from '../../store/classes';
import { currentLabels, tableOf } from '../../store/datasets';
import { loadStudyResult, storedAlike, storedResult } from '../../store/experiment-results';
import {
  createExperiment,
  experimentRecord,
  frozenSnapshot,
  isFinished,
  labelsHash,
  listExperiments,
  loadSnapshot,
  runningExperiments,
  setHidden,
} from '../../store/experiments';
import { freezeRegions } from '../../store/slide-regions';
import type { Session } from '../session';

const LONGEST_NAME = 200;

/** Reading this much takes less time than starting a worker. */
const MOST_BYTES_READ_HERE = 1024 ** 2;

type Reader = Pick<Session, 'db' | 'pool'>;

/** As it was stored, without what `openResult` adds. */
export async function readStoredResult(
  { db, pool }: Reader,
  experimentId: number,
): Promise<ExperimentResult> {
  const stored = await storedResult(db, experimentId, 'run');
  if (stored.json.length <= MOST_BYTES_READ_HERE)
    return readResult(JSON.parse(stored.json.toString()), stored.cautions);
  return pool.run('experiments/readResult', stored, { urgent: true });
}

/** What another release ran is held to today's evidence. Answers that were given since then count. */
async function withLateCautions<Result extends Pick<ExperimentResult, 'cautions'>>(
  { db, pool }: Reader,
  experimentId: number,
  result: Result,
  spec: Spec,
  units = new Map<number, number>(),
): Promise<Result> {
  const frozen = loadSnapshot(db, experimentId);
  const { origin } = tableOf(db, experimentRecord(db, experimentId).datasetId);
  const { confirmed, notMissing, notMissingIn, oneRowEach } = valueRulesOf(recipeOf(origin).options);
  const options = mergeOptions(recipeOf(frozen.origin).options, {
    confirmed,
    notMissing,
    notMissingIn,
    oneRowEach,
  });
  // The questions are asked of the table alone, so no tile is read.
  const dataset = { ...frozen, tiles: undefined, origin: withRecipe(frozen.origin, { options }) };
  const late = await pool.run('experiments/lateCautions', [dataset, spec, units], { urgent: true });
  return { ...result, cautions: ranked(late, result.cautions) };
}

export async function openResult(session: Reader, experimentId: number): Promise<ExperimentResult> {
  const result = await readStoredResult(session, experimentId);
  if (result.appVersion === APP_VERSION) return result;
  const units = new Map(heldOutCases(result).map(({ row }) => [row, result.reference.units[row]]));
  return withLateCautions(session, experimentId, result, result.spec, units);
}

/** Tells whether an experiment's labels have changed since, reading each dataset's labels only once. */
function changeFinder(db: Database): (record: ExperimentRecord) => boolean {
  const hashes = new Map<string, string>();
  return ({ datasetId, withAccepted, labelsHash: frozen }) => {
    const key = `${datasetId} ${withAccepted}`;
    if (!hashes.has(key)) {
      const { labels } = currentLabels(db, datasetId, withAccepted);
      const regions = freezeRegions(db, datasetId);
      hashes.set(key, labelsHash({ classes: listClasses(db, datasetId), labels, regions }));
    }
    return hashes.get(key) !== frozen;
  };
}

export function listHistory(db: Database): ExperimentLine[] {
  const hasChanged = changeFinder(db);
  return listExperiments(db).map((record) => {
    const methods =
      record.kind === 'run'
        ? methodsTitle({ ...record.spec, learner: record.headline?.learner ?? record.spec.learner })
        : `Study: ${studyKinds[record.spec.kind].title}`;
    return {
      ...pickFields(record, ['id', 'kind', 'name', 'note', 'starred', 'status']),
      ...pickFields(record, ['datasetId', 'datasetName', 'headline', 'createdAt']),
      methods,
      labelsChanged: hasChanged(record),
    };
  });
}

/** Only hides them. They are erased when the workspace is next opened. */
export function deleteExperiments(db: Database, experimentIds: readonly number[]): void {
  const running = runningExperiments(db).find(({ id }) => experimentIds.includes(id));
  if (running)
    throw new InputError(`No. ${running.id} is still running, so nothing was deleted. Cancel it first.`);
  setHidden(db, experimentIds, true);
}

/** The same spec on the same frozen table and labels, whatever has become of the dataset. */
export function createRerun(db: Database, experimentId: number): number {
  const record = experimentRecord(db, experimentId);
  const name = `Re-run of ${record.name.replace(/^Re-run of /, '')}`.slice(0, LONGEST_NAME);
  const snapshot = frozenSnapshot(db, experimentId);
  const provenance = {
    ...snapshot.provenance,
    cautions: ranked(snapshot.provenance.cautions, record.outdated),
  };
  return createExperiment(db, { ...snapshot, provenance }, { ...record, name, rerunOf: experimentId });
}

export async function reproducibilityOf(
  session: Pick<Session, 'db' | 'pool'>,
  id: number,
): Promise<Reproducibility> {
  const { db } = session;
  const record = experimentRecord(db, id);
  const { kind, status, rerunOf } = record;
  const labelsChanged = changeFinder(db)(record);
  if (rerunOf === null || status !== 'done' || !isFinished(db, rerunOf))
    return { labelsChanged, differences: null };
  if (storedAlike(db, rerunOf, id)) return { labelsChanged, differences: [] };

  const load = async (one: number) =>
    new Map(Object.entries(kind === 'run' ? await openResult(session, one) : loadStudyResult(db, one)));
  const [first, again] = await Promise.all([rerunOf, id].map(load));
  const differences = [...again.keys()].filter(
    (part) => part !== 'appVersion' && !isDeepStrictEqual(first.get(part), again.get(part)),
  );
  return { labelsChanged, differences };
}

export async function openStudyResult(session: Reader, experimentId: number): Promise<StudyResult> {
  const result = loadStudyResult(session.db, experimentId);
  return result.retiredSettings.length > 0
    ? withLateCautions(session, experimentId, result, result.study.spec)
    : result;
}

/** For the command line: the design, and only the columns that it needs, under pseudonyms. */
export function exportable(db: Database, experimentId: number) {
  const design = experimentRecord(db, experimentId);
  const own = design.kind === 'run' ? design.spec : design.spec.spec;
  const stored = loadSnapshot(db, experimentId);
  // Dates identify people, so the time between them goes in their place.
  const days = own.time !== null && own.since !== null && durationColumn(stored, { ...own, time: own.time });
  const spec: Spec = days ? { ...own, time: days.name, since: null, eventTime: null, timeUnit: 'days' } : own;
  const seen = days
    ? { ...stored, columns: [...stored.columns.filter(({ name }) => name !== days.name), days] }
    : stored;
  const divider = spec.testWhere === null ? null : parseCondition(seen, spec.testWhere).column;
  if (disclosedSpec(spec, seen) !== spec && divider && withholdingReasons(seen)(divider))
    throw new InputError(
      `This run’s test set is told by "${divider.name}", which identifies people. Lock that test set instead, and run again.`,
    );
  const needed = [
    divider?.name,
    spec.time,
    spec.leaveOut,
    spec.baselineScore,
    seen.columns.find(isSurroundings)?.name,
    ...spec.baseline,
    ...spec.predictors,
    ...spec.keep,
  ].flatMap((name) => (name ? columnNamed(seen, name).name : []));
  const nameless = withoutIdentifiers(seen, needed);
  const columns = nameless.columns.filter(
    ({ name, role }) => (role !== 'metadata' && role !== 'ignored') || needed.includes(name),
  );
  const { confirmed, event, notMissing, notMissingIn, oneRowEach } = valueRulesOf(
    recipeOf(seen.origin).options,
  );
  const origin = withRecipe(seen.origin, {
    options: toRemember({ confirmed, event, notMissing, notMissingIn, oneRowEach }),
  });
  const dataset = { ...nameless, columns, origin };
  const sampled = withSampleColumn(dataset, frozenSnapshot(db, experimentId).provenance);
  return { spec: design.kind === 'run' ? spec : { ...design.spec, spec }, dataset: sampled };
}
