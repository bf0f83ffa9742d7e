// Every kind of write, in an order in which each can follow the last, through the app's own handlers.
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { contract } from '@core/contract';
import { range } from '@core/numbers';
import { writeOutput } from '../../../main/files/io';
import { workspaceHandlers } from '../../../main/handlers';
import { JobBoard } from '../../../main/jobs/board';
import { knownPassphrases } from '../../../main/store/packs';

const loadPool = async () => (await import('../../support/pool')).poolInThisThread();

/** A file's token is its name in `inputs`. */
export function requestsTo(db, inputs) {
  let pool;
  const passphraseFile = (name) => join(inputs, `${name.split('.')[0]}.passphrase`);
  const jobs = new JobBoard(() => undefined);
  const handlers = workspaceHandlers({
    db,
    jobs,
    // Loading every operation takes longer than most writes, which need none.
    pool: { size: 1, run: async (...call) => (await (pool ??= loadPool())).run(...call) },
    files: {
      pathOf: (token) => join(inputs, FILES[Number(token.slice(-2))]),
      save: async (name, extension, contents) =>
        writeOutput(join(inputs, `${name.split(/[ ,.]/)[0]}.${extension}`), await contents()),
    },
    resources: resolve('resources'),
    emit: () => undefined,
    changed: () => undefined,
  });
  return async (channel, input?) => {
    // A pack's passphrase is passed on in a file beside it.
    const passphrase = channel === 'packs/open' && {
      passphrase: readFileSync(passphraseFile(FILES[Number(input.file.slice(-2))]), 'utf8'),
    };
    const reply = await handlers[channel](
      contract[channel].input.parse(passphrase ? { ...input, ...passphrase } : input),
    );
    if (channel === 'packs/save') writeFileSync(passphraseFile(input.title), knownPassphrases(db).at(-1)[1]);
    while (jobs.list().length > 0) await new Promise((done) => setTimeout(done, 2));
    return reply;
  };
}

const FILES = [
  'cases.csv',
  'more.csv',
  'colleague.csv',
  'images',
  'Model.json',
  'Sent.consilium-pack',
  'Sent.consilium-reads',
  'Theirs.consilium-pack',
  'external.csv',
];
const file = (name) => `00000000-0000-4000-8000-${String(FILES.indexOf(name)).padStart(12, '0')}`;
const cases = { datasetId: 1 };
const QUICK = { selector: 'pearson', learner: 'svm', features: 2, folds: 3, repeats: 1 };
const send = (channel, input?) => (call) => call(channel, input);
const mark = (rows, verdict, queue = 'chosen') => send('labels/mark', { ...cases, rows, verdict, queue });
const correct = (correction) => send('datasets/correct', { ...cases, correction });
const benign = { state: 'labelled', classId: 1 };

const savePack = (title) =>
  send('packs/save', {
    ...cases,
    title,
    instructions: '',
    blind: true,
    columns: ['x0'],
    cases: [10, 11, 12].map((row) => ({ row, queue: 'chosen' })),
  });

async function begin(call, reader, title) {
  await call('imports/table', { file: file('cases.csv'), options: {}, name: 'Cases' });
  await call('labels/setReader', { name: reader, basis: 'clinical' });
  await savePack(title)(call);
}

export const setUp = (call) => begin(call, 'Reader A', 'Sent');

/** In a workspace of their own, a colleague makes a pack and reads ours. */
export async function setUpColleague(call) {
  await begin(call, 'Reader D', 'Theirs');
  const pack = await call('packs/open', { file: file('Sent.consilium-pack') });
  const [{ id: classId }] = await call('classes/list', pack);
  await call('labels/mark', {
    ...pack,
    rows: [0, 1, 2],
    verdict: { state: 'labelled', classId },
    queue: 'chosen',
  });
  await call('packs/saveReads', { ...pack, reader: 'Reader D' });
}

/** What is acknowledged just before each write, unless it has a `before` of its own. */
export const labelOne = (index) => mark([100 + index], { state: 'labelled', classId: 1 + (index % 2) });

export const WRITES = {
  'import a table': { write: send('imports/table', { file: file('cases.csv'), options: {}, name: 'Again' }) },
  'update from a file': {
    write: async (call) => {
      const table = { file: file('more.csv'), options: {} };
      const { plan } = await call('updates/preview', { ...cases, table, choices: {} });
      await call('updates/apply', { planId: plan.planId });
    },
  },
  'change a role': { write: correct({ kind: 'role', columns: ['x3'], role: 'metadata' }) },
  'edit a cell': { write: correct({ kind: 'cell', row: 5, column: 'x2', text: '7.25' }) },
  'remove a case': { write: correct({ kind: 'remove', rows: [69] }) },
  'undo a removal': { write: send('datasets/undo', { ...cases, changeId: 4 }) },
  'rename a dataset': { write: send('datasets/rename', { ...cases, name: 'Renamed' }) },
  'label a case': { write: mark([70], benign) },
  'exclude a case': { write: mark([71], { state: 'excluded', reason: 'Blurred' }) },
  'write a note': { write: send('labels/note', { ...cases, row: 70, note: 'Seen twice' }) },
  'label 2,000 cases': {
    write: mark(
      range(2000).map((row) => 500 + row),
      { state: 'unsure' },
    ),
  },
  'accept suggestions': {
    write: send('labels/accept', { ...cases, suggestions: [{ row: 72, classId: 2 }], queue: 'chosen' }),
  },
  undo: { write: send('labels/revert', { ...cases, kind: 'undo' }) },
  redo: {
    before: send('labels/revert', { ...cases, kind: 'undo' }),
    write: send('labels/revert', { ...cases, kind: 'redo' }),
  },
  'add a class': { write: send('classes/add', { ...cases, name: 'other' }) },
  'edit a class': { write: send('classes/edit', { ...cases, classId: 5, name: 'rest', colour: 4 }) },
  'merge classes': { write: send('classes/merge', { ...cases, classId: 5, intoId: 1 }) },
  "import a colleague's labels": {
    write: send('review/import', {
      ...cases,
      file: file('colleague.csv'),
      choices: {},
      colleague: 'Reader B',
      overlap: 'second',
    }),
  },
  'start a blind read': { write: send('review/startBlind', { ...cases, reader: 'Reader C', cases: 5 }) },
  'finish a blind read': {
    async before(call) {
      const queue = await call('labels/queue', { ...cases, queue: 'second' });
      await mark([queue.cases[0].row], benign, 'second')(call);
    },
    write: send('review/finishBlind'),
  },
  'change the reader': {
    before: send('labels/setReader', { name: 'Reader B', basis: 'clinical' }),
    write: send('labels/setReader', { name: 'Reader A', basis: 'clinical' }),
  },
  'run an experiment': { write: send('experiments/start', { ...cases, settings: QUICK }), resumes: 1 },
  'save a model': { write: send('models/save', { experimentId: 1, name: 'Model' }) },
  'import a model': {
    before: send('models/export', { modelId: 1 }),
    write: send('models/import', { file: file('Model.json') }),
  },
  'validate a model': {
    write: send('models/apply', { modelId: 1, source: { file: file('external.csv'), options: {} } }),
  },
  'delete a validation': { write: send('models/deleteValidation', { applicationId: 1 }) },
  'rename a model': { write: send('models/rename', { modelId: 1, name: 'First' }) },
  'delete a model': { write: send('models/delete', { modelId: 2 }) },
  'annotate an experiment': { write: send('history/edit', { experimentId: 1, note: 'Kept', starred: true }) },
  'restore an experiment': {
    before: send('history/delete', { experimentIds: [1] }),
    write: send('history/restore', { experimentIds: [1] }),
  },
  'delete an experiment': { write: send('history/delete', { experimentIds: [1] }) },
  'run a study': {
    write: send('studies/start', {
      ...cases,
      kind: 'subset-size',
      settings: QUICK,
      repeats: 2,
      points: [1, 2],
    }),
    resumes: 2,
  },
  'import images': {
    slow: true,
    write: send('images/import', {
      folder: file('images'),
      labels: 'none',
      name: 'Images',
      modality: 'dermoscopy',
      extraFeatures: [],
    }),
  },
  'redraw an outline': {
    slow: true,
    write: send('images/outline', {
      imageId: 1,
      polygon: [
        [0.3, 0.3],
        [0.7, 0.3],
        [0.7, 0.7],
        [0.3, 0.7],
      ],
    }),
  },
  'state a basis': { write: send('review/stateBasis', { ...cases, basis: 'histopathology' }) },
  "bring in a pack's reads": {
    write: send('packs/bringIn', { ...cases, file: file('Sent.consilium-reads') }),
  },
  'erase a patient': { write: send('datasets/erase', { ...cases, rows: [5], deleteModels: false }) },
  'save a pack': { write: savePack('Another') },
  // Later, as a workspace that holds a colleague's pack asks for the reader's name at each start.
  'open a pack': { write: send('packs/open', { file: file('Theirs.consilium-pack') }) },
  'delete a dataset': {
    before: send('labels/setReader', { name: 'Reader A', basis: 'clinical' }),
    write: send('datasets/delete', { datasetId: 2 }),
  },
};
