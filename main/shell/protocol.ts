import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { protocol } from 'electron';
import { imageCopy } from '../store/images';
import type { Session } from '../workflows/session';
import { slidePiece } from '../workflows/slides/slide-files';
import { BUNDLE } from './paths';

export const SCHEME = 'consilium';
export const APP_ORIGIN = `${SCHEME}://app`;

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; font-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

// Nothing but these three shapes is served, so no path can lead out of the bundle.
const BUNDLE_PATH = /^\/(index\.html|assets\/[\w-]+\.\w+)$/;
const IMAGE_PATH = /^\/images\/(\d+)\/(view|thumbnail)$/;
const PIECE_PATH = /^\/slides\/(\d+|[\da-f-]{36})\/(\d\d?)\/(\d+)\/(\d+)$/;

export function declareScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

function respond(body: Uint8Array | undefined, type: string): Response {
  if (!body) return new Response(null, { status: 404 });
  const headers = {
    'content-type': type,
    'content-security-policy': POLICY,
    'x-content-type-options': 'nosniff',
    // Image ids start again in each workspace, so a cached picture could be another patient's.
    'cache-control': 'no-store',
  };
  return new Response(new Uint8Array(body), { headers });
}

export function serveApp(openSession: () => Session | undefined): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const path = url.startsWith(`${APP_ORIGIN}/`) ? new URL(url).pathname : '';
    const [, imageId, copy] = IMAGE_PATH.exec(path) ?? [];
    const [, slide, ...place] = PIECE_PATH.exec(path) ?? [];
    const session = openSession();
    if (slide && session) {
      const [level, column, row] = place.map(Number);
      const piece = slidePiece(session, Number(slide) || slide, { level, column, row });
      return respond(await piece.catch(() => undefined), 'image/jpeg');
    }
    if (imageId && session)
      return respond(
        imageCopy(session.db, Number(imageId), copy === 'view' ? copy : 'thumbnail'),
        'image/jpeg',
      );
    const file = BUNDLE_PATH.test(path)
      ? await readFile(join(BUNDLE, 'renderer', path)).catch(() => undefined)
      : undefined;
    return respond(file, TYPES[extname(path)] ?? 'application/octet-stream');
  });
}
