import { z } from 'zod';
import { accepted } from '../accepted-values';
import type { Caution } from '../cautions';
import { describeTime } from '../data/follow-up';
import { InputError } from '../errors';
import { presets } from '../experiment/planning/presets';
import { todaysSettings } from '../experiment/planning/recorded-spec';
import { resolveSpec, RUN_SETTINGS, specSchema, type Spec } from '../experiment/planning/spec';
import { methodsTitle } from '../models/summary';
import { studyKindName, studyKinds, type StudyKindName } from './registry';

export const MOST_REPEATS = 100;

export const studySpec = z.object({
  kind: studyKindName,
  /** Each repeat is a whole cross-validation, with the next seed. */
  repeats: z.int().min(1).max(MOST_REPEATS),
  /** The values on the x axis; null for the kind's own. */
  points: z.array(z.number()).min(1).nullable().default(null),
  /** Every class counts alike, however few cases it has. */
  balanced: z.boolean().default(false),
  spec: specSchema,
});
export type StudySpec = z.infer<typeof studySpec>;

export interface StudyOptions extends Partial<Pick<StudySpec, 'repeats' | 'balanced'>> {
  readonly points?: readonly number[] | null;
  /** Some or all settings of a spec. Naming a preset sets the kind's own defaults aside. */
  readonly settings?: Readonly<Record<string, unknown>>;
}

/** Fills in a study. With no options it is the one-click study. */
export function resolveStudy(
  kind: StudyKindName,
  { repeats, balanced, points, settings = {} }: StudyOptions = {},
): StudySpec {
  const { defaults, repeats: usualRepeats, point, xTitle } = studyKinds[kind];
  const given = settings.preset === undefined ? { ...defaults, ...settings } : settings;
  const spec = resolveSpec({
    ...given,
    ...Object.fromEntries(RUN_SETTINGS.map((name) => [name, undefined])),
  });
  const misfit = points?.find((x) => !point.safeParse(x).success);
  if (misfit !== undefined)
    throw new InputError(
      `${misfit} cannot be a point on the axis "${xTitle}". Give ${accepted(z.toJSONSchema(point))}.`,
    );
  const study = studySpec.safeParse({
    kind,
    repeats: repeats ?? usualRepeats,
    balanced,
    points,

    spec,
  });
  if (study.success) return study.data;
  throw new InputError(`A study takes from 1 to ${MOST_REPEATS} repeats, and at least one point.`);
}

/** What is to be run. */
export type Design =
  { readonly kind: 'run'; readonly spec: Spec } | { readonly kind: 'study'; readonly spec: StudySpec };

/** A few words that tell one experiment from another: its study, its preset, or its methods if it left the preset's. */
export function designTitle({ kind, spec }: Design): string {
  if (kind === 'study') return studyKinds[spec.kind].title;
  const { selector, learner } = resolveSpec({ preset: spec.preset });
  return spec.selector === selector && spec.learner === learner
    ? presets[spec.preset].title
    : methodsTitle(spec);
}

/** Such as ", 5 years": runs with other horizons predict other outcomes. */
export function horizonTitle({ kind, spec }: Design): string {
  const { horizon, timeUnit } = kind === 'run' ? spec : spec.spec;
  return horizon === null ? '' : `, ${describeTime(horizon, timeUnit === 'auto' ? null : timeUnit)}`;
}

/** What running a stored experiment would do today, and what its result must then say. */
export function todaysDesign(kind: Design['kind'], stored: unknown): Design & { outdated: Caution[] } {
  const fields = z.looseObject({}).parse(stored);
  const { settings, cautions } = todaysSettings(
    kind === 'run' ? fields : z.looseObject({}).parse(fields.spec),
  );
  const spec = resolveSpec(settings);
  if (kind === 'run') return { kind, spec, outdated: cautions };
  return { kind, spec: studySpec.parse({ ...fields, spec }), outdated: cautions };
}
