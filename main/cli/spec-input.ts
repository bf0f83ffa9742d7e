import { readFile } from 'node:fs/promises';
import { Option, type Command } from 'commander';
import { z } from 'zod';
import { InputError, messageOf } from '@core/errors';
import { resolveSpec, settings, type Spec } from '@core/experiment/spec';
import { specFormat } from '@core/experiment/spec-versions';
import { flagName } from './output';

const LONGEST_ARGUMENT = 16;

type Schema = z.core.JSONSchema.JSONSchema;

function settingOption(name: string, setting: z.core.$ZodType): Option {
  const schema = z.toJSONSchema(setting, { io: 'input' });
  const forms: Schema[] = schema.anyOf ?? [schema];
  const takes = (...types: string[]) => forms.some(({ type }) => types.includes(String(type)));
  const words = forms.flatMap((form) => form.enum ?? form.const ?? []);
  const [takesNumber, takesSwitch] = [takes('number', 'integer'), takes('boolean')];
  const values = [...(takesNumber && words.every((word) => typeof word === 'string') ? ['n'] : []), ...words];
  // A long list beside the flag would push every description off the screen.
  const listed = values.join('|').length > LONGEST_ARGUMENT;
  const takesList = takes('array');
  const argument = takesList
    ? '<columns>'
    : takesSwitch
      ? '[true|false]'
      : `<${(!listed && values.join('|')) || 'name'}>`;
  const help = listed ? `${schema.description} One of ${values.join(', ')}.` : schema.description;
  return new Option(`--${flagName(name)} ${argument}`, help).argParser((text: string, earlier: unknown) => {
    if (takesList)
      return [
        ...(Array.isArray(earlier) ? earlier : []),
        ...text
          .split(',')
          .map((name) => name.trim())
          .filter(Boolean),
      ];
    if (takesSwitch && /^(true|false)$/.test(text)) return text === 'true';
    return takesNumber && text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : text;
  });
}

/** Adds `--spec` and a flag for every setting of the spec, but those in `except`. */
export function addSpecOptions(command: Command, except: readonly string[] = []): Command {
  command
    .optionsGroup('Method:')
    .option('--spec <file>', 'A spec exported from the app, or the JSON of a run.');
  for (const [name, setting] of Object.entries(settings)) {
    if (!except.includes(name)) command.addOption(settingOption(name, setting));
  }
  return command.optionsGroup('Options:');
}

const settingsRecord = z.record(z.string(), z.unknown());
const specFile = z.union([z.object({ spec: settingsRecord }).transform(({ spec }) => spec), settingsRecord]);

async function readSpecFile(path: string): Promise<Record<string, unknown>> {
  try {
    return specFile.parse(JSON.parse(new TextDecoder().decode(await readFile(path))));
  } catch (error) {
    const reason = error instanceof z.ZodError ? 'it is not a JSON object' : messageOf(error);
    throw new InputError(`The spec file ${path} cannot be read: ${reason}.`);
  }
}

/** Flags win over the spec file. */
export async function loadSpec(flags: Readonly<Record<string, unknown>>): Promise<Spec> {
  const given = Object.fromEntries(Object.entries(flags).filter(([name]) => name in settings));
  if (typeof flags.spec !== 'string') return resolveSpec(given);
  const stored = await readSpecFile(flags.spec);
  if (flags.preset !== undefined && stored.preset !== undefined && flags.preset !== stored.preset) {
    throw new InputError('The spec file was made from another preset. Give --spec or --preset, not both.');
  }
  // A preset given as a flag is read as of the file's version too.
  return resolveSpec({ ...specFormat.upgrade({ preset: given.preset, ...stored }), ...given });
}
