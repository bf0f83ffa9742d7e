import { classCohorts, cohortOf, describeCohorts, type Cohort } from '../data/characteristics';
import { cellValue, columnNamed, rowsWhere, UNLABELLED } from '../data/dataset';
import { HEADLINE_METRICS } from '../evaluation/metrics';
import { scoredOnly } from '../experiment/held-out';
import { cautionsOf, type ExperimentResult } from '../experiment/result';
import { rivalsOf, summarise } from '../experiment/summary';
import { groupBy } from '../group-by';
import { readersBesideModel } from '../labelling/reader-accuracy';
import { counted, percent } from '../wording';
import { assemble } from './assemble';
import { comparatorsOf, inkedRivals, sitesChart } from './charts/performance-charts';
import { coloursOf, type ReportContext } from './context';
import {
  cautions,
  figure,
  lead,
  list,
  paragraph,
  section,
  strong,
  subsection,
  type Blocks,
  type Report,
} from './document';
import { runMethods } from './methods/run-methods';
import { declarations, introduction, studyDesign } from './sections/author';
import { characteristicsTables } from './sections/characteristics';
import { checklist } from './sections/checklist';
import { featureBlocks } from './sections/features';
import { classBox, flowChart } from './sections/flow';
import { calibrationTable, gainTable, groupsTable, performanceBlocks } from './sections/performance';
import { labelsAndReaders, readersAgainstModel } from './sections/readers';
import { subgroupTables } from './sections/subgroups';
import { reproducibility, trainingBlocks } from './sections/training';

function summary(result: ExperimentResult, { note }: ReportContext) {
  const { headline, answers } = summarise(result);
  return section(
    'Summary',
    paragraph(headline),
    list(answers.map(({ question, answer }) => [strong(`${question} `), answer])),
    cautions(cautionsOf(result)),
    note ? lead('Note', note) : null,
  );
}

function siteCohorts({ spec, leftOut, predictions }: ExperimentResult, { dataset }: ReportContext): Cohort[] {
  if (!leftOut || spec.leaveOut === null) return [];
  const column = columnNamed(dataset, spec.leaveOut);
  const bySite = groupBy(predictions, ({ row }) => String(cellValue(column, row - 1) ?? '(missing)'));
  return [...bySite]
    .map(([name, own]) => cohortOf(name, own))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

function casesOf(result: ExperimentResult, context: ReportContext) {
  const { classes, predictions, test, data, fairSample, ranking } = result;
  const { dataset, provenance } = context;
  const ends = [
    classBox('Development', classes, predictions),
    ...(data.unlabelled > 0 ? [{ name: 'Unlabelled', count: data.unlabelled, parts: [] }] : []),
  ];
  const testRows = data.rows - data.labelled - data.unlabelled - data.excluded;
  const tested = test?.predictions ?? [];
  if (testRows > 0) ends.push(classBox('Test set', classes, tested, testRows - tested.length));
  const flow = flowChart(dataset, ends, [...(provenance?.exclusions ?? []), ...data.setAside]);
  const help = `Of the development cases, the fair sample of ${counted(fairSample?.cases ?? 0, 'case')} was scored.`;
  const unlabelled = rowsWhere(dataset, (label) => label === UNLABELLED);
  const ranked = ranking.map(({ feature }) => feature);
  const describe = (cohorts: Cohort[]) => describeCohorts(dataset, cohorts, ranked);
  const cohorts = [
    cohortOf('Development', predictions),
    {
      name: unlabelled.length === data.unlabelled ? 'Unlabelled' : 'Unlabelled, in any set',
      rows: unlabelled,
    },
    cohortOf('Test set', tested),
  ];
  const { main, supplement } = characteristicsTables(
    'development cases',
    describe(classCohorts(classes, predictions)),
    {
      cohort: describe(cohorts.filter(({ rows }) => rows.length > 0)),
      'held-out site': describe(siteCohorts(result, context)),
    },
  );
  return { main: [figure(fairSample?.used ? { ...flow, help } : flow), main], supplement };
}

function sites(result: ExperimentResult): Blocks {
  const { leftOut, spec } = result;
  if (!leftOut) return null;
  const gains = leftOut.flatMap((site) =>
    rivalsOf(spec, site).map(({ name, aucGain }) => ({ name: `${name}, at ${site.name}`, aucGain })),
  );
  return subsection(
    'Held-out sites',
    figure(sitesChart(result)),
    groupsTable('Each site held out in turn', spec.leaveOut ?? 'Site', leftOut, HEADLINE_METRICS),
    gainTable('Gain in AUC at each held-out site', gains),
    calibrationTable(
      'Calibration at each held-out site',
      leftOut,
      result.classes[result.positive ?? -1],
      false,
    ),
  );
}

function limitations({ data, spec, calibrated, design, test }: ExperimentResult) {
  return section(
    'Limitations',
    list([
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
      calibrated && 'Probabilities were fitted on cases that also guided tuning, so they can be too sure.',
    ]),
  );
}

export function runReport(result: ExperimentResult, context: ReportContext): Report {
  const { spec, test, classes, positive, design, appVersion, dataHash } = result;
  const colours = coloursOf(context);
  const shared = {
    classes,
    positive,
    colours,
    secondThreshold: `For ${percent(spec.targetSensitivity)} sensitivity`,
  };
  const cases = casesOf(result, context);
  const features = featureBlocks(result, colours);
  const scored = scoredOnly(result.predictions);
  const findings = result.curves.map((own) => own.class);
  const subgroups = [
    test && subgroupTables(context.dataset, { ...shared, predictions: test.predictions }, 'on the test set'),
    subgroupTables(
      context.dataset,
      { ...shared, predictions: scored, overlap: design.overlap },
      'in cross-validation',
    ),
  ];
  const main = [
    summary(result, context),
    introduction(context),
    section('Methods', subsection('Study design', studyDesign(context)), runMethods(result)),
    section(
      'Results',
      subsection('Cases', cases.main),
      labelsAndReaders(context),
      test &&
        subsection(
          'Test set',
          performanceBlocks({
            ...shared,
            where: 'on the test set',
            performance: test,
            rivals: inkedRivals(spec, test),
          }),
        ),
      subsection(
        'Cross-validation',
        performanceBlocks({
          ...shared,
          where: 'in cross-validation',
          performance: result,
          rivals: inkedRivals(spec, result),
          comparators: comparatorsOf(result),
          readers: readersBesideModel(context.readers?.reads ?? [], scored, findings[0]),
        }),
      ),
      readersAgainstModel(context, scored, findings),
      sites(result),
      subsection(
        'Subgroups',
        subgroups.map((tables) => tables?.main),
      ),
      features.main,
    ),
    limitations(result),
    declarations(context),
  ];
  const supplement = section(
    'Supplement',
    cases.supplement,
    subsection(
      'Further subgroups',
      subgroups.map((tables) => tables?.supplement),
    ),
    features.supplement,
    trainingBlocks(result),
    reproducibility(
      [
        ['Consilium version', appVersion],
        ['Data hash (SHA-256)', dataHash],
      ],
      spec,
    ),
  );
  return assemble(
    {
      title: context.title,
      subtitle: `Model development report for ${context.datasetName} · Consilium ${appVersion}`,
    },
    main,
    [supplement, checklist('D', [...main, supplement], context)],
  );
}
