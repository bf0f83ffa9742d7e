import { parse } from 'node:path';
import { Command } from 'commander';
import { decisionRisk } from '@core/evaluation/calibration';
import { riskCheckLines } from '@core/evaluation/wording';
import type { ExperimentResult } from '@core/experiment/result';
import { takeSampleColumn } from '@core/experiment/sample-column';
import { rivalsOf, summarise } from '@core/experiment/summary';
import { MODEL_PRIVACY_WARNING, modelFileOf, writeModelFile } from '@core/models/model-file';
import { textsOf } from '@core/notice';
import { RESEARCH_USE_NOTICE } from '@core/product';
import { allPredictions, predictionRows, rankingRows } from '@core/report/spreadsheets';
import { outsideFairRun } from '@core/resampling/fair-sample';
import { writeOutput } from '../../files/io';
import { runExperiment } from '../../workflows/experiments/run-experiment';
import { explanationSections } from '../explanations';
import { checkOutputs, reportOption, sheetOption, subjectOf, writeReport, writeSheet } from '../file-output';
import { confusionTable, metricsTable } from '../metrics-table';
import {
  jsonOption,
  printResult,
  printWarnings,
  rankingTable,
  textTable,
  withFlags,
  withProgress,
} from '../output';
import { addSpecOptions, loadSpec } from '../spec-input';
import { addTableOptions, readTableFile, type TableFlags } from '../table-input';
import { withPool, workersOption } from '../threads';

interface RunFlags extends TableFlags {
  spec?: string;
  json?: boolean;
  workers?: number;
  saveModel?: string;
  report?: string;
  saveRanking?: string;
  savePredictions?: string;
  pickedLabels?: boolean;
}

async function writeFiles(result: ExperimentResult, file: string, flags: RunFlags): Promise<void> {
  const { saveModel, saveRanking, savePredictions } = flags;
  const title = parse(file).name;
  if (saveModel) {
    await writeOutput(saveModel, writeModelFile(modelFileOf(result, title)));
    printWarnings([MODEL_PRIVACY_WARNING]);
  }
  if (saveRanking) await writeSheet(saveRanking, rankingRows(result));
  if (savePredictions)
    await writeSheet(savePredictions, predictionRows(allPredictions(result), result.classes));
}

function readableSections(result: ExperimentResult): string[] {
  const { headline, answers } = summarise(result);
  return [
    headline,
    answers.map(({ question, answer }) => `${question} ${answer}`).join('\n'),
    metricsTable({
      Model: result.metrics,
      ...Object.fromEntries(rivalsOf(result.spec, result).map(({ name, metrics }) => [name, metrics])),
      'Labelled only': result.labelledOnly.metrics,
      'All features': result.allFeatures.metrics,
      ...Object.fromEntries(result.members.map(({ title, metrics }) => [`Member: ${title}`, metrics])),
    }),
    ...(result.test ? [metricsTable({ 'Test set': result.test.metrics })] : []),
    ...(result.leftOut
      ? [metricsTable(Object.fromEntries(result.leftOut.map(({ name, metrics }) => [name, metrics])))]
      : []),
    ...(result.byPatient ? [metricsTable({ 'Each patient once': result.byPatient.metrics })] : []),
    ...(result.calibration ? [textTable([['Calibration'], ...riskCheckLines(result.calibration)])] : []),
    confusionTable(result.classes, result.confusion),
    rankingTable(result, result.model.origin),
    ...explanationSections(result),
    RESEARCH_USE_NOTICE,
  ];
}

export const runCommand = addSpecOptions(addTableOptions(new Command('run')))
  .description('Cross-validate, then fit the final model.')
  .argument('<file>')
  .option('--save-model <file>', 'write the final model as JSON')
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
    const spec = await loadSpec({ ...flags });
    await checkOutputs(
      [file, flags.spec],
      [flags.saveModel, flags.report, flags.saveRanking, flags.savePredictions],
    );
    const reading = await readTableFile(file, flags);
    printWarnings(reading.warnings.map(withFlags));
    const { dataset, record } = takeSampleColumn(reading.dataset);
    const picked = flags.pickedLabels ? outsideFairRun(dataset.labels) : record.picked;
    const found = await withPool(flags.workers, (pool) =>
      withProgress('Running', (report) =>
        runExperiment(pool, dataset, spec, {
          record: { ...record, picked },
          onProgress: ({ fraction }) => report(fraction),
        }),
      ),
    );
    // Reading and running both look for a column that gives away the label.
    const ofRun = found.warnings.filter((text) => !textsOf(reading.warnings).includes(text));
    printWarnings(ofRun);
    const result = { ...found, warnings: [...textsOf(reading.warnings), ...ofRun] };
    await writeFiles(result, file, flags);
    if (flags.report) await writeReport(flags.report, subjectOf({ kind: 'run', result }, file, dataset));
    // The model holds case data, so it is written only when asked for.
    const document = {
      ...result,
      warnings: [...reading.warnings.map(withFlags), ...ofRun],
      model: undefined,
      predictions: allPredictions(result),
      suggestions: undefined,
      test: result.test && { ...result.test, predictions: undefined },
      decisionRisk: decisionRisk(result.model.calibration, result.positive),
      errors: result.errors.map((index) => result.predictions[index].row),
      notice: RESEARCH_USE_NOTICE,
    };
    printResult(flags.json, document, () => readableSections(result));
  });
