// A slide is one case. Its row holds the mean of its tiles' features, and the tiles themselves travel beside the table.
import { z } from 'zod';

/** How a dataset's slides are cut. Its models cut new slides alike. */
export const tiling = z.object({
  /** A tile's side, in pixels at the dataset's scale. */
  size: z.int().min(32).max(2048),
  /** Of a slide with more tissue, an even sample of this many is taken. */
  most: z.int().min(1).max(10_000),
});
export type Tiling = z.infer<typeof tiling>;
export const DEFAULT_TILING: Tiling = { size: 224, most: 128 };

/** The columns of a table of tiles that say where each lies. */
export const TILE_PLACE = ['slide', 'x', 'y'];

/** The measured tiles of one slide. Places are in the pixels of its finest level. */
export interface Tiles {
  readonly side: number;
  /** Of each tile's top left corner. */
  readonly x: Int32Array;
  readonly y: Int32Array;
  /** Tile after tile, each with a value for every one of the dataset's tile features. */
  readonly features: Float32Array;
  /** Only if regions were drawn: a class, UNLABELLED, or EXCLUDED for a tile that is to be left out. */
  readonly labels?: Int32Array;
}

export interface DatasetTiles {
  /** The names of the columns that were measured in each tile. Any other column holds for the whole slide. */
  readonly features: readonly string[];
  /** Null for a case that was erased. */
  readonly ofRow: readonly (Tiles | null)[];
}

export function meanOfTiles({ x, features }: Tiles): Float64Array {
  const sums = new Float64Array(features.length / x.length);
  for (let start = 0; start < features.length; start += sums.length)
    for (let j = 0; j < sums.length; j++) sums[j] += features[start + j];
  return sums.map((total) => total / x.length);
}
