import { InputError } from '../errors';
import { notice, remedy } from '../notice';
import { isArff, readArff, surveyArff } from './arff';
import { checkDelimitedSize, delimitedGrid, readDelimited } from './delimited';
import { isGeoMatrix, readGeoMatrix } from './geo';
import { checkLibsvmSize, isLibsvm, readLibsvm } from './libsvm';
import type { Findings, ReadOptions } from './options';
import { isOrange, readOrange } from './orange';
import type { RawTable } from './raw-table';
import { binaryFormatOf, type BinaryFormat } from './signatures';
import { chunksOf, encodingOf, openText, type Chunks } from './text';

/** Hospital systems often give a web page the ending .xls. */
const NOT_A_TABLE = /^\s*(<(\?xml|!doctype|html|table)|%PDF|(\[\s*)?\{\s*")/i;

/** These readers are loaded only when needed, as they and their libraries would slow every start. */
async function readBinary(
  bytes: Uint8Array,
  format: Exclude<BinaryFormat, 'gzip'>,
  options: ReadOptions,
  findings: Findings,
): Promise<RawTable> {
  if (format !== 'spss' && format !== 'stata')
    return (await import('./workbook/read-workbook')).readWorkbook(bytes, format, options, findings);
  const file =
    format === 'spss'
      ? (await import('./statistics/spss')).readSpss(bytes)
      : (await import('./statistics/stata')).readStata(bytes);
  return (await import('./statistics/variables')).tableOfVariables(file, options, findings);
}

export async function readRaw(
  file: Uint8Array,
  fileName: string,
  options: ReadOptions,
  findings: Findings,
): Promise<RawTable> {
  const bytes = binaryFormatOf(file) === 'gzip' ? (await import('./inflate')).gunzip(file) : file;
  const format = binaryFormatOf(bytes);
  if (format === 'gzip') throw new InputError('The file is packed twice. Unpack it first.');
  if (format) return readBinary(bytes, format, options, findings);
  const encoding = options.encoding ?? encodingOf(bytes);
  const text = openText(() => chunksOf(bytes), encoding);
  if (encoding.startsWith('windows') && options.encoding === undefined) {
    findings.warnings.push(
      notice(`The file was read as ${encoding}.`, remedy('mend letters that look wrong', 'encoding')),
    );
  }
  if (NOT_A_TABLE.test(text.head[0])) {
    throw new InputError(
      'The file is HTML, XML, JSON or PDF, and not a table. Save its table as CSV or XLSX.',
    );
  }
  if (isArff(text)) return readArff(text, findings);
  if (isGeoMatrix(text)) return readGeoMatrix(text, options.delimiter, findings);
  if (isLibsvm(text, options.like?.libsvm !== undefined)) return readLibsvm(text, options.like?.libsvm);
  const grid = delimitedGrid(text, options);
  if (isOrange(grid, fileName)) return readOrange(grid, findings);
  return readDelimited(text, grid, options, findings);
}

/** Refuses a text file that is past the limits without ever holding it, for use before a large one is loaded. */
export function checkTableSize(chunks: Chunks, options: ReadOptions): void {
  const [first] = chunks();
  if (first === undefined || binaryFormatOf(first)) return;
  // Every byte is valid Windows-1252, and only ASCII matters here.
  const text = openText(chunks, options.encoding ?? 'windows-1252');
  if (isGeoMatrix(text)) return;
  if (isArff(text)) surveyArff(text);
  else if (isLibsvm(text)) checkLibsvmSize(text);
  else checkDelimitedSize(text, delimitedGrid(text, options), options);
}
