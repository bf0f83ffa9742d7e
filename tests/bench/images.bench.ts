// The figures of docs/image-features.md: outlines, accuracy, CPU time and memory of the built command line.
import { spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mean, range } from '@core/numbers';
import { decodeImage } from '../../main/codecs/decode';
import { consiliumJson, scratchFolder } from '../support/cli';
import { externalPath, hasExternalData } from '../support/data';
import { measuredExtract } from '../support/extract';

const SETS = {
  dermoscopy: (...parts: string[]) => externalPath('images', 'isic-dermoscopy', ...parts),
  histopathology: (...parts: string[]) => externalPath('images', 'kather-colorectal-he', ...parts),
};
type Kind = keyof typeof SETS;

async function jaccard(...paths: string[]): Promise<number> {
  const [a, b] = await Promise.all(
    paths.map(
      async (path) =>
        (await decodeImage(readFileSync(path), { width: 512, height: 512, size: 'down' })).picture.rgb,
    ),
  );
  let [both, either] = [0, 0];
  for (let i = 0; i < a.length; i += 3) {
    both += (a[i] & b[i]) >> 7;
    either += (a[i] | b[i]) >> 7;
  }
  return both / either;
}

function meanAuc(table: string, ...flags: (string | number)[]): number {
  const aucs = [1, 2, 3].map((seed) => consiliumJson('run', table, '--seed', seed, ...flags).metrics.auc);
  console.info('AUC by seed:', aucs);
  return mean(aucs.map(({ value }) => value));
}

describe.skipIf(!hasExternalData)('images', () => {
  test('outlines agree with the experts', async () => {
    const found = scratchFolder();
    const { doubtful } = measuredExtract('dermoscopy', SETS.dermoscopy('images'), '--masks-out', found);
    const cases = [];
    for (const [i, name] of readdirSync(SETS.dermoscopy('masks')).sort().entries()) {
      const stem = name.replace('_segmentation.png', '');
      const overlap = await jaccard(SETS.dermoscopy('masks', name), join(found, `${stem}.png`));
      // The outline's constants were chosen on the even places.
      cases.push({
        overlap,
        heldOut: i % 2 === 1,
        flagged: doubtful.some(({ image }) => image === `${stem}.jpg`),
      });
    }
    const parts = {
      all: cases,
      heldOut: cases.filter(({ heldOut }) => heldOut),
      flagged: cases.filter(({ flagged }) => flagged),
    };
    for (const [name, part] of Object.entries(parts)) {
      const overlaps = part.map(({ overlap }) => overlap);
      console.info(
        `${name}: ${part.length} images, Jaccard ${mean(overlaps).toFixed(3)}, ${overlaps.filter((overlap) => overlap < 0.65).length} below 0.65`,
      );
      if (name !== 'flagged') expect(mean(overlaps)).toBeGreaterThanOrEqual(0.8);
    }
  });

  test("dermoscopy keeps its AUC, in half of scikit-image's time", () => {
    const { table, milliseconds } = measuredExtract(
      'dermoscopy',
      SETS.dermoscopy('images'),
      '--labels',
      SETS.dermoscopy('labels.csv'),
    );
    const peer = spawnSync('/usr/bin/python3', ['scripts/reference/imaging.py', SETS.dermoscopy('images')], {
      encoding: 'utf8',
    });
    console.info(
      `CPU ms an image: ${milliseconds.toFixed(0)}; scikit-image: ${peer.status === 0 ? peer.stdout : 'not installed'}`,
    );
    expect.soft(meanAuc(table, '--folds', 10)).toBeGreaterThanOrEqual(0.795);
    if (peer.status === 0) expect(milliseconds).toBeLessThan(Number(peer.stdout) / 2);
  });

  test('tumour is told from stroma on unseen slides', () => {
    const { table, milliseconds } = measuredExtract(
      'histopathology',
      SETS.histopathology('images'),
      '--labels',
      SETS.histopathology('labels.csv'),
    );
    console.info(`CPU ms a tile: ${milliseconds.toFixed(0)}`);
    expect(meanAuc(table, '--group', 'group', '--folds', 7)).toBeGreaterThanOrEqual(0.98);
  });

  test.each(Object.keys(SETS) as Kind[])('memory grows little in %s', (kind) => {
    const names = readdirSync(SETS[kind]('images'));
    const [few, many] = [500, 5000].map((count) => {
      const folder = scratchFolder();
      for (const i of range(count))
        copyFileSync(SETS[kind]('images', names[i % names.length]), join(folder, `${i}.jpg`));
      return measuredExtract(kind, folder).megabytes;
    });
    console.info(`Peak MB: ${few.toFixed(0)} for 500 images, ${many.toFixed(0)} for 5,000`);
    expect(many).toBeLessThan(1.35 * few);
  });
});
