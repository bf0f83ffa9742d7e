import { Command } from 'commander';
import { featureColumns } from '@core/data/dataset';
import { experimentView } from '@core/experiment/predictors';
import { takeSampleColumn } from '@core/experiment/sample-column';
import { selectOnce } from '@core/experiment/select-once';
import { jsonOption, printResult, printWarnings, rankingTable, withFlags, withProgress } from '../output';
import { addSpecOptions, loadSpec } from '../spec-input';
import { addTableOptions, readTableFile, type TableFlags } from '../table-input';
import { workersOption } from '../threads';

export const selectCommand = addSpecOptions(addTableOptions(new Command('select')))
  .description('Select features once, on all rows. It is one task, so it uses one core.')
  .argument('<file>')
  .addOption(workersOption())
  .addOption(jsonOption())
  .action(async (file: string, flags: TableFlags & { json?: boolean }) => {
    const spec = await loadSpec({ ...flags });
    const reading = await readTableFile(file, flags);
    const { dataset, record } = takeSampleColumn(reading.dataset);
    const result = await withProgress('Selecting', async (report) =>
      selectOnce(dataset, spec, record, ({ fraction }) => report(fraction)),
    );
    const warnings = [...reading.warnings.map(withFlags), ...result.warnings];
    printWarnings(warnings);
    printResult(flags.json, { ...result, warnings }, () => [
      `Selected ${result.selected.length} of ${featureColumns(experimentView(dataset, spec)).length} features, after scoring ${result.evaluations} candidates.`,
      rankingTable(result, dataset.origin),
    ]);
  });
