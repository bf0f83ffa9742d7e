import type { Database } from 'better-sqlite3';
import { cautioned, type Caution } from '@core/cautions';
import { counted } from '@core/wording';
import { classesNow, listClasses } from '../../store/classes';
import { currentLabels, datasetRecord } from '../../store/datasets';
import { labelsSeenByRuns, type Snapshot } from '../../store/experiment-snapshots';
import { classSpellings } from '../datasets/curated';
import { pickedRows } from '../labelling/fair-sample';
import { labelProvenance } from '../labelling/provenance';
import { learnableCases, lockedTestSet, testSetInfo } from '../labelling/test-lock';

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
    seen.labels.forEach(
      (label, row) => label >= 0 && ids[label] !== classes[labels[row]]?.id && changed.add(row),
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
  const tested = lockedTestSet(db, datasetId)?.test;
  const testSet = testSetInfo(db, datasetId);
  const provenance = labelProvenance(db, datasetId, withAccepted);
  return {
    datasetId,
    tableId: datasetRecord(db, datasetId).tableId,
    withAccepted,
    classes,
    labels,
    provenance: {
      ...provenance,
      cautions: [
        ...provenance.cautions,
        ...hindsightCaution(db, datasetId, { classes, labels }),
        ...(testSet?.cautions ?? []),
      ],
      picked: pickedRows(db, datasetId, learnableCases(db, datasetId, withAccepted).labels),
      ...(tested && testSet && { locked: { rows: tested, scoredBefore: testSet.timesScored } }),
    },
  };
}
