import type { Database } from 'better-sqlite3';
import { namesOf } from '@core/formats/raw-table';
import { listClasses } from '../../store/classes';
import { addRegion } from '../../store/slide-regions';
import { regionsFromFile } from '../../store/slide-sources';
import { ensureClass } from '../labelling/classes';
import { regionClasses } from './slides';

/** Stores the labelled regions that came with slides which have just joined a dataset. Gives what there is to say. */
export function addRegionsFromFiles(db: Database, datasetId: number, imageIds: readonly number[]): string[] {
  const { classes, labelOf, notes } = regionClasses(namesOf(listClasses(db, datasetId)));
  for (const imageId of imageIds)
    for (const region of regionsFromFile(db, imageId)) {
      const name = classes[labelOf(region)] as string | undefined;
      if (name)
        addRegion(db, imageId, {
          classId: ensureClass(db, datasetId, name),
          rings: region.rings,
          readerId: null,
        });
    }
  return notes();
}
