import { z } from 'zod';
import { runFold, type StudyKind } from './study-kind';

const SEARCHES = [
  { name: 'ADE', selector: 'ade' },
  { name: 'DE', selector: 'de' },
  { name: 'BGA', selector: 'bga' },
  { name: 'BPSO', selector: 'bpso' },
  { name: 'Random search', selector: 'random' },
] as const;

/** Masood and Al-Jumaily (2015), figure 2. */
export const subsetSize: StudyKind = {
  title: 'Accuracy by number of features',
  help: 'Five searches pick subsets of each size, from the same first population and with the same budget. Shows how few features are enough, and whether the search matters.',
  xTitle: 'Number of features',
  measure: 'accuracy',
  series: SEARCHES,
  repeats: 3,
  defaults: { folds: 5, population: 20, generations: 10 },
  varies: ['selector', 'features'],
  point: z.int().min(1),
  limit: ({ features }) => features,
  defaultPoints: (limit) => [1, 2, 3, 5, 8, 12, 20].filter((size) => size <= limit).slice(-6),
  *run(fold, points) {
    for (const x of points) {
      for (const { name, selector } of SEARCHES)
        yield { series: name, x, ...runFold(fold, { selector, features: x }) };
    }
  },
};
