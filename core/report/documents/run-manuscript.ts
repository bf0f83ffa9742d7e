import { columnNamed, featureColumns, UNLABELLED, type Dataset } from '../../data/dataset';
import { wasCensored } from '../../evaluation/predictions';
import { reportedSubgroupColumns } from '../../evaluation/subgroups';
import { riskCheckLines } from '../../evaluation/wording';
import { experimentView } from '../../experiment/planning/predictors';
import {
  leadingAssessment,
  predictionsIn,
  toLabel,
  type ExperimentResult,
} from '../../experiment/results/result';
import { namesOf } from '../../formats/raw-table';
import { counted } from '../../wording';
import { comparatorsChart } from '../charts/performance-charts';
import {
  cautionBox,
  figure,
  paragraph,
  placed,
  printed,
  subsection,
  type Blocks,
  type Section,
  type Sentences,
} from '../document';
import { manuscript, printedSection, type Manuscript } from '../manuscript';
import { runMethods } from '../methods/run-methods';
import { caseBlocks, type Division } from '../sections/cases';
import { completeCaseBlocks } from '../sections/complete-cases';
import { subgroupChoice } from '../sections/performance';
import { labelsAndReaders } from '../sections/readers';
import { headline, summarise } from '../sections/summary';
import { verdictCaution, verdictOf } from '../sections/verdict';
import { coloursOf, type ReportContext } from '../study-details';
import { runDocument, runSubgroups } from './run';

function divisionOf(result: ExperimentResult): Division {
  const { classes, data, fairSample, features, sites, spec } = result;
  const { truth } = result.reference;
  const rowsIn = (kind: 'fold' | 'final') => [...(predictionsIn(result, kind)?.rows ?? [])];
  return {
    classes,
    truth,
    development: rowsIn('fold'),
    isCensored: (row) => wasCensored(result.reference, row),
    tested: rowsIn('final').filter((row) => truth[row] >= 0 || wasCensored(result.reference, row)),
    unlabelled: rowsIn('final').filter(
      (row) => truth[row] === UNLABELLED && !wasCensored(result.reference, row),
    ),
    testRows: data.rows - data.labelled - data.unlabelled - data.excluded,
    setAside: data.setAside,
    ranked: features.ranking.map(({ feature }) => feature),
    site: sites.length > 0 ? spec.leaveOut : null,
    help: fairSample?.used
      ? `Of the development cases, the fair sample of ${counted(fairSample.cases, 'case')} was scored.`
      : undefined,
  };
}

function subgroupBlocks(result: ExperimentResult, dataset: Dataset): Blocks {
  const columns = namesOf(reportedSubgroupColumns(dataset));
  const of = (kind: 'fold' | 'final', where: string) =>
    printed(
      subgroupChoice(columns, (name) => runSubgroups(result, kind, columnNamed(dataset, name))),
      where,
    );
  return [result.test && of('final', 'on the test set'), of('fold', 'in cross-validation')];
}

function calibrationSentence(result: ExperimentResult): Sentences {
  const { calibration } = leadingAssessment(result);
  if (!calibration) return null;
  const [observed, expected, slope, intercept, brier] = riskCheckLines(calibration).map(
    ([, figure]) => figure,
  );
  return `${leadingAssessment(result) === result.test ? 'On the test set' : 'In cross-validation'}, the mean risk was ${expected} where ${observed} was observed, with a calibration slope of ${slope}, an intercept of ${intercept} and a Brier score of ${brier}.`;
}

export function runManuscript(result: ExperimentResult, context: ReportContext): Manuscript {
  const { data, spec, model, design, test, appVersion } = result;
  const { dataset, readers } = context;
  const division = divisionOf(result);
  const [, ...sections] = runDocument(result, { colours: coloursOf(context), readers });
  const fromDataset: Partial<Record<string, Blocks>> = {
    subgroups: subgroupBlocks(result, dataset),
    performance: completeCaseBlocks(result, dataset, 'fold'),
    test: completeCaseBlocks(result, dataset, 'final'),
  };
  const completed = (section: Section): Section => ({
    ...section,
    blocks: () => [section.blocks(), fromDataset[section.key]],
  });
  const worst = verdictCaution(result);
  return manuscript(context, {
    subtitle: `Model development report for ${context.datasetName} · Consilium ${appVersion}`,
    scope: 'D',
    summary: [{ kind: 'verdict', text: verdictOf(result) }, cautionBox(worst), paragraph(headline(result))],
    methods: runMethods(result, featureColumns(experimentView(dataset, spec)), division, context.testLooks),
    results: [
      caseBlocks(context, division),
      labelsAndReaders(context),
      subsection(
        'Findings',
        placed('main', summarise(result), paragraph(calibrationSentence(result))),
        figure(comparatorsChart(result)),
      ),
      sections.map(completed).map(printedSection),
    ],
    cautions: result.cautions.filter(({ text }) => text !== worst[0]?.text),
    limitations: [
      `The figures come from cross-validation${test ? ' and a test set' : ''} within one dataset. They are not an external validation.`,
      design.overlap === 1 &&
        'The intervals allow for which cases were tested, not for how the model would change with other training cases.',
      design.repeats > 1 &&
        !design.withinFolds &&
        'Each case’s score is a mean over the repeats, which is a little steadier than one model’s.',
      'The predictive values hold only where the classes are as common as they are here.',
      'If several settings were tried and the best one is reported, its figures are too good.',
      !data.groups && 'If some cases share a patient or slide, the figures are too good.',
      toLabel(result) > 0 && 'Only labelled cases were scored, and they may differ from the unlabelled ones.',
      spec.labelledFraction < 1 && 'Labels were hidden at random, which real missing labels seldom are.',
      model.calibration !== null &&
        'Probabilities were fitted on cases that also guided tuning, so they can be too sure.',
    ],
  });
}
