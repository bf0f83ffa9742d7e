import { execFileSync } from 'node:child_process';

// Runs inside the measured process. Its figures cover every thread.
const REPORT_USAGE = `
  import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(1, '\\0' + JSON.stringify(process.resourceUsage())));`;

/** Runs the built command line and measures the whole process, start-up included. */
export function measureCommand(...args) {
  const preload = `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`;
  const command = ['--import', preload, 'out/cli/consilium.js', ...args.map(String), '--json'];
  const start = performance.now();
  const output = execFileSync('node', command, { encoding: 'utf8', maxBuffer: 2 ** 29, stdio: 'pipe' });
  const wallSeconds = (performance.now() - start) / 1000;
  const [result, usage] = output.split('\0').map((part) => JSON.parse(part));
  const cpuSeconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  return { result, wallSeconds, cpuSeconds, peakMegabytes: Math.round(usage.maxRSS / 1024) };
}

export const rounded = (value) => Number(value.toPrecision(3));
