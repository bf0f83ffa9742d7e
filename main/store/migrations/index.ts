import type { Database } from 'better-sqlite3';
import { FORMAT_1 } from './1';
import { FORMAT_2 } from './2';
import { toFormat3 } from './3';
import { toFormat4 } from './4';

/** Append-only: a released entry is never edited. `user_version` counts those that have been applied. */
export const migrations: readonly Migration[] = [FORMAT_1, FORMAT_2, toFormat3, toFormat4];

export type Migration = string | ((db: Database) => void);
