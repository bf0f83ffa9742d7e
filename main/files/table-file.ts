// Reads a table from its file. One of tiles is read as its slides, and may come in parts.
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { cellValue, columnWithRole, textColumn } from '@core/data/dataset';
import { TILE_PLACE } from '@core/data/tiles';
import { InputError } from '@core/errors';
import { isTileHeader, readTileTable, SOURCE_COLUMN, type TilePart } from '@core/folders/tile-table';
import { delimitedGrid } from '@core/formats/delimited';
import { EXTRACTOR_COLUMN } from '@core/formats/export-columns';
import { noFindings, type ReadOptions } from '@core/formats/options';
import { namesOf } from '@core/formats/raw-table';
import { binaryFormatOf, readRaw } from '@core/formats/read-file';
import { encodingOf, openText } from '@core/formats/text';
import { range } from '@core/numbers';
import { understandTable, type Reading } from '@core/tables/read-table';
import { isHeld } from './identity';
import { fileChunks, fileFault, readTableInput } from './io';

/** Undefined unless it is a table of tiles, as delimited text. */
function textPart(path: string, options: ReadOptions): TilePart | undefined {
  // A pipe can be read only once.
  if (!statSync(path).isFile() || isHeld(path)) return undefined;
  const [start = new Uint8Array()] = fileChunks(path);
  const head = Buffer.from(start).toString('latin1').replaceAll('\0', '');
  if (!head.includes(EXTRACTOR_COLUMN) || !/\bslide\/\d/.test(head) || binaryFormatOf(start))
    return undefined;
  const text = openText(() => fileChunks(path), options.encoding ?? encodingOf(start));
  const { sample, rows, delimiter } = delimitedGrid(text, options);
  return isTileHeader(sample[0].cells)
    ? { name: basename(path), format: 'delimited', delimiter, rows }
    : undefined;
}

const csvFilesIn = (folder: string) =>
  readdirSync(folder).flatMap((name) => (/^[^.].*\.csv$/i.test(name) ? join(folder, name) : []));

/** The file, with those beside it whose names differ only in their numbers. */
export function partsBeside(path: string): string[] {
  const pattern = (file: string) => basename(file).replace(/\d+/g, '0');
  return [
    path,
    ...csvFilesIn(dirname(path)).filter((file) => file !== path && pattern(file) === pattern(path)),
  ];
}

/** Any other format is held whole, within the limits of an ordinary table. */
async function heldPart(path: string, options: ReadOptions): Promise<TilePart> {
  const table = await readRaw(await readTableInput(path, options), path, options, noFindings());
  const columns = table.columns.map((column) => column.cells());
  const cellsAt = (line: number) => (line ? columns.map((cells) => cells[line - 1]) : namesOf(table.columns));
  const rows = () => range(table.rows + 1).map((line) => ({ cells: cellsAt(line), line: line + 1 }));
  return { name: basename(path), format: table.format, rows };
}

export async function readParts(paths: readonly string[], options: ReadOptions, withValues = true) {
  const parts = paths.flatMap((path) => textPart(path, options) ?? []);
  return readTileTable(parts.length > 0 ? parts : [await heldPart(paths[0], options)], options, withValues);
}

/** The tables of tiles that a path stands for, if any. */
function tileTablesAt(path: string, options: ReadOptions): string[] {
  try {
    return (statSync(path).isDirectory() ? csvFilesIn(path) : [path]).filter((file) =>
      textPart(file, options),
    );
  } catch (error) {
    throw fileFault('read', path, error);
  }
}

/** As `understandTable`. Tiles whose labels differ within a slide stay cases of their own, grouped by slide. */
export async function understandFile(path: string, options: ReadOptions): Promise<Reading> {
  const asRows = async (more: ReadOptions = {}) =>
    understandTable(await readTableInput(path, options), path, { ...options, ...more });
  const paths = tileTablesAt(path, options);
  if (paths.length === 0) {
    const reading = await asRows();
    const { origin, columns } = reading.dataset;
    if (!origin.extractor?.tiling || !isTileHeader([...namesOf(columns), EXTRACTOR_COLUMN])) return reading;
  }
  const slides = await readParts(paths.length > 0 ? paths : [path], options);
  // A model of single tiles is given them one by one.
  const wantsTiles = options.like && isTileHeader([...namesOf(options.like.columns), EXTRACTOR_COLUMN]);
  if (!slides.differs && !wantsTiles) return slides;
  if (paths.length > 1)
    throw new InputError('The labels of these tiles differ within a slide. Join the parts into one file.');
  const group = options.group ?? columnWithRole(slides.dataset, 'group')?.name ?? 'slide';
  const reading = await asRows({
    group,
    roles: [[SOURCE_COLUMN, 'ignored'], ['x', 'metadata'], ['y', 'metadata'], ...(options.roles ?? [])],
  });
  const { dataset } = reading;
  if (!wantsTiles || columnWithRole(dataset, 'id')) return reading;
  // A prediction must say which tile it is of.
  const places = dataset.columns.filter(({ name }) => TILE_PLACE.includes(name));
  const names = range(dataset.rows).map((row) => places.map((column) => cellValue(column, row)).join(' '));
  return {
    ...reading,
    dataset: { ...dataset, columns: [textColumn('tile', 'id', names, 'text'), ...dataset.columns] },
  };
}
