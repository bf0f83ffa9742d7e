import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { InvalidArgumentError, Option } from 'commander';
import { disableTelemetry } from '../codecs/network/runtime';
import { WorkerPool } from '../jobs/pool';
import type { SpawnWorker } from '../jobs/transport';

const ENGINE_FLAGS = [
  // Each worker compiles the same code afresh. With less inlining that takes less time, and the code is as quick.
  '--no-turbo-inline-array-builtins',
  '--no-turbo-loop-peeling',
  '--max-inlined-bytecode-size-cumulative=200',
  // Node 20 optimises much code that is only warm. Later ones have no such flag.
  ...(process.versions.node.startsWith('20.') ? ['--interrupt-budget=1000000'] : []),
  // The other cores have workers of their own.
  '--no-parallel-scavenge',
  // Else a heap may grow to four times what is in use before it is collected.
  '--heap-growing-percent=100',
].join(' ');

const spawnThread: SpawnWorker = ({ onReply, onExit }) => {
  setFlagsFromString(ENGINE_FLAGS);
  disableTelemetry();
  const worker = new Worker(new URL('./worker.js', import.meta.url), {
    // A quarter of Node's own, which saves memory and costs no time.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
  worker.on('message', onReply);
  worker.on('error', (error) => onExit(error.message));
  worker.on('exit', (code) => onExit(`exit code ${code}`));
  return { send: (request) => worker.postMessage(request), stop: () => void worker.terminate() };
};

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text.trim())) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(text);
}

export const workersOption = () =>
  new Option('--workers <n>', 'parallel workers (default: to suit cores and memory)').argParser(parseCount);

export async function withPool<T>(
  workers: number | undefined,
  work: (pool: WorkerPool) => Promise<T>,
): Promise<T> {
  const pool = new WorkerPool(spawnThread, workers);
  try {
    return await work(pool);
  } finally {
    pool.close();
  }
}
