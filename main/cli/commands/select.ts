import { Command } from 'commander';
import { featureColumns } from '@core/data/dataset';
import { takeSampleColumn } from '@core/experiment/planning/label-record';
import { experimentView } from '@core/experiment/planning/predictors';
import { textTable } from '@core/report/writers/text';
import { jsonOption, printNotices, printResult, withProgress } from '../output';
import { addSpecOptions, askAboutFollowUp, loadSpec, withColumnLists } from '../spec-input';
import { addTableOptions, readTableFile, type CommonFlags } from '../table-input';
import { withPool, workersOption } from '../threads';

export const selectCommand = addSpecOptions(addTableOptions(new Command('select')))
  .description('Select features once, on all rows. It is one task, so it uses one core.')
  .argument('<file>')
  .addOption(workersOption())
  .addOption(jsonOption())
  .action(async (file: string, flags: CommonFlags) => {
    const { spec, stated, cautions } = await loadSpec(flags);
    const reading = await readTableFile(file, flags);
    const { dataset, record } = takeSampleColumn(reading.dataset);
    askAboutFollowUp(dataset, stated);
    const result = await withPool(flags.workers, (pool) =>
      withProgress('Selecting', (report) =>
        pool.run(
          'experiments/select',
          { dataset, spec: withColumnLists(spec, dataset), record: { ...record, cautions } },
          { onProgress: ({ fraction }) => report(fraction) },
        ),
      ),
    );
    const kept = result.ranking.filter(({ selected }) => selected).length;
    const rows = result.ranking.map(({ feature, score, selected }, place) => [
      place + 1,
      feature,
      score.toFixed(3),
      selected ? 'yes' : '',
    ]);
    printResult(flags.json, { ...result, warnings: printNotices(reading.warnings, result.cautions) }, () => [
      `Selected ${result.selected.length} of ${featureColumns(experimentView(dataset, spec)).length} features, after scoring ${result.evaluations} candidates.`,
      textTable([
        ['Rank', 'Feature', 'Score', 'Selected'],
        ...rows.filter((row, place) => row[3] || place < kept + 10),
      ]),
    ]);
  });
