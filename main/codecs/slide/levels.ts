// Puts an area together from the blocks of a pyramid, in memory that does not grow with the area.
import type { Picture, Point, Size } from '@core/imaging/raster';
import type { Area, Slide } from '@core/imaging/slides/source';
import { countCodes, range } from '@core/numbers';
import { withVips } from '../vips';

export interface Level extends Size {
  readonly block: Size;
  /** The RGB of each block, by column and row. Null where the scanner stored nothing. */
  decode(places: Point[]): Promise<(Uint8Array | null)[]>;
}

/** A call of the decoder costs more than a tile does, so it is given about this much at once. */
export const BATCH_PIXELS = 2 ** 21;
const WHITE = 255;
/** A larger window is averaged down block by block. */
const MOST_WINDOW_PIXELS = 2 ** 23;
const CACHE_BYTES = 2 ** 25;
/** A level's size is rounded, so it may fall this much short and still be fine enough. */
const ROUNDING = 1.01;

/** Takes runs of a window's pixels, and is white where it is given none. */
interface Canvas {
  put(run: Uint8Array, x: number, y: number): void;
  finish(): Picture;
}

function plainCanvas({ width, height }: Size): Canvas {
  const rgb = new Uint8Array(3 * width * height).fill(WHITE);
  return { put: (run, x, y) => rgb.set(run, 3 * (y * width + x)), finish: () => ({ width, height, rgb }) };
}

function averagingCanvas(window: Size, { width, height }: Size): Canvas {
  const bins = (from: number, to: number) => Int32Array.from(range(from), (i) => ((i + 0.5) * to) / from);
  const [columns, rows] = [bins(window.width, width), bins(window.height, height)];
  const darkness = new Uint32Array(3 * width * height);
  return {
    put(run, x, y) {
      for (let i = 0; i < run.length; i += 3) {
        const to = 3 * (rows[y] * width + columns[x++]);
        darkness[to] += WHITE - run[i];
        darkness[to + 1] += WHITE - run[i + 1];
        darkness[to + 2] += WHITE - run[i + 2];
      }
    },
    finish() {
      const [across, down] = [countCodes(columns, width), countCodes(rows, height)];
      const rgb = new Uint8Array(darkness.length);
      for (let y = 0, i = 0; y < height; y++)
        for (let x = 0; x < width; x++)
          for (const end = i + 3; i < end; i++) rgb[i] = WHITE + 0.5 - darkness[i] / (across[x] * down[y]);
      return { width, height, rgb };
    },
  };
}

async function resized(picture: Picture, { width, height }: Size): Promise<Picture> {
  if (picture.width === width && picture.height === height) return picture;
  return withVips((vips, keep) => {
    const image = keep(
      vips.Image.newFromMemory(picture.rgb, picture.width, picture.height, 3, vips.BandFormat.uchar),
    );
    const fitted = keep(image.thumbnailImage(width, { height, size: 'force' }));
    return { width, height, rgb: fitted.writeToMemory() as Uint8Array };
  });
}

const spanned = (from: number, to: number, side: number) =>
  from < to ? range(Math.ceil(to / side)).slice(Math.floor(from / side)) : [];

/** `levels` run from the finest to the coarsest. */
export function areaReader(levels: readonly Level[]): Slide['read'] {
  const [finest] = levels;
  const cache = new Map<string, Uint8Array | null | undefined>();
  const room = Math.max(
    2,
    CACHE_BYTES / Math.max(...levels.map(({ block }) => 3 * block.width * block.height)),
  );

  async function blocksAt(level: Level, places: Point[]) {
    const keys = places.map((place) => `${level.width} ${place}`);
    const blocks = keys.map((key) => cache.get(key));
    const missing = range(places.length).filter((i) => blocks[i] === undefined);
    const decoded = await level.decode(missing.map((i) => places[i]));
    missing.forEach((i, nth) => (blocks[i] = decoded[nth]));
    keys.forEach((key, i) => (cache.delete(key), cache.set(key, blocks[i])));
    for (const oldest of cache.keys()) if (cache.size > room) cache.delete(oldest);
    return blocks;
  }

  function windowOn(level: Level, area: Area): Area {
    const [across, down] = [level.width / finest.width, level.height / finest.height];
    const [x, y] = [Math.round(area.x * across), Math.round(area.y * down)];
    const [width, height] = [Math.round(area.width * across) || 1, Math.round(area.height * down) || 1];
    return { x, y, width, height };
  }

  return async (area, size, progress) => {
    const isFineEnough = ({ width }: Level) => (ROUNDING * area.width * width) / finest.width >= size.width;
    const level = levels.findLast(isFineEnough) ?? finest;
    const window = windowOn(level, area);
    const canvas =
      window.width * window.height > MOST_WINDOW_PIXELS &&
      window.width > size.width &&
      window.height > size.height
        ? averagingCanvas(window, size)
        : plainCanvas(window);
    const [left, right] = [Math.max(0, window.x), Math.min(level.width, window.x + window.width)];
    const [top, bottom] = [Math.max(0, window.y), Math.min(level.height, window.y + window.height)];
    const { width, height } = level.block;
    const places = spanned(top, bottom, height).flatMap((row) =>
      spanned(left, right, width).map((column): Point => [column, row]),
    );
    const batch = Math.ceil(BATCH_PIXELS / (width * height));
    for (let done = 0; done < places.length; done += batch) {
      (await blocksAt(level, places.slice(done, done + batch))).forEach((block, i) => {
        const [x, y] = [places[done + i][0] * width, places[done + i][1] * height];
        const [from, to] = [Math.max(left, x), Math.min(right, x + width)];
        for (let line = Math.max(top, y); block && line < Math.min(bottom, y + height); line++) {
          const start = 3 * ((line - y) * width + from - x);
          canvas.put(block.subarray(start, start + 3 * (to - from)), from - window.x, line - window.y);
        }
      });
      progress?.(Math.min(1, (done + batch) / places.length));
    }
    return resized(canvas.finish(), size);
  };
}
