import { z } from 'zod';
import { presets } from '../../experiment/planning/presets';
import {
  RUN_SETTINGS,
  settings,
  settingsInUse,
  settingTitle,
  TIME_SETTINGS,
  type Spec,
} from '../../experiment/planning/spec';
import type { ExperimentResult } from '../../experiment/results/result';
import { learners } from '../../learners/registry';
import { selectors } from '../../selectors/registry';
import { studyKinds, type StudyKindName } from '../../studies/registry';
import type { Design } from '../../studies/spec';
import { counted, formatCount } from '../../wording';
import { table, type Blocks } from '../document';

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
  'keep',
  ...TIME_SETTINGS,
];

/** Such a setting is listed only where it was used. */
const OFF_UNLESS_SET: readonly (keyof Spec)[] = [
  ...OWN_CONTROLS.filter((name) => name !== 'positive'),
  'permutations',
  'sizeAfterLooking',
];
const isOff = (value: unknown) => (Array.isArray(value) ? value.length === 0 : !value || value === 'auto');

export const factsTable = (caption: string, facts: readonly (readonly string[])[]) =>
  table(caption, ['Item', 'Value'], facts);

/** The settings that were asked for, so that the experiment can be run again. `retired` are those that no longer can be. */
export function settingsTable(design: Design, retired: readonly (readonly string[])[] = []): Blocks {
  const [spec, study] = design.kind === 'run' ? [design.spec] : [design.spec.spec, design.spec];
  return factsTable('Settings', [
    ...(study ? [['Repeats', String(study.repeats)]] : []),
    ...shownSettings(spec, study?.kind)
      .filter((name) => !(OFF_UNLESS_SET.includes(name) && isOff(spec[name])))
      .map((name) => [settingTitle(name), valueTitle(name, spec[name])]),
    ...retired.map(([title, value]) => [title, `${value} (no longer offered)`]),
  ]);
}

export const dataFacts = ({ data, dataHash, appVersion }: ExperimentResult) => [
  ['Labelled cases', formatCount(data.labelled)],
  ['Unlabelled cases', formatCount(data.unlabelled)],
  ['Cases left out', formatCount(data.excluded)],
  ['Features', formatCount(data.features)],
  ['Missing values', formatCount(data.missingCells)],
  [
    'Kept together in folds',
    data.groups
      ? `${counted(data.groups.count, 'group')} by ${data.groups.column}`
      : 'Each case stands alone',
  ],
  ['Data hash (SHA-256)', dataHash],
  ['Consilium version', appVersion],
];
