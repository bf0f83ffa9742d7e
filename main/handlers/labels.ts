import type { Handlers } from '@core/contract';
import type { labelsContract } from '@core/contract/labels';
import { EXCLUDED, featureColumns, UNLABELLED } from '@core/data/dataset';
import { InputError } from '@core/errors';
import { isOpen } from '@core/labelling/case-reads';
import type { QueuedCase } from '@core/labelling/queues';
import { range } from '@core/numbers';
import { listClasses } from '../store/classes';
import { loadDataset } from '../store/datasets';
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
import { rememberFairOrder } from '../workflows/labelling/fair-sample';
import {
  acceptSuggestions,
  markCases,
  noteCase,
  openRound,
  revertStep,
  visibleEntries,
} from '../workflows/labelling/marking';
import { storedQueues, unlabelledTest } from '../workflows/labelling/queues';
import { refuseTestCases, withheldRows, withoutTestSet } from '../workflows/labelling/test-lock';
import type { Session } from '../workflows/session';
import { BLIND_REFUSAL } from './guards';

const INFORMATIVE_CASES = 100;
const MOST_QUEUED = 2000;
const FEATURES_IN_A_LINE = 6;
const CONFIDENT_MARGIN = 1;
/** During rapid labelling, the other screens' counts are fetched again no more often than this. */
const ANNOUNCE_MILLISECONDS = 200;

export function labelsHandlers({ db, pool, jobs, changed }: Session): Handlers<typeof labelsContract> {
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

  function learnable(datasetId: number) {
    const dataset = loadDataset(db, datasetId);
    if (featureColumns(dataset).length === 0)
      throw new InputError('The dataset has no feature for a model to go by. Use the random queue.');
    return { ...dataset, labels: withoutTestSet(db, datasetId, dataset.labels) };
  }

  async function informative(datasetId: number, seen: ReadonlySet<number>) {
    const waitingTest = () => {
      const isUnlabelled = unlabelledTest(db, datasetId);
      return (row: number) => isUnlabelled(row) && !seen.has(row);
    };
    const [dataset, isWaiting] = [learnable(datasetId), waitingTest()];
    // Unsure cases and accepted suggestions have been before a reader already.
    const labels = dataset.labels.map((label, row) =>
      label === UNLABELLED && !isWaiting(row) ? EXCLUDED : label,
    );
    const request = {
      dataset: { ...dataset, labels },
      queue: 'informative',
      count: INFORMATIVE_CASES,
      seed: 1,
    } as const;
    const cases = await pool.run('labelling/queue', request, { urgent: true });
    const stillWaiting = waitingTest();
    return {
      cases: cases.filter(({ row }) => stillWaiting(row)),
      total: range(dataset.rows).filter(stillWaiting).length,
    };
  }

  async function suspect(datasetId: number): Promise<QueuedCase[]> {
    const dataset = learnable(datasetId);
    const cases = await jobs.run({ title: 'Checking the labels' }, ({ signal }) =>
      pool.run(
        'labelling/queue',
        { dataset, queue: 'suspect', count: dataset.rows, seed: 1 },
        { signal, urgent: true },
      ),
    );
    const entries = latestEntries(db, datasetId);
    return cases.filter(({ row }) => entries.get(row)?.queue !== 'suspect');
  }

  async function suggestions(datasetId: number, rows: readonly number[]) {
    openRound(db, datasetId, rows);
    refuseTestCases(db, datasetId, rows);
    const classes = listClasses(db, datasetId);
    const found = await pool.run(
      'labelling/suggest',
      { dataset: learnable(datasetId), rows },
      { urgent: true },
    );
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
    'labels/setReader': ({ name, basis }) => {
      db.transaction(() => activeReader.write(db, { readerId: ensureReader(db, name), basis }))();
      changed('labels');
    },

    'labels/queue': async ({ datasetId, queue, shown }) => {
      if (queue !== 'second' && blindRead.read(db)) throw new InputError(BLIND_REFUSAL);
      const seen = new Set(shown);
      rememberFairOrder(db, datasetId);
      if (queue === 'informative') return informative(datasetId, seen);
      const all = queue === 'suspect' ? await suspect(datasetId) : storedQueues[queue](db, datasetId);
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
      refuseTestCases(
        db,
        datasetId,
        accepted.map(({ row }) => row),
      );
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
      const lines = caseLines(
        db,
        datasetId,
        suggestion.similar.map((near) => near.row),
      );
      return {
        ...suggestion,
        similar: lines.map((line, i) => ({ ...line, similarity: suggestion.similar[i].similarity })),
      };
    },
    'labels/suggestMany': async ({ datasetId, rows }) => {
      const labelOf = visibleEntries(db, datasetId, 1);
      const withheld = withheldRows(db, datasetId);
      const open = rows.filter((row) => isOpen(labelOf(row)) && !withheld.has(row));
      const found = open.length > 0 ? await suggestions(datasetId, open) : [];
      return found.map(({ row, classId, confident }) => ({ row, classId, confident }));
    },

    'classes/list': ({ datasetId }) => listClasses(db, datasetId),
    'classes/add': ({ datasetId, name }) => {
      addClass(db, datasetId, name);
      changed('datasets');
    },
    'classes/edit': ({ datasetId, classId, name, colour }) => {
      editClass(db, datasetId, { id: classId, name, colour });
      changed('datasets');
    },
    'classes/merge': ({ datasetId, classId, intoId }) => {
      mergeClass(db, datasetId, classId, intoId);
      changed('datasets', 'labels');
    },
    'classes/merged': ({ datasetId }) => mergedClasses(db, datasetId),
    'classes/separate': ({ datasetId, classId }) => {
      separateClass(db, datasetId, classId);
      changed('datasets', 'labels');
    },
    'classes/delete': ({ datasetId, classId }) => {
      deleteClass(db, datasetId, classId);
      changed('datasets', 'labels');
    },
  };
}
