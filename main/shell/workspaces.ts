import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { dialog } from 'electron';
import type { Handlers } from '@core/contract';
import type { WorkspaceState } from '@core/contract/app';
import type { AppEvent } from '@core/contract/bridge';
import { InputError } from '@core/errors';
import { isHeld, placeIdentity, plainUpgradeCopies } from '../files/identity';
import type { WorkspaceKey } from '../files/keys';
import { requireLocal } from '../files/location';
import { JobBoard } from '../jobs/board';
import { WorkerPool } from '../jobs/pool';
import { spawnUtilityProcess } from '../jobs/utility-process';
import { keyOf } from '../store/connection';
import { encryptWorkspace } from '../store/copies';
import { protectionOf } from '../store/protection';
import {
  closeWorkspace,
  DISPLACED,
  openWorkspace,
  recover,
  refuseLoneLog,
  watchPlace,
} from '../store/workspace';
import type { Session } from '../workflows/session';
import { failureOf } from './ipc';
import { canRemember } from './key-store';
import { defaultWorkspace, RESOURCES, WORKSPACE_EXTENSION } from './paths';
import { printPdf } from './pdf';
import { changeSettings, readSettings, unfinishedFiles } from './settings';
import { Unlocking } from './unlocking';
import type { UserFiles } from './user-files';

const MOST_RECENT = 8;
const WATCH_MILLISECONDS = 1000;

interface Listeners {
  emit(event: AppEvent): void;
  onSwitch(): void;
  handlersFor(session: Session): Partial<Handlers>;
}

type Place = Pick<WorkspaceState, 'path' | 'name' | 'problem' | 'displaced'>;

interface Opening {
  readonly create?: boolean;
  /** It is a copy of the open workspace. */
  readonly rescued?: boolean;
  readonly key?: WorkspaceKey;
}

/** Holds the one open workspace, or the reason why none is. */
export class Workspaces {
  current?: { session: Session; handlers: Partial<Handlers> };
  state = stateOf('');
  readonly unlocking = new Unlocking(() => this.listeners.emit({ type: 'changed', topic: 'workspace' }));
  /** Requests wait for this while the workspace is closed to be encrypted. */
  rewritten: Promise<unknown> = Promise.resolve();
  private watching?: NodeJS.Timeout;

  constructor(
    private readonly files: UserFiles,
    private readonly listeners: Listeners,
  ) {}

  get session(): Session {
    if (!this.current) throw new InputError('No workspace is open.');
    return this.current.session;
  }

  get key(): WorkspaceKey | undefined {
    return this.current && keyOf(this.current.session.db);
  }

  describe(): WorkspaceState {
    const locked = this.unlocking.waiting?.path;
    return {
      ...this.state,
      protection: this.current ? protectionOf(this.session.db) : null,
      plainCopies: this.key ? plainUpgradeCopies(this.state.path).map((copy) => basename(copy)) : [],
      locked: locked ? { path: locked, name: stateOf(locked).name, canRemember: canRemember() } : null,
    };
  }

  /** A failure here becomes the state, for the window to show. */
  async openFirst(given?: string): Promise<void> {
    const known = given ?? readSettings().recent.at(0);
    const path = known ?? defaultWorkspace();
    this.state = stateOf(path);
    try {
      if (!known) mkdirSync(dirname(path), { recursive: true });
      if (!known && !existsSync(path)) requireLocal(path);
      await this.open(path, { create: !known });
    } catch (error) {
      this.state = { ...stateOf(path), problem: failureOf(error).message };
    }
  }

  /** The open workspace stays open unless the new one can be used. One that is locked waits in `unlocking`. */
  async open(path: string, { create = false, rescued = false, key }: Opening = {}): Promise<void> {
    await this.rewritten;
    if (isHeld(path) && !this.checkPlace()) return this.unlocking.stopWaiting();
    refuseLoneLog(path);
    if (!create && !existsSync(path)) {
      throw new InputError(
        `The workspace "${basename(path)}" cannot be found. It has been moved, renamed or deleted, or its drive is not connected.`,
      );
    }
    const proceed = (found?: WorkspaceKey) => this.leaveFor(path, found, rescued);
    await (isHeld(path) ? proceed(this.key) : this.unlocking.withKey(path, key ?? this.key, proceed));
  }

  private async leaveFor(path: string, key: WorkspaceKey | undefined, rescued: boolean): Promise<void> {
    const displaced = this.checkPlace();
    if (!(await (rescued || isHeld(path) ? this.mayStopJobs() : this.mayLeave()))) return;
    // The two would share a lock, or the name of a journal.
    if (displaced && (isHeld(path) || placeIdentity(path) === placeIdentity(this.state.path)))
      await this.close();
    try {
      await this.hold(path, key);
    } catch (error) {
      if (displaced && !this.current) this.showProblem(path, error);
      throw error;
    }
    this.unlocking.waiting = undefined;
    this.listeners.onSwitch();
  }

  private showProblem(path: string, error: unknown): void {
    this.state = { ...stateOf(path), problem: failureOf(error).message };
    this.listeners.onSwitch();
  }

  async mayRewrite(): Promise<boolean> {
    if (!watchPlace(this.session.db)) throw new InputError(DISPLACED);
    return this.mayStopJobs();
  }

  /** Closes the workspace and opens it again under `to`. The page stays as it is, so an import can go on. */
  async encrypt(to: WorkspaceKey): Promise<void> {
    if (!watchPlace(this.session.db)) throw new InputError(DISPLACED);
    const { path } = this.state;
    let { key } = this;
    const rewrite = async () => {
      await this.close();
      try {
        await encryptWorkspace(path, { from: key, to, ledger: unfinishedFiles });
        key = to;
      } finally {
        await this.hold(path, key).catch((error) => this.showProblem(path, error));
        this.listeners.emit({ type: 'jobs', jobs: [] });
        this.current?.session.changed('workspace', 'experiments');
      }
    };
    const done = rewrite();
    this.rewritten = done.catch(() => undefined);
    await done;
  }

  private async hold(path: string, key?: WorkspaceKey): Promise<void> {
    const db = await openWorkspace(path, { key });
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
    closeWorkspace(session.db);
  }
}

function stateOf(path: string): Place {
  return { path, name: basename(path, `.${WORKSPACE_EXTENSION}`), problem: null, displaced: false };
}
