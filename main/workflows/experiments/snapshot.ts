import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import { cautioned, type Caution } from '@core/cautions';
import { cellValue, EXCLUDED, UNLABELLED } from '@core/data/dataset';
import { namesOfTimes } from '@core/data/follow-up';
import { isInBulk } from '@core/labelling/opinions';
import { indicesWhere, tabulated } from '@core/numbers';
import { pickFields } from '@core/pick';
import { fairRun } from '@core/resampling/fair-sample';
import { counted } from '@core/wording';
import { classesNow, listClasses } from '../../store/classes';
import { currentLabels, datasetRecord } from '../../store/datasets';
import { experimentRecord, labelsSeenByRuns, type Snapshot } from '../../store/experiments';
import { fairOrders } from '../../store/fair-orders';
import { inRoundOne, latestEntries, loggedBatches } from '../../store/label-log';
import { workspaceSetting } from '../../store/settings';
import { freezeRegions } from '../../store/slide-regions';
import { loadTable } from '../../store/tables';
import { classSpellings } from '../datasets/update';
import { labelProvenance } from '../labelling/provenance';
import { learnableCases, lockedTestSet, testSetInfo } from '../labelling/test-lock';

/** Whether the user says that the labels that came with the file are no random sample. */
export const fairSampleSetting = (datasetId: number) =>
  workspaceSetting(`fairSample ${datasetId}`, z.object({ importedPicked: z.boolean() }));

/** The cases that had no label until a queue or a reader brought them up. A later review does not make a case one. */
function firstReadInApp(db: Database, datasetId: number): (row: number) => boolean {
  const [NOT_YET, IN_APP, ELSEWHERE] = [0, 1, 2];
  const first = new Uint8Array(datasetRecord(db, datasetId).rows);
  for (const { entry, rows } of loggedBatches(db, datasetId).filter(inRoundOne))
    for (const row of rows) {
      if (entry.state === 'unlabelled') first[row] = NOT_YET;
      else first[row] ||= entry.queue ? IN_APP : ELSEWHERE;
    }
  return (row) => first[row] === IN_APP;
}

/** The labelled rows that are outside the fair sample. `labels` are the ones that an experiment would use. */
export function pickedRows(db: Database, datasetId: number, labels: Int32Array): number[] {
  const importedPicked = fairSampleSetting(datasetId).read(db)?.importedPicked;
  const entries = latestEntries(db, datasetId);
  const inBulk = (row: number) => labels[row] !== EXCLUDED && isInBulk(entries[row]);
  const isDecided = tabulated(
    labels.length,
    (row) => !inBulk(row) && (labels[row] !== UNLABELLED || entries[row]?.state === 'unsure'),
  );
  const isFair = new Uint8Array(labels.length);
  for (const order of fairOrders(db, datasetId)) for (const row of fairRun(order, isDecided)) isFair[row] = 1;
  const outside = indicesWhere(labels.length, (row) => labels[row] >= 0 && !isFair[row]);
  return importedPicked || outside.length === 0 ? outside : outside.filter(firstReadInApp(db, datasetId));
}

/** Whether a case's follow-up has been carried on since a run, which is reason enough for another label. */
function followedSince(db: Database, experimentId: number, datasetId: number): (row: number) => boolean {
  const run = experimentRecord(db, experimentId);
  const tables = [run.tableId, datasetRecord(db, datasetId).tableId];
  if (run.kind !== 'run' || run.spec.time === null || tables[0] === tables[1]) return () => false;
  const names = namesOfTimes(run.spec);
  const [before, now] = tables.map((id) =>
    loadTable(db, id).columns.filter(({ name }) => names.includes(name)),
  );
  return (row) =>
    now.length === before.length && now.some((one, at) => cellValue(one, row) !== cellValue(before[at], row));
}

/** Labels that were changed or excluded after a run had shown its errors. A merge of classes is no such change. */
function hindsightCaution(
  db: Database,
  datasetId: number,
  { classes, labels }: Pick<Snapshot, 'classes' | 'labels'>,
): Caution[] {
  const merged = classesNow(db, datasetId);
  const changed = new Set<number>();
  for (const seen of labelsSeenByRuns(db, datasetId)) {
    const ids = seen.classes.map(({ id }) => merged.get(id));
    const wasFollowed = followedSince(db, seen.id, datasetId);
    seen.labels.forEach(
      (label, row) =>
        label >= 0 && ids[label] !== classes[labels[row]]?.id && !wasFollowed(row) && changed.add(row),
    );
  }
  if (changed.size === 0) return [];
  return cautioned(
    'changed-labels',
    `${counted(changed.size, 'label was', 'labels were')} changed or withdrawn after an earlier run had shown which cases it got wrong. Labels that are corrected only where the model disagrees make the figures too good.`,
  );
}

export function takeSnapshot(db: Database, datasetId: number, withAccepted: boolean): Snapshot {
  const spelled = classSpellings(db, datasetId);
  const classes = listClasses(db, datasetId).map((info) => {
    const spellings = spelled.flatMap(([spelling, name]) => (name === info.name ? spelling : []));
    return spellings.length > 0 ? { ...info, spellings } : info;
  });
  const { labels } = currentLabels(db, datasetId, withAccepted);
  const tested = lockedTestSet(db, datasetId);
  const testSet = testSetInfo(db, datasetId);
  const provenance = labelProvenance(db, datasetId, withAccepted);
  return {
    datasetId,
    tableId: datasetRecord(db, datasetId).tableId,
    withAccepted,
    classes,
    labels,
    regions: freezeRegions(db, datasetId),
    provenance: {
      ...provenance,
      cautions: [
        ...provenance.cautions,
        ...hindsightCaution(db, datasetId, { classes, labels }),
        ...(testSet?.cautions ?? []),
      ],
      picked: pickedRows(db, datasetId, learnableCases(db, datasetId, withAccepted).labels),
      ...(tested &&
        testSet && {
          locked: {
            rows: tested.test,
            scoredBefore: testSet.timesScored,
            rule: pickFields(tested.lock, ['testWhere', 'testShare']),
          },
        }),
    },
  };
}
