// What a worker reads of a slide for the viewer.
import { stat } from 'node:fs/promises';
import { PIECE_SIDE } from '@core/contract/slides';
import { InputError } from '@core/errors';
import { openSlide, type SlideFile } from '../codecs/slide/open-slide';
import { encodeJpeg } from '../codecs/vips';
import { fileFault } from '../files/io';

/** Windows lets nobody move a file that is open. */
const HELD_MILLISECONDS = 15_000;
const OVERVIEW_SIDE = 1280;

let held: { readonly stamp: string; readonly slide: SlideFile; readonly sha256: string } | undefined;
let release: NodeJS.Timeout | undefined;

async function letGo(): Promise<void> {
  const last = held;
  held = undefined;
  await last?.slide.close();
}

/** The slide stays open for a while, as its next piece is likely to be asked for. */
async function withSlide<T>(
  path: string,
  work: (slide: SlideFile, sha256: string) => T | Promise<T>,
): Promise<T> {
  clearTimeout(release);
  try {
    const { size, mtimeMs, ino } = await stat(path).catch((error) =>
      Promise.reject(fileFault('open', path, error)),
    );
    const stamp = [path, size, mtimeMs, ino].join();
    if (held?.stamp !== stamp) {
      await letGo();
      const slide = await openSlide(path);
      held = { stamp, slide, sha256: slide.fingerprint() };
    }
    return await work(held.slide, held.sha256);
  } finally {
    release = setTimeout(letGo, HELD_MILLISECONDS).unref();
  }
}

export interface KnownFile {
  readonly path: string;
  readonly sha256: string;
}

/** At level 0 a piece has the slide's own pixels, and each level above halves them. */
export type Piece = Record<'level' | 'column' | 'row', number>;

export const slideOperations = {
  'slides/fingerprint': ({ path }: { path: string }) => withSlide(path, (_, sha256) => sha256),

  'slides/overview': ({ path }: { path: string }) =>
    withSlide(path, async ({ width, height, micronsPerPixel, read }, sha256) => {
      const shrink = Math.max(1, width / OVERVIEW_SIDE, height / OVERVIEW_SIDE);
      const size = { width: Math.ceil(width / shrink), height: Math.ceil(height / shrink) };
      const view = await encodeJpeg(await read({ x: 0, y: 0, width, height }, size), OVERVIEW_SIDE);
      return { width, height, micronsPerPixel, sha256, view };
    }),

  'slides/piece': ({ path, sha256, level, column, row }: KnownFile & Piece) =>
    withSlide(path, async (slide, found) => {
      if (found !== sha256) throw new InputError('Another slide has taken its place.');
      const side = PIECE_SIDE * 2 ** level;
      const [x, y] = [column * side, row * side];
      const [width, height] = [Math.min(side, slide.width - x), Math.min(side, slide.height - y)];
      if (width <= 0 || height <= 0) throw new InputError('The slide has no such piece.');
      const size = { width: Math.ceil(width / 2 ** level), height: Math.ceil(height / 2 ** level) };
      return encodeJpeg(await slide.read({ x, y, width, height }, size), PIECE_SIDE);
    }),
};
