// 1,000 slides of 128 tiles, with every feature: how long storing and reading them takes, and the longest wait that it causes.
import { statSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Sender } from '../../main/jobs/transport';
import { keyOf } from '../../main/store/connection';
import { verifyCopy } from '../../main/store/copies';
import { deleteDataset, loadDataset } from '../../main/store/datasets';
import { withTiles } from '../../main/store/slides';
import { scratchFolder } from '../support/cli';
import { generatedCohort, storeCohort, writeCohort } from '../support/cohort';
import { randomKey, scratchWorkspace } from '../support/workspace';
import { measureCommand, rounded } from './speed-process';

async function timed(what: string, work: () => unknown): Promise<number> {
  const waits = monitorEventLoopDelay({ resolution: 1 });
  waits.enable();
  await setTimeout(5);
  const [start, cpu, held] = [performance.now(), process.cpuUsage(), process.memoryUsage.rss()];
  await work();
  await setTimeout(5);
  waits.disable();
  const { user, system } = process.cpuUsage(cpu);
  console.info(
    `${what}: ${rounded((performance.now() - start) / 1000)} s, ${rounded((user + system) / 1e6)} s CPU,`,
    `longest wait ${Math.round(waits.max / 1e6)} ms, ${Math.round((process.memoryUsage.rss() - held) / 2 ** 20)} MB more`,
  );
  return waits.max / 1e6;
}

const cohort = generatedCohort();

test('in an encrypted workspace', async () => {
  const db = await scratchWorkspace(undefined, { key: randomKey() });
  await timed('Storing', () => storeCohort(db, cohort));
  console.info(
    `${cohort.tiles?.features.length} features, ${Math.round(statSync(db.name).size / 2 ** 20)} MB`,
  );
  const open = () => withTiles(db, 1, loadDataset(db, 1));
  expect(await timed('Opening', open)).toBeLessThan(500);
  const dataset = open();
  const sending = () => new Sender().send({ dataset }, structuredClone, () => undefined);
  expect(await timed('Reading every tile for a worker', sending)).toBeLessThan(500);
  expect(dataset.tiles?.ofRow[999]?.features).toEqual(cohort.tiles?.ofRow[999]?.features);
  const copy = join(scratchFolder(), 'backup.consilium');
  await copyFile(db.name, copy);
  expect(await timed('Checking a backup', () => verifyCopy(copy, keyOf(db), true))).toBeLessThan(200);
  expect(await timed('Deleting', () => deleteDataset(db, 1))).toBeLessThan(200);
});

test('as a table', async () => {
  const path = join(scratchFolder(), 'tiles.csv');
  await timed('Writing', () => writeCohort(path, cohort));
  const { result, cpuSeconds, peakMegabytes } = measureCommand('inspect', path);
  console.info(
    `Reading ${Math.round(statSync(path).size / 2 ** 20)} MB: ${rounded(cpuSeconds)} s CPU, ${peakMegabytes} MB`,
  );
  expect(result.rows).toBe(1000);
  expect(peakMegabytes).toBeLessThan(1500);
});
