import { z } from 'zod';
import { caution, cautioned, ranked, recordedCautions, type Caution } from '../cautions';
import { overlapFactor } from '../evaluation/intervals';
import { accuracyOf, meanOf } from '../evaluation/measures';
import { pairedTest } from '../evaluation/paired-test';
import { casesBySplit } from '../evaluation/predictions';
import { retiredSettings, specAsRun } from '../experiment/planning/recorded-spec';
import { versioned, type Stored } from '../stored';
import { studyKinds } from './registry';
import { studySpec, type StudySpec } from './spec';
import type { SeriesInfo } from './study-kind';
import type { StudyPlan, StudyTaskResult } from './tasks';

/** A mean on a 0–1 scale, with its 95% interval. */
const point = z.object({ x: z.number(), mean: z.number(), low: z.number(), high: z.number() });
const series = z.object({ name: z.string(), oracle: z.boolean(), points: z.array(point) });

function fromVersion1(old: Stored, cautions: readonly Caution[]): Stored {
  const study = z.looseObject({}).parse(old.study);
  const { spec, retiredSettings } = specAsRun(study.spec);
  if (study.kind === 'label-budget' && !study.mixesFairSample)
    retiredSettings.push(['Queue', 'no random cases mixed in']);
  retiredSettings.push(['Intervals', 'corrected t intervals over the folds']);
  return {
    ...old,
    study: { ...study, spec },
    retiredSettings,
    cautions: ranked(cautions, recordedCautions(old.warnings)),
  };
}

const studyFormat = versioned('study', 'resultVersion', [fromVersion1]);

const studyResult = z.object({
  resultVersion: z.int(),
  study: studySpec,
  retiredSettings,
  xTitle: z.string(),
  yTitle: z.string(),
  folds: z.int(),
  runs: z.int(),
  series: z.array(series),
  /** Each later series less the first, by the paired test. */
  differences: z.array(series),
  cautions: z.array(caution),
});
export type StudyResult = z.infer<typeof studyResult>;

export const readStudyResult = (stored: unknown, cautions: readonly Caution[] = []) =>
  studyResult.parse(studyFormat.upgrade(stored, cautions));

const errorOf = meanOf(({ truth, predicted }) => truth !== predicted);

/** `results` are in the order of the plan's tasks. */
export function combineStudy(
  study: StudySpec,
  plan: StudyPlan,
  results: readonly StudyTaskResult[],
): StudyResult {
  const kind = studyKinds[study.kind];
  const table = results.flatMap(({ predictions }) => predictions);
  const casesAt = (name: string, x: number) =>
    casesBySplit(
      table.filter((part) => part.series === name && part.x === x),
      plan.outcome,
    );
  const line = ({ name, oracle = false }: SeriesInfo, less?: string) => ({
    name: less ? `${name} − ${less}` : name,
    oracle,
    points: [...new Set(table.map(({ x }) => x))].map((x) => {
      const measure = kind.measure === 'accuracy' ? accuracyOf : errorOf;
      const { value, low, high } = pairedTest(
        measure,
        casesAt(name, x),
        less ? casesAt(less, x) : null,
        overlapFactor(plan.folds),
        true,
      );
      return { x, mean: value, low, high };
    }),
  });
  const [first, ...others] = kind.series;
  return {
    resultVersion: studyFormat.version,
    study,
    retiredSettings: [],
    xTitle: kind.xTitle,
    yTitle: `Held-out ${kind.measure}${study.balanced ? ', balanced by class' : ''}`,
    folds: plan.folds,
    runs: plan.runs,
    series: kind.series.map((one) => line(one)),
    differences: others.map((one) => line(one, first.name)),
    cautions: ranked(plan.cautions, cautioned('method', ...results.flatMap(({ notes }) => notes))),
  };
}
