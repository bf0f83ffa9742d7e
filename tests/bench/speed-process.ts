import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { quantile } from '@core/numbers';

// Runs inside the measured process. Its figures cover every thread.
const REPORT_USAGE = `
  import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  let provisionalSeconds;
  const { error } = console;
  console.error = (text) => {
    if (/^Provisional/.test(text)) provisionalSeconds ??= performance.now() / 1000;
    error(text);
  };
  const usage = () => JSON.stringify({ ...process.resourceUsage(), provisionalSeconds });
  if (isMainThread) process.on('exit', () => writeSync(3, usage()));`;

/** Runs the command line that is built in `checkout` and measures the whole process, start-up included. */
export function measureBuild(checkout, ...args) {
  const preload = `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`;
  const command = [
    '--import',
    preload,
    join(checkout, 'out/cli/consilium.js'),
    ...args.map(String),
    '--json',
  ];
  const start = performance.now();
  const stdio = ['ignore', 'pipe', 'pipe', 'pipe'];
  const { status, output } = spawnSync('node', command, { encoding: 'utf8', maxBuffer: 2 ** 29, stdio });
  const wallSeconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(output[2]);
  const [result, usage] = [output[1], output[3]].map((text) => JSON.parse(text));
  const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  const { provisionalSeconds, maxRSS } = usage;
  return { result, wallSeconds, cpuSeconds, provisionalSeconds, peakMegabytes: Math.round(maxRSS / 1024) };
}

export const measureCommand = (...args) => measureBuild('.', ...args);

export const rounded = (value) => Number(value.toPrecision(3));

export const median = (values) => quantile(Float64Array.from(values).sort(), 0.5);
