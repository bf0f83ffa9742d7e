import { availableParallelism, freemem, totalmem } from 'node:os';
import { InputError } from '@core/errors';
import { clamp } from '@core/numbers';
import type { InputOf, OperationName, OutputOf, ProgressOf } from './operations';
import { Receiver, Sender, type SpawnWorker, type WorkerHandle, type WorkerReply } from './transport';

const BYTES_PER_WORKER = 1.5 * 1024 ** 3;
const MOST_WORKERS = 16;
/** WebAssembly memory never shrinks, so an idle worker is ended to give it back. */
const IDLE_MILLISECONDS = 60_000;
/** One that serves a reader stays longer, or a slow case would cost it the table that it holds. */
const READER_IDLE_MILLISECONDS = 600_000;

/** macOS counts only wholly free pages, and keeps few: its caches, which it gives up on demand, fill the rest. */
export function usableMemory(platform = process.platform, free = freemem(), total = totalmem()): number {
  return platform === 'darwin' ? Math.max(free, total / 2) : free;
}

export function defaultPoolSize(cores = availableParallelism(), freeBytes = usableMemory()): number {
  return clamp(Math.min(cores, Math.floor(freeBytes / BYTES_PER_WORKER)), 1, MOST_WORKERS);
}

export class CancelledError extends Error {
  override readonly name = 'CancelledError';
  constructor() {
    super('Cancelled.');
  }
}

export class StalledError extends Error {
  override readonly name = 'StalledError';
}

export interface RunOptions<Progress> {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Someone is waiting on screen: go first, on one extra worker if the pool is full. */
  readonly urgent?: boolean;
  /** Milliseconds without word from the worker, after which that is ended and the call fails with a StalledError. */
  readonly timeLimit?: number;
}

interface Call {
  readonly operation: string;
  readonly input: unknown;
  readonly received: Receiver;
  readonly urgent: boolean;
  readonly timeLimit?: number;
  limitTimer?: NodeJS.Timeout;
  progress(progress: unknown): void;
  resolve(output: unknown): void;
  reject(error: Error): void;
}

interface Slot {
  readonly worker: WorkerHandle;
  readonly sent: Sender;
  call?: Call;
  idleTimer?: NodeJS.Timeout;
}

/** Runs operations on up to `size` workers, started on demand. Cancelling a call ends its worker. */
export class WorkerPool {
  private readonly slots = new Set<Slot>();
  private waiting: Call[] = [];

  constructor(
    private readonly spawn: SpawnWorker,
    public size = defaultPoolSize(),
  ) {}

  run<Name extends OperationName>(
    operation: Name,
    input: InputOf<Name>,
    { signal, onProgress, urgent = false, timeLimit }: RunOptions<ProgressOf<Name>> = {},
  ): Promise<OutputOf<Name>> {
    if (signal?.aborted) return Promise.reject(new CancelledError());
    const finished = new AbortController();
    return new Promise<OutputOf<Name>>((resolve, reject) => {
      const call: Call = {
        operation,
        input,
        received: new Receiver(),
        urgent,
        timeLimit,
        progress: (progress) => onProgress?.(progress as ProgressOf<Name>),
        resolve: (output) => resolve(output as OutputOf<Name>),
        reject,
      };
      // A signal of its own, as one job's signal may serve thousands of calls.
      if (signal) {
        AbortSignal.any([signal]).addEventListener('abort', () => this.cancel(call), {
          signal: finished.signal,
        });
      }
      finished.signal.addEventListener('abort', () => clearTimeout(call.limitTimer));
      this.waiting.push(call);
      this.dispatch();
    }).finally(() => finished.abort());
  }

  /** Starts workers for as many calls as are about to come, so that they load while those are planned. */
  expect(calls: number): void {
    while (this.slots.size < Math.min(calls, this.size)) this.rest(this.start(), IDLE_MILLISECONDS);
  }

  /** Cancels every call and ends every worker. */
  close(): void {
    for (const call of this.waiting.splice(0)) call.reject(new CancelledError());
    for (const slot of this.slots) this.retire(slot, new CancelledError());
  }

  private cancel(call: Call): void {
    this.waiting = this.waiting.filter((other) => other !== call);
    for (const slot of this.slots) if (slot.call === call) this.retire(slot, new CancelledError());
    call.reject(new CancelledError());
    // Wait for the job's other calls to be cancelled too, or they would each start a worker.
    queueMicrotask(() => this.dispatch());
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const call = this.waiting.find(({ urgent }) => urgent) ?? this.waiting[0];
      const slots = [...this.slots];
      if (slots.filter((slot) => slot.call).length >= this.size + Number(call.urgent)) return;
      this.waiting.splice(this.waiting.indexOf(call), 1);
      const idle = slots.filter((slot) => !slot.call);
      const slot = idle.find(({ sent }) => sent.hasSent(call.input)) ?? idle.at(0) ?? this.start();
      clearTimeout(slot.idleTimer);
      slot.call = call;
      const giveUp = (error: Error) => {
        this.retire(slot, error);
        this.dispatch();
      };
      if (call.timeLimit) call.limitTimer = setTimeout(() => giveUp(new StalledError()), call.timeLimit);
      this.send(slot, call).catch(giveUp);
    }
  }

  private async send(slot: Slot, call: Call): Promise<void> {
    const post: WorkerHandle['send'] = (request) => {
      if (slot.call !== call) throw new CancelledError();
      slot.worker.send(request);
    };
    await slot.sent.send(
      call.input,
      (parcel) => post({ kind: 'parcel', parcel }),
      (input) => post({ kind: 'run', operation: call.operation, input }),
    );
  }

  private start(): Slot {
    const slot: Slot = {
      sent: new Sender(),
      worker: this.spawn({
        onReply: (reply) => this.receive(slot, reply),
        onExit: (reason) => {
          const advice = 'It may have run out of memory: close other programs and try again.';
          this.retire(slot, new Error(`A background worker stopped unexpectedly (${reason}). ${advice}`));
          this.dispatch();
        },
      }),
    };
    this.slots.add(slot);
    return slot;
  }

  private receive(slot: Slot, reply: WorkerReply): void {
    const { call } = slot;
    if (!call) return;
    call.limitTimer?.refresh();
    if (reply.kind === 'progress') return call.progress(reply.progress);
    if (reply.kind === 'parcel') return call.received.take(reply.parcel);
    slot.call = undefined;
    this.rest(slot, call.operation.startsWith('labelling/') ? READER_IDLE_MILLISECONDS : IDLE_MILLISECONDS);
    if (reply.kind === 'done') call.resolve(call.received.unwrap(reply.output));
    else if (reply.kind === 'refused') call.reject(new InputError(reply.notice.text, reply.notice));
    else call.reject(new Error(reply.message));
    // After a fault of its own, such as a lack of memory, a worker cannot be trusted.
    if (reply.kind === 'failed') this.retire(slot, new CancelledError());
    this.dispatch();
  }

  private rest(slot: Slot, milliseconds: number): void {
    slot.idleTimer = setTimeout(() => this.retire(slot, new CancelledError()), milliseconds).unref();
  }

  private retire(slot: Slot, reason: Error): void {
    if (!this.slots.delete(slot)) return;
    clearTimeout(slot.idleTimer);
    slot.call?.reject(reason);
    slot.call = undefined;
    slot.worker.stop();
  }
}
