import { execFileSync } from 'node:child_process';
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
  if (isMainThread) process.on('exit', () => writeSync(1, '\\0' + usage()));`;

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
  const output = execFileSync('node', command, { encoding: 'utf8', maxBuffer: 2 ** 29, stdio: 'pipe' });
  const wallSeconds = (performance.now() - start) / 1000;
  const [result, usage] = output.split('\0').map((part) => JSON.parse(part));
  const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  const { provisionalSeconds, maxRSS } = usage;
  return { result, wallSeconds, cpuSeconds, provisionalSeconds, peakMegabytes: Math.round(maxRSS / 1024) };
}

export const measureCommand = (...args) => measureBuild('.', ...args);

export const rounded = (value) => Number(value.toPrecision(3));

export const median = (values) => quantile(Float64Array.from(values).sort(), 0.5);
