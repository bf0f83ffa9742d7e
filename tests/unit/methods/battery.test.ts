// Every registered learner and selector passes the same checks.
import { describe, expect, test } from 'vitest';
import { textColumn } from '@core/data/dataset';
import { featureCount } from '@core/data/problem';
import { tableColumn } from '@core/data/table';
import { fitFeatures } from '@core/experiment/fitting/task';
import { selectFeatures } from '@core/experiment/fitting/training';
import { fittedPipeline, scoreCases } from '@core/experiment/model/trained-model';
import { learners } from '@core/learners/registry';
import { predictedClass } from '@core/learners/scores';
import { mean, range } from '@core/numbers';
import { selectors } from '@core/selectors/registry';
import { blobs, finalTask, keepLabels } from './tables';

const SETTINGS = { population: 8, generations: 4, hiddenUnits: 2, fallback: false };
const plain = blobs({ features: 3 });
const withColumns = (...columns) => ({ ...plain, columns: [...plain.columns, ...columns] });
const half = (row) => row < 30;

/** `truth` has every label; the methods see those that `keeps` admits. */
const CASES = [
  { name: 'two classes', truth: plain },
  { name: 'no unlabelled cases', truth: plain, keeps: () => true },
  { name: 'one unlabelled case', truth: plain, keeps: (row) => row > 0 },
  { name: 'one feature', truth: blobs({ features: 1 }) },
  { name: 'several classes', truth: blobs({ features: 2, classes: 3, gap: 12 }) },
  { name: 'a duplicate column', truth: withColumns({ ...plain.columns[0], name: 'f0 again' }) },
  // `prepare` drops a constant column, but one can still be constant in an inner fold, so it is flattened afterwards.
  { name: 'a constant column', truth: plain, flatten: 1 },
  {
    name: 'a categorical column',
    truth: withColumns(
      textColumn(
        'site',
        'feature',
        range(60).map((row) => 'abc'[row % 3]),
      ),
    ),
  },
  { name: 'two labels a class', truth: blobs({ features: 1, gap: 12 }), keeps: (row) => row < 4 },
];

function open({ truth, keeps = half, flatten }, settings) {
  const opened = finalTask(keepLabels(truth, keeps), {
    ...SETTINGS,
    ...(Object.values(settings).includes('card') && { preset: 'score' }),
    ...settings,
  });
  if (flatten) tableColumn(opened.task.problem.x, flatten).fill(0);
  return opened;
}

/** A score on paper has its own pair of methods, and refuses more than two classes. */
const casesFor = (method) => CASES.filter(({ truth }) => method !== 'card' || truth.classes.length === 2);

describe.each(Object.keys(learners))('learner %s', (learner) => {
  test.each(casesFor(learner))(
    'learns, repeats itself, leaves its input alone and reloads, with $name',
    (given) => {
      const { task } = open(given, { learner });
      const before = structuredClone(task.problem);
      const selected = range(featureCount(task.problem));
      const fit = () => fitFeatures(task, selected).pipeline;
      const fitted = fit();
      const { truth } = given;
      const scores = scoreCases(fitted, truth);
      expect(task.problem).toEqual(before);
      expect(scores.flat().filter(Number.isFinite)).toHaveLength(truth.rows * truth.classes.length);
      expect(
        mean(scores.map((own, row) => Number(predictedClass(own) === truth.labels[row]))),
      ).toBeGreaterThan(0.9);
      expect(fit()).toEqual(fitted);
      expect(scoreCases(fittedPipeline.parse(JSON.parse(JSON.stringify(fitted))), truth)).toEqual(scores);
      expect(scoreCases(fitted, truth, [41, 7])).toEqual([scores[41], scores[7]]);
    },
  );
});

describe.each(Object.keys(selectors))('selector %s', (selector) => {
  describe.each([1, 'auto'])('keeping %s', (features) => {
    test.each(casesFor(selector))(
      'selects, repeats itself and leaves its input alone, with $name',
      (given) => {
        const { spec, task } = open(given, { selector, features });
        const before = structuredClone(task.problem);
        const selection = selectFeatures(task.problem, spec, task.context);
        const names = new Set(selection.selected.map((feature) => task.encoders[feature].name));
        expect(task.problem).toEqual(before);
        expect(selection.scores.filter(Number.isFinite)).toHaveLength(task.encoders.length);
        expect(names.size).toBe(selection.selected.length);
        if (selector === 'none') expect(names.size).toBe(task.encoders.length);
        else if (features === 1) expect(names.size).toBe(1);
        // Mitra's method sees no labels, so it need not keep the feature that tells the classes apart.
        if (selector === 'mitra') expect(names.size).toBeGreaterThan(0);
        else expect(names.has('f0') || names.has('f0 again')).toBe(true);
        expect(selectFeatures(task.problem, spec, task.context)).toEqual(selection);
      },
    );
  });
});
