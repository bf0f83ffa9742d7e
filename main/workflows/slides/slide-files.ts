// A slide stays where it is. Its file is trusted only while it has the fingerprint that was measured.
import { existsSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import type { Parsed } from '@core/contract';
import type { SlideSource } from '@core/contract/slides';
import { InputError } from '@core/errors';
import type { Job } from '../../jobs/board';
import type { KnownFile, Piece } from '../../jobs/show-slide';
import { listImages, loadImage, setImagePath } from '../../store/images';
import type { Session } from '../session';
import { shownSlide } from './judged-slides';

type Reader = Pick<Session, 'db' | 'pool'>;
const WAITING = { urgent: true, timeLimit: 60_000 };

const fileOf = ({ db }: Reader, source: SlideSource): KnownFile | undefined =>
  typeof source === 'number' ? loadImage(db, source) : shownSlide(db, source).file;

/** A JPEG. */
export async function slidePiece(session: Reader, source: SlideSource, piece: Piece) {
  const file = fileOf(session, source);
  return file && session.pool.run('slides/piece', { ...file, ...piece }, WAITING);
}

const holds = async ({ pool }: Reader, { path, sha256 }: KnownFile) =>
  existsSync(path) && (await pool.run('slides/fingerprint', { path }, WAITING).catch(() => null)) === sha256;

export async function isInPlace(session: Reader, source: SlideSource): Promise<boolean> {
  const file = fileOf(session, source);
  return file !== undefined && holds(session, file);
}

/** The workspace may have come from another system. */
const slashed = (path: string) => path.replaceAll('\\', '/');

export async function locateSlides(
  session: Session,
  { imageId, file }: Parsed<'slides/locate'>,
  { signal, progress }: Job,
) {
  const { db, pool, files } = session;
  const path = files.pathOf(file);
  const sha256 = await pool.run('slides/fingerprint', { path }, { ...WAITING, signal });
  const slides = listImages(db, loadImage(db, imageId).datasetId);
  const missing = slides.filter((slide) => slide.id === imageId || !existsSync(slide.path));
  const chosen = missing.find((slide) => slide.sha256 === sha256);
  if (!chosen) throw new InputError('That file is not this slide, nor another that is missing.');
  let found = 0;
  for (const [at, slide] of missing.entries()) {
    signal.throwIfAborted();
    const beside = posix.relative(posix.dirname(slashed(chosen.path)), slashed(slide.path));
    const places =
      slide.sha256 === sha256
        ? [path]
        : [beside, posix.basename(beside)].map((one) => join(dirname(path), one));
    for (const place of places) {
      if (!(await holds(session, { ...slide, path: place }))) continue;
      setImagePath(db, slide.id, place);
      found++;
      break;
    }
    progress((at + 1) / missing.length);
  }
  return { found, missing: missing.length - found };
}
