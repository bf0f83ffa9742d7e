import type { Database } from 'better-sqlite3';
import type { z } from 'zod';
import { selectValue } from './sql';

/** Something that the workspace remembers. It is null until it is set. */
export function workspaceSetting<Value>(name: string, schema: z.ZodType<Value>) {
  return {
    read(db: Database): Value | null {
      const stored = selectValue<string>(db, 'SELECT value FROM setting WHERE name = ?', name);
      return schema.nullable().parse(JSON.parse(stored ?? 'null'));
    },
    write(db: Database, value: Value | null): void {
      db.prepare('INSERT OR REPLACE INTO setting VALUES (?, ?)').run(name, JSON.stringify(value));
    },
  };
}
