import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { ReadOptions } from '@core/formats/options';
import { checkFileSize } from '@core/formats/raw-table';
import { checkTableSize } from '@core/formats/read-file';
import { CHUNK_BYTES } from '@core/formats/text';
import { fileFault, readInput } from './io';

const LARGE_FILE = 100 * 1024 ** 2;

function* fileChunks(path: string): Generator<Uint8Array> {
  const file = openSync(path, 'r');
  const buffer = new Uint8Array(CHUNK_BYTES);
  try {
    for (let length; (length = readSync(file, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    closeSync(file);
  }
}

/** A table's bytes. A large file is first checked against the limits without being loaded. */
export async function readTableInput(path: string, options: ReadOptions): Promise<Uint8Array> {
  try {
    const { size } = statSync(path);
    checkFileSize(size);
    if (size > LARGE_FILE) checkTableSize(() => fileChunks(path), options);
  } catch (error) {
    throw fileFault('read', path, error);
  }
  return readInput(path);
}
