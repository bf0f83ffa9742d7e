// Fetches DINOv2-small from its publisher into a cache outside git. Without it, the build goes on.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import weights from '../core/data/dinov2-weights.json' with { type: 'json' };
import { CACHED_WEIGHTS, isPinned } from './weights.js';

const SECONDS = Math.max(600, Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || 0);

async function download() {
  if (/^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? '')) throw new Error('HF_HUB_OFFLINE is set');
  const address = `${process.env.HF_ENDPOINT || weights.hub}/${weights.path}`;
  console.error(`Fetching the network's weights (88 MB) from ${address}`);
  // Node's own fetch ignores HTTPS_PROXY.
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const dispatcher = new EnvHttpProxyAgent();
  const response = await fetch(address, { dispatcher, signal: AbortSignal.timeout(1000 * SECONDS) });
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  if (!isPinned(bytes)) throw new Error('the file does not have the expected SHA-256 hash');
  const partial = `${CACHED_WEIGHTS}.${process.pid}.partial`;
  writeFileSync(partial, bytes);
  renameSync(partial, CACHED_WEIGHTS);
}

/** A proxy's refusal lies two causes down. @param {Error} error @returns {string} */
const reasonOf = ({ cause, message }) => (cause instanceof Error ? reasonOf(cause) : message);

mkdirSync(dirname(CACHED_WEIGHTS), { recursive: true });
if (existsSync(CACHED_WEIGHTS) && !isPinned(readFileSync(CACHED_WEIGHTS))) {
  console.error(`${CACHED_WEIGHTS} does not have the expected SHA-256 hash, and is removed.`);
  rmSync(CACHED_WEIGHTS);
}
if (!existsSync(CACHED_WEIGHTS)) {
  await download().catch((error) =>
    console.error(
      `The network's weights were not fetched: ${reasonOf(error).replace(/\.$/, '')}. Everything else works. ` +
        `To add them, save ${weights.hub}/${weights.path} as ${CACHED_WEIGHTS}.`,
    ),
  );
}
