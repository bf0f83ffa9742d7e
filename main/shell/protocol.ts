import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { protocol } from 'electron';
import { imageCopy } from '../store/images';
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

// Nothing but these two shapes is served, so no path can lead out of the bundle.
const BUNDLE_PATH = /^\/(index\.html|assets\/[\w-]+\.\w+)$/;
const IMAGE_PATH = /^\/images\/(\d+)\/(view|thumbnail)$/;

export function declareScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

function respond(body: Buffer | undefined, type: string): Response {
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

export function serveApp(openDatabase: () => Database | undefined): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const path = url.startsWith(`${APP_ORIGIN}/`) ? new URL(url).pathname : '';
    const [, imageId, copy] = IMAGE_PATH.exec(path) ?? [];
    const db = openDatabase();
    if (imageId && db)
      return respond(imageCopy(db, Number(imageId), copy === 'view' ? copy : 'thumbnail'), 'image/jpeg');
    const file = BUNDLE_PATH.test(path)
      ? await readFile(join(BUNDLE, 'renderer', path)).catch(() => undefined)
      : undefined;
    return respond(file, TYPES[extname(path)] ?? 'application/octet-stream');
  });
}
