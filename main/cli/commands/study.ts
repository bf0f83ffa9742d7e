import { Argument, Command, InvalidArgumentError } from 'commander';
import { takeSampleColumn } from '@core/experiment/planning/label-record';
import { RUN_SETTINGS } from '@core/experiment/planning/spec';
import { studyFindings } from '@core/report/documents/study';
import { textTable, toText } from '@core/report/writers/text';
import { studyKindName, studyKinds, type StudyKindName } from '@core/studies/registry';
import { resolveStudy } from '@core/studies/spec';
import { estimateStudy, runStudy } from '../../workflows/experiments/run';
import { checkOutputs, contextOf, reportOption, writeReport } from '../file-output';
import { jsonOption, printNotices, printResult, withProgress } from '../output';
import { addSpecOptions, askAboutFollowUp, loadSpec, settingFlags, withColumnLists } from '../spec-input';
import { addTableOptions, readTableFile, type CommonFlags } from '../table-input';
import { parseCount, withPool, workersOption } from '../threads';

interface StudyFlags extends CommonFlags {
  repeats?: number;
  points?: number[];
  balanced?: boolean;
}

function parsePoints(text: string): number[] {
  const points = text.split(',').map(Number);
  if (points.every(Number.isFinite)) return points;
  throw new InvalidArgumentError('Give numbers with commas between.');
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
    const { title, varies } = studyKinds[name];
    const given = settingFlags(flags, 'repeats');
    const fromFile = flags.spec === undefined ? undefined : await loadSpec({ ...given, spec: flags.spec });
    await checkOutputs([file, flags.spec], [flags.report]);
    const { dataset: table, warnings: ofReading } = await readTableFile(file, flags);
    const { dataset, record } = takeSampleColumn(table);
    askAboutFollowUp(dataset, fromFile?.stated ?? given);
    const study = resolveStudy(name, { ...flags, settings: withColumnLists(fromFile?.spec ?? given, table) });
    const ofFlags = varies
      .filter((key) => key in given)
      .map((key) => `This study sets "${key}" itself, so the value given was not used.`);
    const result = await withPool(flags.workers, async (pool) => {
      const { runs, seconds } = await estimateStudy(pool, dataset, study);
      console.error(`${title}: ${runs} runs, about ${roughTime(seconds)}.`);
      return withProgress('Running', (onProgress) =>
        runStudy(pool, dataset, study, { record: { ...record, cautions: fromFile?.cautions }, onProgress }),
      );
    });
    const warnings = printNotices(ofReading, result.cautions, ofFlags);
    if (flags.report)
      await writeReport(flags.report, {
        kind: 'study',
        result,
        locked: record.locked,
        context: contextOf(file, dataset),
      });
    printResult(flags.json, { ...result, warnings }, () => [
      `From ${study.repeats} × ${result.folds} folds.`,
      ...toText(studyFindings(result)),
    ]);
  });
