import { Command, Option } from 'commander';
import { cellValue, columnWithRole, rowNumber, type Dataset } from '@core/data/dataset';
import { trainingCases, type TrainingCases } from '@core/data/training-cases';
import { refuseToDoubtFollowUp } from '@core/evidence/follow-up';
import { takeSampleColumn } from '@core/experiment/planning/label-record';
import { experimentView } from '@core/experiment/planning/predictors';
import { resolveSpec } from '@core/experiment/planning/spec';
import { modelQueue, type ModelQueue } from '@core/labelling/queues';
import { textTable } from '@core/report/writers/text';
import { rowsToLock } from '@core/resampling/test-lock';
import { queueByModel } from '../../workflows/labelling/model-queue';
import { jsonOption, printNotices, printResult } from '../output';
import { addTableOptions, readTableFile, type CommonFlags } from '../table-input';
import { parseCount, withPool, workersOption } from '../threads';

interface SuggestFlags extends CommonFlags {
  queue: ModelQueue;
  count: number;
  seed?: number;
  testWhere?: string;
}

const ALL_LABELLED = 'Every case has a label already. To check the labels, use --queue suspect.';
const EMPTY: Record<ModelQueue, string> = {
  informative: ALL_LABELLED,
  typical: ALL_LABELLED,
  suspect: 'The models support every label.',
};

/** Without a test set that the flag names or the table's export has locked, and without the column that tells it. */
function developmentCases(table: Dataset, testWhere: string | null): TrainingCases {
  const { dataset, record } = takeSampleColumn(table);
  const tested = testWhere === null ? [] : rowsToLock(dataset, { testWhere, testShare: 0 });
  return trainingCases(experimentView(dataset, resolveSpec({ testWhere })), [
    ...(record.locked?.rows ?? []),
    ...tested,
  ]);
}

export const suggestCommand = addTableOptions(new Command('suggest'))
  .description('List the cases to look at next.')
  .argument('<file>')
  .addOption(
    new Option(
      '--queue <name>',
      'Unlabelled cases that would teach most, ones that stand for the collection, or labels that may be wrong.',
    )
      .choices(modelQueue.options)
      .default('informative'),
  )
  .option('--count <n>', 'The most cases to list.', parseCount, 20)
  .option('--seed <n>', 'The same seed and data always give the same list.', Number)
  .option('--test-where <condition>', 'A test set, as for run. Its cases and their labels take no part.')

  .addOption(workersOption())
  .addOption(jsonOption())
  .action(async (file: string, flags: SuggestFlags) => {
    const { queue, count } = flags;
    const { seed } = resolveSpec({ seed: flags.seed });
    const { dataset: table, warnings: ofReading } = await readTableFile(file, flags);
    const unsure = new Set(table.setAside?.map(({ row }) => row));
    const dataset = developmentCases(table, flags.testWhere ?? null);
    if (queue === 'suspect') refuseToDoubtFollowUp({ ...table, labels: dataset.labels });
    const queued = await withPool(flags.workers, (pool) =>
      queueByModel(pool, { dataset, queue, count, seed, isWaiting: (row) => !unsure.has(row) }),
    );
    const idColumn = columnWithRole(table, 'id');
    const cases = queued.map(({ row, reason }) => ({
      row: rowNumber(row),
      id: idColumn ? cellValue(idColumn, row) : null,
      reason,
    }));
    const warnings = printNotices(ofReading, [], cases.length > 0 ? [] : [EMPTY[queue]]);
    printResult(flags.json, { queue, cases, warnings }, () => [
      textTable([
        ['Row', idColumn?.name ?? '', 'Why'],
        ...cases.map(({ row, id, reason }) => [row, id ?? '', reason]),
      ]),
    ]);
  });
