import type { Handlers } from '@core/contract';
import { regionOfTiles } from '@core/imaging/slides/geojson';
import { tileGeoJson } from '@core/models/tile-scores';
import { listClasses } from '../store/classes';
import { loadImage } from '../store/images';
import { readerNames, requireReader } from '../store/readers';
import { addRegion, regionRings, setRemover, standingRegions } from '../store/slide-regions';
import { slideRecord } from '../store/slides';
import { stillThere } from '../store/sql';
import { requireClass } from '../workflows/labelling/classes';
import type { Session } from '../workflows/session';
import { shownSlide, slideView } from '../workflows/slides/judged-slides';
import { isInPlace, locateSlides } from '../workflows/slides/slide-files';

export function slidesHandlers(session: Session): Handlers<'slides'> {
  const { db, jobs, files } = session;
  const slideOf = (imageId: number) => stillThere('slide', slideRecord(db, imageId));

  return {
    'slides/get': ({ imageId }) => slideView(slideOf(imageId)),
    'slides/isInPlace': ({ source }) => isInPlace(session, source),
    'slides/locate': (request) =>
      jobs.run({ title: 'Finding slides' }, (job) => locateSlides(session, request, job)),

    'slides/regions': ({ imageId }) => {
      const { datasetId, row } = loadImage(db, imageId);
      const [classes, nameOf] = [listClasses(db, datasetId), readerNames(db)];
      const regions = standingRegions(db, datasetId)
        .filter((region) => region.row === row)
        .map(({ id, label, readerId, drawnAt }) => ({
          ...{ ...classes[label], id, drawnAt, rings: regionRings(db, id) },
          reader: readerId === null ? null : nameOf(readerId),
        }));
      const holders = regionOfTiles(slideOf(imageId).tiles, regions);
      return regions.map((region) => ({ ...region, tiles: holders.filter((one) => one === region).length }));
    },
    'slides/draw': ({ imageId, classId, ring }) => {
      slideOf(imageId);
      requireClass(db, loadImage(db, imageId).datasetId, classId);
      return {
        regionId: addRegion(db, imageId, { classId, rings: [ring], readerId: requireReader(db).readerId }),
      };
    },
    'slides/setRemoved': ({ regionId, removed }) =>
      setRemover(db, regionId, removed ? requireReader(db).readerId : null),

    // A slide's name may be its patient's, so neither the file nor its name holds it.
    'slides/exportScores': ({ key }) =>
      files.save('Tile scores', 'geojson', () => tileGeoJson(shownSlide(db, key))),
  };
}
