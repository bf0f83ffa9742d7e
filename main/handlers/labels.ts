import type { Handlers } from '@core/contract';
import { InputError } from '@core/errors';
import { listClasses } from '../store/classes';
import { activeReader, ensureReader, listReaders, readerNames } from '../store/readers';
import { BLIND_REFUSAL, blindRead, blindRowsLeft } from '../workflows/labelling/blind-read';
import { caseLines, caseViews, classProfiles, searchCases } from '../workflows/labelling/cases';
import {
  addClass,
  deleteClass,
  editClass,
  mergeClass,
  mergedClasses,
  separateClass,
} from '../workflows/labelling/classes';
import { writeInTurns } from '../workflows/labelling/drafts';
import { acceptSuggestions, draftMarking, draftRevert, noteCase } from '../workflows/labelling/marking';
import { classCounts, curveOf } from '../workflows/labelling/progress';
import { queuedCases, suggestibleRows, suggestions } from '../workflows/labelling/queues';
import type { Session } from '../workflows/session';

const FEATURES_IN_A_LINE = 6;
/** During rapid labelling, the other screens' counts are fetched again no more often than this. */
const ANNOUNCE_MILLISECONDS = 200;

export function labelsHandlers(session: Session): Handlers<'labels' | 'classes'> {
  const { db, changed } = session;
  let announcing: NodeJS.Timeout | undefined;

  function announce(): void {
    announcing ??= setTimeout(() => {
      announcing = undefined;
      changed('labels');
    }, ANNOUNCE_MILLISECONDS);
  }

  function saved(datasetId: number, row: number) {
    announce();
    return caseViews(db, datasetId, [row])[0];
  }

  return {
    'labels/readerState': () => {
      const [active, blind] = [activeReader.read(db), blindRead.read(db)];
      return {
        reader: active && readerNames(db)(active.readerId),
        basis: active?.basis ?? 'clinical',
        readers: blind ? [] : listReaders(db),
        blind: blind && {
          datasetId: blind.datasetId,
          cases: blind.rows.length,
          read: blind.rows.length - blindRowsLeft(db).length,
        },
      };
    },
    'labels/setReader': ({ name, basis }) =>
      db.transaction(() => activeReader.write(db, { readerId: ensureReader(db, name), basis }))(),

    'labels/queue': (request) => queuedCases(session, request),
    'labels/counts': ({ datasetId }) => classCounts(db, datasetId),
    'labels/curve': ({ datasetId }) => curveOf(session, datasetId),
    'labels/cases': ({ datasetId, rows }) => caseViews(db, datasetId, rows),
    'labels/profiles': ({ datasetId }) => classProfiles(db, datasetId),
    'labels/search': ({ datasetId, filter }) => searchCases(db, datasetId, filter),
    'labels/lines': ({ datasetId, rows }) => caseLines(db, datasetId, rows, FEATURES_IN_A_LINE),

    'labels/mark': async ({ datasetId, ...marking }) => {
      await writeInTurns(db, () => draftMarking(db, datasetId, marking));
      return saved(datasetId, marking.rows[0]);
    },
    'labels/note': ({ datasetId, row, note }) => {
      noteCase(db, datasetId, row, note);
      return saved(datasetId, row);
    },
    'labels/accept': (request) => {
      acceptSuggestions(db, request);
      return saved(request.datasetId, request.suggestions[0].row);
    },
    'labels/revert': async ({ datasetId, kind }) => {
      if ((blindRead.read(db)?.datasetId ?? datasetId) !== datasetId) throw new InputError(BLIND_REFUSAL);
      const classes = JSON.stringify(listClasses(db, datasetId));
      const reverted = await writeInTurns(db, () => draftRevert(db, datasetId, kind));
      if (JSON.stringify(listClasses(db, datasetId)) !== classes) changed('datasets');
      announce();
      return reverted;
    },

    'labels/suggest': async ({ datasetId, row }) => {
      const suggestion = (await suggestions(session, datasetId, [row])).at(0);
      if (!suggestion) return null;
      const rows = suggestion.similar.map((near) => near.row);
      const lines = caseLines(db, datasetId, rows);
      return {
        ...suggestion,
        similar: lines.map((line, i) => ({ ...line, similarity: suggestion.similar[i].similarity })),
      };
    },
    'labels/suggestMany': async ({ datasetId, rows }) => {
      const { open, locked } = suggestibleRows(db, datasetId, rows);
      const found = open.length > 0 ? await suggestions(session, datasetId, open) : [];
      return {
        suggestions: found.map(({ row, classId, confident }) => ({ row, classId, confident })),
        locked,
      };
    },

    'classes/list': ({ datasetId }) => listClasses(db, datasetId),
    'classes/add': ({ datasetId, name }) => addClass(db, datasetId, name),
    'classes/edit': ({ datasetId, classId, name, colour }) =>
      editClass(db, datasetId, { id: classId, name, colour }),
    'classes/merge': ({ datasetId, classId, intoId }) => mergeClass(db, datasetId, classId, intoId),
    'classes/merged': ({ datasetId }) => mergedClasses(db, datasetId),
    'classes/separate': ({ datasetId, classId }) => separateClass(db, datasetId, classId),
    'classes/delete': ({ datasetId, classId }) => deleteClass(db, datasetId, classId),
  };
}
