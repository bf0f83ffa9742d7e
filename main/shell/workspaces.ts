import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { dialog } from 'electron';
import type { Handlers } from '@core/contract';
import type { WorkspaceState } from '@core/contract/app';
import type { AppEvent } from '@core/contract/bridge';
import { InputError } from '@core/errors';
import { isHeld, placeIdentity } from '../files/identity';
import { JobBoard } from '../jobs/board';
import { WorkerPool } from '../jobs/pool';
import { spawnUtilityProcess } from '../jobs/utility-process';
import { openWorkspace, recover, refuseLoneLog, watchPlace } from '../store/workspace';
import type { Session } from '../workflows/session';
import { failureOf } from './ipc';
import { defaultWorkspace, RESOURCES, WORKSPACE_EXTENSION } from './paths';
import { printPdf } from './pdf';
import { changeSettings, readSettings } from './settings';
import type { UserFiles } from './user-files';

const MOST_RECENT = 8;
const WATCH_MILLISECONDS = 1000;

interface Listeners {
  emit(event: AppEvent): void;
  onSwitch(): void;
  handlersFor(session: Session): Partial<Handlers>;
}

/** Holds the one open workspace, or the reason why none is. */
export class Workspaces {
  current?: { session: Session; handlers: Partial<Handlers> };
  state: WorkspaceState = stateOf('');
  private watching?: NodeJS.Timeout;

  constructor(
    private readonly files: UserFiles,
    private readonly listeners: Listeners,
  ) {}

  /** A failure here becomes the state, for the window to show. */
  async openFirst(given?: string): Promise<void> {
    const known = given ?? readSettings().recent.at(0);
    const path = known ?? defaultWorkspace();
    try {
      if (!known) mkdirSync(dirname(path), { recursive: true });
      await this.open(path, { create: !known });
    } catch (error) {
      this.state = { ...stateOf(path), problem: failureOf(error).message };
    }
  }

  /** The open workspace stays open unless the new one can be used. `rescued` says that `path` is a copy of it. */
  async open(path: string, { create = false, rescued = false } = {}): Promise<void> {
    const displaced = this.checkPlace();
    if (isHeld(path) && !displaced) return;
    refuseLoneLog(path);
    if (!create && !existsSync(path)) {
      throw new InputError(
        `The workspace "${basename(path)}" cannot be found. It has been moved, renamed or deleted, or its drive is not connected.`,
      );
    }
    if (!(await (rescued || isHeld(path) ? this.mayStopJobs() : this.mayLeave()))) return;
    // The two would share a lock, or the name of a journal.
    if (displaced && (isHeld(path) || placeIdentity(path) === placeIdentity(this.state.path)))
      await this.close();
    try {
      await this.switchTo(path);
    } catch (error) {
      if (displaced && !this.current) {
        this.state = { ...stateOf(path), problem: failureOf(error).message };
        this.listeners.onSwitch();
      }
      throw error;
    }
  }

  private async switchTo(path: string): Promise<void> {
    const db = await openWorkspace(path);
    try {
      recover(db);
    } catch (error) {
      db.close();
      throw error;
    }
    await this.close();
    const { emit } = this.listeners;
    const session: Session = {
      db,
      pool: new WorkerPool(spawnUtilityProcess, readSettings().workers ?? undefined),
      jobs: new JobBoard((jobs) => emit({ type: 'jobs', jobs })),
      files: this.files,
      resources: RESOURCES,
      printPdf,
      emit,
      changed: (...topics) => topics.forEach((topic) => emit({ type: 'changed', topic })),
    };
    this.current = { session, handlers: this.listeners.handlersFor(session) };
    this.state = stateOf(path);
    this.watching = setInterval(() => this.checkPlace(), WATCH_MILLISECONDS);
    changeSettings({ recent: [...new Set([path, ...readSettings().recent])].slice(0, MOST_RECENT) });
    this.listeners.onSwitch();
  }

  /** True if the open workspace's file has left its place. The window is told of each change. */
  private checkPlace(): boolean {
    const displaced = this.current !== undefined && !watchPlace(this.current.session.db);
    if (this.current && displaced !== this.state.displaced) {
      this.state = { ...this.state, displaced };
      this.listeners.emit({ type: 'changed', topic: 'workspace' });
    }
    return displaced;
  }

  /** Asks the user, if closing the workspace could lose it or would stop a job. */
  async mayLeave(): Promise<boolean> {
    if (!this.checkPlace()) return this.mayStopJobs();
    const { response } = await dialog.showMessageBox({
      type: 'warning',
      message: 'Close a workspace whose file has been moved or deleted?',
      detail:
        'If it was deleted, closing it loses everything in it. Go back and choose "Save elsewhere" to keep it.',
      buttons: ['Go back', 'Close it'],
      cancelId: 0,
    });
    return response === 1;
  }

  private async mayStopJobs(): Promise<boolean> {
    const running = this.current?.session.jobs.list() ?? [];
    if (running.length === 0) return true;
    const { response } = await dialog.showMessageBox({
      type: 'question',
      message: 'Stop the work that is still running?',
      detail: `${running.map(({ title }) => title).join('\n')}\n\nAn experiment can be resumed later. An unfinished import stores nothing.`,
      buttons: ['Keep working', 'Stop'],
      cancelId: 0,
    });
    return response === 1;
  }

  async close(): Promise<void> {
    const session = this.current?.session;
    this.current = undefined;
    clearInterval(this.watching);
    if (!session) return;
    const jobsEnded = session.jobs.close();
    session.pool.close();
    await jobsEnded;
    session.db.close();
  }
}

function stateOf(path: string): WorkspaceState {
  return { path, name: basename(path, `.${WORKSPACE_EXTENSION}`), problem: null, displaced: false };
}
