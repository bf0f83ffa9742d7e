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
import { CLASS_METRICS } from '../../evaluation/measures';
import type { Subgroup } from '../../evaluation/subgroups';
import { riskCheckLines } from '../../evaluation/wording';
import {
  comparatorsIn,
  distinctComparators,
  type Assessment,
  type Comparison,
} from '../../experiment/results/result';
import type { ReaderBesideModel } from '../../labelling/reader-accuracy';
import { sum } from '../../numbers';
import { capitalised, formatCount } from '../../wording';
import type { ClassColours, Ink, LineChart } from '../charts/chart';
import { classCurveCharts, confusionChart, curveCharts } from '../charts/performance-charts';
import { choice, detail, figure, meeting, placed, spansOf, table, type Blocks, type Text } from '../document';
import { classCell, estimateCell, gainCell, intervalCell } from './cells';

const AT_A_THRESHOLD = ['sensitivity', 'specificity', 'ppv', 'npv'] as const;
const SHORT_TITLES = { ...METRIC_TITLES, ppv: 'PPV', npv: 'NPV' };
const MEANINGS = {
  auc: '0.5 is chance, 1 is perfect',
  sensitivity: 'Positives that were found',
  specificity: 'Negatives that were cleared',
  balancedAccuracy: 'Each class counts alike',
};
const PRINTED_SUBGROUPS = 6;
const MAIN_CURVES = ['ROC curve', 'Calibration'];
/** The first are palette colours that two classes never have. */
const COMPARATOR_INKS: Ink[] = [2, 4, 'muted', 'text', 5, 7];

export interface Line {
  readonly name: Text;
  readonly cases: number;
  readonly metrics: Partial<Metrics>;
}

/** Without a positive class, the balanced accuracy is the mean sensitivity again. */
const withoutTwin = <Name extends MetricName>(
  names: readonly Name[],
  lines: readonly Pick<Line, 'metrics'>[],
) =>
  names.filter(
    (name) =>
      name !== 'balancedAccuracy' ||
      lines.some(({ metrics }) => JSON.stringify(metrics[name]) !== JSON.stringify(metrics.sensitivity)),
  );

/** A row for each model, class, site or subgroup. */
export function metricsTable(
  caption: string,
  heading: string,
  lines: readonly Line[],
  note = '',
  wanted: readonly MetricName[] = METRIC_NAMES,
) {
  const names = withoutTwin(wanted, lines);
  return table(
    caption,
    [heading, ...names.map((name) => SHORT_TITLES[name])],
    lines.map(({ name, cases, metrics }) => [
      [...spansOf(name), detail(`n = ${formatCount(cases)}`)],
      ...names.map((metric) => (metrics[metric] ? estimateCell(metrics[metric], metric) : '–')),
    ]),
    { note: `${note} Brackets hold 95% intervals.`.trim(), figuresFrom: 1 },
  );
}

const positiveMeans = (positive: string | null) =>
  positive === null
    ? 'Each class is set against the rest in turn, and the figures are their means.'
    : `Positive means “${positive}”.`;

export const highlights = (metrics: Metrics, positive: string | null, source: string): Blocks => [
  {
    kind: 'highlights',
    items: withoutTwin(HEADLINE_METRICS, [{ metrics }]).map((name) => ({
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
    ['Of', ...(checked[0]?.lines ?? []).map(([title]) => title)],
    checked.map(({ title, lines }) => [title, ...lines.map(([, figure]) => intervalCell(figure))]),
    {
      figuresFrom: 1,
      note: `Of the ${positive === null ? 'probability of each case’s predicted class' : `risk of “${positive}”`}. The expected share should be the observed one, the slope 1 (less is too sure) and the intercept 0 (less is too high). A lower Brier score is better.`,
    },
  );
}

export const subgroupTable = (column: string, groups: readonly Subgroup[]) =>
  metricsTable(`By ${column}`, column, groups, 'A subgroup of under five patients is not shown by itself.');

/** `of` gives the metrics by a column. */
export function subgroupChoice(
  columns: readonly string[],
  of: (column: string) => readonly Subgroup[],
): Blocks {
  const options = columns.map((name) => ({
    name,
    blocks() {
      const groups = of(name);
      const lines = subgroupTable(name, groups);
      return groups.length > 1 && groups.length <= MOST_LEVELS + 1
        ? meeting('23a', lines)
        : placed('screen', lines);
    },
  }));
  return choice('Subgroups by', options, PRINTED_SUBGROUPS);
}

export interface Assessed extends Classes {
  readonly assessment: Performance & Partial<Pick<Assessment, 'comparators'>>;
  readonly colours: ClassColours;
  /** What is counted, if not cases, and the figures of the single cases. */
  readonly unit?: string;
  readonly ofCases?: Performance | null;
}

/** `secondThreshold` is such as "For 90% sensitivity", and `beside` has figures from other cases. */
export function performanceBlocks(
  assessed: Assessed,
  secondThreshold: string,
  beside: readonly Line[] = [],
): Blocks {
  const { assessment, classes, colours, unit = 'case', ofCases } = assessed;
  const { metrics, byPatient, operatingPoint, perClass, comparators = [] } = assessment;
  const positive = positiveName(assessed);
  const cases = sum(perClass.map((own) => own.cases));
  const linesOf = (others: readonly Comparison[]) =>
    others.map(({ title, metrics }) => ({ name: title, cases, metrics }));
  const own = { name: 'This model', cases, metrics };
  const others = distinctComparators(assessment);
  const members = linesOf(comparatorsIn({ comparators }, 'member'));
  return [
    placed(
      'main',
      metricsTable(
        unit === 'case' ? 'Performance' : `Performance by ${unit}`,
        'Model',
        [own, ...linesOf(others), ...beside],
        `${positiveMeans(positive)} PPV and NPV are the shares of positive and of negative calls that were right.`,
      ),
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
    ofCases &&
      metricsTable(
        'By single case',
        'Model',
        [{ ...own, cases: sum(ofCases.perClass.map((one) => one.cases)), metrics: ofCases.metrics }],
        `Each row of the table is judged alone, against its ${unit}’s label.`,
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
  inMain = true,
): Blocks {
  const { assessment, classes, colours } = assessed;
  const model = { ...assessment, classes, name: 'This model' };
  const others = distinctComparators(assessment).map((one, at) => ({
    ...one,
    name: one.title,
    ink: COMPARATOR_INKS[at % COMPARATOR_INKS.length],
  }));

  const drawn = (charts: readonly LineChart[]) =>
    charts.map((chart) =>
      placed(inMain && MAIN_CURVES.includes(chart.title) ? 'main' : undefined, figure(chart)),
    );
  const options = assessment.curves.map(({ class: name }) => ({
    name,
    blocks: () => drawn(curveCharts(name, [model, ...others], colours, readersFor(name))),
  }));
  if (options.length === 1) return options[0].blocks();
  return (
    options.length > 0 &&
    choice('Curves for', [
      { name: 'Every class at once', blocks: () => drawn(classCurveCharts(model, colours)) },
      ...options,
    ])
  );
}
