import { FORMAT_1 } from './1';
import { FORMAT_2 } from './2';

/** Append-only: a released entry is never edited. `user_version` counts those that have been applied. */
export const migrations: readonly string[] = [FORMAT_1, FORMAT_2];
