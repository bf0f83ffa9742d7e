// What earlier releases stored. The end-to-end test of the same name opens their workspaces in the window.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ownReads } from '../../main/workflows/packs/read-pack';
import { consiliumJson, scratchFile } from '../support/cli';
import { chosenFile, colleagueWith, readingWorkspace } from '../support/reading';

const fixture = (name) => `tests/fixtures/released/${name}`;
const codes = ({ cautions }) => cautions.map(({ code }) => code);

const readsOf = (workspace) =>
  workspace
    .sheet('reads')
    .flatMap(({ reader, row, label, state, note }) =>
      reader === 'Reader B' ? [[row, label ?? state, note]] : [],
    );

test('reads of format 1 come back into the workspace that sent their pack', async () => {
  const ours = await readingWorkspace('Reader A', fixture('pack-1/sender.consilium'));
  await ours.call('packs/bringIn', {
    file: chosenFile(readFileSync(fixture('pack-1/returned.consilium-reads'))),
  });
  expect(readsOf(ours)).toEqual([
    [1, 'benign', null],
    [2, 'benign', null],
    [3, 'unsure', null],
    [4, 'excluded', 'Blurred'],
    [9, 'benign', null],
    [10, 'unlabelled', 'Only a note'],
  ]);
});

test('a pack of format 1 is read today, and its sender takes the answers', async () => {
  const theirs = await colleagueWith(readFileSync(fixture('pack-1/sent.consilium-pack')), 'Reader B');
  await theirs.answer([3, 9], 2);
  const ours = await readingWorkspace('Reader A', fixture('pack-1/sender.consilium'));
  await ours.call('packs/bringIn', await theirs.send());
  expect(readsOf(ours)).toEqual([
    [4, 'malignant', null],
    [10, 'malignant', null],
  ]);
});

test('reads that a second pack replaced stand again, and the readers of one pack are parted', async () => {
  const ours = await readingWorkspace('Reader A', fixture('pack-1/read-twice.consilium'));
  const reads = ours.sheet('reads').filter(({ reader }) => reader === 'Reader B');
  expect(reads.map(({ row, label, read, values_changed }) => [row, label, read, values_changed])).toEqual([
    [1, 'benign', 'blind', 'no'],
    [2, 'benign', 'blind', 'no'],
    [2, 'malignant', 'read again', 'no'],
    [3, 'malignant', 'blind', 'no'],
    [3, 'benign', 'read again', 'no'],
    [4, 'malignant', 'blind', 'yes'],
  ]);
  const answers = (reader) =>
    ownReads(ours.db, 2, reader).map(({ className, note, sighted }) => [className, note, sighted]);
  expect(answers('Reader C')).toEqual([
    ['benign', null, false],
    ['benign', 'Ulcerated', false],
  ]);
  expect(answers('Reader D')).toEqual([
    ['malignant', null, true],
    ['malignant', null, false],
  ]);
});

test('a run of the first release is repeated by today’s method, and says so', async () => {
  const { ask } = await readingWorkspace('Reader A', fixture('1/workspace.consilium'));
  const { id } = (await ask('history/list')).findLast(
    ({ kind, status }) => kind === 'run' && status === 'done',
  );
  const first = await ask('experiments/result', { experimentId: id });
  expect(first.retiredSettings).toContainEqual(['Copies of a row', 'apart']);

  const again = await ask('history/rerun', { experimentId: id });
  await expect
    .poll(async () => (await ask('experiments/get', again)).status, { timeout: 60_000 })
    .toBe('done');
  const result = await ask('experiments/result', again);
  expect(result.retiredSettings).toEqual([]);
  expect(codes(result)).toContain('earlier-method');
});

test.each([
  [{ specVersion: 1 }, true],
  [{ specVersion: 2, duplicates: 'apart' }, true],
  [{ specVersion: 2, duplicates: 'together', sizeRule: 'evidence' }, false],
])('a spec file with %j runs by today’s method', (stated, differs) => {
  const settings = { folds: 2, repeats: 1, selector: 'none', learner: 'svm' };
  const run = (spec) =>
    consiliumJson('run', fixture('1/cases.csv'), '--spec', scratchFile('spec.json', JSON.stringify(spec)));
  const result = run({ ...settings, ...stated });
  expect(result.predictions).toEqual(run(settings).predictions);
  expect(codes(result).includes('earlier-method')).toBe(differs);
});

test.each([1, 2])(
  'the models and runs in a workspace of format %i are exported without cases',
  async (format) => {
    const { ask, saved } = await readingWorkspace('Reader A', fixture(`${format}/workspace.consilium`));
    const run = (await ask('history/list')).find(({ kind, status }) => kind === 'run' && status === 'done');
    await ask('models/save', { experimentId: run.id, name: 'Saved today' });
    const models = await ask('models/list');
    expect(models.length).toBeGreaterThan(1);
    for (const { id: modelId, experimentId } of models) {
      await ask('models/export', { modelId });
      expect(JSON.parse(saved()).model.copy.source === 'table').toBe(experimentId !== null);
    }
  },
);
