import type { Spec } from '../../experiment/planning/spec';
import type { SelectorName } from '../../selectors/registry';
import type { Sentences } from '../document';
import { cite } from '../references';

const RELIEFF = `ReliefF ${cite('Kononenko 1994')}, which rewards a feature for differing more from a case’s 10 nearest neighbours of other classes than from those of its own`;

const ADAPTIVE_EVOLUTION = [
  `In adaptive differential evolution ${cite('Masood and Al-Jumaily 2015')}, a trial adds F times the difference of two random members to a third, takes each key from that with probability Cr and otherwise from its parent, and replaces a parent that is no fitter.`,
  'F is drawn from a Cauchy and Cr from a normal distribution, both of scale 0.1, whose centres start at 0.5 and 0.6 and move towards the values of the most successful trial.',
];

function search(how: Sentences): (spec: Spec) => Sentences {
  return ({ population, fitness }) => [
    `Subsets were searched with a population of ${population} members, each holding one key between 0 and 1 for each feature. Its subset was the features with the largest keys or, where the size was free, with keys above 0.5.`,
    `A member’s fitness was the learner’s ${fitness.replace('-', ' ')} in inner cross-validation, and the fittest member’s subset was kept.`,
    how,
  ];
}

const filter = (score: string): Sentences =>
  `Features were ranked on the labelled cases by ${score}, and the best were kept.`;

export const NETWORK_SWEEP = `For each of 10 bounds from 0.5 to 12 on the norm of its weights, a network with one hidden layer of tanh units was fitted to the labelled cases by least squares ${cite('Coelho et al. 2010')}.`;

const INDEXES: Partial<Record<string, string>> = { relieff: 'ReliefF', fisher: 'the Fisher score' };

export function paretoChoice({ strategy, relevance }: Readonly<Record<string, unknown>>): Sentences {
  const index = INDEXES[String(relevance)] ?? 'Pearson’s correlation';
  return [
    `Each model that no other beat on both norm and error labelled the unlabelled cases, and each feature’s relevance was measured over all cases by ${index}.`,
    strategy === 1
      ? 'The model that gave the highest relevance to the most features was picked.'
      : 'The model with the highest summed relevance, over the features that were most relevant on average, was picked.',
  ];
}

/** How each selector works, in enough words to build it again. */
export const SELECTOR_METHODS: Record<SelectorName, (spec: Spec, searched?: boolean) => Sentences> = {
  'screened-ade': ({ population }, searched = true) => [
    `Features were first screened by up to four rankings: Pearson’s correlation with the class; ${RELIEFF}; the sum of those two, with its top 100 reordered by recursive elimination with an SVM; and ReliefF among only the features that correlate with another beyond chance, in labelled and unlabelled cases.`,
    'Inner cross-validation, in which each fold ranked the features afresh, chose one ranking.',
    'Where it gave no reason to drop a feature that the labels could support, that ranking’s top was kept with no search.',
    searched && [
      `Otherwise the top of the rankings was searched by a population of ${population} members. Each held one key for each feature, and its largest keys were its subset. Its fitness was a smoothed balanced accuracy of an SVM in the inner folds, and the search ended early once its best had stood for 4 generations.`,
      ADAPTIVE_EVOLUTION,
      'A feature’s score was 0.8 × k / (k + its place in the ranking), for subsets of k features, plus 0.2 × its share of the last population, weighted by fitness. The best were kept.',
    ],
  ],
  panel: () => [
    `Features were ranked by forward least squares, by Pearson’s correlation with the class, by ${RELIEFF}, and by recursive elimination with an SVM. A feature that correlated with a better one at 0.9 or more was passed over.`,
    'Inner cross-validation, in which each fold ranked the features afresh, chose one ranking.',
    'Unless it was given, the size was the smallest of up to 20 whose inner AUC was within one paired standard error, and within 0.005, of the best after smoothing over neighbouring sizes; below 10 features, each halving had to gain 0.5 / the number of labels.',
  ],
  card: () =>
    'The items were the features from which the points score took its steps. There were at most eight and, unless their number was given, a new one needed a χ² of 3. The inner folds that calibrate chose their own items, cut points and points.',
  sieve: () => [
    `Features were ranked by Pearson’s correlation with the class, by ${RELIEFF}, and by recursive elimination with an SVM.`,
    'Inner cross-validation, in which each fold ranked the features afresh, chose one ranking. Up to 200 features were kept, unless another number was given or did clearly better there.',
  ],
  ade: search(ADAPTIVE_EVOLUTION),
  de: search(
    `In differential evolution ${cite('Storn and Price 1997')}, a trial adds half the difference of two random members to a third, takes each key from that with probability 0.9 and otherwise from its parent, and replaces a parent that is no fitter.`,
  ),
  bga: search(
    'The genetic algorithm treated keys as bits, chose parents in tournaments of two, crossed them uniformly, flipped one bit on average, and always kept its best member.',
  ),
  bpso: search(
    'In the binary particle swarm, each bit’s velocity was drawn towards the member’s own best subset and the swarm’s, both with a weight of 2, and set the chance that the bit was on.',
  ),
  random: search('In the random search, every generation drew new keys at random.'),
  mobj: (spec) => [
    spec.paretoModel === 'svm'
      ? `SVMs with C from 1/8 to 64 were fitted to the labelled cases, in place of the networks of the published method ${cite('Coelho et al. 2010')}.`
      : NETWORK_SWEEP,
    paretoChoice(spec),
    'Its most relevant features were kept.',
  ],
  pearson: () =>
    filter('their absolute correlation with the class (with more than two classes, the correlation ratio)'),
  fisher: () =>
    filter('the Fisher score, which is the scatter between the classes over the scatter within them'),
  relieff: () => filter(RELIEFF),
  mitra: () =>
    `Features were clustered without the labels, a pair’s distance being the smaller eigenvalue of its covariance matrix, and one of each cluster was kept ${cite('Mitra et al. 2002')}.`,
  none: () => 'Features were not selected: all that varied were used.',
};
