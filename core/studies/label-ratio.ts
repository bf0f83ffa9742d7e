import { z } from 'zod';
import { runFold, type StudyKind } from './study-kind';

const LEARNERS = [
  { name: 'Semi-advised SVM', learner: 'semi-advised' },
  { name: 'SVM', learner: 'svm' },
  { name: 'Self-training', learner: 'self-training' },
  { name: 'T-SVM', learner: 'tsvm' },
] as const;

/** Masood and Al-Jumaily (2015), figure 3. */
export const labelRatio: StudyKind = {
  title: 'Error by share of labels',
  help: 'Hides more and more of the training labels from four learners. Shows whether unlabelled cases make up for missing labels.',
  xTitle: 'Share of training labels used',
  measure: 'error',
  series: LEARNERS,
  repeats: 3,
  defaults: { selector: 'none', fallback: false },
  varies: ['learner', 'labelledFraction'],
  point: z.number().gt(0).max(1),
  limit: () => 1,
  defaultPoints: () => [0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1],
  *run(fold, points) {
    for (const x of points) {
      for (const { name, learner } of LEARNERS)
        yield { series: name, x, ...runFold(fold, { learner, labelledFraction: x }) };
    }
  },
};
