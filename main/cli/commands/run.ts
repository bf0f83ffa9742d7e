import { Command } from 'commander';
import { summarise } from '@core/experiment/summary';
import { runExperiment } from '../../jobs/run-experiment';
import { confusionTable, metricsTable } from '../metrics-table';
import { jsonOption, printResult, printWarnings, rankingTable, withProgress } from '../output';
import { addSpecOptions, loadSpec } from '../spec-input';
import { addTableOptions, loadTable, type TableFlags } from '../table-input';
import { withPool, workersOption } from '../threads';

export const runCommand = addSpecOptions(addTableOptions(new Command('run')))
  .description('Cross-validate, then fit the final model.')
  .argument('<file>')
  .addOption(workersOption())
  .addOption(jsonOption())
  .action(async (file: string, flags: TableFlags & { json?: boolean; workers?: number }) => {
    const spec = await loadSpec({ ...flags });
    const reading = await loadTable(file, flags);
    const result = await withPool(flags.workers, (pool) =>
      withProgress('Running', (report) =>
        runExperiment(pool, reading.dataset, spec, { onProgress: ({ fraction }) => report(fraction) }),
      ),
    );
    const warnings = [...reading.warnings, ...result.warnings];
    printWarnings(warnings);
    const predictions = [...result.predictions, ...result.suggestions].sort((a, b) => a.row - b.row);
    const { headline, answers } = summarise(result);
    printResult(flags.json, { ...result, model: undefined, predictions, warnings }, () => [
      headline,
      answers.map(({ question, answer }) => `${question} ${answer}`).join('\n'),
      metricsTable({ Model: result.metrics }),
      confusionTable(result.classes, result.confusion),
      rankingTable(result),
    ]);
  });
