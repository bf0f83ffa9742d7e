import { Command } from 'commander';
import { describeDataset, missingCount } from '@core/data/summary';
import { jsonOption, printResult, printWarnings, textTable } from '../output';
import { addTableOptions, loadTable, type TableFlags } from '../table-input';

export const inspectCommand = addTableOptions(new Command('inspect'))
  .description('Show how a file is read.')
  .argument('<file>')
  .addOption(jsonOption())
  .action(async (file: string, flags: TableFlags & { json?: boolean }) => {
    const { dataset, warnings, format, labelNames } = await loadTable(file, flags);
    const described = describeDataset(dataset);
    const columns = dataset.columns.map((column) => ({
      name: column.name,
      type: column.type,
      role: column.role,
      missing: missingCount(column),
    }));
    printWarnings(warnings);
    printResult(flags.json, { ...described, format, columns, warnings }, () => [
      `${described.rows} rows, ${described.features.length} features, ${described.missingCells} missing cells. Label: ${labelNames.join(', ') || 'none'}.`,
      textTable([
        ['Class', 'Cases'],
        ...Object.entries(described.classes),
        ['(unlabelled)', described.unlabelled],
      ]),
      textTable([['Column', 'Type', 'Role', 'Missing'], ...columns.map((column) => Object.values(column))]),
    ]);
  });
