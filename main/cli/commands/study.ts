import { Argument, Command, InvalidArgumentError } from 'commander';
import { takeSampleColumn } from '@core/experiment/sample-column';
import { RUN_SETTINGS, settings } from '@core/experiment/spec';
import { textsOf } from '@core/notice';
import { studyKindName, studyKinds, type StudyKindName } from '@core/studies/registry';
import type { StudyResult } from '@core/studies/result';
import { resolveStudy } from '@core/studies/spec';
import { estimateStudy, runStudy } from '../../workflows/experiments/run-study';
import { checkOutputs, reportOption, subjectOf, writeReport } from '../file-output';
import { jsonOption, printResult, printWarnings, textTable, withFlags, withProgress } from '../output';
import { addSpecOptions, loadSpec } from '../spec-input';
import { addTableOptions, readTableFile, type TableFlags } from '../table-input';
import { parseCount, withPool, workersOption } from '../threads';

interface StudyFlags extends TableFlags {
  repeats?: number;
  points?: number[];
  balanced?: boolean;
  workers?: number;
  json?: boolean;
  spec?: string;
  report?: string;
}

function parsePoints(text: string): number[] {
  const points = text.split(',').map(Number);
  if (points.every(Number.isFinite)) return points;
  throw new InvalidArgumentError('Give numbers with commas between.');
}

function pointTable(xTitle: string, series: StudyResult['series']): string {
  const percent = (share: number) => (100 * share).toFixed(1);
  return textTable([
    [xTitle, ...series.map(({ name }) => name)],
    ...series[0].points.map(({ x }, i) => [
      x,
      ...series.map(
        ({ points }) =>
          `${percent(points[i].mean)} (${percent(points[i].low)} to ${percent(points[i].high)})`,
      ),
    ]),
  ]);
}

const roughTime = (seconds: number) =>
  seconds < 100 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;

export const studyCommand = addSpecOptions(addTableOptions(new Command('study')), RUN_SETTINGS)
  .description('Compare methods over a range of settings, on shared folds and seeds.')
  .addArgument(new Argument('<kind>', 'The study.').choices(studyKindName.options))
  .argument('<file>')
  .option(
    '--repeats <n>',
    'How many times to repeat the cross-validation, each with the next seed.',
    parseCount,
  )
  .option('--points <numbers>', 'The values on the x axis, with commas between.', parsePoints)
  .option('--balanced', 'Count every class alike in the accuracy or error, however few cases it has.')
  .addOption(reportOption())
  .addOption(workersOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    `\nKinds:\n${textTable(Object.entries(studyKinds).map(([name, { title }]) => ['', name, title]))}`,
  )
  .action(async (name: StudyKindName, file: string, flags: StudyFlags) => {
    const { title, xTitle, varies } = studyKinds[name];
    const given = Object.fromEntries(Object.entries(flags).filter(([key]) => key in settings));
    const study = resolveStudy(name, {
      ...flags,
      settings: 'spec' in flags ? await loadSpec({ ...flags, repeats: undefined }) : given,
    });
    await checkOutputs([file, flags.spec], [flags.report]);
    const { dataset: table, warnings: ofReading } = await readTableFile(file, flags);
    const { dataset, record } = takeSampleColumn(table);
    const ofFlags = varies
      .filter((key) => key in given)
      .map((key) => `This study sets "${key}" itself, so the value given was not used.`);
    const result = await withPool(flags.workers, async (pool) => {
      const { runs, seconds } = await estimateStudy(pool, dataset, study);
      console.error(`${title}: ${runs} runs, about ${roughTime(seconds)}.`);
      return withProgress('Running', (onProgress) => runStudy(pool, dataset, study, { record, onProgress }));
    });
    const warnings = [...ofReading.map(withFlags), ...ofFlags, ...result.warnings];
    printWarnings(warnings);
    if (flags.report) {
      const cautions = [...textsOf(ofReading), ...result.warnings];
      await writeReport(
        flags.report,
        subjectOf(
          { kind: 'study', result: { ...result, warnings: cautions }, locked: record.locked },
          file,
          dataset,
        ),
      );
    }
    printResult(flags.json, { ...result, warnings }, () => [
      `${result.yTitle}, in percent (95% CI), from ${study.repeats} × ${result.folds} folds`,
      pointTable(xTitle, result.series),
      'Paired differences, in points',
      pointTable(xTitle, result.differences),
    ]);
  });
