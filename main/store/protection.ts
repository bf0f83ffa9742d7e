import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { Protection } from '@core/contract/app';
import { InputError } from '@core/errors';
import { keyOf } from './connection';
import { workspaceSetting } from './settings';

const plainBecause = workspaceSetting('plainBecause', z.enum(['anonymous', 'inherited']));

export const protectionOf = (db: Database): Protection =>
  keyOf(db) ? 'encrypted' : (plainBecause.read(db) ?? 'undecided');

export function stateAnonymous(db: Database): void {
  if (['undecided', 'inherited'].includes(protectionOf(db))) plainBecause.write(db, 'anonymous');
}

/** The page answers this by asking the user, and then sends its request again. */
export class UndecidedError extends InputError {
  constructor() {
    super('Before your own data go in, choose a passphrase or state that they are anonymous.');
  }
}
