import { prefixed } from '../../cautions';
import { asListed, blockOf, predictorFinder } from '../../data/blocks';
import { extractorName, type Dataset } from '../../data/dataset';
import { InputError } from '../../errors';
import { decisionRisk } from '../../evaluation/calibration';
import { positiveName, type Classes, type Performance } from '../../evaluation/performance';
import { decisionSentence, surenessColumn } from '../../evaluation/wording';
import { describeFitted } from '../../experiment/fitting/training';
import {
  leadingCalibration,
  modelPredictors,
  scoredUnit,
  type TrainedModel,
} from '../../experiment/model/trained-model';
import { within } from '../../experiment/planning/horizon';
import type { Application, PatientVerdict } from '../../models/application';
import type { ModelFile } from '../../models/model-file';
import { describeOverlap } from '../../models/overlap';
import type { FeatureShift } from '../../models/shift';
import { summariseModel, type ModelSummary } from '../../models/summary';
import { sum } from '../../numbers';
import { APP_VERSION } from '../../product';
import { capitalised, counted, formatCount, percent } from '../../wording';
import type { ClassColours } from '../charts/chart';
import {
  cautionBox,
  figure,
  halves,
  meeting,
  paragraph,
  placed,
  shortened,
  subsection,
  table,
  type Blocks,
  type TableBlock,
} from '../document';
import { manuscript, type Manuscript } from '../manuscript';
import { imageMethods } from '../methods/images';
import { describeLearner } from '../methods/learners';
import { imputation, measures } from '../methods/shared';
import { CENSORED_SOONER, characteristicsTables, classBox, flowChart } from '../sections/cases';
import { formatMeasure, withShare } from '../sections/cells';
import { outcomeMethods, overTimeBlocks } from '../sections/over-time';
import { curveBlocks, highlights, performanceBlocks, subgroupChoice } from '../sections/performance';
import { factsTable } from '../sections/settings';
import { headlineFigures } from '../sections/summary';
import type { AuthorContext } from '../study-details';

const MOST_SHIFTS_IN_MAIN = 15;

export interface Validated {
  readonly application: Application;
  readonly file: ModelFile;
  /** The table, folder or dataset that the cases came from. */
  readonly sourceName: string;
  readonly colours?: ClassColours;
  /** The table that the model was trained on, if it is at hand. Its identifiers are kept out of the report too. */
  readonly trainedOn?: Pick<Dataset, 'rows' | 'columns' | 'origin'>;
  /** Set if the author's details are not those of these cases, but of the model's own dataset. */
  readonly detailsOf?: string;
}

function flow({ rows, notes, classes, byCase, validation: leading }: Application) {
  const validation = byCase ?? leading;
  const fresh = notes.truth.filter((_, at) => !notes.seenInTraining[at]);
  const scored = classBox(
    'Scored',
    classes.map((name, label) => ({ name, count: validation?.perClass[label].cases ?? 0 })),
  );
  const unlabelled = fresh.filter((truth) => truth === null).length;
  const censored = validation?.overTime?.censored ?? 0;
  return flowChart(
    rows,
    [
      scored,
      { name: CENSORED_SOONER, count: censored, parts: [] },
      { name: 'Unlabelled, so only predicted', count: unlabelled - censored, parts: [] },
    ],
    [
      { reason: 'Set aside in the dataset', count: rows - notes.truth.length },
      {
        reason: 'The model was trained on the case or its patient',
        count: notes.truth.length - fresh.length,
      },
      { reason: 'Of a class that the model does not know', count: fresh.length - scored.count - unlabelled },
    ],
  );
}

function outcomeTable(
  { model, training }: ModelFile,
  { classes }: Application,
  { perClass }: Performance,
): Blocks {
  const { scored, scoredByClass } = training;
  const here = perClass.map(({ cases }) => cases);
  const rowsOf = (developed: number[]) =>
    classes.map((name, label) => [
      name,
      withShare(developed[model.pipeline.classes.indexOf(name)], scored),
      withShare(here[label], sum(here)),
    ]);
  return (
    scoredByClass &&
    meeting(
      '20c',
      table(
        'The outcome against the development data',
        ['Class', 'Development', 'Here'],
        rowsOf(scoredByClass),
      ),
    )
  );
}

export function shiftTable(
  shifts: readonly FeatureShift[],
  { features }: Pick<ModelSummary, 'features'>,
): TableBlock | null {
  const predictorNamed = predictorFinder(features);
  const size = ({ shift }: FeatureShift) => Math.abs(shift ?? Number.MAX_VALUE);
  const share = (value: number | null) => (value === null ? '–' : percent(value));
  return table(
    'Each feature against the training data',
    ['Feature', 'Missing in training', 'Missing here', 'Mean in training', 'Mean here', 'Shift (SD)'],
    shifts
      .toSorted((a, b) => size(b) - size(a))
      .map(({ feature, category, training, here, shift }) => [
        `${predictorNamed(feature).info?.title ?? feature}${category === null ? '' : `: ${category}`}`,
        share(training.missing),
        share(here.missing),
        ...[training, here].map(({ mean }) =>
          mean === null || category !== null ? share(mean) : formatMeasure(mean),
        ),
        shift?.toFixed(2).replace('-0.00', '0.00') ?? '–',
      ]),
    {
      figuresFrom: 1,
      note: 'The largest shift first, over every predicted case. The shift is the difference of the means, in standard deviations of the training cases. For categories it is of the share that moved most.',
    },
  );
}

/** It names patients, so it is for the screen and the terminal, and for no report. */
export function verdictTable(verdicts: readonly PatientVerdict[], outcome: Classes, unit: string): Blocks {
  const sureness = surenessColumn(outcome, Boolean(verdicts[0]?.probabilities));
  return table(
    `Each ${unit}`,
    [capitalised(unit), 'Label', 'Predicted', 'Cases', sureness.title],
    verdicts.map((one) => [
      one.name,
      one.labels.join(', ') || '–',
      one.predicted,
      formatCount(one.cases),
      sureness.of(one),
    ]),
    { figuresFrom: 3 },
  );
}

/** How a model did on new cases, beside how it did on its own. */
export function validationBlocks(
  {
    classes,
    positive,
    subgroups,
    byCase,
  }: Pick<Application, 'classes' | 'positive' | 'subgroups' | 'byCase'>,
  assessment: Performance,
  training: Pick<ModelSummary, 'metrics' | 'scored' | 'test' | 'unit'>,
  colours: ClassColours,
): Blocks {
  const unit = byCase ? training.unit : 'case';
  const assessed = { classes, positive, assessment, colours, unit, ofCases: byCase };
  const beside = {
    name: `Training data, cross-validated${unit === training.unit ? '' : `, by ${training.unit}`}`,
    cases: training.scored,
    metrics: training.metrics,
  };
  return [
    highlights(assessment.metrics, positiveName(assessed), `these ${unit}s`),
    performanceBlocks(assessed, 'For the target sensitivity', [
      ...(training.test ? [{ name: 'Its own test set', ...training.test }] : []),
      beside,
    ]),
    overTimeBlocks(assessment),
    curveBlocks(assessed),
    subsection(
      'Subgroups',
      subgroupChoice(
        subgroups.map(({ column }) => column),
        (name) => subgroups.find(({ column }) => column === name)?.subgroups ?? [],
      ),
    ),
  ];
}

const unitOf = ({ byCase }: Application, model: TrainedModel) =>
  scoredUnit(byCase ? model : { ...model, byPatient: undefined });

function modelMethods({ application, file: { model, training, name } }: Validated): Blocks {
  const { fitted, appVersion } = training;
  return [
    subsection(
      'Model',
      paragraph(
        `The model “${name}” was developed in Consilium ${appVersion} and uses ${counted(model.pipeline.encoders.length, 'feature')}.`,
        fitted ? `It is: ${describeFitted(fitted)}.` : 'Its file does not record what was fitted.',
      ),
      fitted && placed('supplement', paragraph(describeLearner(fitted.learner, fitted.settings))),
    ),
    outcomeMethods(model, application.validation?.overTime),
    imageMethods(model.origin, modelPredictors(model).map(blockOf).includes('network')),
    subsection(
      'Preparation',
      paragraph(
        'Columns were matched to the model’s features, and scaled as in training.',
        imputation(model.pipeline.learner),
      ),
    ),
    subsection(
      'Prediction',
      paragraph(
        'Predictions were calculated by Consilium from the saved model. It was not updated, refitted or recalibrated.',
        !application.calibrated && 'It gives scores and no risks.',
        decisionSentence(
          positiveName(application),
          decisionRisk(
            application.byCase ? leadingCalibration(model) : model.calibration,
            application.positive,
          ),
          unitOf(application, model),
        ),
        describeOverlap(application),
      ),
    ),
  ];
}

export function validationManuscript(validated: Validated, context: AuthorContext): Manuscript {
  const { application, file, sourceName, detailsOf, colours = [] } = validated;
  const { validation, described } = application;
  if (!validation || !described)
    throw new InputError(
      'A report needs labelled cases that the model was not trained on, and there are none here.',
    );
  const shifts = shiftTable(application.shifts, summariseModel(file));
  return manuscript(context, {
    subtitle: `External validation report · Written by Consilium ${APP_VERSION}`,
    scope: 'E',
    summary: [
      paragraph(
        `The model “${file.name}” was applied to ${counted(sum(validation.perClass.map(({ cases }) => cases)), `labelled ${unitOf(application, file.model)}`)} from “${sourceName}”, and ${headlineFigures(validation, positiveName(application))}`,
      ),
      cautionBox(application.cautions),
    ],
    cautions: prefixed('From the model’s training', file.training.cautions),
    preface: paragraph(
      detailsOf &&
        `These details were written for “${detailsOf}”, on which the model was developed. Check that they hold for “${sourceName}”.`,
    ),
    methods: [
      modelMethods(validated),
      subsection('Statistics', paragraph(measures(validation, described.grouped, !application.checks))),
    ],
    results: [
      subsection(
        'Cases',
        placed('main', figure(flow(application))),
        characteristicsTables('scored cases', described.byClass, { cohort: described.byCohort }),
      ),
      subsection(
        'Against the development data',
        outcomeTable(file, application, validation),
        shifts && [
          placed('main', shortened(shifts, MOST_SHIFTS_IN_MAIN)),
          shifts.rows.length > MOST_SHIFTS_IN_MAIN && placed('supplement', shifts),
        ],
      ),
      subsection('Performance', validationBlocks(application, validation, summariseModel(file), colours)),
      subsection(
        'Settings',
        placed(
          'supplement',
          paragraph(`The model’s training data have the SHA-256 hash ${file.training.dataHash}.`),
        ),
      ),
    ],
    limitations: [
      'These figures are an external validation only if the cases come from another place or time than the training data.',
      'The predictive values hold only where the classes are as common as they are here.',
      !described.grouped && 'If some cases share a patient or slide, the intervals are too narrow.',
      'If several models were tried on these cases and the best one is reported, its figures are too good.',
    ],
  });
}

/** What a model's own page shows. */
export function modelBlocks(model: Omit<ModelSummary, 'classes'>, classes: readonly string[]): Blocks {
  const needed = asListed(model.features).map((entry) => {
    const [first, ...others] = entry.members;
    const name =
      others.length > 0 ? `${counted(entry.members.length, 'column')}, such as ${first.name}` : first.name;
    return [name, entry.info?.title ?? (first.type === 'numeric' ? 'Numbers' : 'Categories')];
  });
  return [
    cautionBox(model.cautions),
    model.test
      ? subsection(
          `On its test set of ${counted(model.test.cases, model.unit)}`,
          highlights(model.test.metrics, model.positive, 'the test set'),
        )
      : null,
    subsection(
      `Cross-validated on ${counted(model.scored, model.unit)} of its training data`,
      highlights(model.metrics, model.positive, 'cross-validation'),
    ),
    halves(
      table('Columns that it needs', ['Column', 'Holds'], needed, {
        note: 'They are matched by name, in any order.',
      }),
      factsTable('About the model', [
        ['Classes', classes.join(', ')],
        ['Methods', model.methods],
        [
          model.countsFitted ? 'Fitted on' : 'Its table had',
          `${counted(model.labelled, 'labelled case')}, ${formatCount(model.unlabelled)} unlabelled`,
        ],
        [
          'Confidence',
          model.calibrated
            ? 'A calibrated probability'
            : 'A margin: the labels were too few for probabilities',
        ],
        [
          'Decision',
          decisionSentence(model.positive, model.decisionRisk, model.unit, within(model.eventByTime)),
        ],
        ...(model.extractor ? [['Images', capitalised(extractorName(model.extractor))]] : []),
        ['Consilium version', model.appVersion],
        ['Data hash (SHA-256)', model.dataHash],
      ]),
    ),
  ];
}
