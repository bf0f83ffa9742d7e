import { z } from 'zod';

export const presetName = z.enum(['recommended', 'short', 'accurate', 'score', 'masood', 'coelho']);

interface Preset {
  readonly title: string;
  readonly help: string;
  /** It follows a publication, and not a goal. */
  readonly isPaper?: true;
  /** What differs from the settings' own defaults. */
  readonly settings: Readonly<Record<string, string | number | boolean>>;
}

export const presets: Record<z.infer<typeof presetName>, Preset> = {
  recommended: {
    title: 'Recommended',
    help: 'Finds the features that matter, and learns from the unlabelled cases too unless they hurt.',
    settings: {},
  },
  short: {
    title: 'Short panel',
    help: 'Finds the few features that a clinic could measure, and shows what each further one would add.',
    settings: { selector: 'panel' },
  },
  accurate: {
    title: 'Most accurate',
    help: 'Blends three kinds of model, on most of the features. It takes longer, and is harder to explain.',
    settings: { selector: 'sieve', learner: 'blend' },
  },
  score: {
    title: 'A score on paper',
    help: 'Whole points for at most eight items, and a table from total to risk. It shows what that costs.',
    settings: { selector: 'card', learner: 'card' },
  },
  masood: {
    title: 'Masood and Al-Jumaily (2015)',
    isPaper: true,
    help: 'The paper as printed: a long adaptive search, scored by the semi-advised SVM. It can take minutes.',
    settings: {
      selector: 'ade',
      scale: 'zero-one',
      population: 50,
      generations: 100,
      fitness: 'accuracy',
      classWeight: 'none',
      fallback: false,
      graphAdvice: false,
      repeats: 1,
    },
  },
  coelho: {
    title: 'Coelho, Braga and Verleysen (2010)',
    isPaper: true,
    help: 'The paper as printed: multi-objective selection, then its network on the selected features.',
    settings: { selector: 'mobj', learner: 'mlp', scale: 'symmetric' },
  },
};
