import { access, constants, stat } from 'node:fs/promises';
import { basename, dirname, parse } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import type { Dataset } from '@core/data/dataset';
import { InputError } from '@core/errors';
import type { Cell } from '@core/formats/csv';
import { toSpreadsheet } from '@core/formats/write-table';
import type { ReportContext } from '@core/report/study-details';
import type { ReportSubject } from '../codecs/report-file';
import { placeIdentity } from '../files/identity';
import { fileFault, refuseUnusableName, refuseProtected, writeOutput } from '../files/io';

export function sheetOption(flag: string, contents: string): Option {
  return new Option(`${flag} <file>`, `write ${contents} as .csv or .xlsx`).argParser((path: string) => {
    if (!/\.(csv|xlsx)$/i.test(path))
      throw new InvalidArgumentError('Give a name that ends in .csv or .xlsx.');
    return path;
  });
}

export const spreadsheetFormatOf = (path: string) => (/\.xlsx$/i.test(path) ? 'xlsx' : 'csv');

export async function writeSheet(path: string, rows: Cell[][]): Promise<void> {
  await writeOutput(path, await toSpreadsheet(rows, spreadsheetFormatOf(path)));
}

/** Refuses, before any long work, an output that cannot be written or would replace another of the files. */
export async function checkOutputs(
  inputs: (string | undefined)[],
  outputs: (string | undefined)[],
): Promise<void> {
  const taken = inputs.flatMap((path) => (path ? placeIdentity(path) : []));
  for (const path of outputs.filter((given) => given !== undefined)) {
    refuseUnusableName(path);
    if (taken.includes(placeIdentity(path))) {
      throw new InputError(
        `${path} is named twice, so it would be overwritten. Give the output another name.`,
      );
    }
    taken.push(placeIdentity(path));
    const existing = await stat(path).catch(() => undefined);
    if (!path || existing?.isFile() === false)
      throw new InputError(`Cannot write "${path}": it is not an ordinary file. Give the name of a file.`);
    await refuseProtected(path);
    await access(dirname(path), constants.W_OK).catch((error: unknown) => {
      throw fileFault('write', path, error);
    });
  }
}

export function reportOption(): Option {
  return new Option(
    '--report <file>',
    'write a report: Word if the name ends in .docx, and otherwise HTML',
  ).argParser((path: string) => {
    if (/\.(pdf|doc)$/i.test(path))
      throw new InvalidArgumentError('Give a name that ends in .docx or .html. Only the app prints a PDF.');
    return path;
  });
}

export async function writeReport(path: string, subject: ReportSubject): Promise<void> {
  const { encodeReport } = await import('../codecs/report-file');
  await writeOutput(path, await encodeReport(subject, /\.docx$/i.test(path) ? 'docx' : 'html'));
}

/** `source` is the path of the table that `dataset` was read from. */
export const contextOf = (source: string, dataset: Dataset): ReportContext => ({
  title: parse(source).name,
  datasetName: basename(source),
  dataset,
});
