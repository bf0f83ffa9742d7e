// How far the labelling has come. A pack's reader is told nothing, and the locked test set takes no part.
import type { Database } from 'better-sqlite3';
import type { ClassCounts } from '@core/contract/labels';
import { sum } from '@core/numbers';
import { listClasses } from '../../store/classes';
import { currentLabels, loadDataset } from '../../store/datasets';
import { receivedPack } from '../../store/packs';
import { pickedRows } from '../experiments/snapshot';
import type { Session } from '../session';
import { learnableCases, withheldTest } from './test-lock';

export function classCounts(db: Database, datasetId: number): ClassCounts | null {
  if (receivedPack(db, datasetId)) return null;
  const classes = listClasses(db, datasetId);
  const { labels } = currentLabels(db, datasetId);
  const isWithheld = withheldTest(db, datasetId);
  const [counts, locked] = [classes.map(() => 0), classes.map(() => 0)];
  for (let row = 0; row < labels.length; row++)
    if (labels[row] >= 0) (isWithheld(row) ? locked : counts)[labels[row]]++;
  return {
    classes: classes.map(({ name, colour }, label) => ({ name, colour, count: counts[label] })),
    locked: sum(locked),
  };
}

export async function curveOf({ db, pool }: Session, datasetId: number) {
  if (receivedPack(db, datasetId)) return null;
  const { labels } = learnableCases(db, datasetId);
  // Every column goes along, since the open questions are asked of all of them.
  const dataset = { ...loadDataset(db, datasetId), labels };
  return pool.run('labelling/curve', { dataset, picked: pickedRows(db, datasetId, labels) });
}
