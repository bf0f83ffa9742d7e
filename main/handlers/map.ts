import type { Handlers } from '@core/contract';
import { dividingColumns } from '@core/resampling/dividing-columns';
import { tableOf } from '../store/datasets';
import { latestFinishedRun } from '../store/experiments';
import { activeReader, requireReader } from '../store/readers';
import { caseMap, likeCases, mapColours, markInBulk, type Layouts } from '../workflows/labelling/map';
import { suggestionsSeen } from '../workflows/labelling/marking';
import type { Session } from '../workflows/session';

const MOST_COLUMNS = 30;

export function mapHandlers(session: Session): Handlers<'map'> {
  const { db } = session;
  const layouts: Layouts = new Map();
  return {
    'map/layout': ({ datasetId }) => caseMap(session, layouts, datasetId),
    'map/colourings': ({ datasetId }) => {
      const columns = tableOf(db, datasetId).columns.filter(({ info, role }) => !info && role !== 'ignored');
      return {
        columns: dividingColumns({ columns })
          .flatMap(({ name, values }) => (values ? name : []))
          .slice(0, MOST_COLUMNS),
        run: latestFinishedRun(db, datasetId)?.name ?? null,
        agreed: suggestionsSeen(datasetId, activeReader.read(db)?.readerId ?? 0).read(db) !== null,
      };
    },
    'map/agreeToSuggestions': ({ datasetId }) => {
      const seen = suggestionsSeen(datasetId, requireReader(db).readerId);
      seen.write(db, seen.read(db) ?? []);
    },
    'map/colours': ({ datasetId, by }) => mapColours(session, datasetId, by),
    'map/like': ({ datasetId, row }) => likeCases(session, datasetId, row),
    'map/mark': (request) => markInBulk(db, request),
  };
}
