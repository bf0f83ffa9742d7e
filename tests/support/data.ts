import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** Public data that is too large to ship, or not ours to: see CONTRIBUTING.md. Tests skip without it. */
const EXTERNAL_DATA = resolve(process.env.CONSILIUM_DATA ?? '../shared/data');

export const hasExternalData = existsSync(EXTERNAL_DATA);
if (!hasExternalData) console.warn('No external data folder: the tests that need it are skipped.');

export const externalPath = (...parts) => resolve(EXTERNAL_DATA, ...parts);
export const samplePath = (name) => resolve('resources/samples', `${name}.csv`);
