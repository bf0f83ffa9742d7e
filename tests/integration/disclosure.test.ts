// Marked identifiers are planted, and then searched for in all that leaves the workspace by default.
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { contract } from '@core/contract';
import { savedFile } from '@core/contract/channel';
import { toCsv } from '@core/formats/csv';
import { readPack } from '@core/labelling/packs/pack-files';
import { imageCopy } from '../../main/store/images';
import { consilium, consiliumJson, scratchFile, scratchFolder } from '../support/cli';
import { datasetOfFile, syntheticCsv } from '../support/experiment';
import { writeLesionFolder } from '../support/images';
import { marksIn, PATIENTS, plantedStudy, unpacked } from '../support/planted-identifiers';
import { poolInThisThread } from '../support/pool';
import { chosenFile, readingWorkspace, tokenFor } from '../support/reading';
import { updateFrom } from '../support/updates';
import { randomKey } from '../support/workspace';

const SETTINGS = { selector: 'none', folds: 3, repeats: 1, leaveOut: null };
const SEEDS = [1, 2, 3];

async function finished({ call, ask }, channel, request) {
  const run = await call(channel, request);
  await expect
    .poll(async () => (await ask('experiments/get', run)).status, { timeout: 120_000 })
    .not.toBe('running');
  expect((await ask('experiments/get', run)).error).toBeNull();
  return run;
}

/** Notes, reasons, a correction, a run, a model and a validation on other people. */
async function usedWorkspace(seed, protection?) {
  const [ours, theirs] = [seed, seed + 30].map(plantedStudy);
  const fileOf = ({ rows }) => chosenFile(toCsv([ours.headings, ...rows]), 'cases.csv');
  const workspace = await readingWorkspace('Reader A', undefined, protection);
  const { ask, call, mark } = workspace;
  await ask('imports/table', { file: fileOf(ours), options: {}, name: 'Cases' });
  for (const { marks, row } of ours.people)
    await call('labels/note', { row, note: `Phoned ${marks.note} twice` });
  for (const { marks, row } of ours.people.slice(0, 2)) await mark([row], `(${marks.reason} withdrew)`);
  await call('datasets/correct', {
    correction: { kind: 'cell', row: ours.people[5].row, column: 'a', text: '0.5' },
  });
  const run = await finished(workspace, 'experiments/start', {
    settings: { ...SETTINGS, learner: seed % 2 ? 'logistic' : 'svm' },
  });
  await ask('history/edit', { ...run, note: `Check ${ours.people[5].marks.surname} again` });
  const { modelId } = await ask('models/save', { ...run, name: `Without ${ours.people[0].marks.surname}` });
  const { applicationId } = await ask('models/apply', {
    modelId,
    source: { file: fileOf(theirs), options: {} },
  });
  const offered = await call('packs/columns');
  const values = {
    ...{ datasetId: 1, ...run, modelId, applicationId, validationId: applicationId },
    ...{ title: 'Pack', instructions: '', blind: true, reader: 'Reader A' },
    columns: offered.flatMap(({ name, giveaway }) => (giveaway ? [] : name)),
    cases: ours.people.slice(8).map(({ row }) => ({ row, queue: 'random' })),
  };
  return { ...workspace, values, people: [...ours.people, ...theirs.people] };
}

/** Every request that a channel takes with its defaults. A field that is new must be given a value above. */
function requestsOf({ shape }, values) {
  return Object.entries(shape).reduce(
    (requests, [field, schema]) => {
      if (schema.safeParse(undefined).success) return requests;
      expect(schema.options ?? values[field], field).toBeDefined();
      return requests.flatMap((request) =>
        (schema.options ?? [values[field]]).map((value) => ({ ...request, [field]: value })),
      );
    },
    [{}],
  );
}

/** The first two save what the page drew from a document. The third is of a colleague's own workspace. The last is searched with the slides. */
const NOT_FROM_THE_DATASET = [
  'files/savePicture',
  'files/saveRows',
  'packs/saveReads',
  'slides/exportScores',
];
const EXPORTS = Object.keys(contract).filter(
  (channel) => contract[channel].output === savedFile && !NOT_FROM_THE_DATASET.includes(channel),
);

it('knows every channel that saves a file', () => {
  const sources = readdirSync('core/contract').filter((name) => name !== 'channel.ts');
  expect(
    sources.filter((name) => /\bSaved\b/.test(readFileSync(join('core/contract', name), 'utf8'))),
  ).toEqual([]);
  expect(EXPORTS).toEqual(expect.arrayContaining(['reports/save', 'models/export', 'packs/save']));
});

it.each(SEEDS)(
  'study %i has no identifier in any default export, nor in its encrypted files',
  async (seed) => {
    const { db, ask, call, saveAny, values, people } = await usedWorkspace(seed, { key: randomKey() });
    const sideFiles = readdirSync(dirname(db.name)).map((name) => join(dirname(db.name), name));
    const ofCard = await finished({ ask, call }, 'experiments/start', {
      settings: { ...SETTINGS, selector: 'card', learner: 'card', keep: ['ward'] },
    });
    const cardValues = {
      ...ofCard,
      ...(await ask('models/save', { ...ofCard, name: `Not ${people[0].marks.surname}` })),
    };
    const found = sideFiles.flatMap((path) => marksIn(readFileSync(path, 'latin1'), people));
    for (const channel of EXPORTS)
      for (const request of requestsOf(
        contract[channel].input,
        channel.endsWith('Card') ? cardValues : values,
      )) {
        const contents = await saveAny(channel, request);
        const [sent] = channel === 'packs/save' ? await call('packs/sent') : [];
        const opened = sent ? JSON.stringify(await readPack(contents, () => sent.passphrase)) : '';
        found.push(
          ...marksIn(unpacked(contents) + opened, people)
            .slice(0, 3)
            .map((mark) => `${channel} ${request.format ?? ''}: ${mark}`),
        );
      }
    expect(found, found.join()).toEqual([]);
    // The search does find them where they are asked for.
    const named = await saveAny('datasets/export', { datasetId: 1, format: 'xlsx', withIdentifiers: true });
    expect(marksIn(unpacked(named), people).length).toBeGreaterThan(5 * PATIENTS);
    expect((await ask('experiments/result', { experimentId: 1 })).final.selected.sort()).toEqual([
      'a',
      'b',
      'c',
      'd',
      'ward',
    ]);
  },
  120_000,
);

it.each(SEEDS)(
  'nothing of an erased patient of study %i is left in the file',
  async (seed) => {
    const { db, ask, call, saveAny, people } = await usedWorkspace(seed);
    await call('datasets/correct', { correction: { kind: 'remove', rows: [people[9].row] } });
    const erased = [0, 5, 7, 9].map((patient) => people[patient]);
    const inFile = (whose) => marksIn(readFileSync(db.name, 'latin1'), whose);
    expect(inFile(erased).length).toBeGreaterThan(20);
    const { metrics } = (await ask('experiments/result', { experimentId: 1 })).crossValidation;

    const rows = erased.map(({ row }) => row);
    expect(await call('datasets/erasure', { rows })).toMatchObject({
      patients: 4,
      models: [{ id: 1 }],
    });
    await call('datasets/erase', { rows, deleteModels: seed === 1 });
    expect(inFile(erased)).toEqual([]);
    expect(inFile([people[6]]).length).toBeGreaterThan(5);
    expect(await ask('models/list')).toHaveLength(seed === 1 ? 0 : 1);

    const result = await ask('experiments/result', { experimentId: 1 });
    expect(result.crossValidation.metrics).toEqual(metrics);
    expect(Boolean(result.model.copy)).toBe(result.model.pipeline.learner === 'svm');
    expect(result.predictions.flatMap((part) => [...part.rows]).filter((row) => rows.includes(row))).toEqual(
      [],
    );
    expect(unpacked(await saveAny('reports/save', { experimentId: 1, format: 'html' }))).toContain(
      'were erased',
    );
    expect(
      unpacked(await saveAny('review/export', { datasetId: 1, sheet: 'audit trail', format: 'csv' })),
    ).toContain('Erased');
    const { rows: left } = await call('datasets/get');
    for (const { id: changeId } of (await call('datasets/changes')).slice(1))
      await call('datasets/undo', { changeId });
    expect((await call('datasets/get')).rows).toBe(left);
  },
  120_000,
);

it('deletes a column from every version, and stores no ignored one from any file', async () => {
  const { headings, rows, people } = plantedStudy(3);
  const { db, ask, call } = await readingWorkspace('Reader A');
  const kinds = () =>
    new Set(marksIn(readFileSync(db.name, 'latin1'), people).map((found) => found.split(' ')[0]));
  const text = (count) => toCsv([headings, ...rows.slice(0, count)]);
  await ask('imports/table', {
    file: chosenFile(text(20)),
    options: { roles: [[headings[5], 'ignored']] },
    name: 'Cases',
  });
  await call('datasets/correct', { correction: { kind: 'name', column: headings[4], name: 'home' } });
  expect([kinds().has('phone'), kinds().has('street')]).toEqual([false, true]);
  await call('datasets/erase', { columns: ['home'], deleteModels: false });
  await updateFrom({ db, pool: poolInThisThread() }, 1, scratchFile('next.csv', text(24)));
  expect([(await call('datasets/get')).rows, kinds().has('phone'), kinds().has('street')]).toEqual([
    24,
    false,
    false,
  ]);
});

it('names no image in a report, and erases a patient’s image', async () => {
  const { folder, labels, cases } = await writeLesionFolder(scratchFolder(), { count: 12 });
  const people = cases.map((_, at) => ({ marks: { surname: `Qzv${'bcdfghklmnpr'[at]}tsk` } }));
  cases.forEach(({ image }, at) =>
    renameSync(join(folder, image), join(folder, image.replace('lesion', people[at].marks.surname))),
  );
  writeFileSync(
    labels,
    readFileSync(labels, 'utf8').replace(/lesion-0*(\d+)/g, (name, number) =>
      name.replace('lesion', people[number - 1].marks.surname),
    ),
  );
  const workspace = await readingWorkspace('Reader A');
  const { db, ask, call, saveAny } = workspace;
  await ask('images/import', {
    name: 'Photos',
    modality: 'dermoscopy',
    describe: 'measures',
    extraFeatures: [],
    folder: tokenFor(folder),
    labels: { file: tokenFor(labels), options: {} },
  });
  const run = await finished(workspace, 'experiments/start', { settings: { ...SETTINGS, learner: 'svm' } });
  for (const [channel, request] of [
    ['reports/save', { ...run, format: 'html' }],
    ['history/exportData', run],
    ['datasets/export', { datasetId: 1, format: 'csv' }],
  ])
    expect(marksIn(unpacked(await saveAny(channel, request)), people)).toEqual([]);
  const [{ id, row, name }] = await call('images/list');
  const own = people.filter(({ marks }) => name.includes(marks.surname));
  await call('datasets/erase', { rows: [row], deleteModels: true });
  expect([own.length, marksIn(readFileSync(db.name, 'latin1'), own), imageCopy(db, id, 'view')]).toEqual([
    1,
    [],
    undefined,
  ]);
}, 120_000);

it('withholds a column that the user says identifies people, until they take that back', async () => {
  const { ask, call } = await readingWorkspace('Reader A');
  await ask('imports/table', { file: chosenFile(syntheticCsv()), options: {}, name: 'Cases' });
  const withheld = [];
  for (const said of ['identifier', 'no-identifier', 'identifier']) {
    await call('datasets/correct', {
      correction: { kind: 'answer', options: { confirmed: [['site', said]] } },
    });
    withheld.push((await call('packs/columns')).find(({ name }) => name === 'site').withheld !== null);
  }
  expect(withheld).toEqual([true, false, true]);
});

describe('on the command line', () => {
  it('describes no site or category of under five patients', () => {
    const text = syntheticCsv({ unlabelled: 0 }).replace(/^(c[0-2],.*,)north/gm, '$1Lundy');
    const report = join(scratchFolder(), 'r.html');
    const { leftOut } = consiliumJson(
      'run',
      scratchFile('a.csv', text),
      '--learner',
      'logistic',
      '--folds',
      2,
      '--repeats',
      1,
      '--leave-out',
      'site',
      '--report',
      report,
    );
    expect(leftOut.map(({ cases }) => cases)).toContain(2);
    expect(readFileSync(report, 'utf8')).toContain('1 held-out site of under five patients is not described');
    expect(readFileSync(report, 'utf8')).not.toMatch(/Lundy|n = 2</);
  });

  it.each(['one-row-each.csv', 'visits.csv'])('the report and the model of %s name nobody', (name) => {
    const file = join('tests/fixtures/faults/49-identifiers', name);
    const [report, model] = ['r.html', 'm.json'].map((output) => join(scratchFolder(), output));
    consiliumJson('run', file, '--folds', 3, '--repeats', 1, '--report', report, '--save-model', model);
    const written = readFileSync(report, 'utf8') + readFileSync(model, 'utf8');
    const cells = Papa.parse(readFileSync(file, 'utf8').trim())
      .data.slice(1)
      .flatMap((row) => row.slice(0, -1));
    expect(cells.filter((cell) => cell.length > 6 && written.includes(cell))).toEqual([]);
    expect(written).not.toMatch(/nhs_number<|Surname/);
  });

  it('turns a birth date into an age', () => {
    const file = scratchFile('a.csv', 'born,seen,class\n29/02/1960,2020-02-28,a\n13/05/1971,2020-05-13,b\n');
    return datasetOfFile(file, { ageFrom: [['born', 'seen']] }).then(({ columns }) => {
      expect(columns.map(({ role }) => role)).toEqual(['ignored', 'feature', 'metadata']);
      expect([...columns[1].values]).toEqual([59, 49]);
    });
  });

  it('keeps control and direction characters from the terminal and the report', () => {
    const text = syntheticCsv({ classes: ['a\u001b[2Jb', 'x\u202Ey'] });
    const report = join(scratchFolder(), 'r.html');
    const flags = ['--selector', 'none', '--learner', 'svm', '--folds', 2, '--repeats', 1];
    const file = scratchFile('a.csv', `\uFEFF${text}`);
    const printed = [
      consilium('run', file, ...flags, '--report', report),
      consilium('inspect', file, '--json'),
    ];
    expect(JSON.stringify(printed.map(({ status }) => status))).toBe('[0,0]');
    for (const written of [
      readFileSync(report, 'utf8'),
      ...printed.flatMap(({ stdout, stderr }) => [stdout, stderr]),
    ])
      expect([written.includes('\u001b'), written.includes('\u202E')]).toEqual([false, false]);
    expect(Object.keys(JSON.parse(printed[1].stdout).classes)).toContain('x\u202Ey');
  });
});
