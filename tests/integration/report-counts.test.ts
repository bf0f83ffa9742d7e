// Every count in a report, against a count of the plain records that a random study was made from.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { range, sum } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { isFinished } from '../../main/store/experiments';
import { lockedTestSet } from '../../main/workflows/labelling/test-lock';
import { scratchFile } from '../support/cli';
import { QUICK } from '../support/experiment';
import { poolInThisThread } from '../support/pool';
import { readingWorkspace } from '../support/reading';
import { importFile, updateFrom } from '../support/updates';

const CLASSES = ['benign', 'malignant'];
const someRows = fc.uniqueArray(fc.nat(89), { maxLength: 6 });
const designs = fc.record({
  seed: fc.nat(),
  perPatient: fc.constantFrom(1, 3),
  unlabelled: fc.constantFrom(0, 0.25),
  added: fc.constantFrom(0, 30),
  excluded: someRows,
  removed: someRows,
  testSet: fc.constantFrom(
    null,
    { testWhere: 'site=north', testShare: 0 },
    { testWhere: null, testShare: 0.25 },
  ),
  repeats: fc.constantFrom(1, 2),
});

function recordsOf({ seed, perPatient, unlabelled, added }) {
  const random = createRandom(seed, 'records');
  return range(120 + added).map((row) => {
    const patient = Math.floor(row / perPatient);
    const value = (gap) => (random() < 0.1 ? '' : normal(random, gap * (patient % 2)).toFixed(3));
    return {
      id: `c${row}`,
      ...(perPatient > 1 && { patient: `p${patient}` }),
      size: value(1),
      depth: value(0.5),
      site: patient % 3 ? 'south' : 'north',
      diagnosis: random() < unlabelled ? '' : CLASSES[patient % 2],
    };
  });
}

const fileOf = (records) =>
  scratchFile('cases.csv', [Object.keys(records[0]), ...records.map(Object.values)].join('\n'));

async function reportOf(design, records) {
  const { db, call, mark, saveAny } = await readingWorkspace('Reader A');
  const session = { db, pool: poolInThisThread() };
  await importFile(session, fileOf(records.slice(0, 120)));
  if (design.added > 0) await updateFrom(session, 1, fileOf(records));
  if (design.excluded.length > 0) await mark(design.excluded, '(Blurred)');
  if (design.removed.length > 0)
    await call('datasets/correct', { correction: { kind: 'remove', rows: design.removed } });
  if (design.testSet) await call('testSets/lock', design.testSet);
  const settings = { ...QUICK, repeats: design.repeats };
  const { experimentId } = await call('experiments/start', { withAccepted: false, settings });
  await vi.waitUntil(() => isFinished(db, experimentId), 60_000);
  const html = new TextDecoder().decode(await saveAny('reports/save', { experimentId, format: 'html' }));
  return {
    text: html.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' '),
    locked: lockedTestSet(db, 1)?.test ?? [],
  };
}

function expectedCounts({ excluded, removed, testSet }, records, locked) {
  const isTested = ({ site }, row) => (testSet?.testWhere ? site === 'north' : locked.includes(row));
  const isKept = (_, row) => !excluded.includes(row) && !removed.includes(row);
  const kept = records.filter(isKept);
  const tested = records.filter((...one) => isKept(...one) && isTested(...one));
  const [development, unlabelled, scored] = [
    kept.filter((one) => !tested.includes(one) && one.diagnosis),
    kept.filter((one) => !tested.includes(one) && !one.diagnosis),
    tested.filter(({ diagnosis }) => diagnosis),
  ];
  const byClass = (cases) => CLASSES.map((name) => cases.filter(({ diagnosis }) => diagnosis === name));
  const box = (cases) =>
    byClass(cases)
      .map(({ length }, at) => `${CLASSES[at]}: ${length}`)
      .join(' ');
  const gaps = (cases, ...names) => sum(names.map((name) => cases.filter((one) => one[name] === '').length));
  const gapRow = (name, cohorts) =>
    `Missing ${cohorts.map((cases) => `${gaps(cases, name)} (${((100 * gaps(cases, name)) / cases.length).toFixed(1)}%)`).join(' ')}`;
  const inMethods = Object.entries({ labelled: development, unlabelled, test: scored }).flatMap(
    ([name, cases]) =>
      gaps(cases, 'size', 'depth') > 0 ? `${gaps(cases, 'size', 'depth')} in the ${name} cases` : [],
  );
  const [benign, malignant] = byClass(development);
  // A patient's rows share one label, so the figures are by patient, with those by row beside them.
  const patients = (cases) => records[0].patient && new Set(cases.map(({ patient }) => patient)).size;
  return [
    `on ${development.length} labelled cases`,
    patients(development) && [
      `on ${patients(development)} labelled patients`,
      `This model n = ${patients(development)} `,
    ],
    `developed on ${development.length} labelled cases ${unlabelled.length > 0 ? `and ${unlabelled.length} unlabelled` : 'with'}`,
    `Missing feature values numbered ${new Intl.ListFormat('en-GB').format(inMethods)}.`,
    `Imported: ${records.length} `,
    kept.length < records.length && `Excluded: ${records.length - kept.length} `,
    removed.length > 0 && `Removed from the dataset: ${removed.length} `,
    `Development: ${development.length} ${box(development)} `,
    unlabelled.length > 0 && `Unlabelled: ${unlabelled.length} `,
    `All n = ${development.length} benign n = ${benign.length} malignant n = ${malignant.length} `,
    ...['size', 'depth'].map((name) => gapRow(name, [development, benign, malignant])),
    `This model n = ${development.length} `,
    testSet && [
      `A test set of ${patients(scored) ? `${patients(scored)} labelled patients with ` : ''}${scored.length} labelled cases`,
      `Test set: ${tested.length} ${box(scored)} `,
      `Test set n = ${scored.length} `,
      `This model n = ${scored.length} `,
    ],
  ]
    .flat(2)
    .filter(Boolean);
}

test('each count in a report is a direct count', () =>
  fc.assert(
    fc.asyncProperty(designs, async (design) => {
      const records = recordsOf(design);
      const { text, locked } = await reportOf(design, records);
      for (const words of expectedCounts(design, records, locked)) expect(text).toContain(words);
    }),
    { seed: 5, numRuns: 20 },
  ));
