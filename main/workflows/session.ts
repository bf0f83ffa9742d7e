import type { Database } from 'better-sqlite3';
import type { AppEvent, Topic } from '@core/contract/bridge';
import type { Saved } from '@core/contract/channel';
import type { JobBoard } from '../jobs/board';
import type { WorkerPool } from '../jobs/pool';

export type MakeContents = () => Uint8Array | string | Promise<Uint8Array | string> | AsyncIterable<string>;

/** The user's own files, as the shell provides them. */
export interface ChosenFiles {
  /** The path of a file that the user chose, by the token that the page holds. */
  pathOf(token: string): string;
  /** For a path that the user chose in an earlier session. */
  tokenFor(path: string): string;
  /** Asks where to save, and only then makes the contents. */
  save(name: string, extension: string, contents: MakeContents): Promise<Saved>;
}

/** What handlers work with while one workspace is open. */
export interface Session {
  readonly db: Database;
  readonly pool: WorkerPool;
  readonly jobs: JobBoard;
  readonly files: ChosenFiles;
  /** The folder of what ships with the app. */
  readonly resources: string;
  printPdf(html: string, signal: AbortSignal): Promise<Uint8Array>;
  emit(event: AppEvent): void;
  /** Tells the screens that show these topics to fetch them again. */
  changed(...topics: Topic[]): void;
}
