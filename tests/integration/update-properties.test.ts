import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listClasses } from '../../main/store/classes';
import { standingChanges } from '../../main/store/dataset-changes';
import { datasetInfo, datasetRecord, tableOf } from '../../main/store/datasets';
import { correctDataset, undoChange } from '../../main/workflows/datasets/changes';
import { editClass, mergeClass } from '../../main/workflows/labelling/classes';
import { markCases } from '../../main/workflows/labelling/marking';
import { scratchFolder } from '../support/cli';
import { importFile, readerSession, storedCases, updateFrom } from '../support/updates';

const SPELLINGS = ['B', 'M', 'bening', 'atypical'];
const line = fc.record({
  id: fc.nat(11),
  patient: fc.option(fc.nat(3), { freq: 6 }),
  size: fc.constantFrom(1.5, 2.5, 3.5, 999, null),
  label: fc.constantFrom(...SPELLINGS, 'pending', ''),
});
const pick = fc.nat(50);
const step = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      act: fc.constant('update'),
      lines: fc.array(line, { minLength: 1, maxLength: 8 }),
      withMarker: fc.boolean(),
      take: fc.record(
        Object.fromEntries(
          ['newCases', 'cells', 'labels', 'correctedCells', 'removedCases'].map((kind) => [
            kind,
            fc.boolean(),
          ]),
        ),
        { requiredKeys: [] },
      ),
    }),
  },
  { weight: 3, arbitrary: fc.record({ act: fc.constant('undo') }) },
  {
    weight: 7,
    arbitrary: fc.record({
      act: fc.constantFrom('edit', 'editId', 'renameColumn', 'renameClass', 'merge', 'label', 'remove'),
      first: pick,
      second: pick,
    }),
  },
);

function csv(lines, withMarker) {
  const rows = lines.map(({ id, patient, size, label }) =>
    [`C${id}`, patient === null ? '' : `P${patient}`, size, ...(withMarker ? [id * 7] : []), label].join(),
  );
  return [`case_id,patient,size,${withMarker ? 'marker,' : ''}diagnosis`, ...rows].join('\n');
}

const START = [0, 1, 2, 3, 4, 5].map((id) => ({
  id,
  patient: id % 3,
  size: id + 0.5,
  label: SPELLINGS[id % 3],
}));
const OPTIONS = { id: 'case_id', group: 'patient', missing: ['999'], unlabelled: ['pending'] };

/** The cases that the preview's own words lead to, from those before. */
function foretold(before, after, { offers, newColumns }) {
  const cases = new Map(before.map((one) => [one.case_id, { ...one }]));
  const taken = offers.flatMap(({ listed }) => listed.filter((offer) => offer.taken));
  const arriving = taken.filter(({ kind }) => kind.endsWith('Cases')).map(({ caseName }) => caseName);
  for (const name of arriving) cases.set(name, { case_id: name });
  for (const { kind, caseName, column, to } of taken)
    if (!kind.endsWith('Cases')) cases.get(caseName)[column ?? 'label'] = to;
  expect(after).toHaveLength(before.length + arriving.length);
  for (const [name, one] of cases) {
    const renamed = arriving.includes(name) && !after.some(({ case_id }) => case_id === one.case_id);
    if (!renamed) expect(after).toContainEqual(expect.objectContaining(one));
  }
  for (const { name, filled } of newColumns)
    expect(after.filter((one) => one[name] !== null)).toHaveLength(filled);
}

async function play(session, folder, steps) {
  const { db } = session;
  const path = join(folder, 'export.csv');
  writeFileSync(path, csv(START, false));
  const id = await importFile(session, path, OPTIONS);
  const cells = (cases) => cases.map((one) => ({ ...one, label: null }));
  /** The cases before each change that stands, and whether labels or classes have been touched since. */
  const history = [];
  const readerClass = new Map();
  let serial = 0;

  for (const { act, first, second, lines, withMarker, take } of steps) {
    const before = storedCases(db, id);
    const changes = standingChanges(db, id).length;
    const classes = listClasses(db, id);
    const { row } = before[first % before.length] ?? {};
    const size = tableOf(db, id).columns[2].name;
    const [one, other] = [first, second].map((index) => classes[index % classes.length]);
    const correct = (correction) => correctDataset(db, id, correction);

    if (act === 'update') {
      writeFileSync(path, csv(lines, withMarker));
      const preview = await updateFrom(session, id, path, { take });
      const after = storedCases(db, id);
      foretold(before, after, preview);
      const info = datasetInfo(db, id);
      expect(info.rows).toBe(preview.cases);
      expect(Object.fromEntries(info.classes.map(({ name, count }) => [name, count]))).toEqual(
        Object.fromEntries(preview.classes),
      );
      for (const { row, patient, label } of before) {
        const now = after.find((found) => found.row === row);
        if (patient !== null) expect(now.patient).not.toBeNull();
        if (label !== null) expect(now.label).not.toBeNull();
      }
      // A spelling that a class has ever had makes no second class.
      expect(info.classes.length).toBeLessThanOrEqual(classes.length + 1);
      const { tableId } = datasetRecord(db, id);
      expect((await updateFrom(session, id, path, { take })).effects).toEqual([]);
      expect(datasetRecord(db, id).tableId).toBe(tableId);
    }
    if (act === 'undo' && history.length > 0) {
      await undoChange(db, id);
      const { cases, relabelled } = history.pop();
      if (relabelled) expect(cells(storedCases(db, id))).toEqual(cells(cases));
      else expect(storedCases(db, id)).toEqual(cases);
    }
    if (act === 'edit') await correct({ kind: 'cell', row, column: size, text: String(second) });
    if (act === 'editId') await correct({ kind: 'cell', row, column: 'case_id', text: `X${serial++}` });
    if (act === 'renameColumn') await correct({ kind: 'name', column: size, name: `size ${serial++}` });
    if (act === 'remove' && before.length > 1) await correct({ kind: 'remove', rows: [row] });
    if (act === 'renameClass') editClass(db, id, { ...one, name: `class ${serial++}` });
    if (act === 'merge' && one !== other) {
      mergeClass(db, id, one.id, other.id);
      for (const [read, classId] of readerClass) if (classId === one.id) readerClass.set(read, other.id);
    }
    if (act === 'label') {
      markCases(db, id, { rows: [row], verdict: { state: 'labelled', classId: other.id }, queue: 'chosen' });
      readerClass.set(row, other.id);
    }
    if (['renameClass', 'merge', 'label'].includes(act)) for (const past of history) past.relabelled = true;
    if (standingChanges(db, id).length > changes) history.push({ cases: before });

    const now = storedCases(db, id);
    const nameOf = new Map(listClasses(db, id).map((info) => [info.id, info.name]));
    expect(new Set(now.map(({ case_id }) => case_id)).size).toBe(now.length);
    // The files know twelve cases, so a thirteenth row would be one of them again.
    expect(datasetRecord(db, id).rows).toBeLessThanOrEqual(12);
    expect(now.flatMap(Object.values)).not.toContain(999);
    for (const { row, label } of now)
      if (readerClass.has(row)) expect(label).toBe(nameOf.get(readerClass.get(row)));
  }
}

test('no sequence of edits, renames, merges, labels, updates and undos doubles a case or loses a label or group', async () => {
  const session = await readerSession();
  session.db.pragma('synchronous = OFF');
  const folder = scratchFolder();
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 14, size: 'max' }), (steps) =>
      play(session, folder, steps),
    ),
    { seed: 15, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) },
  );
}, 600_000);
