import { InvalidArgumentError, Option, type Command } from 'commander';
import { z } from 'zod';
import { parsePlain } from '@core/data/number-text';
import { InputError } from '@core/errors';
import { MOST_HEADER_ROWS, readOptions, type ReadOptions } from '@core/formats/options';
import { checkData } from '@core/tables/data-check';
import { settled, type Reading } from '@core/tables/read-table';
import { understandFile } from '../files/table-file';

export interface TableFlags extends Omit<
  ReadOptions,
  'label' | 'id' | 'group' | 'ticks' | 'scale' | 'fillDown'
> {
  fillDown?: string[];
  notFillDown?: string[];
  label?: string | false;
  id?: string | false;
  group?: string | false;
  ignore?: string[];
  feature?: string[];
  categorical?: string[];
  numeric?: string[];
  ticks?: string[];
  notTicks?: string[];
  multiply?: ReadOptions['scale'];
}

/** Flags that mean the same in every command that has them. */
export interface CommonFlags extends TableFlags {
  json?: boolean;
  workers?: number;
  spec?: string;
  report?: string;
  positive?: string;
}

const NAMED_MARKS: Record<string, string> = {
  tab: '\t',
  '\\t': '\t',
  space: ' ',
  whitespace: ' ',
  comma: ',',
  semicolon: ';',
  pipe: '|',
  point: '.',
  dot: '.',
};

function parseMark(allowed: RegExp, advice: string) {
  return (text: string) => {
    const mark = NAMED_MARKS[text.toLowerCase()] ?? text;
    if (!allowed.test(mark)) throw new InvalidArgumentError(advice);
    return mark;
  };
}

function parseWhole(least: number, most = Infinity) {
  return (text: string) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number from ${least}${most < Infinity ? ` to ${most}` : ''}.`,
    );
  };
}

/** A list stays as it was typed until the table is read, as a name or a value may hold a comma. */
export const list = (text: string, earlier: string[] = []) => [...earlier, text];

/** COLUMN=TOKEN,TOKEN. The name may hold an = itself, as REDCap's do, and so may a bound such as <=5. */
function columnTokens(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, column, tokens] = /^(.*[^<>])=(.+)$/s.exec(text) ?? [];
  if (!column) throw new InvalidArgumentError('Give a column and its tokens, as in region=NA.');
  return [...earlier, [column, tokens.trim()]];
}

function columnFactor(text: string, earlier: [string, number][] = []): [string, number][] {
  const at = text.lastIndexOf('=');
  const factor = Number(text.slice(at + 1));
  if (at < 1 || !(factor > 0 && factor < Infinity))
    throw new InvalidArgumentError('Give a column and a number above 0, as in size=10.');
  return [...earlier, [text.slice(0, at), factor]];
}

function columnWords(text: string): [string, number][] {
  const [, column, words] = /^(.+)=(-1|\d)$/s.exec(text) ?? [];
  if (!column) throw new InvalidArgumentError('Give a column and a number of words, as in image=1.');
  return [[column, Number(words)]];
}

function columnPair(text: string): string[][] {
  if (!text.includes(',')) throw new InvalidArgumentError('Give two columns, as in centre,number.');
  return [[text, '']];
}

function parseCutPoint(text: string): number {
  const value = parsePlain(text.replace(',', '.'), '.');
  if (Number.isNaN(value)) throw new InvalidArgumentError('Give a number.');
  return value;
}

export function addTableOptions(command: Command): Command {
  return command
    .optionsGroup('Reading a table (columns go by name, or as #N from 1):')
    .option('--label <column>', 'The label column, or its one-hot columns with commas between.')
    .option('--no-label', 'The file has no label column.')
    .option('--id <column>', 'The column that names each case.')
    .option('--no-id', 'The file has no id column.')
    .option('--group <column>', 'The patient or slide, whose cases stay in one fold.')
    .option('--no-group', 'Treat every case as independent.')
    .option('--fill-down <column>', 'The patient, who is typed on their first row only.', list)
    .option('--not-fill-down <column>', 'A column that only looks so.', list)
    .option(
      '--name-start <column=words>',
      'The first words of each name in this column are the patient.',
      columnWords,
    )
    .option('--patient-from <column,column>', 'Two columns that name the patient together.', columnPair)
    .option(
      '--age-from <column=date>',
      'Turn birth dates into ages, at a column of dates or a day such as 2025-01-31.',
      columnTokens,
    )
    .option('--one-row-each', 'Join the rows of each patient into one case.')
    .option('--no-one-row-each', 'Keep each row as a case.')
    .option(
      '--cut-point <number>',
      'Make two classes of a label with many numbers: under this, and the rest.',
      parseCutPoint,
    )
    .option('--ignore <columns>', 'Columns to leave out, such as those not known beforehand.', list)
    .option('--feature <columns>', 'Columns that truly are predictors, whatever was guessed or asked.', list)
    .option('--categorical <columns>', 'Columns to read as categories.', list)
    .option('--numeric <columns>', 'Columns to read as numbers: labelled codes give their codes.', list)
    .option('--ticks <columns>', 'Columns in which a mark is yes and an empty cell is no.', list)
    .option('--not-ticks <columns>', 'Columns that only look so.', list)
    .option(
      '--delimiter <character>',
      'Such as ; or tab or space.',
      parseMark(/^[^\n"]$/, 'Give one character, or tab.'),
    )
    .option('--decimal <mark>', 'A point or a comma.', parseMark(/^[.,]$/, 'Give . or ,'))
    .option('--encoding <name>', 'Such as utf-8 or windows-1252.')
    .option('--sheet <name>', 'The sheet of a workbook, by name or number.')
    .option('--header-row <n>', 'The header’s row, as a spreadsheet numbers it.', parseWhole(1))
    .option(
      '--header-rows <n>',
      'How many rows are joined to name the columns.',
      parseWhole(1, MOST_HEADER_ROWS),
    )
    .addOption(
      new Option('--skip-rows <n>', 'Title rows above the table, not counting blank ones.')
        .argParser(parseWhole(0))
        .conflicts('headerRow'),
    )
    .option('--skip-hidden', 'Leave out a sheet’s hidden rows and columns.')
    .option('--value-labels', 'Read the value labels of an SPSS or Stata file.')
    .option('--no-value-labels', 'Read its codes instead.')
    .option('--keep-rows', 'Read rows that look like units, totals, footnotes or strays as cases.')
    .option('--header', 'The first row names the columns.')
    .option('--no-header', 'The first row is data.')
    .option('--transpose', 'Samples are in columns.')
    .option('--no-transpose', 'Samples are in rows.')
    .option('--missing <tokens>', 'More tokens that mean missing.', list)
    .option('--not-missing <tokens>', 'Default missing tokens that are real values here.', list)
    .option('--missing-in <column=tokens>', 'As --missing, for one column. May be repeated.', columnTokens)
    .option('--not-missing-in <column=tokens>', 'As --not-missing, for one column.', columnTokens)
    .option(
      '--multiply <column=factor>',
      'Multiply a column, to bring it into the unit of a model. May be repeated.',
      columnFactor,
    )
    .option('--unlabelled <labels>', 'Label values that mean unlabelled.', list)
    .option('--all-zero <class>', 'The class of a row whose one-hot labels are all 0; "" for unlabelled.')
    .optionsGroup('Options:');
}

/** For the commands that take no method, so that one set of table flags serves every command. */
export const positiveOption = () => new Option('--positive <class>', 'The class that sensitivity refers to.');

export function readOptionsOf(flags: TableFlags): ReadOptions {
  const [label, id, group] = [flags.label, flags.id, flags.group].map((value) =>
    value === false ? null : value,
  );
  if (label && (label === id || label === group))
    throw new InputError(
      `Column "${label}" cannot be both the label and the ${label === id ? 'id' : 'group'}.`,
    );
  const giving = (setting: string | boolean, names: string[] = []) => names.map((name) => [name, setting]);
  // The other flags are named as the options are; those of the command itself are stripped.
  return z.object(readOptions.shape).parse({
    ...flags,
    ...{ label, id, group, commaLists: true },
    roles: [...giving('feature', flags.feature), ...giving('ignored', flags.ignore)],
    types: [...giving('categorical', flags.categorical), ...giving('numeric', flags.numeric)],
    confirmed: giving('known-beforehand', flags.feature),
    fillDown: [...giving(true, flags.fillDown), ...giving(false, flags.notFillDown)],
    // The flag --scale is the SVM's.
    scale: flags.multiply,
    ticks: [...giving(true, flags.ticks), ...giving(false, flags.notTicks)],
  });
}

/** With the data check. A run speaks of copies itself. */
export async function readTableFile(
  path: string,
  flags: TableFlags,
  { copies = false } = {},
): Promise<Reading> {
  const options = readOptionsOf(flags);
  const reading = settled(await understandFile(path, options));
  return { ...reading, warnings: [...reading.warnings, ...checkData(reading.dataset, { copies })] };
}
