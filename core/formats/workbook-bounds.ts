// The workbook library unpacks everything and fills every cell up to the farthest one, so sizes are checked first.
import { strFromU8, Unzip, UnzipInflate, unzipSync, zipSync } from 'fflate';
import { InputError } from '../errors';
import { checkFileSize, checkSize } from './raw-table';
import { chunksOf } from './text';

/** Deflate expands at most about a thousandfold, so this bounds what one step can unpack. */
const STEP_BYTES = 16 * 1024;
/** The library holds a sheet as one string. */
const LARGEST_PART = 500 * 1024 ** 2;
/** Below this a sheet is scanned quickly enough, and the extent that it declares is not relied on. */
const LARGE_WORKBOOK = 50 * 1024 ** 2;
const LAST_SHEET_ROW = 1_048_576;
const GLANCE_BYTES = 2000;
const LONGEST_TAG = 400;

const FILLED_CELL = /<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Z]+)(\d+)["'](?:[^<>]*[^/<>])?>/g;
const FAR_ROW = /<(?:\w+:)?row\s(?:[^<>]*?\s)?r=["'](\d{7,})/g;
const DIMENSION = /<(?:\w+:)?dimension ref="[A-Z]+\d+:[A-Z]+(\d+)"/;
const TALL_MERGE = /<(?:\w+:)?mergeCell ref="([A-Z]+(\d+):[A-Z]+(?!\2")\d+)"/g;

const isXml = ({ name }: { name: string }) => /\.(xml|rels)$/.test(name);

function columnNumber(letters: string): number {
  let number = 0;
  for (let i = 0; i < letters.length; i++) number = number * 26 + letters.charCodeAt(i) - 64;
  return number;
}

type Scan = (step: Uint8Array) => void;

function checkCells(xml: string, extent: { rows: number; columns: number }): void {
  for (const [, letters, row] of xml.matchAll(FILLED_CELL)) {
    // The first row is the header.
    extent.rows = Math.max(extent.rows, Number(row) - 1);
    extent.columns = Math.max(extent.columns, columnNumber(letters));
    checkSize(extent.rows, extent.columns);
  }
}

/** Looks only at the declared extent and the end of each step, to refuse a long sheet quickly. */
function glance(): Scan {
  const extent = { rows: 0, columns: 0 };
  return (step) => {
    const declared = Number(DIMENSION.exec(strFromU8(step.subarray(0, GLANCE_BYTES)))?.[1]);
    // Formatting a whole column makes a sheet declare every row.
    if (declared < LAST_SHEET_ROW) checkSize(declared - 1, 1);
    checkCells(strFromU8(step.subarray(-GLANCE_BYTES)), extent);
  };
}

function scrutiny(merged: Set<string>): Scan {
  const extent = { rows: 0, columns: 0 };
  let tail = '';
  return (step) => {
    const xml = tail + strFromU8(step);
    checkCells(xml, extent);
    for (const [, row] of xml.matchAll(FAR_ROW)) if (Number(row) > LAST_SHEET_ROW) checkSize(Number(row), 1);
    if (xml.includes('mergeCell')) for (const [, cells] of xml.matchAll(TALL_MERGE)) merged.add(cells);
    tail = xml.slice(-LONGEST_TAG);
  };
}

/** Unpacks step by step, keeping nothing, and hands each sheet to a scan of its own. */
function scanSheets(bytes: Uint8Array, declared: number, newScan: () => Scan): void {
  let unpacked = 0;
  const unzip = new Unzip((part) => {
    const scan = part.name.includes('worksheets/') ? newScan() : undefined;
    part.ondata = (error, step) => {
      if (error) throw error;
      if ((unpacked += step.length) > declared) throw new Error('it unpacks to more than it declares');
      scan?.(step);
    };
    if (isXml(part)) part.start();
  });
  unzip.register(UnzipInflate);
  for (const step of chunksOf(bytes, STEP_BYTES)) unzip.push(step);
}

/** The workbook's XML parts, stored unpacked, and the ranges that are merged across rows. */
export function boundedWorkbook(bytes: Uint8Array): { copy: ArrayBuffer; merged: string[] } {
  let [declared, largest] = [0, 0];
  unzipSync(bytes, {
    filter({ originalSize }) {
      declared += originalSize;
      largest = Math.max(largest, originalSize);
      return false;
    },
  });
  checkFileSize(declared);
  if (largest > LARGEST_PART)
    throw new InputError('A sheet is past the limit of 500 MB, unpacked. Save it as CSV.');

  if (declared > LARGE_WORKBOOK) scanSheets(bytes, declared, glance);
  const merged = new Set<string>();
  scanSheets(bytes, declared, () => scrutiny(merged));
  const copy = zipSync(unzipSync(bytes, { filter: isXml }), { level: 0 });
  return { copy: copy.buffer as ArrayBuffer, merged: [...merged] };
}
