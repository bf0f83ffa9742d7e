import { describe, expect, it } from 'vitest';
import { curvesOf } from '@core/evaluation/curves';
import { measure } from '@core/evaluation/metrics';
import { assess } from '@core/evaluation/performance';
import { range } from '@core/numbers';
import { aucCoverage, casesOf } from '../../support/scored-cases';
import { three, two } from './metrics-reference.json';

const near = (value) => expect.closeTo(value, 10);
const nearPoints = (points) => points.map(([x, y]) => ({ x: near(x), y: near(y) }));
const width = ({ low, high }) => high - low;

describe('against scikit-learn, with tied scores', () => {
  it.each([
    ['two classes', two, 1],
    ['three classes', three, null],
  ])('gives the metrics of %s', (_, reference, positive) => {
    const { metrics, confusion } = measure(casesOf(reference.truth, reference.scores), positive);
    for (const [name, value] of Object.entries(reference.metrics))
      expect(metrics[name].value, name).toEqual(near(value));
    expect(confusion).toEqual(reference.confusion);
  });

  it('gives each class its own figures', () => {
    const { perClass } = measure(casesOf(three.truth, three.scores), null);
    expect(perClass.map(({ ppv }) => ppv.value)).toEqual(three.classPpv.map(near));
  });

  it("gives Wilson's interval", () => {
    const { low, high } = measure(casesOf(two.truth, two.scores), 1).metrics.accuracy;
    expect([low, high]).toEqual(two.accuracyInterval.map(near));
  });

  it('gives every curve', () => {
    const scores = two.scores.map(([, score]) => score);
    expect(new Set(scores).size).toBeLessThan(scores.length / 2);
    const curves = curvesOf(
      scores.map((score, row) => ({
        isEvent: two.truth[row] === 1,
        score,
        risk: two.probability[row],
        weight: 1,
      })),
    );
    expect(curves).toMatchObject({
      roc: nearPoints(two.roc),
      precisionRecall: nearPoints(two.precisionRecall),
      averagePrecision: near(two.averagePrecision),
      calibration: nearPoints(two.calibration),
      brier: near(two.brier),
    });
    expect(two.decision.map(([x]) => curves.decision.find((point) => point.x === x))).toMatchObject(
      nearPoints(two.decision),
    );
  });
});

describe('intervals', () => {
  it('keep a width when every case is right', () => {
    const truth = [0, 0, 0, 1, 1, 1];
    const scores = truth.map((label) => [-label + 0.5, label - 0.5]);
    for (const { value, low, high } of Object.values(measure(casesOf(truth, scores), 1).metrics)) {
      expect([value, high]).toEqual([1, 1]);
      expect(low).toBeGreaterThan(0.4);
      expect(low).toBeLessThan(0.62);
    }
  });

  it('do not narrow when each patient is copied five times', () => {
    const copies = range(600).map((i) => i % 120);
    const [truth, scores] = [two.truth, two.scores].map((values) => copies.map((i) => values[i]));
    const once = measure(casesOf(two.truth, two.scores), 1).metrics;
    const grouped = measure(casesOf(truth, scores, copies), 1).metrics;
    const ungrouped = measure(casesOf(truth, scores), 1).metrics;
    for (const name of Object.keys(once)) {
      expect(width(grouped[name]) / width(once[name]), name).toBeGreaterThan(0.85);
      expect(width(grouped[name]) / width(once[name]), name).toBeLessThan(1.15);
      expect(width(ungrouped[name]) / width(once[name]), name).toBeLessThan(0.55);
    }
  });

  it('leave out a metric that no case decides', () => {
    const scores = [0, 1].map(() => [1, -1]);
    expect(measure(casesOf([0, 0], scores), 1).metrics).toMatchObject({
      specificity: { value: 1 },
      sensitivity: null,
      auc: null,
      ppv: null,
    });
  });

  it('cover the true AUC 92 to 98% of the time', () => {
    const coverage = aucCoverage({ auc: 0.8, positives: 25, negatives: 35, studies: 500 });
    expect(coverage).toBeGreaterThanOrEqual(0.92);
    expect(coverage).toBeLessThanOrEqual(0.98);
  });
});

it('counts a case of weight 3 as three cases in every measure, but not in an interval', () => {
  const withRisks = casesOf(two.truth, two.scores).map((one, row) => ({
    ...one,
    probabilities: [1 - two.probability[row], two.probability[row]],
    reachesThreshold: row % 2 === 0,
  }));
  const weighted = withRisks.map((one) => ({ ...one, weight: 1 + (one.row % 3) }));
  const copied = weighted
    .flatMap((one) => range(one.weight).map(() => ({ ...one, weight: 1 })))
    .map((one, row) => ({ ...one, row, unit: row, patient: row }));
  const [ours, theirs] = [weighted, copied].map((cases) =>
    assess(cases, { classes: ['no', 'yes'], positive: 1 }),
  );
  const figures = ({ metrics, operatingPoint, confusion, calibration, curves: [curves] }) => [
    ...[metrics, operatingPoint].flatMap(Object.values).map(({ value }) => value),
    ...[
      confusion,
      Object.values({ ...calibration, intervals: [] }),
      curves.averagePrecision,
      curves.brier,
      curves.decision.map(({ y }) => y),
    ].flat(2),
  ];
  expect(figures(ours)).toEqual(figures(theirs).map((value) => expect.closeTo(value, 6)));
  expect(width(ours.metrics.sensitivity)).toBeGreaterThan(1.3 * width(theirs.metrics.sensitivity));
});
