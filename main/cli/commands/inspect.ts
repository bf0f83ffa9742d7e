import { Command } from 'commander';
import { findIdentifiers } from '@core/data/identifiers';
import { eventOf, positiveClass } from '@core/data/positive-class';
import { describeDataset, missingCount } from '@core/data/summary';
import { datedFollowUpQuestions } from '@core/evidence/follow-up';
import { openQuestions } from '@core/evidence/questions';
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
    const index = classes.length > 1 ? positiveClass(classes, counts, flags.positive ?? null, dataset) : null;
    const positiveIsGuess =
      index !== null && flags.positive === undefined && eventOf(classes, counts, dataset).guessed;
    const open = [...openQuestions(dataset), ...datedFollowUpQuestions(dataset)];
    const identifiers = [...findIdentifiers(dataset)].map(([column, kind]) => ({ column, kind }));
    const questions = open.map((one) => ({ code: one.code, column: one.column, text: withFlags(one) }));
    const positive = index === null ? null : classes[index];
    const columns = dataset.columns.map((column) => ({
      name: column.name,
      type: column.type,
      role: column.role,
      missing: missingCount(column),
    }));
    printWarnings(warnings);
    printResult(
      flags.json,
      { ...described, positive, positiveIsGuess, format, columns, identifiers, questions, warnings },
      () => [
        `${described.rows} rows, ${described.features.length} features, ${described.missingCells} missing cells. Label: ${labelNames.join(', ') || 'none'}. Positive class: ${positive ?? 'none'}${positiveIsGuess ? ', which is a guess: name it with --positive' : ''}. Patient: ${described.group ?? 'each row is another'}.`,
        ...questions.map(({ text }) => `Open question: ${text}`),
        textTable([
          ['Class', 'Cases'],
          ...Object.entries(described.classes),
          ['(unlabelled)', described.unlabelled],
        ]),
        textTable([['Column', 'Type', 'Role', 'Missing'], ...columns.map((column) => Object.values(column))]),
      ],
    );
  });
