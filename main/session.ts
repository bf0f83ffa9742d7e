import type { Database } from 'better-sqlite3';
import type { AppEvent, Topic } from '@core/contract/bridge';
import type { JobBoard } from './jobs/board';
import type { WorkerPool } from './jobs/pool';
import type { UserFiles } from './shell/user-files';

/** What handlers work with while one workspace is open. */
export interface Session {
  readonly db: Database;
  readonly pool: WorkerPool;
  readonly jobs: JobBoard;
  readonly files: UserFiles;
  emit(event: AppEvent): void;
  /** Tells the screens that show these topics to fetch them again. */
  changed(...topics: Topic[]): void;
}
