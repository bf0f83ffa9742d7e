import { expect, test } from 'vitest';
import { cohenKappa, fleissKappa, krippendorffAlpha } from '@core/labelling/kappa';
import { majorityOf } from '@core/labelling/opinions';
import { operatingPoint, readersBesideModel, readerScores } from '@core/labelling/reader-accuracy';
import { pairAgreement, panelAgreement } from '@core/labelling/reader-agreement';
import { range } from '@core/numbers';
import PANELS from './agreement-reference.json';

// From scripts/reference/reader-agreement.py.

const opinion = (reader, code, more = {}) => ({
  reader: `Reader ${reader}`,
  state: code < 0 ? 'unsure' : 'labelled',
  classId: code < 0 ? null : code + 1,
  basis: 'clinical',
  further: true,
  ...more,
});
const pathology = (code) => opinion('P', code, { basis: 'histopathology', further: false });
const close = (values) => values.map((value) => expect.closeTo(value, 9));

test.each(PANELS)('agreement and accuracy match the Python libraries, with $classes classes', (panel) => {
  const classIds = range(panel.classes).map((code) => code + 1);
  const cases = panel.reads.map((codes, row) => ({
    row,
    label: pathology(panel.truth[row]),
    opinions: codes.map((code, reader) => opinion(reader, code)),
    settledIn: 0,
  }));
  // The reference standard is no reader.
  const found = panelAgreement(
    cases.map((one) => ({ ...one, opinions: [one.label, ...one.opinions] })),
    classIds,
  );
  for (const name of ['alpha', 'fleiss']) {
    const { cases: count, value, interval } = found[name];
    expect([count, value, interval.low, interval.high]).toEqual(close(panel[name]));
  }

  const pairs = pairAgreement(cases, classIds).map(({ firstReader, secondReader, kappa }) => [
    ...[firstReader, secondReader].map((name) => Number(name.at(-1))).sort(),
    kappa.value,
  ]);
  expect(pairs.sort()).toEqual(panel.pairs.map(close));

  const accuracy = readerScores(cases, classIds).map((score) =>
    Object.values(operatingPoint(score, 1)).map(({ estimate }) => [
      estimate.value,
      estimate.low,
      estimate.high,
    ]),
  );
  expect(accuracy).toEqual(panel.accuracy.map((own) => own.map(close)));
});

test('no figure is shown as certain where the reads cannot tell', () => {
  expect(cohenKappa([0, 0, 1, 1], [0, 0, 0, 0], 2).kappa).toBeNull();
  const opposite = cohenKappa([0, 0, 1, 1], [1, 1, 0, 0], 2).kappa;
  expect(opposite.high).toBeGreaterThan(opposite.value + 1);
  const unanimous = [0, 1].map((code) => [code, code, code]);
  expect(krippendorffAlpha(unanimous, 2).interval.low).toBeLessThan(0);
  expect(krippendorffAlpha(unanimous.slice(1), 2)).toBeNull();
  expect(fleissKappa([[0, 0, 1]], 2)).toMatchObject({ cases: 1, interval: null });
});

test('a majority is more than half of the readers, and does not outvote histopathology', () => {
  const among = (codes, label = null) =>
    majorityOf({ label, opinions: codes.map((code, i) => opinion(i, code)) });
  expect(among([0, 1, 1])).toEqual({ classId: 2, votes: 2, of: 3 });
  for (const codes of [[1], [0, 1], [0, 0, 1, 1], [0, 0, 1, -1]]) expect(among(codes)).toBeNull();
  expect(among([0, 1, 1], pathology(0))).toBeNull();
});

test('no one is scored against their own label, an adjudication of their reads, or with our labels in view', () => {
  const reads = [opinion('A', 0), opinion('B', 0, { sighted: true })];
  const consensus = opinion('C', 0, { basis: 'consensus', further: false });
  const scored = (label, settledIn, first = label) =>
    readerScores([{ label, opinions: [first, ...reads], settledIn }], [1, 2]).map(({ reader }) => reader);
  expect(scored(pathology(0), 0)).toEqual(['Reader A']);
  expect(scored(consensus, 0)).toEqual(['Reader A']);
  expect(scored(consensus, 7, opinion('D', 1, { further: false }))).toEqual([]);
  expect(scored(consensus, 7, pathology(1))).toEqual(['Reader A']);
});

test('a reader and the model are compared on the same cases', () => {
  const predictions = [
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 0],
    [1, 1],
  ].map(([truth, predicted], row) => ({ row, truth, predicted }));
  const reads = ['b', 'b', 'b', null, undefined, 'a'].flatMap((given, row) =>
    given === undefined ? [] : { reader: 'Reader B', row, given },
  );
  expect(readersBesideModel(reads, predictions, ['a', 'b'], 'b')).toMatchObject([
    {
      own: { sensitivity: { right: 1, of: 1 }, specificity: { right: 0, of: 2 } },
      model: { sensitivity: { right: 1, of: 1 }, specificity: { right: 1, of: 2 } },
      undecided: 1,
    },
  ]);
});
