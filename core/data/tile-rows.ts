// Slides' tiles as the rows of a table, to learn from or to score.
import { range } from '../numbers';
import { shuffled, type Random } from '../random';
import { columnAtRows, type Column, type Dataset } from './dataset';
import { encode, type Encoder } from './encoding';
import type { Table } from './table';

/** One tile: its slide's row, and its place among that slide's tiles. */
export interface TileRef {
  readonly row: number;
  readonly tile: number;
}

type Slides = Pick<Dataset, 'columns' | 'tiles'>;

export const tilesOf = ({ tiles }: Pick<Dataset, 'tiles'>, row: number): TileRef[] =>
  range(tiles?.ofRow[row]?.x.length ?? 0).map((tile) => ({ row, tile }));

/** Whether any of these columns was measured in each tile. */
export function areOfTiles({ tiles }: Pick<Dataset, 'tiles'>, columns: readonly { name: string }[]): boolean {
  const measured = new Set(tiles?.features);
  return columns.some(({ name }) => measured.has(name));
}

/** A row for each tile. What was not measured in it is its slide's. */
export function tileColumns({ columns, tiles }: Slides, refs: readonly TileRef[]): Column[] {
  const places = new Map(tiles?.features.map((name, place) => [name, place]));
  const rows = refs.map(({ row }) => row);
  const measured = refs.map(
    ({ row, tile }) => tiles?.ofRow[row]?.features.subarray(tile * places.size) ?? [],
  );
  return columns.map((column) => {
    const place = places.get(column.name);
    if (place === undefined || column.type !== 'numeric') return columnAtRows(column, rows);
    const values = new Float64Array(refs.length);
    for (let at = 0; at < refs.length; at++) values[at] = measured[at][place];
    const { name, role, info } = column;
    return { name, role, type: 'numeric', values, ...(info && { info }) };
  });
}

export function encodeTiles(
  encoders: readonly Encoder[],
  { columns, tiles }: Slides,
  refs: readonly TileRef[],
): Table {
  const names = new Set(encoders.map(({ name }) => name));
  const used = { columns: columns.filter(({ name }) => names.has(name)), tiles };
  return encode(encoders, { columns: tileColumns(used, refs) }, range(refs.length));
}

/** A tile of each slide in turn, until there are `most`. */
export function sampleBySlide<Tile extends TileRef>(
  tiles: readonly Tile[],
  most: number,
  random: Random,
): Tile[] {
  if (tiles.length <= most) return [...tiles];
  const turns = new Map<number, number>();
  return shuffled(tiles, random)
    .map((tile) => ({ tile, turn: turns.set(tile.row, (turns.get(tile.row) ?? 0) + 1).get(tile.row) ?? 0 }))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, most)
    .map(({ tile }) => tile);
}
