import { setTimeout } from 'node:timers/promises';
import { strFromU8, strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readPack, readReads, seal, writeReads } from '@core/labelling/packs/pack-files';
import { newPassphrase } from '@core/labelling/packs/passphrase';
import { range } from '@core/numbers';
import { labelProvenance } from '../../main/workflows/labelling/provenance';
import {
  addCases,
  chosenFile,
  colleagueWith,
  packOrder,
  passphrases,
  readingWorkspace,
  ROWS,
} from '../support/reading';

async function sendPack(rows = [0, 1, 2, 3, 8, 9], more = {}) {
  const ours = await readingWorkspace('Reader A');
  await addCases(ours, [0, 1, 0, 1, 0, 1]);
  await ours.call('labels/note', { row: 0, note: 'Our own remark' });
  const pack = await ours.save('packs/save', packOrder(rows, more));
  const reads = (reader) =>
    ours
      .sheet('reads')
      .flatMap((read) =>
        read.reader === reader ? [[read.row - 1, read.label ?? read.state, read.note]] : [],
      );
  return { ours, pack, reads, theirs: await colleagueWith(pack, 'Reader B') };
}

const changesTo = ({ db }) => db.prepare('SELECT total_changes()').pluck().get();

test('reads come back as they were given, once, and a corrected file supersedes them', async () => {
  const { ours, theirs, reads } = await sendPack();
  await theirs.answer([0, 1, 8], 1);
  await theirs.answer([2], 'unsure');
  await theirs.answer([3], '(Blurred)');
  await theirs.call('labels/note', { row: theirs.placeOf(9), note: 'Only a note' });
  const first = await theirs.send();
  expect(await ours.call('packs/previewReads', first)).toMatchObject({
    fresh: 1,
    agreeing: 1,
    conflicting: 2,
    doubting: 1,
    aside: 1,
  });
  await ours.call('packs/bringIn', first);
  const given = [
    [0, 'benign', null],
    [1, 'benign', null],
    [2, 'unsure', null],
    [3, 'excluded', 'Blurred'],
    [8, 'benign', null],
    [9, 'unlabelled', 'Only a note'],
  ];
  expect(reads('Reader B')).toEqual(given);
  expect([await ours.queued('adjudication'), await ours.queued('unsure')]).toEqual([[1, 3], [2]]);
  expect(ours.sheet('labels')[8]).toMatchObject({
    label: 'benign',
    reader: 'Reader B',
    time: theirs.sheet('reads').find(({ row }) => row === theirs.placeOf(8) + 1).time,
  });

  const written = changesTo(ours);
  expect(await ours.call('packs/previewReads', first)).toMatchObject({ unchanged: 6, changes: 0 });
  await ours.call('packs/bringIn', first);
  expect(changesTo(ours)).toBe(written);

  await setTimeout(2);
  await theirs.answer([1], 2);
  await theirs.answer([3, 8], 'unlabelled');
  const corrected = await theirs.send();
  expect(await ours.call('packs/previewReads', corrected)).toMatchObject({
    corrected: 1,
    withdrawn: 2,
    unchanged: 3,
  });
  await ours.call('packs/bringIn', corrected);
  expect(reads('Reader B')).toEqual([given[0], [1, 'malignant', null], given[2], given[5]]);
  expect([await ours.queued('adjudication'), ours.sheet('labels')[8].state]).toEqual([[], 'unlabelled']);
  await expect(ours.call('packs/bringIn', first)).rejects.toThrow('A later file');
  await ours.call('labels/revert', { kind: 'undo' });
  expect(reads('Reader B')).toEqual(given);
});

test('a third reader adds a read, a majority is proposed, and adjudication leaves the agreement as it was', async () => {
  const { ours, theirs, pack } = await sendPack();
  const third = await colleagueWith(pack, 'Reader C');
  await theirs.answer([0, 1, 3, 8], 2);
  await theirs.answer([2], 1);
  await third.answer([0, 1], 2);
  await third.answer([2, 8], 1);
  for (const colleague of [theirs, third]) await ours.call('packs/bringIn', await colleague.send());
  const before = await ours.call('review/summary');
  expect(before.agreements.map(({ cases, agreed }) => [cases, agreed])).toEqual([
    [4, 3],
    [3, 2],
    [4, 3],
  ]);
  expect(before.panel).toMatchObject({ alpha: { cases: 5 }, fleiss: { cases: 3 } });
  expect(labelProvenance(ours.db, 1).panel).toMatchObject([{ cases: 5 }, { cases: 3 }]);
  expect(await ours.queued('adjudication')).toEqual([0, 8]);
  expect((await ours.call('labels/cases', { rows: [0] }))[0].majority).toEqual({
    classId: 2,
    votes: 2,
    of: 3,
  });

  await ours.mark([0, 8], 2, 'adjudication');
  await ours.readAs('Reader D');
  expect((await ours.mark([8], 2, 'suspect')).label).toMatchObject({
    basis: 'consensus',
    reader: 'Reader A',
  });
  expect(await ours.call('review/summary')).toMatchObject({
    agreements: before.agreements,
    panel: before.panel,
    disagreements: 0,
    scores: [],
  });
});

test('a reader’s errors stay in their accuracy when the disputed cases are relabelled or set aside', async () => {
  const { ours, theirs } = await sendPack(range(6));
  await ours.call('review/stateBasis', { basis: 'histopathology' });
  await theirs.answer([0, 1, 3, 5], 1);
  await theirs.answer([2, 4], 2);
  await ours.call('packs/bringIn', await theirs.send());
  const tableNow = async () => (await ours.call('review/summary')).scores[0].table.flat();
  await ours.mark([1], 1, 'chosen');
  await ours.mark([2], 'unsure', 'adjudication');
  await ours.mark([3], '(Blurred)', 'adjudication');
  await ours.readAs('Reader A', 'consensus');
  await ours.mark([4], 2, 'chosen');
  expect(await tableNow()).toEqual([1, 2, 3, 0]);
  await ours.readAs('Reader A', 'histopathology');
  await ours.mark([5], 1, 'chosen');
  expect(await tableNow()).toEqual([2, 2, 2, 0]);
});

test('the read of a case that was removed while the pack was away is counted, and not stored', async () => {
  const { ours, theirs, reads } = await sendPack();
  await theirs.answer([0, 8], 2);
  await ours.call('datasets/correct', { correction: { kind: 'remove', rows: [0] } });
  const file = await theirs.send();
  expect(await ours.call('packs/previewReads', file)).toMatchObject({ removed: 1, fresh: 1, conflicting: 0 });
  await ours.call('packs/bringIn', file);
  expect(reads('Reader B')).toEqual([[8, 'malignant', null]]);
});

test('reads follow a class that was renamed or merged while the pack was away', async () => {
  const { ours, theirs, reads } = await sendPack();
  await theirs.answer([8], 2);
  await expect(theirs.call('classes/merge', { classId: 1, intoId: 2 })).rejects.toThrow('its sender’s');
  await ours.call('classes/edit', { classId: 2, name: 'cancer', colour: 1 });
  await ours.call('classes/edit', { classId: 1, name: 'malignant', colour: 0 });
  await ours.call('packs/bringIn', await theirs.send());
  expect(reads('Reader B')).toEqual([[8, 'cancer', null]]);
});

const opened = (pack) => readPack(pack, () => passphrases.get(pack));

test('a pack and its reads are encrypted, and a passphrase may be typed loosely', async () => {
  const { pack, theirs } = await sendPack([0, 1], { blind: false });
  await theirs.answer([0], 2);
  const reads = await theirs.save('packs/saveReads', { reader: 'Reader B' });
  expect(strFromU8(pack) + strFromU8(reads)).not.toMatch(/remark|depth|malignant|Reader B/);
  const other = await readingWorkspace('Reader C');
  const open = (passphrase) => other.ask('packs/open', { file: chosenFile(pack), passphrase });
  expect(await open(undefined)).toBeNull();
  await expect(open(newPassphrase())).rejects.toThrow('not this reading pack’s passphrase');
  expect(await open(passphrases.get(pack).toLowerCase().replaceAll('-', ' ').replaceAll('0', 'o'))).toEqual({
    datasetId: 1,
  });
});

test('a blind reader sees no feature that tells the label or names people, in a pack or here', async () => {
  const { ask, call } = await readingWorkspace('Reader A');
  const lines = range(40).map(
    (row) => `${Math.sin(row)},${row % 2 ? 'excised' : 'watched'},"Doe${row}, Ann",${row % 2 ? 'yes' : 'no'}`,
  );
  const roles = [['who', 'metadata']];
  await ask('imports/table', {
    file: chosenFile(['x,plan,who,class', ...lines].join('\n')),
    options: { roles },
    name: 'Cases',
  });
  for (const [column, blind] of [
    ['plan', true],
    ['who', true],
    ['who', false],
  ])
    await expect(call('packs/save', packOrder([0], { columns: [column], blind }))).rejects.toThrow(
      'cannot go into',
    );
  await call('review/startBlind', { reader: 'Reader B', cases: 4 });
  const { cases } = await call('labels/queue', { queue: 'second' });
  const shown = [
    await call('labels/cases', { rows: cases.map(({ row }) => row) }),
    await call('labels/profiles'),
  ];
  expect(shown[0][0].values).toHaveLength(1);
  expect(JSON.stringify(shown)).not.toMatch(/excised|watched|Doe/);
});

test('a blind pack holds nothing of ours; one that is not blind does, and its reads count towards no figure', async () => {
  const blind = await sendPack(ROWS);
  const { pack: contents } = await opened(blind.pack);
  expect(JSON.stringify(contents)).not.toMatch(/patient|remark|Reader A|Cases|report/);
  expect(contents.columns[0].cells).not.toEqual(ROWS.map((row) => 100 + row));
  for (const column of ['id', 'report'])
    await expect(blind.ours.call('packs/save', packOrder([0], { columns: [column] }))).rejects.toThrow(
      'cannot go into a blind pack',
    );

  const { ours, theirs, pack } = await sendPack([0, 1], { blind: false });
  expect(JSON.stringify(await opened(pack))).toContain('Our own remark');
  await theirs.answer([0, 1], 2);
  await ours.call('packs/bringIn', await theirs.send());
  expect(await ours.call('review/summary')).toMatchObject({
    agreements: [],
    readers: [{ sighted: 2 }],
    disagreements: 1,
  });
});

test('two readers of one copy each send their own reads, and neither sees the other’s', async () => {
  const { theirs, pack } = await sendPack();
  await theirs.answer([0], 1);
  await theirs.readAs('Reader C');
  const [view] = await theirs.call('labels/cases', { rows: [theirs.placeOf(0)] });
  expect(view).toMatchObject({ label: { state: 'unlabelled' }, history: [], opinions: [] });
  await theirs.answer([0, 1], 2);
  await theirs.call('labels/accept', {
    suggestions: [{ row: theirs.placeOf(2), classId: 1 }],
    queue: 'pack',
  });
  const sent = async (reader) =>
    (await readReads(await theirs.save('packs/saveReads', { reader }), () => passphrases.get(pack))).reads
      .map(({ className, sighted }) => [className, sighted])
      .sort();
  expect(await sent('Reader B')).toEqual([['benign', false]]);
  expect(await sent('Reader C')).toEqual([
    ['malignant', false],
    ['malignant', false],
  ]);
});

test('a reader of packs is signed out on saving their reads, on opening another pack and at a restart', async () => {
  const { ours, theirs } = await sendPack();
  await theirs.answer([0], 1);
  const next = await ours.save('packs/save', packOrder([1]));
  for (const handOver of [
    () => theirs.call('packs/saveReads', { reader: 'Reader B' }).then(() => theirs),
    () =>
      theirs
        .ask('packs/open', { file: chosenFile(next), passphrase: passphrases.get(next) })
        .then(() => theirs),
    () => readingWorkspace(null, theirs.db.close().name),
  ]) {
    await theirs.readAs('Reader B');
    const [view] = await (await handOver()).call('labels/cases', { rows: [theirs.placeOf(0)] });
    expect(view).toMatchObject({ label: { state: 'unlabelled' }, history: [] });
  }
  const sender = await readingWorkspace(null, ours.db.close().name);
  expect((await sender.ask('labels/readerState')).reader).toBe('Reader A');
});

test('a namesake at another computer is another reader, unless they are said to be the same', async () => {
  const { ours, theirs, pack, reads } = await sendPack();
  const namesake = await colleagueWith(pack, 'reader b');
  await theirs.answer([0], 1);
  await namesake.answer([0], 2);
  await ours.call('packs/bringIn', await theirs.send());
  const file = await namesake.send();
  await ours.call('packs/bringIn', file);
  expect([reads('Reader B'), reads('reader b (2)')]).toEqual([
    [[0, 'benign', null]],
    [[0, 'malignant', null]],
  ]);
  await ours.call('labels/revert', { kind: 'undo' });
  await ours.call('packs/bringIn', { ...file, samePerson: true });
  expect([reads('Reader B'), reads('reader b (2)')]).toEqual([[[0, 'malignant', null]], []]);
});

test('a later spreadsheet leaves the figures, unless it has every case and is said to be a correction', async () => {
  const { ours } = await sendPack();
  async function agreedAfter(labels, corrects?) {
    const lines = Object.entries(labels).map(([row, label]) => `patient-${row},${label}`);
    const file = chosenFile(['id,label', ...lines].join('\n'));
    await ours.call('review/import', {
      file,
      choices: {},
      colleague: 'Reader B',
      overlap: 'second',
      corrects,
    });
    return (await ours.call('review/summary')).agreements[0].agreed;
  }
  expect(await agreedAfter({ 0: 'benign', 1: 'benign', 2: 'malignant' })).toBe(1);
  expect(await agreedAfter({ 0: 'benign', 1: 'benign', 2: 'benign' }, true)).toBe(2);
  expect(await agreedAfter({ 0: 'benign', 1: 'malignant', 2: 'benign', 3: 'benign' })).toBe(2);
  expect(await agreedAfter({ 2: 'malignant' }, true)).toBe(2);
});

test('a damaged pack is refused and changes nothing, and one that is opened twice is there once', async () => {
  const { pack, theirs } = await sendPack();
  const stated = (await opened(pack)).pack;
  const resealed = (changes) => seal({ 'pack.json': strToU8(JSON.stringify({ ...stated, ...changes })) });
  const digit = pack.length >> 1;
  const other = await readingWorkspace('Reader C');
  const written = changesTo(other);
  for (const damaged of [
    new Uint8Array(),
    pack.subarray(0, pack.length >> 1),
    pack.with(digit, pack[digit] ^ 1),
    strToU8('id,label\n1,benign'),
    zipSync({ 'pack.json': new Uint8Array(1e6) }),
    resealed({ codes: stated.codes.slice(1) }),
    resealed({ hasImages: true }),
  ])
    await expect(other.ask('packs/open', { file: chosenFile(damaged) })).rejects.toThrow(
      'damaged, or is not a reading pack',
    );
  await expect(other.ask('packs/open', { file: chosenFile(resealed({ formatVersion: 3 })) })).rejects.toThrow(
    'newer version',
  );
  expect(changesTo(other)).toBe(written);
  expect(await theirs.ask('packs/open', { file: chosenFile(pack) })).toEqual({ datasetId: 1 });
});

test('reads for another dataset, damaged reads and the pack itself are refused and change nothing', async () => {
  const { ours, theirs, pack } = await sendPack();
  await theirs.answer([0], 2);
  const bytes = await theirs.save('packs/saveReads', { reader: 'Reader B' });
  const sent = await readReads(bytes, () => passphrases.get(pack));
  const altered = (changes) => writeReads({ ...sent, reads: [{ ...sent.reads[0], ...changes }] });
  await addCases(ours, []);
  const written = changesTo(ours);
  for (const [contents, datasetId, refusal] of [
    [bytes, 2, 'for another dataset, "Cases"'],
    [
      await writeReads({ ...sent, packId: crypto.randomUUID() }, newPassphrase()),
      1,
      'was not saved from this workspace',
    ],
    [bytes.subarray(0, -30), 1, 'damaged'],
    [await altered({ code: 'X-001' }), 1, 'does not fit the pack'],
    [await altered({ className: 'other' }), 1, 'does not fit the pack'],
    [pack, 1, 'the pack itself'],
  ])
    await expect(ours.call('packs/bringIn', { datasetId, file: chosenFile(contents) })).rejects.toThrow(
      refusal,
    );
  expect(changesTo(ours)).toBe(written);
});
