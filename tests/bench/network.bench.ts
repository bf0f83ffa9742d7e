// The network's figures in docs/results.md, from the built command line.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DINOV2 } from '@core/data/network';
import { describePicture } from '@core/imaging/embedding/describe';
import { mean, range } from '@core/numbers';
import { openNetwork } from '../../main/codecs/network/open-network';
import { consiliumJson, scratchFolder } from '../support/cli';
import { externalPath, hasExternalData } from '../support/data';
import { measuredExtract } from '../support/extract';
import { lesionPicture, writePicture } from '../support/images';
import { hasWeights, WEIGHTS } from '../support/networks';
import { plainAuc } from '../support/scored-cases';

const FLAGS = ['--group', 'group', '--repeats', 1, '--seed', 1];

function extractSet(modality: string, set: string) {
  const labels = externalPath('images', set, 'labels.csv');
  return measuredExtract(
    modality,
    externalPath('images', set, 'images'),
    '--labels',
    labels,
    '--describe',
    'both',
  );
}

/** The design was chosen on every second image in name order, from the first. */
function run(title: string, table: string, ...flags) {
  const result = consiliumJson('run', table, ...FLAGS, ...flags);
  const unseen = result.predictions.toSorted((a, b) => (a.id < b.id ? -1 : 1)).filter((_, i) => i % 2 === 1);
  const truth = unseen.map((one) => result.classes.indexOf(one.truth));
  console.info(
    title,
    'unseen',
    plainAuc({ truth, scores: unseen.map(({ scores }) => scores) }, result.positive),
  );
  for (const [name, { metrics }] of Object.entries({ all: result, named: result.withoutNetwork }))
    console.info(title, name, metrics.auc.value, metrics.accuracy.value);
  return result;
}

describe.skipIf(!hasExternalData || !hasWeights)('the network', () => {
  test('dermoscopy', () => {
    const { table, milliseconds } = extractSet('dermoscopy', 'isic-dermoscopy');
    const alone = ['--ignore', 'age,sex,source'];
    console.info(`CPU ms an image: ${milliseconds.toFixed(0)}`);
    expect.soft(milliseconds).toBeLessThan(400);
    const { metrics, shortcut, cautions } = run('All labels', table, ...alone);
    console.info('Outside the lesion:', shortcut.metrics.auc);
    expect.soft(metrics.auc.value).toBeGreaterThanOrEqual(0.83);
    expect.soft(cautions.map(({ code }) => code)).not.toContain('shortcut');
    expect
      .soft(run('20%', table, ...alone, '--labelled-fraction', 0.2).metrics.auc.value)
      .toBeGreaterThanOrEqual(0.775);
    const budget = consiliumJson(
      'study',
      'label-budget',
      table,
      ...alone,
      '--group',
      'group',
      '--points',
      100,
      '--repeats',
      3,
    );
    console.info(JSON.stringify(budget.series));
    writeFileSync(table, readFileSync(table, 'utf8').replaceAll(/ISIC2017-\w+/g, 'other'));
    const { test: others } = run(
      'UDA-1',
      table,
      '--ignore',
      'age,sex',
      '--test-where',
      'source=other',
      '--folds',
      2,
    );
    console.info('Other sources:', others.metrics.auc, others.withoutNetwork.metrics.auc);
  });

  test('eight tissues on unseen slides', () => {
    const { table } = extractSet('histopathology', 'kather-8-classes');
    expect(run('Tissues', table).metrics.accuracy.value).toBeGreaterThanOrEqual(0.805);
  });

  // TORCH_PYTHON names a Python that can run scripts/reference/dinov2.py. Both sides resize, run and pool.
  test.skipIf(!process.env.TORCH_PYTHON)('no slower than PyTorch on one core', async () => {
    const network = await openNetwork(DINOV2, readFileSync(WEIGHTS));
    const picture = { width: 512, height: 384, rgb: Uint8Array.from(range(3 * 512 * 384), (i) => i % 251) };
    await describePicture(DINOV2, network.run, picture);
    const [ours, theirs] = [[], []];
    while (ours.length < 5) {
      const before = process.cpuUsage();
      for (let i = 0; i < 20; i++) await describePicture(DINOV2, network.run, picture);
      const { user, system } = process.cpuUsage(before);
      ours.push((user + system) / 1000 / 20);
      const script = ['scripts/reference/dinov2.py', '--time'];
      theirs.push(Number(execFileSync(process.env.TORCH_PYTHON, script, { stdio: 'pipe' })));
    }
    await network.close();
    console.info('CPU ms a picture, ours and PyTorch’s:', ours, theirs);
    expect(mean(ours)).toBeLessThanOrEqual(mean(theirs));
  });

  test('memory stays flat', async () => {
    const peaks: number[] = [];
    for (const count of [500, 5000]) {
      const folder = scratchFolder();
      for (const i of range(count))
        await writePicture(join(folder, `${i}.jpg`), lesionPicture('nevus', i, 64));
      peaks.push(measuredExtract('dermoscopy', folder, '--describe', 'both').megabytes);
    }
    console.info('Peak MB for 500 and 5,000 small pictures:', peaks);
    expect(peaks[1]).toBeLessThan(1.25 * peaks[0]);
  });
});
