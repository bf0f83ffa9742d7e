import type { Fitted } from '../../experiment/fitting/training';
import type { LearnerName } from '../../learners/registry';
import type { Sentences } from '../document';
import { cite } from '../references';
import { NETWORK_SWEEP, paretoChoice } from './selectors';

type Settings = Fitted['settings'];

const SVM = `A soft-margin support vector machine (SVM) ${cite('Cortes and Vapnik 1995')} with the kernel exp(−γ‖x − y‖²) and the cost C was fitted to the labelled cases; with more than two classes, one for each class against the rest.`;

const batches = ({ batches }: Settings) =>
  `The unlabelled cases were shuffled into ${batches} batches. Each batch in turn was labelled and joined the training set, and the SVM was fitted again.`;

const METHODS: Record<LearnerName, (settings: Settings) => Sentences> = {
  svm: () => SVM,
  'self-training': (settings) => [
    SVM,
    'In self-training, the SVM’s own labels are taken as true.',
    batches(settings),
  ],
  'semi-advised': (settings) => [
    SVM,
    `The semi-advised SVM ${cite('Masood and Al-Jumaily 2015')} extends it.`,
    batches(settings),
    `A case took the SVM’s label if its decision value f had |f| ≥ ${settings.threshold}. Otherwise the labelled cases that the SVM got wrong could advise, each within its distance, in kernel space, to the nearest correctly classified case of another class.`,
    `The advice had the weight 1 − Σ distance / Σ radius over the advisers in reach, and set the label if that was at least |f| / ${settings.threshold}.`,
    settings.graphAdvice === true && [
      'Advice also came from a graph that joined each training case to its 10 nearest. The probabilities of a logistic regression were spread over it, each case taking 0.6 of its own from its neighbours. Each class’s share of them was then set halfway between the regression’s and an equal one.',
      'The graph set an unlabelled case’s label unless a labelled adviser had more weight than the lead of the graph’s class. Unlabelled cases were weighted by that lead, and together weighed no more than the labelled ones.',
      settings.fallback === true &&
        'With three classes or more, they could weigh four times as much where the plain SVM’s inner balanced accuracy, less two standard errors, was 40% of the way from chance to perfect.',
    ],
    settings.adviseAtPrediction === true && 'New cases were advised in the same way.',
  ],
  tsvm: () => [
    SVM,
    `The transductive SVM ${cite('Joachims 1999')} then labelled the unlabelled cases in the class shares of the labelled ones. Their cost doubled from C/1024 to C, and at each cost pairs of their labels were swapped for as long as that lowered the hinge loss.`,
  ],
  mlp: (settings) => [NETWORK_SWEEP, paretoChoice(settings), 'That network made the predictions.'],
  logistic: () =>
    'Ridge logistic regression minimised the log loss plus half the penalty times the squared norm of the coefficients, with a free intercept; more than two classes shared one multinomial model.',
  forest: ({ trees, cuts }) => [
    `A forest of ${trees} trees ${cite('Breiman 2001')} was grown to pure leaves by Gini impurity, each split choosing among √p of the p columns.`,
    cuts !== 'random' &&
      `${cuts === 'best' ? 'The' : 'Half of the'} trees took the best cuts on a bootstrap sample.`,
    cuts !== 'best' &&
      `${cuts === 'random' ? 'The trees' : 'The others'} took cuts at random ranks on all cases.`,
    'Any class weights were applied to the votes.',
  ],
  card: () => [
    'The points score was a logistic regression on steps, each of which adds to the log odds from a cut point up, or for one category. It had a ridge penalty of 2, and no class weights.',
    'Steps were added one at a time by the χ² of their score test, and all were fitted again after each. A number had at most three, of which a further one needed a χ² of 0.25 in the direction of its first and of 5 against it; a categorical feature had at most five, a further one needing 3.',
    'The coefficients were rounded to whole points, each worth a thirtieth of their absolute sum but at least 0.25 in log odds. Every item kept a point at least. All figures are those of the rounded points.',
  ],
  blend: (settings) => [
    'The model was the plain mean of three members’ class probabilities: an SVM, whose decision value f was read as log odds of 2f, a logistic regression on normal scores, and a forest.',
    METHODS['semi-advised'](settings),
    'Where the unlabelled cases did harm, the SVM did without them.',
    METHODS.logistic(settings),
    METHODS.forest(settings),
  ],
};

/** How a learner works, in enough words to build it again. */
export function describeLearner(learner: LearnerName, settings: Settings): Sentences {
  return [
    METHODS[learner](settings),
    settings.classWeight === 'balanced' &&
      'Against class imbalance, each case was weighted by the number of cases / (the number of classes × the cases of its class).',
  ];
}
