import { z } from 'zod';
import type { MapLayout } from '../labelling/map/layout';
import { ofDataset, returns, row, rowList } from './channel';
import { verdict } from './labels';

export const MAP_TITLE = 'Drawing the map';

const colouring = z.union([z.enum(['label', 'suggestion', 'error']), z.strictObject({ column: z.string() })]);
export type Colouring = z.infer<typeof colouring>;

export interface MapColours {
  /** The entries that some case has. One without a colour is drawn in grey, and a `faint` one as a tint. */
  readonly legend: { name: string; colour?: number; faint?: boolean; count: number }[];
  /** By row, a place in `legend`. It is −1 for a case that is not on the map. */
  readonly codes: Int32Array;
}

export interface CaseMap extends MapLayout {
  /** It changes only when the places do. */
  readonly key: string;
  /** How many cases a locked test set keeps off the map. */
  readonly locked: number;
  /** By row. Empty for a table. */
  readonly imageIds: number[];
}

export const mapContract = {
  'map/layout': { input: ofDataset, output: returns<CaseMap>() },
  /** `run` is the experiment whose errors are shown, and `agreed` tells if this reader may be shown suggestions. */
  'map/colourings': {
    input: ofDataset,
    output: returns<{ columns: string[]; run: string | null; agreed: boolean }>(),
  },
  'map/agreeToSuggestions': { input: ofDataset, output: returns() },
  /** Suggestions go only to a reader who has agreed, and mark their later labels of those cases. */
  'map/colours': { input: ofDataset.extend({ by: colouring }), output: returns<MapColours>() },
  /** The case itself comes first. */
  'map/like': { input: ofDataset.extend({ row }), output: returns<number[]>() },
  /** In bulk. It passes over the cases that were decided in any other way, and counts those that it changed. */
  'map/mark': {
    input: ofDataset.extend({ rows: rowList, verdict, prompted: z.array(row).default([]) }),
    output: returns<number>(),
  },
};
