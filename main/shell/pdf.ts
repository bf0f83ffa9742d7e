import { randomUUID } from 'node:crypto';
import { BrowserWindow, session, type Session } from 'electron';
import { APP_ORIGIN, SCHEME } from './protocol';

/** The pages that are being printed, by address. They are served from memory, so none reaches the disk. */
const pages = new Map<string, string>();
let printing: Session | undefined;

/** It keeps nothing, and can load nothing but those pages. */
function createSession(): Session {
  const created = session.fromPartition('printing', { cache: false });
  created.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !pages.has(url) }));
  created.protocol.handle(
    SCHEME,
    ({ url }) => new Response(pages.get(url), { headers: { 'content-type': 'text/html; charset=utf-8' } }),
  );
  return created;
}

/** Prints a self-contained page in a hidden window that runs no script. */
export async function printPdf(html: string, signal: AbortSignal): Promise<Uint8Array> {
  printing ??= createSession();
  const url = `${APP_ORIGIN}/print/${randomUUID()}`;
  const window = new BrowserWindow({
    show: false,
    webPreferences: { session: printing, sandbox: true, javascript: false, spellcheck: false },
  });
  const cancelled = new Promise<never>((_, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason)),
  );
  const print = async () => {
    await window.loadURL(url);
    return window.webContents.printToPDF({
      preferCSSPageSize: true,
      printBackground: true,
      generateTaggedPDF: true,
      generateDocumentOutline: true,
    });
  };
  pages.set(url, html);
  try {
    return await Promise.race([print(), cancelled]);
  } finally {
    pages.delete(url);
    window.destroy();
  }
}
