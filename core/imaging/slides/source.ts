import type { Picture } from '../raster';

/** In the pixels of a slide's finest level. */
export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Any picture that is too large to be read whole, whatever its format. */
export interface Slide extends Pick<Area, 'width' | 'height'> {
  /** Null if the file does not say. */
  readonly micronsPerPixel: number | null;
  /** An area, brought to the given size from the coarsest level that is fine enough. Beyond the edges it is white. */
  read(
    area: Area,
    size: Pick<Area, 'width' | 'height'>,
    progress?: (fraction: number) => void,
  ): Promise<Picture>;
  close(): Promise<void>;
}
