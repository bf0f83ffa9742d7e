import { range } from '../numbers';
import { createRandom } from '../random';
import { UNLABELLED, type Dataset } from './dataset';
import { stratifiedSample } from './folds';

const UCI = 'UCI Machine Learning Repository, CC BY 4.0';
const wdbc = { file: 'wdbc', credit: `Wolberg, Mangasarian, Street and Street; ${UCI}`, labelledShare: 1 };

export const samples = {
  wdbc: { ...wdbc, title: 'WDBC', help: '569 breast masses, each with 30 measurements of its cell nuclei.' },
  'wdbc-few-labels': {
    ...wdbc,
    title: 'WDBC, few labels',
    help: 'The same cases with nine in ten labels removed, as a study usually starts.',
    labelledShare: 0.1,
  },
  'wisconsin-683': {
    file: 'wisconsin-683',
    title: 'Wisconsin 683',
    help: '683 breast cytology samples, each graded on 9 signs.',
    credit: `Wolberg, University of Wisconsin Hospitals; ${UCI}`,
    labelledShare: 1,
  },
  sonar: {
    file: 'sonar',
    title: 'Sonar',
    help: '208 echoes with 60 features: few cases for so many columns.',
    credit: `Sejnowski and Gorman; ${UCI}`,
    labelledShare: 1,
  },
  ionosphere: {
    file: 'ionosphere',
    title: 'Ionosphere',
    help: '351 radar returns with 34 features and a curved boundary.',
    credit: `Sigillito, Wing, Hutton and Baker; ${UCI}`,
    labelledShare: 1,
  },
};

/** The dataset with a seeded, stratified share of its labels, and no trace of the others. */
export function withFewerLabels(dataset: Dataset, share: number): Dataset {
  const kept = new Set(
    stratifiedSample(range(dataset.rows), dataset.labels, share, createRandom(1, 'sample')),
  );
  return { ...dataset, labels: dataset.labels.map((label, row) => (kept.has(row) ? label : UNLABELLED)) };
}
