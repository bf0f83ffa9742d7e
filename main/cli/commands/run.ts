import { parse } from 'node:path';
import { Command } from 'commander';
import type { Dataset } from '@core/data/dataset';
import { InputError } from '@core/errors';
import { takeSampleColumn } from '@core/experiment/planning/label-record';
import { scalingOf } from '@core/experiment/planning/spec';
import type { ExperimentResult } from '@core/experiment/results/result';
import { modelFileOf } from '@core/models/model-file';
import { shareModel } from '@core/models/share';
import { RESEARCH_USE_NOTICE } from '@core/product';
import { runDocument } from '@core/report/documents/run';
import { printedSection } from '@core/report/manuscript';
import { provisionalFigure } from '@core/report/sections/provisional';
import { predictionRows, rankingRows, runPredictions } from '@core/report/spreadsheets';
import type { ReportContext } from '@core/report/study-details';
import { toCalculator } from '@core/report/writers/calculator';
import { toText } from '@core/report/writers/text';
import { outsideFairRun } from '@core/resampling/fair-sample';
import { writeOutput } from '../../files/io';
import { runExperiment } from '../../workflows/experiments/run';
import { checkOutputs, contextOf, reportOption, sheetOption, writeReport, writeSheet } from '../file-output';
import { userKey } from '../model-key';
import { jsonOption, printNotices, printResult, printWarnings, unsaid, withProgress } from '../output';
import { runJson } from '../run-json';
import { addSpecOptions, askAboutFollowUp, loadSpec, withColumnLists } from '../spec-input';
import { addTableOptions, readTableFile, type CommonFlags } from '../table-input';
import { withPool, workersOption } from '../threads';

interface RunFlags extends CommonFlags {
  saveModel?: string;
  withCases?: boolean;
  saveCalculator?: string;
  saveRanking?: string;
  savePredictions?: string;
  pickedLabels?: boolean;
}

/** The sections of the run's document that a terminal has room for. */
const PRINTED = [
  'summary',
  'card',
  'test',
  'sites',
  'performance',
  'over-time',
  'subgroups',
  'equation',
  'sizes',
  'all',
];

/** The model is named after its own file, as the name of the table's file may name a patient. */
async function saveModel(path: string, result: ExperimentResult, table: Dataset, withCases = false) {
  const file = modelFileOf(result, parse(path).name);
  const shared = shareModel(file, withCases ? { withCases } : { table, key: await userKey() });
  if (shared.text === null) return shared;
  await writeOutput(path, shared.text);
  if (withCases) printWarnings(shared.description);
  else console.error(`Saved ${path}. ${shared.description.join(' ')}`);
  return shared;
}

async function writeFiles(result: ExperimentResult, context: ReportContext, flags: RunFlags): Promise<void> {
  const { saveRanking, savePredictions, report } = flags;
  if (saveRanking) await writeSheet(saveRanking, rankingRows(result));
  if (savePredictions)
    await writeSheet(
      savePredictions,
      predictionRows(runPredictions(result, context.dataset), result.classes),
    );
  if (report) await writeReport(report, { kind: 'run', result, context });
}

export const runCommand = addSpecOptions(addTableOptions(new Command('run')))
  .description('Cross-validate, then fit the final model.')
  .argument('<file>')
  .option('--save-model <file>', 'write the final model as JSON, as a copy that holds no case')
  .option('--with-cases', 'with --save-model, write the exact model, which holds case data')
  .option(
    '--save-calculator <file>',
    'with --preset score, write the card as one HTML page that holds no case',
  )
  .addOption(reportOption())
  .addOption(sheetOption('--save-ranking', 'the feature ranking'))
  .addOption(sheetOption('--save-predictions', 'the held-out predictions and the suggested labels'))
  .option(
    '--picked-labels',
    'the labels are no random sample, as after `suggest`: score only the fair sample among them',
  )
  .addOption(workersOption())
  .addOption(jsonOption())
  .action(async (file: string, flags: RunFlags) => {
    if (flags.withCases && !flags.saveModel) throw new InputError('--with-cases needs --save-model FILE.');
    const { spec, stated, cautions } = await loadSpec(flags);
    if (flags.saveCalculator && scalingOf(spec) !== 'banded')
      throw new InputError('--save-calculator needs --preset score.');
    await checkOutputs(
      [file, flags.spec],
      [flags.saveModel, flags.saveCalculator, flags.report, flags.saveRanking, flags.savePredictions],
    );
    const reading = await readTableFile(file, flags);
    const ofReading = printNotices(reading.warnings);
    const { dataset, record } = takeSampleColumn(reading.dataset);
    askAboutFollowUp(dataset, stated);
    const picked = flags.pickedLabels ? outsideFairRun(dataset.labels) : record.picked;
    const result = await withPool(flags.workers, (pool) =>
      withProgress('Running', (report, remark) =>
        runExperiment(pool, dataset, withColumnLists(spec, dataset), {
          record: { ...record, picked, cautions },
          onProgress: ({ fraction }) => report(fraction),
          onProvisional: ({ soFar }) => soFar && remark(`Provisional: ${provisionalFigure(soFar)}`),
        }),
      ),
    );
    // Reading has already said what it found in the table, with the flags that answer it.
    const ofRun = printNotices([], unsaid(result.cautions, reading.warnings));
    await writeFiles(result, contextOf(file, dataset), flags);
    const saved = flags.saveModel ? await saveModel(flags.saveModel, result, dataset, flags.withCases) : null;
    const savedModel = saved?.text
      ? { withCases: flags.withCases ?? false, agreement: saved.agreement }
      : undefined;
    const sections = runDocument(result, { colours: [] });
    printResult(
      flags.json,
      { ...runJson(result, dataset), savedModel, warnings: [...ofReading, ...ofRun] },
      () => [
        ...PRINTED.flatMap((key) => toText(sections.filter((one) => one.key === key).map(printedSection))),
        RESEARCH_USE_NOTICE,
      ],
    );
    // Last, so that the run's results are not lost with a refusal.
    const { saveCalculator: page } = flags;
    if (page) await writeOutput(page, toCalculator(modelFileOf(result, parse(page).name), dataset));
    if (saved?.text === null)
      throw new InputError(
        `No model was saved. ${saved.description.join(' ')} To save the exact model, use --with-cases.`,
      );
  });
