import type { Column } from '../../data/dataset';
import { HEADLINE_METRICS } from '../../evaluation/metrics';
import { positiveName } from '../../evaluation/performance';
import { metricsByColumn, type Subgroup } from '../../evaluation/subgroups';
import { equationsOf } from '../../experiment/model/equation';
import { leadingCalibration, scoredUnit } from '../../experiment/model/trained-model';
import {
  heldOutCases,
  leadingAssessment,
  panelCurve,
  type Assessment,
  type ExperimentResult,
} from '../../experiment/results/result';
import { readersBesideModel, type RunReaders } from '../../labelling/reader-accuracy';
import { counted, percent } from '../../wording';
import type { ClassColours } from '../charts/chart';
import { importanceChart, panelChart, rankingChart } from '../charts/feature-charts';
import { comparatorsChart, sitesChart } from '../charts/performance-charts';
import { paretoCharts } from '../charts/training-charts';
import {
  blocksOf,
  cautionBox,
  figure,
  figures,
  folded,
  halves,
  paragraph,
  placed,
  type Blocks,
  type Section,
} from '../document';
import { runCardBlocks } from '../sections/card';
import { equationBlocks } from '../sections/equation';
import { scoreCardOf } from '../../models/score-card';
import { distributionChoice, featureTable, selectionBlocks } from '../sections/features';
import { overTimeBlocks } from '../sections/over-time';
import {
  calibrationTable,
  curveBlocks,
  gainTable,
  highlights,
  metricsTable,
  performanceBlocks,
} from '../sections/performance';
import { readersTable } from '../sections/readers';
import { dataFacts, factsTable, settingsTable } from '../sections/settings';
import { headline, sitesAnswer, summarise } from '../sections/summary';
import { testSetSentences } from '../sections/test-set';
import { trainingBlocks } from '../sections/training';
import { verdictCaution, verdictOf } from '../sections/verdict';

/** What a run's document shows that its result does not hold. */
export interface RunContext {
  readonly colours: ClassColours;
  readonly readers?: RunReaders;
  /** More for the table of data and labels. */
  readonly facts?: readonly (readonly string[])[];
}

export const verdictBlocks = (result: ExperimentResult): Blocks => [
  { kind: 'verdict', text: verdictOf(result) },
  cautionBox(verdictCaution(result)),
  figure(comparatorsChart(result)),
];

/** What stands behind the verdict, for those who ask. */
export function furtherSummary(result: ExperimentResult): Blocks {
  const lead = leadingAssessment(result);
  const others = result.cautions.filter(
    (one) => !verdictCaution(result).some(({ text }) => text === one.text),
  );
  return [
    folded(
      'Figures and answers',
      paragraph(headline(result)),
      highlights(
        lead.metrics,
        positiveName(result),
        lead === result.test ? 'the test set' : 'cross-validation',
      ),
      summarise(result),
    ),
    folded(
      counted(others.length, others.length < result.cautions.length ? 'other caution' : 'caution'),
      cautionBox(others),
    ),
  ];
}

function siteBlocks(result: ExperimentResult): Blocks {
  const { sites, spec } = result;
  return [
    figure(sitesChart(result)),
    paragraph(sitesAnswer(result)),
    placed('main', metricsTable('By held-out site', spec.leaveOut ?? 'Site', sites, '', HEADLINE_METRICS)),
    gainTable(
      sites.flatMap(({ name, comparators }) =>
        comparators.map((one) => ({ ...one, title: `${one.title}, at ${name}` })),
      ),
    ),
    calibrationTable(
      sites.map((site) => ({ ...site, title: site.name })),
      positiveName(result),
    ),
  ];
}

function curvesWithReaders(result: ExperimentResult, { colours, readers }: RunContext): Blocks {
  const { crossValidation: assessment, classes, model } = result;
  const cases = readers?.reads.length ? heldOutCases(result) : [];
  const readersFor = (finding: string) => readersBesideModel(readers?.reads ?? [], cases, classes, finding);
  return [
    curveBlocks({ ...result, assessment, colours }, readersFor, leadingAssessment(result) === assessment),
    assessment.curves.map(({ class: finding }) => readersTable(readersFor(finding), finding)),
    readers?.mergedSince &&
      paragraph('Classes have been merged since this run, so the readers cannot be set beside it.'),
    !leadingCalibration(model) &&
      paragraph(
        'Calibration and decision curves need probabilities, and the labels were too few to estimate those.',
      ),
  ];
}

/** `title` is what the window's list and the printed heading call it. Nothing where it does not apply. */
type Part = [key: string, title: string, blocks: (() => Blocks) | false | null, where?: string];

function performanceParts(result: ExperimentResult, context: RunContext): Part[] {
  const { crossValidation, test, sites, periods, spec } = result;
  const { colours } = context;
  const secondThreshold = `For ${percent(spec.targetSensitivity)} sensitivity`;
  const unit = scoredUnit(result.model);
  const tables = (assessment: Assessment) => {
    const ofCases = result.byCase?.[assessment === test ? 'test' : 'crossValidation'];
    return performanceBlocks({ ...result, assessment, colours, unit, ofCases }, secondThreshold);
  };
  return [
    [
      'test',
      'Test set',
      test &&
        (() => [
          paragraph(testSetSentences(result)),
          tables(test),
          overTimeBlocks(test),
          curveBlocks({ ...result, assessment: test, colours }),
        ]),
      'on the test set',
    ],
    ['performance', 'Cross-validation', () => tables(crossValidation), 'in cross-validation'],
    ['curves', 'Curves', () => curvesWithReaders(result, context), 'in cross-validation'],
    [
      'over-time',
      'Over time',
      !!crossValidation.overTime &&
        (() => overTimeBlocks(crossValidation, leadingAssessment(result) === crossValidation)),
      'in cross-validation',
    ],
    ['sites', 'Sites', sites.length > 0 && (() => siteBlocks(result))],
    [
      'subgroups',
      'Subgroups',
      () =>
        periods &&
        metricsTable(
          'Early against late',
          periods.column,
          periods.halves,
          'Each half is scored in the same cross-validation.',
        ),
    ],
  ];
}

function featureParts(result: ExperimentResult, { colours }: RunContext): Part[] {
  const { features, crossValidation, model, spec } = result;
  return [
    ['features', 'Importance', () => placed('main', figure(importanceChart(result) ?? rankingChart(result)))],
    ['equation', 'Equation', equationsOf(model).length > 0 && (() => equationBlocks(model))],
    [
      'sizes',
      'Number of features',
      panelCurve(crossValidation).length > 0 && (() => figure(panelChart(result), true)),
    ],
    [
      'distributions',
      'Values by class',
      features.distributions.length > 0 && (() => distributionChoice(result, colours)),
    ],
    [
      'selection',
      'Selection',
      spec.selector !== 'none' &&
        blocksOf(selectionBlocks(result)).length > 0 &&
        (() => selectionBlocks(result)),
    ],
    ['all', 'All features', () => featureTable(result)],
  ];
}

function detailParts(result: ExperimentResult, { colours, facts = [] }: RunContext): Part[] {
  const { features, spec, test, retiredSettings } = result;
  const asRun = { ...spec, testWhere: spec.testWhere ?? test?.source ?? null };
  return [
    ['training', 'Training', () => trainingBlocks(result, colours)],
    ['pareto', 'Pareto front', features.pareto && (() => figures(paretoCharts(result)))],
    [
      'settings',
      'Settings',
      () =>
        halves(
          settingsTable({ kind: 'run', spec: asRun }, retiredSettings),
          factsTable('Data and labels', [...dataFacts(result), ...facts]),
        ),
    ],
  ];
}

/** Everything that is shown of a run, anywhere, but for its single cases. */
export function runDocument(result: ExperimentResult, context: RunContext): Section[] {
  const tabs: Record<string, Part[]> = {
    Summary: [
      ['summary', 'Summary', () => [verdictBlocks(result), furtherSummary(result)]],
      ['card', 'Score card', scoreCardOf(result.model) && (() => runCardBlocks(result))],
    ],
    Performance: performanceParts(result, context),
    Features: featureParts(result, context),
    Details: detailParts(result, context),
  };
  return Object.entries(tabs).flatMap(([tab, parts]) =>
    parts.flatMap(([key, title, blocks, where]) => (blocks ? { key, tab, title, blocks, where } : [])),
  );
}

export function runSubgroups(
  result: ExperimentResult,
  kind: 'fold' | 'final',
  column: Column,
  cuts?: readonly number[],
): Subgroup[] {
  const overlap = kind === 'fold' ? result.design.overlap : 1;
  return metricsByColumn(heldOutCases(result, kind), column, result.positive, overlap, cuts);
}
