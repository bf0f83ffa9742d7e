import { z } from 'zod';
import { presets } from '@core/experiment/presets';
import { settings } from '@core/experiment/spec';
import { learners } from '@core/learners/registry';
import { selectors } from '@core/selectors/registry';
import { RUN_SETTINGS, settingsInUse, type Spec } from '@core/experiment/spec';
import { studyKinds, type StudyKindName } from '@core/studies/registry';

type Choices = Readonly<Record<string, { readonly title: string; readonly help?: string }>>;
type Rule = z.core.JSONSchema.JSONSchema;

const CHOICES: Readonly<Record<string, Choices | undefined>> = {
  preset: presets,
  selector: selectors,
  learner: learners,
  scale: {
    'zero-one': { title: '0 to 1' },
    symmetric: { title: '−1 to 1' },
    standard: { title: 'Mean 0, standard deviation 1' },
    robust: { title: 'Robust to wild values' },
    tempered: { title: 'Halfway to normal scores' },
  },
  relevance: selectors,
  paretoModel: { svm: { title: 'SVM' } },
};

export const settingRule = (name: string): Rule => z.toJSONSchema(settings[name]);

export const isValidSetting = (name: string, value: unknown) => z.safeParse(settings[name], value).success;

export const choiceHelp = (name: string, value: unknown) => CHOICES[name]?.[String(value)]?.help;

export function valueTitle(name: string, value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (Array.isArray(value)) return value.join(', ') || 'None';
  if (typeof value !== 'string') return String(value ?? (name === 'positive' ? 'Automatic' : 'None'));
  if (!settingRule(name).enum && value !== 'auto') return value;
  return CHOICES[name]?.[value]?.title ?? value[0].toUpperCase() + value.slice(1).replaceAll('-', ' ');
}

const OF_RUNS_ONLY = ['preset', 'positive', 'targetSensitivity', ...RUN_SETTINGS];

/** The settings that have an effect in a run or, given its kind, in a study. */
export function shownSettings(spec: Spec, study?: StudyKindName): (keyof Spec)[] {
  const unused = study ? [...OF_RUNS_ONLY, ...studyKinds[study].varies] : [];
  return settingsInUse(spec).filter((name) => !unused.includes(name)) as (keyof Spec)[];
}

/** The form has controls of their own for these, outside Advanced. */
export const OWN_CONTROLS: readonly (keyof Spec)[] = [
  'preset',
  'positive',
  'testWhere',
  'testShare',
  'leaveOut',
  'baseline',
  'baselineScore',
  'family',
  'predictors',
];
