import type { Database } from 'better-sqlite3';
import type { z } from 'zod';

/** Something that the workspace remembers. It is null until it is set. */
export function workspaceSetting<Value>(name: string, schema: z.ZodType<Value>) {
  return {
    read(db: Database): Value | null {
      const stored = db
        .prepare<[string], string>('SELECT value FROM setting WHERE name = ?')
        .pluck()
        .get(name);
      return schema.nullable().parse(JSON.parse(stored ?? 'null'));
    },
    write(db: Database, value: Value | null): void {
      db.prepare('INSERT OR REPLACE INTO setting VALUES (?, ?)').run(name, JSON.stringify(value));
    },
  };
}
