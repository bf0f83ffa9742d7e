#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError, messageOf } from '@core/errors';
import { APP_VERSION, RESEARCH_USE_NOTICE } from '@core/product';
import { extractCommand } from './commands/extract';
import { inspectCommand } from './commands/inspect';
import { predictCommand } from './commands/predict';
import { runCommand } from './commands/run';
import { selectCommand } from './commands/select';
import { studyCommand } from './commands/study';
import { suggestCommand } from './commands/suggest';

const BAD_INPUT = 2;

const program = new Command('consilium')
  .description(`Feature selection and semi-advised classification.\n${RESEARCH_USE_NOTICE}`)
  .version(APP_VERSION)
  .exitOverride();

for (const command of [
  inspectCommand,
  runCommand,
  selectCommand,
  predictCommand,
  studyCommand,
  suggestCommand,
  extractCommand,
]) {
  program.addCommand(command.exitOverride());
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else {
    console.error(`Error: ${messageOf(error)}`);
    process.exitCode = error instanceof InputError ? BAD_INPUT : 1;
  }
}
