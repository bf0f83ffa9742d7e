import { z } from 'zod';
import type { Tiles } from '../data/tiles';
import type { Size } from '../imaging/raster';
import type { Rings } from '../imaging/slides/geojson';
import { fileToken, id, returns, savedFile } from './channel';

/** The side of the pieces in which a slide goes to the viewer. */
export const PIECE_SIDE = 512;

/** The title of the job that a dropped slide waits for. */
export const MEASURING_SLIDE = 'Measuring the slide';

/** A stored image, or the key of a slide that is only being shown. */
const source = z.union([id, z.uuid()]);
export type SlideSource = z.infer<typeof source>;

export interface SlideView extends Size {
  readonly micronsPerPixel: number | null;
  /** Null if only the measured tiles are known. */
  readonly tissueTiles: number | null;
  readonly tiles: Pick<Tiles, 'side' | 'x' | 'y'>;
}

export interface JudgedSlide extends SlideView {
  readonly key: string;
  /** How far each tile speaks for the finding, or below 0 against it. None if the model uses no tile. */
  readonly scores: number[];
}

export interface RegionInfo {
  readonly id: number;
  readonly name: string;
  readonly colour: number;
  readonly rings: Rings;
  /** Null for one that came in a file. */
  readonly reader: string | null;
  readonly drawnAt: string;
  /** How many measured tiles take its class. */
  readonly tiles: number;
}

const ofImage = z.strictObject({ imageId: id });
const ring = z
  .array(z.tuple([z.int32(), z.int32()]))
  .min(3)
  .max(100_000);

export const slidesContract = {
  'slides/get': { input: ofImage, output: returns<SlideView>() },
  /** Whether its file is where it was, and is still the same slide. */
  'slides/isInPlace': { input: z.strictObject({ source }), output: returns<boolean>() },
  /** The file may be any missing slide of this image's dataset. Those that moved with it are found too. */
  'slides/locate': {
    input: ofImage.extend({ file: fileToken }),
    output: returns<{ found: number; missing: number }>(),
  },
  'slides/regions': { input: ofImage, output: returns<RegionInfo[]>() },
  'slides/draw': { input: ofImage.extend({ classId: id, ring }), output: returns<{ regionId: number }>() },
  'slides/setRemoved': { input: z.strictObject({ regionId: id, removed: z.boolean() }), output: returns() },
  'slides/exportScores': { input: z.strictObject({ key: z.uuid() }), output: savedFile },
};
