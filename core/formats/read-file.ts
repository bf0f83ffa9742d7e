import { InputError } from '../errors';
import { remedy } from '../notice';
import { isArff, readArff, surveyArff } from './arff';
import { byteString } from './binary';
import { checkDelimitedSize, delimitedGrid, readDelimited } from './delimited';
import { isGeoMatrix, readGeoMatrix } from './geo';
import { checkLibsvmSize, isLibsvm, readLibsvm } from './libsvm';
import { warnInto, type Findings, type ReadOptions } from './options';
import { isOrange, readOrange } from './orange';
import type { RawTable } from './raw-table';
import { chunksOf, encodingOf, openText, type Chunks } from './text';

// Tells the formats that are not plain text by their first bytes.

export type WorkbookContainer = 'zip' | 'compound' | 'flat';
type BinaryFormat = WorkbookContainer | 'gzip' | 'spss' | 'stata';

const HEAD_BYTES = 512;

/* eslint-disable no-control-regex -- signatures are bytes */
const READ: [BinaryFormat, RegExp][] = [
  ['zip', /^PK\x03\x04/],
  ['compound', /^\xd0\xcf\x11\xe0/],
  ['flat', /^<\?xml[^>]*>\s*<office:document\s/],
  ['gzip', /^\x1f\x8b\x08/],
  ['spss', /^\$FL[23]@\(#\)/],
  ['stata', /^<stata_dta>|^[\x66-\x73][\x01\x02]\x01[\0\x01]/],
];

const NOT_READ: [RegExp, string][] = [
  [/^\0{12}\xc2\xea\x81\x60/, 'a SAS data set. Export it as CSV, with PROC EXPORT or R’s haven'],
  [/^HEADER RECORD\*{7}LIB/, 'a SAS transport file (XPT). Export it as CSV, with SAS or R’s haven'],
  [/^RD[ABX][23]\n|^X\n\0\0\0[\x02\x03]/, 'R data. Save its table from R with write.csv'],
  [/SPSS PORT FILE/, 'an SPSS portable file. Save it from SPSS as SAV'],
  [/^[^]{8}ENCRYPTEDSAV/, 'an SPSS file that is locked with a password. Save a copy without one'],
  [/^PAR1\x15|^ARROW1\0/, 'a Parquet or Arrow file. Save its table as CSV'],
  [/^MATLAB \d\.\d MAT-file/, 'a MATLAB file. Save its table with writetable, as CSV'],
  [/^\x89HDF\r\n/, 'an HDF5 file. Save its table as CSV'],
  [/^SQLite format 3\0|^\0\x01\0\0Standard (Jet|ACE) DB/, 'a database. Export one of its tables as CSV'],
  [
    /^\x09[\0\x02\x04\x08][\x04\x06\x08\x10]\0/,
    'a workbook from Excel 95 or earlier. Save it as XLSX or CSV',
  ],
  [
    /^BZh\d1AY|^\xfd7zXZ|^7z\xbc\xaf|^Rar!\x1a|^\x28\xb5\x2f\xfd/,
    'an archive. Unpack it, and choose the table inside',
  ],
];
/* eslint-enable no-control-regex */

/** Undefined for what may be text. A format that is known but not read is refused by name. */
export function binaryFormatOf(bytes: Uint8Array): BinaryFormat | undefined {
  const head = byteString(bytes.subarray(0, HEAD_BYTES));
  const format = READ.find(([, signature]) => signature.test(head))?.[0];
  const advice = NOT_READ.find(([signature]) => signature.test(head))?.[1];
  if (!format && advice) throw new InputError(`The file is ${advice}.`);
  return format;
}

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
  return (await import('./statistics/variables')).tableOfVariables(file, options, warnInto(findings));
}

export async function readRaw(
  file: Uint8Array,
  fileName: string,
  options: ReadOptions,
  findings: Findings,
): Promise<RawTable> {
  const bytes = binaryFormatOf(file) === 'gzip' ? (await import('./unpack')).gunzip(file) : file;
  const format = binaryFormatOf(bytes);
  if (format === 'gzip') throw new InputError('The file is packed twice. Unpack it first.');
  if (format) return readBinary(bytes, format, options, findings);
  const warn = warnInto(findings);
  const encoding = options.encoding ?? encodingOf(bytes);
  const text = openText(() => chunksOf(bytes), encoding);
  if (encoding.startsWith('windows') && options.encoding === undefined)
    warn(`The file was read as ${encoding}.`, remedy('mend letters that look wrong', 'encoding'));
  if (NOT_A_TABLE.test(text.head[0])) {
    throw new InputError(
      'The file is HTML, XML, JSON or PDF, and not a table. Save its table as CSV or XLSX.',
    );
  }
  if (isArff(text)) return readArff(text, warn);
  if (isGeoMatrix(text)) return readGeoMatrix(text, options.delimiter, warn);
  if (isLibsvm(text, options.like?.libsvm !== undefined)) return readLibsvm(text, options.like?.libsvm);
  const grid = delimitedGrid(text, options);
  if (isOrange(grid, fileName)) return readOrange(grid, warn);
  return readDelimited(text, grid, options, warn);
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
