#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError, messageOf } from '@core/errors';
import { APP_VERSION, RESEARCH_USE_NOTICE } from '@core/product';
import { inert } from '@core/strings';
import { withFlags } from './output';

const BAD_INPUT = 2;

const COMMANDS = {
  inspect: async () => (await import('./commands/inspect')).inspectCommand,
  run: async () => (await import('./commands/run')).runCommand,
  select: async () => (await import('./commands/select')).selectCommand,
  predict: async () => (await import('./commands/predict')).predictCommand,
  study: async () => (await import('./commands/study')).studyCommand,
  suggest: async () => (await import('./commands/suggest')).suggestCommand,
  extract: async () => (await import('./commands/extract')).extractCommand,
};

const program = new Command('consilium')
  .description(`Feature selection and semi-advised classification.\n${RESEARCH_USE_NOTICE}`)
  .version(APP_VERSION)
  .exitOverride();

// Loading every command takes longer than a small job does, so a named one is loaded alone.
const named = Object.entries(COMMANDS).find(([name]) => name === process.argv[2]);
for (const load of named ? [named[1]] : Object.values(COMMANDS))
  program.addCommand((await load()).exitOverride());

// A reader such as `head` may leave early, but a full disk must not pass for a finished job.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  console.error(`Error: Cannot write the result: ${error.message}.`);
  process.exitCode = 1;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else {
    console.error(inert(`Error: ${error instanceof InputError ? withFlags(error) : messageOf(error)}`));
    process.exitCode = error instanceof InputError ? BAD_INPUT : 1;
  }
}
