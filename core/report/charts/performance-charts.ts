import type { ClassCurves } from '../../evaluation/curves';
import type { Estimate } from '../../evaluation/intervals';
import type { Metrics } from '../../evaluation/metrics';
import { formatEstimate } from '../../evaluation/wording';
import {
  distinctComparators,
  leadingAssessment,
  type ExperimentResult,
} from '../../experiment/results/result';
import type { ReaderBesideModel } from '../../labelling/reader-accuracy';
import { sum } from '../../numbers';
import { formatCount } from '../../wording';
import {
  colourOf,
  type Axis,
  type ClassColours,
  type ForestChart,
  type Ink,
  type LineChart,
  type LineSeries,
  type MatrixChart,
} from './chart';

export interface CurvedModel {
  readonly name: string;
  /** Left out, it is the class's colour. */
  readonly ink?: Ink;
  readonly curves: readonly ClassCurves[];
  readonly metrics: Pick<Metrics, 'auc'>;
  readonly classes?: readonly string[];
  readonly perClass?: readonly Pick<Metrics, 'auc'>[];
}

const shareAxis = (title: string): Axis => ({ title, min: 0, max: 1, percent: true });

function straight(name: string, from: number, to: number): LineSeries {
  return { name, ink: 'strongLine', reference: true, points: [from, to].map((y, x) => ({ x, y })) };
}

/** One line of each chart. */
interface Curve extends ClassCurves {
  readonly name: string;
  readonly ink: Ink;
  readonly auc: string;
}

/** The measured AUC where the record has it. A stored curve may be thinned, so the area under it gets a decimal less. */
function aucLabel(
  { curves, metrics, classes = [], perClass = [] }: Omit<CurvedModel, 'name'>,
  own: ClassCurves,
): string {
  const measured = curves.length === 1 ? metrics.auc : perClass[classes.indexOf(own.class)]?.auc;
  if (measured) return measured.value.toFixed(3);
  const { roc } = own;
  return `about ${sum(roc.slice(1).map(({ x, y }, i) => ((x - roc[i].x) * (y + roc[i].y)) / 2)).toFixed(2)}`;
}

const square = (chart: Omit<LineChart, 'kind'>): LineChart => ({ kind: 'lines', ...chart, square: true });

function chartsOf(all: readonly Curve[], subject: string, marks: readonly LineSeries[] = []): LineChart[] {
  if (all.length === 0) return [];
  // These depend on how common the class is, so they are drawn only if that is the same for every line.
  const common = new Set(all.map(({ prevalence }) => prevalence)).size === 1 ? all[0] : undefined;
  const withRisks = all.filter(({ brier }) => brier !== null);
  const treatAll = (withRisks[0]?.decision ?? []).map(({ x, treatAll: y }) => ({ x, y }));
  const mostBenefit = Math.ceil(10 * Math.max(...all.map(({ prevalence }) => prevalence))) / 10;
  const discrimination: LineChart[] = [
    square({
      title: 'ROC curve',
      help: `Cases of ${subject} found against false alarms, over every threshold. Nearer the top left is better.`,
      series: [
        ...all.map(({ name, ink, auc, roc }) => ({ name, ink, points: roc, detail: `AUC ${auc}` })),
        ...marks,
        straight('Chance', 0, 1),
      ],
      x: shareAxis('False alarms (1 − specificity)'),
      y: shareAxis('Sensitivity'),
    }),
    square({
      title: 'Precision and recall',
      help: `How many calls of ${subject} are right, as more cases are found. AP is the average precision.`,
      series: [
        ...all.map(({ name, ink, averagePrecision, precisionRecall: points }) => ({
          name,
          ink,
          points,
          stepped: true,
          detail: `AP ${averagePrecision.toFixed(3)}`,
        })),
        ...(common ? [straight('Chance', common.prevalence, common.prevalence)] : []),
      ],
      x: shareAxis('Recall (sensitivity)'),
      y: shareAxis('Precision (PPV)'),
    }),
  ];
  if (withRisks.length === 0) return discrimination;
  return [
    ...discrimination,
    square({
      title: 'Calibration',
      help: `Nearer the diagonal is better, and so is a lower Brier score.${common ? ' Bars are 95% intervals.' : ''}`,
      series: [
        ...withRisks.map(({ name, ink, brier, calibration }, index): LineSeries => ({
          name,
          ink,
          points: calibration ?? [],
          look: common && index === 0 ? 'bars' : 'dots',
          detail: `Brier ${brier?.toFixed(3)}`,
        })),
        straight('Perfect calibration', 0, 1),
      ],
      x: shareAxis('Predicted probability'),
      y: shareAxis('Observed share'),
    }),
    square({
      title: 'Decision curve',
      help: 'At the risk at which one would act, a model is worth using if its line is the highest.',
      series: [
        ...withRisks.map(({ name, ink, decision }) => ({ name, ink, points: decision ?? [] })),
        ...(common
          ? [{ name: 'Treat everyone', ink: 'muted' as const, reference: true, points: treatAll }]
          : []),
        straight('Treat no one', 0, 0),
      ],
      x: shareAxis('Risk at which to act (threshold probability)'),
      y: { title: 'Net benefit', min: -0.1, max: mostBenefit },
    }),
  ];
}

function readerMark({ reader, own: { sensitivity, specificity } }: ReaderBesideModel): LineSeries[] {
  if (!sensitivity.estimate || !specificity.estimate) return [];
  const point = { x: 1 - specificity.estimate.value, y: sensitivity.estimate.value };
  return [{ name: reader, ink: 'text', look: 'shape', points: [point] }];
}

/** Several models for one class. `readers` are marked on the ROC curve. */
export function curveCharts(
  className: string,
  models: readonly CurvedModel[],
  colours: ClassColours,
  readers: readonly ReaderBesideModel[] = [],
): LineChart[] {
  const lines = models.flatMap((model) =>
    model.curves
      .filter((own) => own.class === className)
      .map((own) => ({
        ...own,
        name: model.name,
        ink: model.ink ?? colourOf(colours, className) ?? 'accent',
        auc: aucLabel(model, own),
      })),
  );
  return chartsOf(lines, `“${className}”`, readers.flatMap(readerMark));
}

/** One model, with a line for each class against the rest. */
export function classCurveCharts(model: Omit<CurvedModel, 'name'>, colours: ClassColours): LineChart[] {
  const lines = model.curves.map((own, index) => ({
    ...own,
    name: own.class,
    ink: colourOf(colours, own.class) ?? index,
    auc: aucLabel(model, own),
  }));
  return chartsOf(lines, 'each class');
}

/** `confusion[truth][predicted]`. */
export function confusionChart(
  confusion: readonly (readonly number[])[],
  classes: readonly string[],
): MatrixChart {
  return {
    kind: 'matrix',
    title: 'Confusion matrix',
    help: `Each row is a true class, split by what the model predicted.${confusion.flat().every(Number.isInteger) ? '' : ' Counts are means over the repeats.'}`,
    x: { title: 'Predicted class', labels: classes },
    y: { title: 'True class', labels: classes },
    values: confusion.map((row) => row.map((count) => count / (sum(row) || 1))),
    captions: confusion.map((row) => row.map((count) => formatCount(Number(count.toFixed(1))))),
    counts: confusion,
    measure: 'Share of row',
  };
}

export function aucForest(
  titled: Pick<ForestChart, 'title' | 'help' | 'category'>,
  lines: readonly (readonly [name: string, auc: Estimate | null])[],
): ForestChart {
  return {
    kind: 'forest',
    ...titled,
    value: { title: 'AUC', max: 1 },
    neutral: 0.5,
    lines: lines.map(([name, estimate]) => ({ name, estimate, caption: formatEstimate(estimate, 'auc') })),
  };
}

export const sitesChart = ({ sites, acrossSites, crossValidation }: ExperimentResult) =>
  aucForest(
    {
      title: 'AUC at each held-out site',
      help: 'Each site is scored by a model that was trained on the others. Bars are 95% intervals, and the dashed line is chance.',
      category: 'Tested on',
    },
    [
      ...sites.map(({ name, metrics }) => [name, metrics.auc] as const),
      ...(acrossSites ? [['Sites pooled', acrossSites.auc] as const] : []),
      ['Cross-validation', crossValidation.metrics.auc],
    ],
  );

export function comparatorsChart(result: ExperimentResult): ForestChart {
  const lead = leadingAssessment(result);
  return aucForest(
    {
      title: lead === result.test ? 'AUC on the test set' : 'AUC in cross-validation',
      help: 'Further right is better. Bars are 95% intervals; the dashed line is chance.',
      category: 'Model',
    },
    [{ ...lead, title: 'This model' }, ...distinctComparators(lead)].map(({ title, metrics }) => [
      title,
      metrics.auc,
    ]),
  );
}
