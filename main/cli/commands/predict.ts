import { join } from 'node:path';
import { Command } from 'commander';
import { prefixed } from '@core/cautions';
import { rowNumber, type Dataset } from '@core/data/dataset';
import { InputError } from '@core/errors';
import { surenessColumn } from '@core/evaluation/wording';
import type { TrainedModel } from '@core/experiment/model/trained-model';
import { TIME_SETTINGS } from '@core/experiment/planning/spec';
import { namesOf } from '@core/formats/raw-table';
import {
  appliedPredictions,
  patientVerdicts,
  type Application,
  type AppliedPrediction,
} from '@core/models/application';
import { DRIVERS } from '@core/models/drivers';
import { withFollowUp } from '@core/models/follow-up';
import { labelsKnownTo, mapCases, mismatchOf, type CaseMapping } from '@core/models/mapping';
import { readModelFile } from '@core/models/model-file';
import { withPositive } from '@core/models/new-cases';
import type { Reason } from '@core/models/reasons';
import { tileGeoJson, tileLeanings } from '@core/models/tile-scores';
import { summariseModel } from '@core/models/summary';
import { textsOf } from '@core/notice';
import { sum } from '@core/numbers';
import { RESEARCH_USE_NOTICE } from '@core/product';
import { validationBlocks, verdictTable } from '@core/report/documents/validation';
import { predictionRows } from '@core/report/spreadsheets';
import { textTable, toText } from '@core/report/writers/text';
import { fileName, makeFolder, readInput, writeOutput } from '../../files/io';
import { applyToCases, readNewCases } from '../../workflows/models/apply-model';
import { checkOutputs, reportOption, sheetOption, writeReport, writeSheet } from '../file-output';
import { readUserKey } from '../model-key';
import { jsonOption, printNotices, printResult, printWarnings } from '../output';
import { numbered } from '../run-json';
import { addSettingOptions } from '../spec-input';
import { addTableOptions, positiveOption, readOptionsOf, type CommonFlags } from '../table-input';
import { withPool } from '../threads';

interface PredictFlags extends CommonFlags {
  mapColumn?: string[];
  without?: string[];
  mapClass?: string[];
  newPatients?: boolean;
  time?: string;
  since?: string;
  eventTime?: string;
  horizon?: number;
  competing?: string;
  explain?: boolean;
  savePredictions?: string;
  saveTiles?: string;
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

/** Reads THEIRS=OURS. Either name may hold the sign, so the model's names settle where to cut. */
function readPair(text: string, ours: readonly string[]): [theirs: string, ours: string] {
  const own = ours.find((name) => text.endsWith(`=${name}`));
  const at = own === undefined ? text.lastIndexOf('=') : text.length - own.length - 1;
  if (at < 0) throw new InputError(`"${text}" must be given as the table's name, "=", and the model's name.`);
  return [text.slice(0, at), text.slice(at + 1)];
}

function mappingOf(
  model: TrainedModel,
  { mapColumn = [], without = [], mapClass = [], newPatients = false }: PredictFlags,
): CaseMapping {
  const needed = namesOf(model.pipeline.encoders);
  const columns = mapColumn.map((text) => readPair(text, needed));
  return {
    columns: [
      ...columns.map(([theirs, ours]): [string, string] => [ours, theirs]),
      ...without.map((name): [string, null] => [name, null]),
    ],
    classes: mapClass.map((text) => readPair(text, labelsKnownTo(model))),
    newPatients,
  };
}

function checkMapping(model: TrainedModel, dataset: Dataset, mapping: CaseMapping): string[] {
  const { absent, unknownClasses } = mismatchOf(model, mapCases(model, dataset, mapping).dataset);
  if (absent.length > 0) {
    throw new InputError(
      `The model needs columns that this table lacks: ${absent.map((name) => `"${name}"`).join(', ')}. Name one with --map-column THEIRS=OURS, or go on with --without COLUMN.`,
    );
  }
  return unknownClasses.length > 0
    ? ['To count a class as one of the model’s, use --map-class THEIRS=OURS.']
    : [];
}

type Line = AppliedPrediction & { readonly reasons?: readonly Reason[] };

function predictionsTable(predictions: readonly Line[], application: Application): string {
  const [{ id: firstId, reasons: explained }] = predictions;
  const sureness = surenessColumn(application, application.calibrated, application.byWhen);
  const signed = ({ feature, value }: Reason) => `${feature} ${value < 0 ? '' : '+'}${value.toFixed(2)}`;
  return textTable([
    [
      'Row',
      ...(firstId === undefined ? [] : ['Id']),
      'Predicted',
      sureness.title,
      explained ? 'What added most to the score' : 'Driven by',
      'Caution',
    ],
    ...predictions.map((one) => [
      one.row,
      ...(one.id === undefined ? [] : [one.id]),
      one.predicted,
      sureness.of(one),
      (one.reasons?.slice(0, DRIVERS).map(signed) ?? one.drivers.map(({ feature }) => feature)).join(', '),
      one.seenInTraining ? 'Seen in training' : (one.unusualReason ?? ''),
    ]),
  ]);
}

async function saveTiles(
  folder: string,
  { pipeline, positive }: TrainedModel,
  dataset: Dataset,
  predictions: readonly AppliedPrediction[],
) {
  if (!pipeline.pooling || !dataset.tiles)
    throw new InputError('--save-tiles needs a model of slides, and a table of their tiles.');
  await makeFolder(folder);
  for (const { row, id = '', predicted } of predictions) {
    const [tiles, label] = [dataset.tiles.ofRow[row], positive ?? pipeline.classes.indexOf(predicted)];
    const scored = { scores: tileLeanings(pipeline, dataset, row, label), finding: pipeline.classes[label] };
    if (tiles)
      await writeOutput(
        join(folder, fileName(`${rowNumber(row)} ${id}`, 'geojson')),
        tileGeoJson({ ...scored, tiles }),
      );
  }
}

export const predictCommand = addSettingOptions(
  addTableOptions(new Command('predict')),
  TIME_SETTINGS.filter((name) => name !== 'timeUnit'),
)
  .description('Apply a saved model. Columns match by name; labels make it an external validation.')
  .argument('<model>')
  .argument('<file>')
  .addOption(positiveOption())
  .option(
    '--map-column <theirs=ours>',
    'Take a column of the table for one of the model. May be repeated.',
    collect,
  )
  .option(
    '--without <column>',
    'Go on without a column of the model, under a caution. May be repeated.',
    collect,
  )
  .option(
    '--map-class <theirs=ours>',
    'Count a class of the table as one of the model. May be repeated.',
    collect,
  )
  .option('--new-patients', 'Patient ids that equal those of training are of other people.')
  .option('--explain', 'Give each prediction signed reasons, which add up to its score.')
  .addOption(sheetOption('--save-predictions', 'the predictions'))
  .option('--save-tiles <folder>', 'Save each slide’s tiles with their scores, as GeoJSON for QuPath.')
  .addOption(reportOption())

  .addOption(jsonOption())
  .action(async (path: string, file: string, flags: PredictFlags) => {
    await checkOutputs([path, file], [flags.savePredictions, flags.report]);
    const modelFile = readModelFile(await readInput(path));
    const { model: saved, training } = modelFile;
    let model = flags.positive === undefined ? saved : withPositive(saved, flags.positive);
    const mapping = mappingOf(model, flags);
    const key = model.copy && (await readUserKey());
    const { cases, dataset, hints, application, reasons } = await withPool(1, async (pool) => {
      const cases = await readNewCases(pool, model, { path: file, options: readOptionsOf(flags) });
      model = withFollowUp(model, cases.dataset, flags);
      const hints = checkMapping(model, cases.dataset, mapping);
      const application = await applyToCases(pool, model, cases, key, mapping);
      const { dataset } = mapCases(model, cases.dataset, mapping);
      const reasons = flags.explain
        ? await pool.run('models/reasons', [model, dataset, [...application.predictions.rows]])
        : [];
      return { cases, dataset, hints, application, reasons };
    });
    const warnings = printNotices(cases.notices, application.cautions, hints);
    printWarnings(textsOf(prefixed('From the model’s training', training.cautions)));

    const predictions = appliedPredictions(application);
    if (flags.savePredictions)
      await writeSheet(flags.savePredictions, predictionRows(predictions, application.classes));
    if (flags.saveTiles) await saveTiles(flags.saveTiles, model, dataset, predictions);
    if (flags.report) {
      const context = { title: `${modelFile.name} on ${cases.name}` };
      await writeReport(flags.report, {
        kind: 'validation',
        application,
        file: { ...modelFile, model },
        sourceName: cases.name,
        context,
      });
    }
    const { validation: assessment, byCase, ...rest } = application;
    const [summary, verdicts] = [summariseModel(modelFile), patientVerdicts(application)];
    const isPooled = assessment && (byCase ?? model.pipeline.pooling);
    const shown = predictions.map((one, at) => ({ ...numbered(one), ...reasons[at] }));
    const json = {
      ...(byCase ?? assessment),
      ...(isPooled && {
        byPatient: {
          ...assessment,
          byPatient: undefined,
          patients: sum(assessment.perClass.map(({ cases }) => cases)),
        },
      }),
      ...(verdicts.length > 0 && { patients: verdicts }),
      ...rest,
      version: undefined,
      notes: undefined,
      ofPatients: undefined,
      predictions: shown,
      warnings,
      copy: model.copy?.agreement ?? null,
      modelCautions: textsOf(training.cautions),
      notice: RESEARCH_USE_NOTICE,
    };
    printResult(flags.json, json, () => [
      ...(verdicts.length > 0
        ? toText(verdictTable(verdicts, application, summary.unit))
        : [predictionsTable(shown, application)]),
      ...toText(assessment && validationBlocks(application, assessment, summary, [])),
      RESEARCH_USE_NOTICE,
    ]);
  });
