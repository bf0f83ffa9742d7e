import { Command, Option } from 'commander';
import { cellValue, columnWithRole, EXCLUDED, type Dataset } from '@core/data/dataset';
import { takeSampleColumn } from '@core/experiment/sample-column';
import { resolveSpec } from '@core/experiment/spec';
import { buildQueue, modelQueue, type ModelQueue } from '@core/labelling/queues';
import { lockedRows, rowsToLock } from '@core/resampling/test-lock';
import { parseCondition } from '@core/resampling/test-set';
import { jsonOption, printResult, printWarnings, textTable, withFlags } from '../output';
import { addTableOptions, positiveOption, readTableFile, type TableFlags } from '../table-input';
import { parseCount, workersOption } from '../threads';

interface SuggestFlags extends TableFlags {
  queue: ModelQueue;
  count: number;
  seed?: number;
  testWhere?: string;
  json?: boolean;
}

const EMPTY: Record<ModelQueue, string> = {
  informative: 'Every case has a label already. To check the labels, use --queue suspect.',
  suspect: 'The models support every label.',
};

/** Without a test set that the flag names or the table's export has locked, and without the column that tells it. */
function developmentCases(table: Dataset, testWhere?: string): Dataset {
  const { dataset, record } = takeSampleColumn(table);
  const rule = { testWhere: testWhere ?? null, testShare: 0 };
  const rows = [
    ...(record.locked?.rows ?? []),
    ...(testWhere === undefined ? [] : rowsToLock(dataset, rule)),
  ];
  const withheld = new Set(lockedRows(dataset, { ...rule, rows, size: dataset.rows, usedBy: 0 }).withheld);
  const dividing = testWhere === undefined ? null : parseCondition(dataset, testWhere).column;
  return {
    ...dataset,
    columns: dataset.columns.filter((column) => column !== dividing || column.role !== 'feature'),
    labels: dataset.labels.map((label, row) => (withheld.has(row) ? EXCLUDED : label)),
  };
}

export const suggestCommand = addTableOptions(new Command('suggest'))
  .description('List the cases to look at next.')
  .argument('<file>')
  .addOption(
    new Option('--queue <name>', 'Unlabelled cases that would teach most, or labels that may be wrong.')
      .choices(modelQueue.options)
      .default('informative'),
  )
  .option('--count <n>', 'The most cases to list.', parseCount, 20)
  .option('--seed <n>', 'The same seed and data always give the same list.', Number)
  .option('--test-where <condition>', 'A test set, as for run. Its cases and their labels take no part.')
  .addOption(positiveOption().hideHelp())
  .addOption(workersOption())
  .addOption(jsonOption())
  .action(async (file: string, flags: SuggestFlags) => {
    const { queue, count } = flags;
    const { seed } = resolveSpec({ seed: flags.seed });
    const { dataset: table, warnings: ofReading } = await readTableFile(file, flags);
    const dataset = developmentCases(table, flags.testWhere);
    const idColumn = columnWithRole(dataset, 'id');
    const cases = buildQueue({ dataset, queue, count, seed }).map(({ row, reason }) => ({
      row: row + 1,
      id: idColumn ? cellValue(idColumn, row) : null,
      reason,
    }));
    const warnings = [...ofReading.map(withFlags), ...(cases.length > 0 ? [] : [EMPTY[queue]])];
    printWarnings(warnings);
    printResult(flags.json, { queue, cases, warnings }, () => [
      textTable([
        ['Row', idColumn?.name ?? '', 'Why'],
        ...cases.map(({ row, id, reason }) => [row, id ?? '', reason]),
      ]),
    ]);
  });
