import { MOST_LEVELS } from '../../data/characteristics';
import { columnNamed, UNLABELLED, type Column } from '../../data/dataset';
import { clearedColumns } from '../../data/disclosure';
import { HEADLINE_METRICS } from '../../evaluation/metrics';
import { positiveName } from '../../evaluation/performance';
import { metricsByColumn, subgroupColumns, type Subgroup } from '../../evaluation/subgroups';
import { heldOutCases, predictionsIn, type ExperimentResult } from '../../experiment/results/result';
import { readersBesideModel, type RunReaders } from '../../labelling/reader-accuracy';
import { counted, percent } from '../../wording';
import type { ClassColours } from '../charts/chart';
import { importanceChart, rankingChart } from '../charts/feature-charts';
import { confusionChart, sitesChart } from '../charts/performance-charts';
import { paretoCharts } from '../charts/training-charts';
import {
  cautionBox,
  figure,
  figures,
  halves,
  paragraph,
  placed,
  type Blocks,
  type Section,
} from '../document';
import { manuscript, printedSection, type Manuscript } from '../manuscript';
import { runMethods } from '../methods/run-methods';
import { caseBlocks } from '../sections/cases';
import { featureBlocks } from '../sections/features';
import {
  calibrationTable,
  curveBlocks,
  gainTable,
  highlights,
  metricsTable,
  performanceBlocks,
  subgroupChoice,
  type Subgroups,
} from '../sections/performance';
import { labelsAndReaders, readersTable } from '../sections/readers';
import { dataFacts, factsTable, settingsTable } from '../sections/settings';
import { summarise } from '../sections/summary';
import { testSetSentences } from '../sections/test-set';
import { trainingBlocks } from '../sections/training';
import { coloursOf, type ReportContext } from '../study-details';

/** What a run's document shows that its result does not hold. */
export interface RunContext {
  readonly colours: ClassColours;
  readonly readers?: RunReaders;
  subgroups?(kind: 'fold' | 'final'): Subgroups;
  /** More for the table of data and labels. */
  readonly facts?: readonly (readonly string[])[];
}

function summaryBlocks(result: ExperimentResult): Blocks {
  const { metrics, confusion } = result.test ?? result.crossValidation;
  const pictures = figures([
    importanceChart(result, 'Leading features', 8) ?? rankingChart(result, 'Leading features', 8),
    confusionChart(confusion, result.classes),
  ]);
  return [
    summarise(result),
    cautionBox(result.cautions),
    highlights(metrics, positiveName(result), result.test ? 'the test set' : 'cross-validation'),
    placed('screen', result.classes.length > 3 ? pictures : halves(pictures)),
  ];
}

function siteBlocks(result: ExperimentResult): Blocks {
  const { sites, spec } = result;
  return [
    figure(sitesChart(result)),
    metricsTable('By held-out site', spec.leaveOut ?? 'Site', sites, '', HEADLINE_METRICS),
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
    curveBlocks({ ...result, assessment, colours }, readersFor),
    assessment.curves.map(({ class: finding }) => readersTable(readersFor(finding), finding)),
    readers?.mergedSince &&
      paragraph('Classes have been merged since this run, so the readers cannot be set beside it.'),
    !model.calibration &&
      paragraph(
        'Calibration and decision curves need probabilities, and the labels were too few to estimate those.',
      ),
  ];
}

/** Everything that is shown of a run, anywhere. */
export function runDocument(result: ExperimentResult, context: RunContext): Section[] {
  const { crossValidation, test, sites, features, spec } = result;
  const { colours, subgroups, facts = [] } = context;
  const secondThreshold = `For ${percent(spec.targetSensitivity)} sensitivity`;
  const sections: (Section | false | null)[] = [
    { key: 'summary', title: 'Summary', blocks: () => summaryBlocks(result) },
    test && {
      key: 'test',
      title: 'Test set',
      where: 'on the test set',
      blocks: () => [
        paragraph(testSetSentences(result)),
        performanceBlocks({ ...result, assessment: test, colours }, secondThreshold),
        curveBlocks({ ...result, assessment: test, colours }),
        subgroupChoice(subgroups?.('final')),
      ],
    },
    sites.length > 0 && { key: 'sites', title: 'Sites', blocks: () => siteBlocks(result) },
    { key: 'features', title: 'Features', blocks: () => featureBlocks(result, colours) },
    features.pareto && {
      key: 'pareto',
      title: 'Pareto front',
      blocks: () => placed('supplement', figures(paretoCharts(result))),
    },
    {
      key: 'performance',
      title: 'Performance',
      where: 'in cross-validation',
      blocks: () => [
        performanceBlocks({ ...result, assessment: crossValidation, colours }, secondThreshold),
        subgroupChoice(subgroups?.('fold')),
      ],
    },
    {
      key: 'curves',
      title: 'Curves',
      where: 'in cross-validation',
      blocks: () => curvesWithReaders(result, context),
    },
    {
      key: 'training',
      title: 'Training',
      blocks: () => placed('supplement', trainingBlocks(result, colours)),
    },
    {
      key: 'settings',
      title: 'Settings',
      blocks: () =>
        placed(
          'supplement',
          halves(
            settingsTable(
              { kind: 'run', spec: { ...spec, testWhere: spec.testWhere ?? test?.source ?? null } },
              result.retiredSettings,
            ),
            factsTable('Data and labels', [...dataFacts(result), ...facts]),
          ),
        ),
    },
  ];
  return sections.flatMap((section) => section || []);
}

export function runSubgroups(result: ExperimentResult, kind: 'fold' | 'final', column: Column): Subgroup[] {
  const overlap = kind === 'fold' ? result.design.overlap : 1;
  return metricsByColumn(heldOutCases(result, kind), column, result.positive, overlap);
}

function casesOf(result: ExperimentResult, context: ReportContext): Blocks {
  const { classes, data, fairSample, features, sites, spec } = result;
  const { truth } = result.reference;
  const rowsIn = (kind: 'fold' | 'final') => [...(predictionsIn(result, kind)?.rows ?? [])];
  return caseBlocks(context, {
    classes,
    truth,
    development: rowsIn('fold'),
    tested: rowsIn('final').filter((row) => truth[row] >= 0),
    unlabelled: rowsIn('final').filter((row) => truth[row] === UNLABELLED),
    testRows: data.rows - data.labelled - data.unlabelled - data.excluded,
    setAside: data.setAside,
    ranked: features.ranking.map(({ feature }) => feature),
    site: sites.length > 0 ? spec.leaveOut : null,
    help: fairSample?.used
      ? `Of the development cases, the fair sample of ${counted(fairSample.cases, 'case')} was scored.`
      : undefined,
  });
}

export function runManuscript(result: ExperimentResult, context: ReportContext): Manuscript {
  const { data, spec, model, design, test, appVersion } = result;
  const { dataset, readers } = context;
  const isFewValued = (column: Column) => column.type === 'numeric' || column.levels.length <= MOST_LEVELS;
  const columns = subgroupColumns(clearedColumns(dataset))
    .filter(isFewValued)
    .map(({ name }) => name);
  const subgroups = (kind: 'fold' | 'final') => ({
    columns,
    of: (name: string) => runSubgroups(result, kind, columnNamed(dataset, name)),
  });
  const [summary, ...sections] = runDocument(result, { colours: coloursOf(context), readers, subgroups });
  return manuscript(context, {
    subtitle: `Model development report for ${context.datasetName} · Consilium ${appVersion}`,
    scope: 'D',
    summary: summary.blocks(),
    methods: runMethods(result, context.testLooks),
    results: [casesOf(result, context), labelsAndReaders(context), sections.map(printedSection)],
    limitations: [
      `The figures come from cross-validation${test ? ' and a test set' : ''} within one dataset. They are not an external validation.`,
      design.overlap === 1 &&
        'The intervals allow for which cases were tested, not for how the model would change with other training cases.',
      design.repeats > 1 &&
        'Each case’s score is a mean over the repeats, which is a little steadier than one model’s.',
      'The predictive values hold only where the classes are as common as they are here.',
      'If several settings were tried and the best one is reported, its figures are too good.',
      !data.groups && 'If some cases share a patient or slide, the figures are too good.',
      data.unlabelled > 0 && 'Only labelled cases were scored, and they may differ from the unlabelled ones.',
      spec.labelledFraction < 1 && 'Labels were hidden at random, which real missing labels seldom are.',
      model.calibration !== null &&
        'Probabilities were fitted on cases that also guided tuning, so they can be too sure.',
    ],
  });
}
