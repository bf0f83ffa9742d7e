import { z } from 'zod';
import { scaling, type Scaling } from '../../data/encoding';
import { timeUnit } from '../../data/follow-up';
import { InputError } from '../../errors';
import { learnerName, learnerNamed, learners, type LearnerName } from '../../learners/registry';
import { mergeSettings } from '../../method';
import { selectorName, selectorNamed, selectors, type SelectorName } from '../../selectors/registry';
import { presetName, presets } from './presets';

export const SPEC_VERSION = 3;

/** The settings of every experiment. The rest of a spec comes from the methods' own `params`. */
export const commonSettings = z.object({
  preset: presetName.default('recommended').meta({
    title: 'Preset',
    description: 'The starting point; other settings override it.',
  }),
  selector: selectorName.default('screened-ade').meta({
    title: 'Feature selection',
    description: 'How the features are chosen, inside each fold.',
  }),
  learner: learnerName.default('semi-advised').meta({
    title: 'Learner',
    description: 'The classifier that is trained on the chosen features.',
  }),
  features: z
    .union([z.int().min(1), z.literal('auto')])
    .default('auto')
    .meta({ title: 'Features to keep', description: 'A number, or auto to let the method decide.' }),
  sizeAfterLooking: z.boolean().default(false).meta({
    title: 'Size chosen after looking',
    description:
      'The number of features was picked from an earlier run’s held-out figures. The result then says so.',
  }),
  scale: z
    .enum(['auto', ...scaling.options])
    .default('auto')
    .meta({
      title: 'Scaling',
      description:
        'Robust reins in wild values, and tempered also pulls in long tails. Auto is tempered, robust for logistic regression, and standard for Mitra’s method.',
    }),
  folds: z.int().min(2).max(100).default(10).meta({
    title: 'Folds',
    description: 'The labelled cases are split into this many parts, and each is held out once.',
  }),
  repeats: z
    .union([z.int().min(1).max(100), z.literal('auto')])
    .default('auto')
    .meta({
      title: 'Repeats',
      description:
        'How often the cross-validation is repeated with other folds; auto repeats it in a small study.',
    }),
  permutations: z.int().min(0).max(10_000).default(0).meta({
    title: 'Permutations',
    description:
      'To test against chance, the whole cross-validation is run this many times on shuffled labels. 99 is usual.',
  }),

  testWhere: z.string().min(1).nullable().default(null).meta({
    title: 'Test set',
    description:
      'The cases to set aside, as COLUMN=VALUE or COLUMN>=NUMBER or date. The final model does not see them.',
  }),
  testShare: z.number().min(0).max(0.9).default(0).meta({
    title: 'Random test share',
    description: 'This share of the patients is drawn at random as the test set.',
  }),
  leaveOut: z.string().min(1).nullable().default(null).meta({
    title: 'Site column',
    description: 'Each value of this column is held out in turn.',
  }),
  baseline: z.array(z.string()).default([]).meta({
    title: 'Baseline columns',
    description: 'The model is compared with a logistic regression on these columns, such as age and sex.',
  }),
  baselineScore: z.string().min(1).nullable().default(null).meta({
    title: 'Existing score',
    description: 'The model is compared with this column. Its direction is learned from the training cases.',
  }),
  family: z.enum(['all', 'clinical', 'image', 'named', 'network']).default('all').meta({
    title: 'Kind of predictors',
    description:
      'Learn from all features, those measured in images, the clinical ones, all but a network’s, or a network’s alone.',
  }),
  predictors: z.array(z.string()).default([]).meta({
    title: 'Predictors',
    description: 'Learn from only these columns, in place of the features of that kind.',
  }),
  keep: z.array(z.string()).default([]).meta({
    title: 'Always keep',
    description: 'These columns are predictors, and selection may not drop them.',
  }),
  labelledFraction: z.number().gt(0).max(1).default(1).meta({
    title: 'Share of labels used',
    description: 'Below 1, the other training labels are hidden, to simulate having few.',
  }),
  positive: z.string().nullable().default(null).meta({
    title: 'Positive class',
    description: 'The class that sensitivity refers to.',
  }),
  time: z.string().min(1).nullable().default(null).meta({
    title: 'Follow-up time',
    description:
      'The outcome is then the positive class by the horizon. With a start date, it is the date of the event or the last contact.',
  }),
  since: z.string().min(1).nullable().default(null).meta({
    title: 'Start of follow-up',
    description: 'A column of dates. Follow-up is then counted from it, in days.',
  }),
  eventTime: z.string().min(1).nullable().default(null).meta({
    title: 'Time of the event',
    description: 'A column that takes the place of the follow-up time wherever it is filled.',
  }),
  timeUnit: z
    .enum(['auto', ...timeUnit.options])
    .default('auto')
    .meta({
      title: 'Unit of time',
      description: 'Of the follow-up time and the horizon. Auto reads it from the heading.',
    }),
  horizon: z.number().positive().nullable().default(null).meta({
    title: 'Horizon',
    description: 'The time by which the event is predicted, in the unit of the follow-up time.',
  }),
  competing: z.string().min(1).nullable().default(null).meta({
    title: 'Competing event',
    description: 'A class that rules the event out, such as death from another cause.',
  }),
  targetSensitivity: z.number().gt(0).max(1).default(0.9).meta({
    title: 'Target sensitivity',
    description: 'A second operating point is chosen in the training folds to reach this.',
  }),
  seed: z.int().min(0).default(1).meta({
    title: 'Seed',
    description: 'In one version of Consilium, the same seed, settings and data give the same result.',
  }),
});

type AnyMethod = (typeof selectors)[SelectorName] | (typeof learners)[LearnerName];
const methods: AnyMethod[] = [...Object.values(selectors), ...Object.values(learners)];

type Intersection<Union> = (Union extends unknown ? (value: Union) => void : never) extends (
  value: infer All,
) => void
  ? All
  : never;

/** An experiment as plain, flat data, with every setting filled in. */
export type Spec = { specVersion: number } & z.infer<typeof commonSettings> &
  Intersection<z.infer<AnyMethod['params']>>;

/** Every setting by name, each with a default, a title and a description. */
export const settings = mergeSettings([{ title: 'Every experiment', params: commonSettings }, ...methods]);

export function settingTitle(name: string): string {
  return z.globalRegistry.get(settings[name])?.title ?? name;
}

// The shape is put together from the registries, which the compiler cannot follow.
export const specSchema = z.strictObject({
  specVersion: z.literal(SPEC_VERSION).default(SPEC_VERSION),
  ...settings,
}) as unknown as z.ZodType<Spec, Partial<Spec>>;

function describeFault(issue: z.core.$ZodIssue): string {
  const [name] = issue.path;
  if (name === undefined) return `The spec cannot be used. ${issue.message}.`;
  const reasons = issue.code === 'invalid_union' ? issue.errors.flat() : [issue];
  return `The setting "${String(name)}" cannot be used. ${reasons.map(({ message }) => message).join('; or: ')}.`;
}

/** Fills in a spec: what is given wins over its preset, and the preset over the defaults. */
export function resolveSpec(given: Readonly<Record<string, unknown>> = {}): Spec {
  const stated = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const preset = presets[presetName.catch('recommended').parse(stated.preset)];
  const parsed = specSchema.safeParse({ ...preset.settings, ...stated });
  if (!parsed.success) throw new InputError(describeFault(parsed.error.issues[0]));
  return parsed.data;
}

/** A linear model keeps its features on straight lines, so that it can be read in their own units. */
export function scalingOf({
  scale,
  selector,
  learner,
}: Pick<Spec, 'scale' | 'selector' | 'learner'>): Scaling {
  if (learnerNamed(learner).readsBands || selectorNamed(selector).readsBands) return 'banded';
  if (scale !== 'auto') return scale;
  if (selectorNamed(selector).readsOwnUnits) return 'standard';
  return learnerNamed(learner).linear ? 'robust' : 'tempered';
}

/** The settings that have an effect with the spec's selector and learner. */
export function settingsInUse(spec: Pick<Spec, 'selector' | 'learner'>): string[] {
  const shapes = [commonSettings, selectors[spec.selector].params, learners[spec.learner].params];
  return [...new Set(shapes.flatMap(({ shape }) => Object.keys(shape)))];
}

/** Settings that only a run has: a study neither repeats by them nor compares with a baseline. */
export const RUN_SETTINGS = [
  'repeats',
  'permutations',
  'testWhere',
  'testShare',
  'leaveOut',
  'baseline',
  'baselineScore',
] as const;

export const TIME_SETTINGS = ['time', 'since', 'eventTime', 'timeUnit', 'horizon', 'competing'] as const;
