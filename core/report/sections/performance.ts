// All that is known of one model on one set of held-out cases: in cross-validation, on a test set or elsewhere.
import { MOST_LEVELS } from '../../data/characteristics';
import {
  HEADLINE_METRICS,
  METRIC_NAMES,
  METRIC_TITLES,
  type MetricName,
  type Metrics,
} from '../../evaluation/metrics';
import { positiveName, type Classes, type Performance } from '../../evaluation/performance';
import type { RiskCheck } from '../../evaluation/calibration';
import { CLASS_METRICS } from '../../evaluation/shares';
import type { Subgroup } from '../../evaluation/subgroups';
import { riskCheckLines } from '../../evaluation/wording';
import { comparatorsIn, type Assessment, type Comparison } from '../../experiment/results/result';
import type { ReaderBesideModel } from '../../labelling/reader-accuracy';
import { sum } from '../../numbers';
import { capitalised, formatCount } from '../../wording';
import type { ClassColours, Ink } from '../charts/chart';
import { classCurveCharts, confusionChart, curveCharts } from '../charts/performance-charts';
import {
  choice,
  detail,
  figure,
  figures,
  paragraph,
  placed,
  spansOf,
  subsection,
  table,
  type Blocks,
  type Text,
} from '../document';
import { classCell, estimateCell, gainCell } from './cells';

const AT_A_THRESHOLD = ['sensitivity', 'specificity', 'ppv', 'npv'] as const;
const SHORT_TITLES = { ...METRIC_TITLES, ppv: 'PPV', npv: 'NPV' };
const MEANINGS = {
  auc: '0.5 is chance, 1 is perfect',
  sensitivity: 'Positives that were found',
  specificity: 'Negatives that were cleared',
  balancedAccuracy: 'Each class counts alike',
};
const [SUBGROUPS_IN_MAIN, SUBGROUPS_IN_ALL] = [3, 15];
/** The first are palette colours that two classes never have. */
const COMPARATOR_INKS: Ink[] = [2, 4, 'muted', 'text', 5, 7];

export interface Line {
  readonly name: Text;
  readonly cases: number;
  readonly metrics: Partial<Metrics>;
}

/** A row for each model, class, site or subgroup. */
export const metricsTable = (
  caption: string,
  heading: string,
  lines: readonly Line[],
  note = '',
  names: readonly MetricName[] = METRIC_NAMES,
) =>
  table(
    caption,
    [heading, ...names.map((name) => SHORT_TITLES[name])],
    lines.map(({ name, cases, metrics }) => [
      [...spansOf(name), detail(`n = ${formatCount(cases)}`)],
      ...names.map((metric) => estimateCell(metrics[metric], metric)),
    ]),
    { note: `${note} Brackets hold 95% intervals.`.trim(), figuresFrom: 1 },
  );

const positiveMeans = (positive: string | null) =>
  positive === null
    ? 'Each class is set against the rest in turn, and the figures are their means.'
    : `Positive means “${positive}”.`;

export const highlights = (metrics: Metrics, positive: string | null, source: string): Blocks => [
  {
    kind: 'highlights',
    items: HEADLINE_METRICS.map((name) => ({
      title: METRIC_TITLES[name],
      figure: estimateCell(metrics[name], name),
      meaning: MEANINGS[name],
    })),
  },
  placed('screen', {
    kind: 'paragraph',
    text: [
      detail(
        `Each figure is from ${source}, and has its 95% confidence interval beneath it. ${positiveMeans(positive)}`,
      ),
    ],
  }),
];

export const gainTable = (comparators: readonly Comparison[]) =>
  table(
    comparators.some(({ remark }) => remark) ? 'Gain over each comparator' : 'Gain in AUC',
    ['Against', 'Answer'],
    comparators.map(({ title, aucGain, remark = 'too few cases to tell' }) => [
      title,
      aucGain ? gainCell(aucGain) : capitalised(remark),
    ]),
    { note: 'A gain in AUC is this model’s less the other’s, paired case by case (DeLong).' },
  );

export function calibrationTable(
  models: readonly { title: string; calibration: RiskCheck | null }[],
  positive: string | null,
): Blocks {
  const checked = models.flatMap(({ title, calibration }) =>
    calibration ? { title, lines: riskCheckLines(calibration) } : [],
  );
  return table(
    'Calibration of the risks',
    ['Figure', ...checked.map(({ title }) => title), 'How to read it'],
    (checked[0]?.lines ?? []).map(([title, , reading], i) => [
      title,
      ...checked.map(({ lines }) => lines[i][1]),
      reading,
    ]),
    {
      note: `Can they be taken at their word? This is of the ${positive === null ? 'probability of each case’s predicted class' : `risk of “${positive}”`}.`,
    },
  );
}

/** The metrics by a column. `of` gives nothing while they are on their way. */
export interface Subgroups {
  readonly columns: readonly string[];
  of(column: string): readonly Subgroup[] | undefined;
}

export function subgroupChoice(subgroups: Subgroups | undefined): Blocks {
  const options = (subgroups?.columns ?? []).map((name) => ({
    name,
    blocks() {
      const groups = subgroups?.of(name);
      if (!groups) return placed('screen', paragraph('Measuring…'));
      const lines = metricsTable(`By ${name}`, name, groups, 'Small subgroups have wide intervals.');

      return groups.length > 1 && groups.length <= MOST_LEVELS + 1 ? lines : placed('screen', lines);
    },
  }));
  return subsection('Subgroups', choice('Subgroups by', options, SUBGROUPS_IN_MAIN, SUBGROUPS_IN_ALL));
}

export interface Assessed extends Classes {
  readonly assessment: Performance & Partial<Pick<Assessment, 'comparators'>>;
  readonly colours: ClassColours;
}

const comparedWith = ({ assessment: { comparators = [] } }: Assessed) =>
  comparatorsIn({ comparators }, 'rival', 'ablation');

/** `secondThreshold` is such as "For 90% sensitivity", and `beside` has figures from other cases. */
export function performanceBlocks(
  assessed: Assessed,
  secondThreshold: string,
  beside: readonly Line[] = [],
): Blocks {
  const { assessment, classes, colours } = assessed;
  const { metrics, byPatient, operatingPoint, perClass, comparators = [] } = assessment;
  const positive = positiveName(assessed);
  const cases = sum(perClass.map((own) => own.cases));
  const linesOf = (others: readonly Comparison[]) =>
    others.map(({ title, metrics }) => ({ name: title, cases, metrics }));
  const own = { name: 'This model', cases, metrics };
  const others = comparedWith(assessed);
  const members = linesOf(comparatorsIn({ comparators }, 'member'));
  return [
    metricsTable(
      'Performance',
      'Model',
      [own, ...linesOf(others), ...beside],
      `${positiveMeans(positive)} PPV and NPV are the shares of positive and of negative calls that were right.`,
    ),
    gainTable(others),
    members.length > 0 &&
      metricsTable(
        'Members of the blend',
        'Model',
        [own, ...members],
        'The blend is the plain mean of their opinions. Each was scored by itself on the same cases.',
        HEADLINE_METRICS,
      ),
    calibrationTable([{ title: 'This model', ...assessment }, ...others], positive),
    figure(confusionChart(assessment.confusion, classes), true),
    byPatient &&
      metricsTable(
        'By patient',
        'Counted by',
        [{ name: 'Mean score', cases: byPatient.patients, metrics: byPatient.metrics }],
        'Each patient or slide counts once.',
      ),
    operatingPoint &&
      metricsTable(
        'Operating point',
        'Threshold',
        [
          { ...own, name: 'The model’s own' },
          { name: secondThreshold, cases, metrics: operatingPoint },
        ],
        'The second threshold was set on training cases, so held-out cases can fall short of its target.',
        AT_A_THRESHOLD,
      ),
    classes.length > 2 &&
      metricsTable(
        'By class',
        'Class',
        perClass.map((one, label) => ({
          name: classCell(classes[label], colours),
          cases: one.cases,
          metrics: one,
        })),
        'Each class against all the others.',
        CLASS_METRICS,
      ),
  ];
}

/** With several classes, first all at once and then each by itself. `readersFor` gives the readers' calls of a class. */
export function curveBlocks(
  assessed: Assessed,
  readersFor: (finding: string) => ReaderBesideModel[] = () => [],
): Blocks {
  const { assessment, classes, colours } = assessed;
  const model = { ...assessment, classes, name: 'This model' };
  const others = comparedWith(assessed).map((one, at) => ({
    ...one,
    name: one.title,
    ink: COMPARATOR_INKS[at % COMPARATOR_INKS.length],
  }));

  const options = assessment.curves.map(({ class: name }) => ({
    name,
    blocks: () => figures(curveCharts(name, [model, ...others], colours, readersFor(name))),
  }));
  if (options.length === 1) return options[0].blocks();
  return (
    options.length > 0 &&
    choice('Curves for', [
      { name: 'Every class at once', blocks: () => figures(classCurveCharts(model, colours)) },
      ...options,
    ])
  );
}
