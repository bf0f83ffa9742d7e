import { createHash } from 'node:crypto';
import { join } from 'node:path';
import weights from '../core/data/dinov2-weights.json' with { type: 'json' };

export const CACHED_WEIGHTS = join('.cache/networks', weights.file);

/** @param {Uint8Array} bytes */
export const isPinned = (bytes) => createHash('sha256').update(bytes).digest('hex') === weights.sha256;
