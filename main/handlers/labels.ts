import type { Handlers } from '@core/contract';
import type { labelsContract } from '@core/contract/labels';
import { InputError } from '@core/errors';
import { isOpen } from '@core/labelling/opinions';
import type { QueuedCase } from '@core/labelling/queues';
import { range } from '@core/numbers';
import { listClasses } from '../store/classes';
import { useFairOrder } from '../store/fair-orders';
import { latestEntries } from '../store/label-log';
import { activeReader, ensureReader, listReaders, readerNames } from '../store/readers';
import { blindRead, blindRowsLeft } from '../workflows/labelling/blind-read';
import { caseLines, caseViews, classProfiles, searchCases } from '../workflows/labelling/cases';
import {
  addClass,
  deleteClass,
  editClass,
  mergeClass,
  mergedClasses,
  separateClass,
} from '../workflows/labelling/classes';
import {
  acceptSuggestions,
  markCases,
  noteCase,
  openRound,
  revertStep,
  visibleEntries,
} from '../workflows/labelling/marking';
import { queueByModel } from '../workflows/labelling/model-queue';
import { overruledCases, storedQueues, unlabelledTest } from '../workflows/labelling/queues';
import { learnableCases, refuseTestCases, withheldTest } from '../workflows/labelling/test-lock';
import type { Session } from '../workflows/session';
import { BLIND_REFUSAL } from './guards';

const INFORMATIVE_CASES = 100;
const MOST_QUEUED = 2000;
const FEATURES_IN_A_LINE = 6;
const CONFIDENT_MARGIN = 1;
/** During rapid labelling, the other screens' counts are fetched again no more often than this. */
const ANNOUNCE_MILLISECONDS = 200;

export function labelsHandlers(session: Session): Handlers<typeof labelsContract> {
  const { db, pool, jobs, changed } = session;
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

  async function informative(datasetId: number, seen: ReadonlySet<number>) {
    const waitingTest = () => {
      const isUnlabelled = unlabelledTest(db, datasetId);
      return (row: number) => isUnlabelled(row) && !seen.has(row);
    };
    const dataset = learnableCases(db, datasetId);
    const order = useFairOrder(db, datasetId);
    const request = { dataset, count: INFORMATIVE_CASES, seed: 1, order, isWaiting: waitingTest() };
    const cases = await queueByModel(pool, { ...request, queue: 'informative' });
    const stillWaiting = waitingTest();
    return {
      cases: cases.filter(({ row }) => stillWaiting(row)),
      total: range(dataset.rows).filter(stillWaiting).length,
    };
  }

  async function suspect(datasetId: number): Promise<QueuedCase[]> {
    const dataset = learnableCases(db, datasetId);
    const cases = await jobs.run({ title: 'Checking the labels' }, ({ signal }) =>
      queueByModel(pool, { dataset, queue: 'suspect', count: dataset.rows, seed: 1 }, signal),
    );
    const entries = latestEntries(db, datasetId);
    return cases.filter(({ row }) => entries.get(row)?.queue !== 'suspect');
  }

  async function suggestions(datasetId: number, rows: readonly number[]) {
    openRound(db, datasetId, rows);
    refuseTestCases(db, datasetId, rows);
    const classes = listClasses(db, datasetId);
    const dataset = learnableCases(db, datasetId);
    const found = await pool.run('labelling/suggest', { dataset, rows }, { urgent: true });
    return found.map(({ row, label, margin, similar }) => ({
      row,
      classId: classes[label].id,
      confident: margin >= CONFIDENT_MARGIN,
      similar,
    }));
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

    'labels/queue': async ({ datasetId, queue, shown }) => {
      if (queue !== 'second' && blindRead.read(db)) throw new InputError(BLIND_REFUSAL);
      const seen = new Set(shown);

      if (queue === 'informative') return informative(datasetId, seen);
      const all =
        queue === 'suspect'
          ? await suspect(datasetId)
          : queue === 'overruled'
            ? await overruledCases(session, datasetId)
            : storedQueues[queue](db, datasetId);
      const cases = all.filter(({ row }) => !seen.has(row));
      return { cases: cases.slice(0, MOST_QUEUED), total: cases.length };
    },
    'labels/cases': ({ datasetId, rows }) => caseViews(db, datasetId, rows),
    'labels/profiles': ({ datasetId }) => classProfiles(db, datasetId),
    'labels/search': ({ datasetId, filter }) => searchCases(db, datasetId, filter),
    'labels/lines': ({ datasetId, rows }) => caseLines(db, datasetId, rows, FEATURES_IN_A_LINE),

    'labels/mark': ({ datasetId, ...marking }) => {
      markCases(db, datasetId, marking);
      return saved(datasetId, marking.rows[0]);
    },
    'labels/note': ({ datasetId, row, note }) => {
      noteCase(db, datasetId, row, note);
      return saved(datasetId, row);
    },
    'labels/accept': ({ datasetId, suggestions: accepted, queue }) => {
      const rows = accepted.map(({ row }) => row);
      refuseTestCases(db, datasetId, rows);
      acceptSuggestions(db, datasetId, accepted, queue);
      return saved(datasetId, accepted[0].row);
    },
    'labels/revert': ({ datasetId, kind }) => {
      if ((blindRead.read(db)?.datasetId ?? datasetId) !== datasetId) throw new InputError(BLIND_REFUSAL);
      const classes = JSON.stringify(listClasses(db, datasetId));
      const reverted = revertStep(db, datasetId, kind);
      if (JSON.stringify(listClasses(db, datasetId)) !== classes) changed('datasets');
      announce();
      return reverted;
    },

    'labels/suggest': async ({ datasetId, row }) => {
      const suggestion = (await suggestions(datasetId, [row])).at(0);
      if (!suggestion) return null;
      const rows = suggestion.similar.map((near) => near.row);
      const lines = caseLines(db, datasetId, rows);
      return {
        ...suggestion,
        similar: lines.map((line, i) => ({ ...line, similarity: suggestion.similar[i].similarity })),
      };
    },
    'labels/suggestMany': async ({ datasetId, rows }) => {
      const labelOf = visibleEntries(db, datasetId, 1);
      const isWithheld = withheldTest(db, datasetId);
      const open = rows.filter((row) => isOpen(labelOf(row)) && !isWithheld(row));
      const found = open.length > 0 ? await suggestions(datasetId, open) : [];
      return found.map(({ row, classId, confident }) => ({ row, classId, confident }));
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
