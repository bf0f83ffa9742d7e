import type { JobState } from '@core/contract/app';

const ANNOUNCE_MILLISECONDS = 200;
/** Below this, the time so far says little about the time left. */
const LEAST_FRACTION_FOR_ESTIMATE = 0.02;

/** What a job's work is given: it can see that it is cancelled, but only the board can cancel it. */
export interface Job {
  readonly id: number;
  readonly signal: AbortSignal;
  progress(fraction: number): void;
}

interface Entry extends Pick<JobState, 'id' | 'title' | 'link'> {
  readonly controller: AbortController;
  /** The first report, as a resumed job does not start from 0. */
  start?: { time: number; fraction: number };
  fraction: number | null;
  ended?: Promise<unknown>;
}

function secondsLeft({ start, fraction }: Entry): number | null {
  if (!start || fraction === null || fraction - start.fraction < LEAST_FRACTION_FOR_ESTIMATE) return null;
  return (((Date.now() - start.time) / 1000) * (1 - fraction)) / (fraction - start.fraction);
}

/** The long jobs that are under way, each with its progress, time left and a way to cancel. */
export class JobBoard {
  /** True once the workspace is closing: a job that stops now was interrupted, not cancelled by the user. */
  closing = false;
  private readonly entries = new Map<number, Entry>();
  private lastId = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly onChange: (jobs: JobState[]) => void) {}

  async run<Output>(
    { title, link = null }: { title: string; link?: string | null },
    work: (job: Job) => Promise<Output>,
  ): Promise<Output> {
    const entry: Entry = {
      id: ++this.lastId,
      title,
      link,
      controller: new AbortController(),
      fraction: null,
    };
    this.entries.set(entry.id, entry);
    this.announce();
    const progress = (fraction: number) => {
      entry.start ??= { time: Date.now(), fraction };
      entry.fraction = fraction;
      this.announce();
    };
    try {
      const output = work({ id: entry.id, signal: entry.controller.signal, progress });
      entry.ended = output;
      return await output;
    } finally {
      // A job that failed may still have calls in the pool.
      entry.controller.abort();
      this.entries.delete(entry.id);
      this.announce();
    }
  }

  list(): JobState[] {
    return [...this.entries.values()].map((entry) => {
      const { id, title, link, fraction } = entry;
      return { id, title, link, fraction, secondsLeft: secondsLeft(entry) };
    });
  }

  cancel(id: number): void {
    this.entries.get(id)?.controller.abort();
  }

  async close(): Promise<void> {
    this.closing = true;
    const entries = [...this.entries.values()];
    for (const { controller } of entries) controller.abort();
    await Promise.allSettled(entries.map(({ ended }) => ended));
    clearTimeout(this.timer);
  }

  private announce(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.onChange(this.list());
    }, ANNOUNCE_MILLISECONDS);
  }
}
