import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import { rowsWhere, UNLABELLED } from '@core/data/dataset';
import type { QueueName } from '@core/labelling/sources';
import { fairRun } from '@core/resampling/fair-sample';
import { fairOrders } from '../../store/fair-orders';
import { latestEntries } from '../../store/label-log';
import { queuedEntries } from '../../store/label-trail';
import { workspaceSetting } from '../../store/settings';

/** Whether the user says that the labels that came with the file are no random sample. */
export const fairSampleSetting = (datasetId: number) =>
  workspaceSetting(`fairSample ${datasetId}`, z.object({ importedPicked: z.boolean() }));

/** The cases that had no label until a queue or a reader brought them up. A later review does not make a case one. */
function firstReadInApp(db: Database, datasetId: number): (row: number) => boolean {
  const firstQueue = new Map<number, QueueName | null>();
  for (const { row, state, queue } of queuedEntries(db, datasetId)) {
    if (state === 'unlabelled') firstQueue.delete(row);
    else if (!firstQueue.has(row)) firstQueue.set(row, queue);
  }
  return (row) => Boolean(firstQueue.get(row));
}

/** The labelled rows that are outside the fair sample. `labels` are the ones that an experiment would use. */
export function pickedRows(db: Database, datasetId: number, labels: Int32Array): number[] {
  const importedPicked = fairSampleSetting(datasetId).read(db)?.importedPicked;
  const entries = latestEntries(db, datasetId);
  const isDecided = (row: number) => labels[row] !== UNLABELLED || entries.get(row)?.state === 'unsure';
  const fair = new Set(fairOrders(db, datasetId).flatMap((order) => fairRun(order, isDecided)));
  const outside = rowsWhere({ labels }, (label) => label >= 0).filter((row) => !fair.has(row));
  return importedPicked || outside.length === 0 ? outside : outside.filter(firstReadInApp(db, datasetId));
}
