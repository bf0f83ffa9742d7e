import { Command } from 'commander';
import { positiveClass } from '@core/data/positive-class';
import { describeDataset, missingCount } from '@core/data/summary';
import { countCodes } from '@core/numbers';
import { textTable } from '@core/report/writers/text';
import { jsonOption, printResult, printWarnings, withFlags } from '../output';
import { addTableOptions, positiveOption, readTableFile, type CommonFlags } from '../table-input';

export const inspectCommand = addTableOptions(new Command('inspect'))
  .description('Show how a file is read.')
  .argument('<file>')
  .addOption(positiveOption())
  .addOption(jsonOption())
  .action(async (file: string, flags: CommonFlags) => {
    const { dataset, format, labelNames, ...reading } = await readTableFile(file, flags, { copies: true });
    const warnings = reading.warnings.map(withFlags);
    const described = describeDataset(dataset);
    const { classes, labels } = dataset;
    const counts = countCodes(labels, classes.length);
    const index = classes.length > 1 ? positiveClass(classes, counts, flags.positive ?? null) : null;
    const positive = index === null ? null : classes[index];
    const columns = dataset.columns.map((column) => ({
      name: column.name,
      type: column.type,
      role: column.role,
      missing: missingCount(column),
    }));
    printWarnings(warnings);
    printResult(flags.json, { ...described, positive, format, columns, warnings }, () => [
      `${described.rows} rows, ${described.features.length} features, ${described.missingCells} missing cells. Label: ${labelNames.join(', ') || 'none'}. Positive class: ${positive ?? 'none'}.`,
      textTable([
        ['Class', 'Cases'],
        ...Object.entries(described.classes),
        ['(unlabelled)', described.unlabelled],
      ]),
      textTable([['Column', 'Type', 'Role', 'Missing'], ...columns.map((column) => Object.values(column))]),
    ]);
  });
