import { readFile } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { Option, type Command } from 'commander';
import { z } from 'zod';
import type { Caution } from '@core/cautions';
import type { Dataset } from '@core/data/dataset';
import { datedFollowUpQuestions } from '@core/evidence/follow-up';
import { refusalFor } from '@core/evidence/questions';
import { InputError, messageOf } from '@core/errors';
import { todaysSettings } from '@core/experiment/planning/recorded-spec';
import { resolveSpec, settings, type Spec } from '@core/experiment/planning/spec';
import { namesOf } from '@core/formats/raw-table';
import { splitList } from '@core/tables/comma-lists';
import { flagName } from './output';
import { list } from './table-input';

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
    if (takesList) return list(text, Array.isArray(earlier) ? earlier : []);
    if (takesSwitch && /^(true|false)$/.test(text)) return text === 'true';
    return takesNumber && text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : text;
  });
}

export const addSettingOptions = (command: Command, names: readonly string[]) =>
  names.reduce((own, name) => own.addOption(settingOption(name, settings[name])), command);

/** Adds `--spec` and a flag for every setting of the spec, but those in `except`. */
export function addSpecOptions(command: Command, except: readonly string[] = []): Command {
  command
    .optionsGroup('Method:')
    .option('--spec <file>', 'A spec exported from the app, or the JSON of a run.');
  const names = Object.keys(settings).filter((name) => !except.includes(name));
  return addSettingOptions(command, names)
    .option('--no-time', 'Take the labels as they are, although the table has dates of follow-up.')
    .optionsGroup('Options:');
}

const settingsRecord = z.record(z.string(), z.unknown());
const specFile = z.union([z.object({ spec: settingsRecord }).transform(({ spec }) => spec), settingsRecord]);

async function readSpecFile(path: string): Promise<Record<string, unknown>> {
  try {
    // Windows PowerShell's `>` writes UTF-16.
    return specFile.parse(JSON.parse(legacyHookDecode(await readFile(path))));
  } catch (error) {
    const reason = error instanceof z.ZodError ? 'it is not a JSON object' : messageOf(error);
    throw new InputError(`The spec file ${path} cannot be read: ${reason}.`);
  }
}

export const settingFlags = (flags: object, except?: string): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(flags)
      .filter(([name]) => name in settings && name !== except)
      .map(([name, value]) => [name, name === 'time' && value === false ? null : value]),
  );

/** `stated` has the settings that the user gave. One that leaves out the time has not answered for it. */
export function askAboutFollowUp(dataset: Dataset, stated: object): void {
  const questions = 'time' in stated ? [] : datedFollowUpQuestions(dataset);
  if (questions.length > 0) throw refusalFor(questions);
}

/** Flags win over the spec file. */
export async function loadSpec(flags: {
  spec?: string;
  preset?: string;
}): Promise<{ spec: Spec; stated: object; cautions: Caution[] }> {
  const given = settingFlags(flags);
  if (flags.spec === undefined) return { spec: resolveSpec(given), stated: given, cautions: [] };
  const { settings: stated, cautions } = todaysSettings(await readSpecFile(flags.spec));
  if (flags.preset !== undefined && stated.preset !== undefined && flags.preset !== stated.preset)
    throw new InputError('The spec file was made from another preset. Give --spec or --preset, not both.');
  const all = { ...stated, ...given };
  return { spec: resolveSpec(all), stated: all, cautions };
}

/** Settings in which each list of columns has been parted at the commas that are in no column's name. */
export function withColumnLists<Settings extends object>(given: Settings, { columns }: Dataset): Settings {
  const split = (item: unknown) => (typeof item === 'string' ? splitList(item, namesOf(columns)) : [item]);
  const lists = Object.entries(given).flatMap(([name, value]) =>
    Array.isArray(value) ? [[name, value.flatMap(split)]] : [],
  );
  return { ...given, ...Object.fromEntries(lists) };
}
