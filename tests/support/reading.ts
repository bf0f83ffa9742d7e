import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { vi } from 'vitest';
import { contract } from '@core/contract';
import { textColumn } from '@core/data/dataset';
import { range } from '@core/numbers';
import { workspaceHandlers } from '../../main/handlers';
import { JobBoard } from '../../main/jobs/board';
import { createDataset } from '../../main/workflows/datasets/create';
import { labelSheets } from '../../main/workflows/labelling/label-sheets';
import { scratchFolder } from './cli';
import { poolInThisThread } from './pool';
import { scratchWorkspace } from './workspace';

export const ROWS = range(12);
export const depthOf = (row) => 100 + row;

const paths = new Map();
/** By a pack's bytes, as if its sender had rung. */
export const passphrases = new WeakMap();
export function tokenFor(path) {
  const token = crypto.randomUUID();
  paths.set(token, path);
  return token;
}

/** Writes a file that any workspace can be given, and returns its token. */
export function chosenFile(contents, name = 'theirs.csv') {
  const path = join(scratchFolder(), name);
  writeFileSync(path, contents);
  return tokenFor(path);
}

/** A workspace behind the app's own handlers, with a reader at the keyboard. Requests go to dataset 1. */
export async function readingWorkspace(reader, original?, protection?) {
  const db = await scratchWorkspace(original, protection);
  let saved;
  const files = {
    pathOf: (token) => paths.get(token),
    save: async (name, _, contents) => {
      const made = await contents();
      saved = made[Symbol.asyncIterator] ? await buffer(made) : made;
      return name;
    },
  };
  const handlers = workspaceHandlers({
    db,
    files,
    pool: poolInThisThread(),
    jobs: new JobBoard(vi.fn()),
    changed: vi.fn(),
    emit: vi.fn(),
    printPdf: async (html) => new TextEncoder().encode(html),
  });
  const ask = async (channel, input?) => handlers[channel](contract[channel].input.parse(input));
  const call = (channel, input = {}) => ask(channel, { datasetId: 1, ...input });
  const readAs = (name, basis = 'clinical') => ask('labels/setReader', { name, basis });
  if (reader) await readAs(reader);
  return {
    ...{ db, ask, call, readAs, saved: () => saved },
    /** A verdict is a class id, a state, or the reason for an exclusion in brackets. */
    mark(rows, given, queue = 'random') {
      const verdict =
        typeof given === 'number'
          ? { state: 'labelled', classId: given }
          : given.startsWith('(')
            ? { state: 'excluded', reason: given.slice(1, -1) }
            : { state: given };
      return call('labels/mark', { rows, verdict, queue });
    },
    /** The bytes of the file that a request saves. */
    async save(channel, input) {
      await call(channel, input);
      if (channel === 'packs/save') passphrases.set(saved, (await call('packs/sent'))[0].passphrase);
      return saved;
    },
    saveAny: (channel, input) => ask(channel, input).then(() => saved),
    queued: async (queue) => (await call('labels/queue', { queue })).cases.map(({ row }) => row),
    /** An export's rows, by heading. */
    sheet(name) {
      const [headings, ...lines] = labelSheets[name](db, 1);
      return lines.map((line) => Object.fromEntries(headings.map((heading, i) => [heading, line[i]])));
    },
  };
}

/** Twelve cases, of which the first have the labels `given`: 0 is benign, with class id 1. */
export function addCases({ db }, given, withIds = true) {
  const labels = Int32Array.from(ROWS, (row) => given[row] ?? -1);
  return createDataset(db, 'Cases', 'test', {
    rows: ROWS.length,
    columns: [
      ...(withIds
        ? [
            textColumn(
              'id',
              'id',
              ROWS.map((row) => `patient-${row}`),
              'text',
            ),
          ]
        : []),
      textColumn(
        'report',
        'metadata',
        ROWS.map((row) => ['Benign', 'Malignant'][labels[row]] ?? null),
      ),
      { name: 'depth', role: 'feature', type: 'numeric', values: Float64Array.from(ROWS, depthOf) },
    ],
    labelName: 'diagnosis',
    classes: ['benign', 'malignant'],
    labels,
    origin: {},
  });
}

export const packOrder = (rows, more = {}) => ({
  title: 'Pack',
  instructions: '',
  blind: true,
  columns: ['depth'],
  cases: rows.map((row) => ({ row, queue: 'random' })),
  ...more,
});

/** A colleague with the pack open. `answer` takes the sender's rows, which it finds by their depth. */
export async function colleagueWith(pack, name) {
  const own = await readingWorkspace(name);
  await own.ask('packs/open', { file: chosenFile(pack), passphrase: passphrases.get(pack) });
  const { rows } = await own.call('datasets/get');
  const views = await own.call('labels/cases', { rows: range(rows) });
  const placeOf = (row) => views.find(({ values }) => values[0] === depthOf(row)).row;
  return {
    ...own,
    placeOf,
    answer: (senderRows, given) => own.mark(senderRows.map(placeOf), given, 'pack'),
    async send() {
      const file = chosenFile(await own.save('packs/saveReads', { reader: name }));
      await own.readAs(name);
      return { file };
    },
  };
}
