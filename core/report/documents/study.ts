import { rowsWhere, UNLABELLED } from '../../data/dataset';
import { fitted } from '../../experiment/fitting/training';
import type { LabelRecord } from '../../experiment/planning/label-record';
import { developmentTruth, draftPlan } from '../../experiment/planning/plan';
import { learnerNamed, type LearnerName } from '../../learners/registry';
import { APP_VERSION } from '../../product';
import type { SelectorName } from '../../selectors/registry';
import { studyKinds, type StudyKindName } from '../../studies/registry';
import type { StudyResult } from '../../studies/result';
import { counted } from '../../wording';
import { differenceChart, differenceVerdict, studyChart } from '../charts/study-charts';
import {
  cautionBox,
  choice,
  figure,
  list,
  meeting,
  paragraph,
  placed,
  sentencesOf,
  strong,
  subsection,
  table,
  type Blocks,
  type Sentences,
} from '../document';
import { manuscript, type Manuscript } from '../manuscript';
import { imageMethods } from '../methods/images';
import { describeLearner } from '../methods/learners';
import { SELECTOR_METHODS } from '../methods/selectors';
import { imputation, scaling } from '../methods/shared';
import { cite } from '../references';
import { caseBlocks } from '../sections/cases';
import { estimateCell } from '../sections/cells';
import { labelsAndReaders } from '../sections/readers';
import { settingsTable } from '../sections/settings';
import type { ReportContext } from '../study-details';

type StudyDesign = { design: string; selectors: SelectorName[]; learners: LearnerName[] };

const COMPARISONS: Record<StudyKindName, (study: StudyResult['study']) => StudyDesign> = {
  'subset-size': ({ spec }) => ({
    design:
      'Adaptive (ADE) and plain differential evolution (DE), a binary genetic algorithm (BGA), a binary particle swarm (BPSO) and random search each picked subsets of each size, from the same first population and with the same budget.',
    selectors: ['ade', 'de', 'bga', 'bpso', 'random'],
    learners: [spec.learner],
  }),
  'label-ratio': ({ spec }) => ({
    design:
      'At each point, that share of the training labels was kept, at random within each class. The other training cases went on as unlabelled ones, the same for all four learners.',
    selectors: [spec.selector],
    learners: ['semi-advised', 'self-training', 'tsvm'],
  }),
  pareto: () => ({
    design:
      'Training labels were hidden to give each ratio of labelled to unlabelled cases. Strategy 1 picks the network that gives the highest relevance to the most features, and strategy 2 the one with the highest summed relevance. The oracle picks with the test labels, so it is a bound and not a method. Networks were also trained afresh on three feature subsets.',
    selectors: ['relieff', 'mitra'],
    learners: ['mlp'],
  }),
  'label-budget': ({ spec }) => ({
    design: `Every training label was hidden, and labels were then revealed a few at a time: in random order, and in the order of the labelling queue, which opens with typical cases, and then mixes cases drawn at random with ones near an SVM’s boundary that are unlike each other. “All labels” had every training label.`,
    selectors: [spec.selector],
    learners: [spec.learner],
  }),
};

/** Methods that are compared share sentences, which are said once. */
const once = (sentences: Sentences): Sentences => [...new Set(sentencesOf(sentences))];

function methods({ study, folds, runs, retiredSettings }: StudyResult, { dataset }: ReportContext): Blocks {
  const { spec, repeats, balanced } = study;
  const { design, selectors, learners } = COMPARISONS[study.kind](study);
  const settingsOf = (learner: LearnerName) =>
    fitted.shape.settings.parse(
      Object.fromEntries(Object.entries(spec).filter(([name]) => name in learnerNamed(learner).params.shape)),
    );
  const usesUnlabelled = learners.some((learner) => learnerNamed(learner).usesUnlabelled);
  return [
    subsection('StudyDesign', paragraph(design)),
    imageMethods(dataset.origin),
    subsection('Preparation', paragraph(imputation(spec.learner), scaling(spec))),
    subsection('Feature selection', paragraph(once(selectors.map((name) => SELECTOR_METHODS[name](spec))))),
    subsection(
      'Learner',
      paragraph(
        once(learners.map((name) => describeLearner(name, settingsOf(name)))),
        usesUnlabelled && 'Where a training part had no unlabelled case, the steps for such cases fell away.',
        learners.some((name) => settingsOf(name).fallback === true) &&
          'They were also left out where inner validation did not favour the unlabelled cases.',
      ),
    ),
    subsection(
      'Validation',
      meeting(
        '12a',
        paragraph(
          `All methods shared ${counted(repeats, 'repeat')} of stratified ${folds}-fold cross-validation, from seed ${spec.seed}, which made ${counted(runs, 'run')}.`,
          'A patient’s or slide’s cases, where those were given, stayed in one fold. Imputation, scaling, selection and tuning used only the training part.',
        ),
      ),
    ),
    subsection(
      'Statistics',
      paragraph(
        `Each figure pools the held-out cases of all folds and repeats${balanced ? ', with every class counting alike' : ''}.`,
        `Its 95% interval allows for the training cases that folds share ${cite('Nadeau and Bengio 2003')}.`,
        retiredSettings.length > 0
          ? 'It is a t interval over the folds.'
          : 'A patient’s cases count together in it, and so do those that one fitted model scored.',
        'Differences were paired, with no allowance for making several comparisons.',
      ),
    ),
  ];
}

/** A study's result does not list its cases, but its plan follows from the same cases and settings. */
function casesOf({ study }: StudyResult, context: ReportContext, locked: LabelRecord['locked']): Blocks {
  const { plan } = draftPlan(context.dataset, study.spec, { locked }, [study.spec.seed]);
  const truth = developmentTruth(plan);
  return caseBlocks(context, {
    classes: plan.outcome.classes,
    truth,
    development: rowsWhere({ labels: truth }, (label) => label >= 0),
    unlabelled: rowsWhere({ labels: truth }, (label) => label === UNLABELLED),
    tested: [],
    testRows: plan.testSet?.rows.length ?? 0,
    setAside: plan.setAside,
  });
}

export function studyFindings(result: StudyResult): Blocks {
  const { study, series, differences, xTitle, yTitle } = result;
  const options = differences.map((_, at) => ({
    name: series[at + 1].name,
    blocks: () => [
      figure(differenceChart(result, at)),
      placed('screen', paragraph(differenceVerdict(result, at))),
    ],
  }));
  return [
    figure(studyChart(result)),
    choice('Method to compare', options, options.length),
    pointTable(yTitle, xTitle, series),
    pointTable(
      `Paired differences in ${studyKinds[study.kind].measure}, in percentage points`,
      xTitle,
      differences,
    ),
  ];
}

export function studyManuscript(
  result: StudyResult,
  context: ReportContext,
  locked?: LabelRecord['locked'],
): Manuscript {
  const { study, series, differences } = result;
  const kind = studyKinds[study.kind];
  return manuscript(context, {
    subtitle: `Study report for ${context.datasetName} · Written by Consilium ${APP_VERSION}`,
    scope: 'D',
    summary: [
      paragraph(`${kind.title}.`, kind.help),
      list(differences.map((_, i) => [strong(`${series[i + 1].name}. `), differenceVerdict(result, i)])),
      cautionBox(result.cautions),
    ],
    cautions: [],
    methods: methods(result, context),
    results: [
      casesOf(result, context, locked),
      labelsAndReaders(context),
      subsection('Findings', placed('main', studyFindings(result))),
      subsection(
        'Settings',
        placed('supplement', settingsTable({ kind: 'study', spec: study }, result.retiredSettings)),
      ),
    ],
    limitations: [
      'The study compares methods within one dataset. It gives no final model, and is not an external validation.',
      'The best of several points or methods looks a little better than it is.',
      study.kind !== 'subset-size' && 'Scarce labels were simulated by hiding known ones.',
    ],
  });
}

const pointTable = (caption: string, xTitle: string, series: StudyResult['series']) =>
  table(
    caption,
    [xTitle, ...series.map(({ name }) => name)],
    series[0].points.map(({ x }, i) => [
      String(x),
      ...series.map(({ points }) => estimateCell({ ...points[i], value: points[i].mean })),
    ]),
    { note: 'Brackets hold 95% intervals.', figuresFrom: 1 },
  );
