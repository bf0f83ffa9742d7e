import { describe, expect, it } from 'vitest';
import { groupBy } from '@core/group-by';
import { mean, range } from '@core/numbers';
import { combineStudy } from '@core/studies/result';
import { resolveStudy } from '@core/studies/spec';
import { planStudy, runStudyTask } from '@core/studies/tasks';
import { externalPath, hasExternalData, samplePath } from '../support/data';
import { datasetOfFile, knownBeforehand } from '../support/experiment';
import { measuredExtract } from '../support/extract';
import { hasWeights } from '../support/networks';
import { drawFromQueue, fromFirstLabels, verdictAndNextGain } from '../support/queue-draws';

const TWO_CLASS_TABLES = [
  'prostatectomy',
  'heart-hungarian',
  'wdbc',
  'ionosphere',
  'sonar',
  'parkinsons',
  'wisconsin-683',
  'meningitis',
  'isic-dermoscopy-features',
  'kather-colorectal-he-features',
  'arrhythmia',
  'thyroid-sick',
  'breast-gravier',
  'madelon',
];

it('on WDBC, 60 labels from the default queue are reported truly', async () => {
  const wdbc = knownBeforehand(await datasetOfFile(samplePath('wdbc')));
  const draws = range(20).map((draw) => drawFromQueue(wdbc, draw + 1, 60, {}));
  const held = draws.filter(({ reported, truth }) => reported.low <= truth && truth <= reported.high).length;
  const [reported, truth, withAll] = [
    (one) => one.reported.value,
    (one) => one.truth,
    (one) => one.withAll,
  ].map((pick) => mean(draws.map(pick)));
  console.log(JSON.stringify({ held, reported, truth, withAll }));
  expect(held).toBeGreaterThanOrEqual(17);
  expect(withAll - truth).toBeLessThanOrEqual(0.02);
});

describe.skipIf(!hasExternalData)('the default queue against random order, at 60 labels', () => {
  it.each(TWO_CLASS_TABLES)('is at most two points behind on %s', async (table) => {
    const dataset = knownBeforehand(await datasetOfFile(externalPath('tables', `${table}.csv`)));
    // With its 32 people, the lead on Parkinson's moves by two points from one set of 50 draws to another.
    const repeats = table === 'parkinsons' ? 40 : 10;
    const study = resolveStudy('label-budget', { points: [60], balanced: true, repeats });
    const plan = planStudy(dataset, study);
    const tasks = plan.tasks.map((task) => runStudyTask(dataset, study, plan.outcome, task));
    const [queue, random] = combineStudy(study, plan, tasks).series.map(({ points }) => points[0].mean);
    console.log(
      JSON.stringify({ table, classes: dataset.classes.length, queue, random, lead: queue - random }),
    );
    expect(queue - random).toBeGreaterThanOrEqual(-0.02);
  });
});

describe.skipIf(!hasExternalData || !hasWeights)('eight tissues, from no labels', () => {
  it('40 typical labels are worth 70 random ones', async () => {
    const [images, labels] = ['images', 'labels.csv'].map((name) =>
      externalPath('images', 'kather-8-classes', name),
    );
    const { table } = measuredExtract('histopathology', images, '--labels', labels, '--describe', 'both');
    const bySlide = await datasetOfFile(table);
    const byTile = { ...bySlide, columns: bySlide.columns.filter(({ role }) => role !== 'group') };
    for (const dataset of [bySlide, byTile]) {
      const meanOf = (queue, count) =>
        mean(range(10).map((draw) => fromFirstLabels(dataset, 11 + draw, queue, count)));
      const [typical, random] = [meanOf('typical', 40), meanOf('random', 70)];
      console.log(JSON.stringify({ typical, random }));
      expect(typical).toBeGreaterThanOrEqual(Math.max(0.82, random - 0.01));
    }
  });
});

it.skipIf(!hasExternalData)('where the curve says that labels add little, twice as many do', async () => {
  const found = [];
  for (const name of ['heart-hungarian', 'wdbc', 'ionosphere', 'sonar', 'wisconsin-683']) {
    const table = knownBeforehand(await datasetOfFile(externalPath('tables', `${name}.csv`)));
    for (const count of [40, 80, 160].filter((count) => 2.5 * count < table.rows))
      found.push(...range(8).map((draw) => verdictAndNextGain(table, draw, count)));
  }
  const byVerdict = groupBy(found, ({ verdict }) => verdict);
  const gainOf = (verdict) => mean(byVerdict.get(verdict).map(({ gain }) => gain));
  for (const [verdict, { length }] of byVerdict)
    console.log(JSON.stringify({ verdict, length, gain: gainOf(verdict) }));
  expect(gainOf('level')).toBeLessThan(0.02);
});
