// Whole runs on slides, through the command line: real fields, slides put together from real tiles, and a generated cohort.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { groupBy } from '@core/group-by';
import { mean, range } from '@core/numbers';
import { createRandom, shuffled } from '@core/random';
import { decodeImage } from '../../main/codecs/decode';
import { consiliumJson, scratchFolder } from '../support/cli';
import { generatedCohort, writeCohort } from '../support/cohort';
import { externalPath, hasExternalData } from '../support/data';
import { writeSlide } from '../support/slides';
import { measureCommand, rounded } from './speed-process';

const figures = ({ metrics }) => ({
  auc: metrics.auc.value,
  balancedAccuracy: metrics.balancedAccuracy.value,
});
const show = (name, found) => console.info(name, JSON.stringify(found));

function extracted(folder, labels, ...flags) {
  const out = join(scratchFolder(), 'tiles.csv');
  consiliumJson(
    'extract',
    folder,
    '--modality',
    'slide',
    '--describe',
    'both',
    '--labels',
    labels,
    '--out',
    out,
    ...flags,
  );
  return out;
}

describe.skipIf(!hasExternalData)('real tissue', () => {
  test('breast fields, by slide', () => {
    const table = extracted(
      externalPath('images/ucsb-breast/images'),
      externalPath('images/ucsb-breast/labels.csv'),
    );
    const run = (...flags) => consiliumJson('run', table, ...flags);
    // The batches are found from the files' names, so the default holds them out whole, and trains on about 46 slides.
    const [byBatch, plain] = [run(), run('--no-group')];
    const few = run('--labelled-fraction', 10 / 46);
    const { meanShuffledAuc } = run('--permutations', 5, '--repeats', 1).permutation;
    const found = {
      plain: figures(plain),
      byBatch: figures(byBatch),
      few: figures(few),
      fewAlone: figures(few.labelledOnly),
    };
    show('ucsb-breast', {
      ...found,
      groups: byBatch.data.groups,
      labelled: few.folds.map(({ labelled }) => labelled),
      meanShuffledAuc,
    });
    for (const { auc, balancedAccuracy } of [found.plain, found.byBatch]) {
      expect(auc).toBeGreaterThanOrEqual(0.97);
      expect(balancedAccuracy).toBeGreaterThanOrEqual(0.9);
    }
    expect(Math.abs(meanShuffledAuc - 0.5)).toBeLessThan(0.1);
  });

  test('slides of Kather’s tiles, with tumour in a tenth of a positive one', async () => {
    const [SIDE, ACROSS, TILES] = [144, 6, 30];
    const source = externalPath('images/kather-8-classes');
    const listed = readFileSync(join(source, 'labels.csv'), 'utf8')
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((line) => line.split(','));
    const [folder, random] = [scratchFolder(), createRandom(1, 'kather slides')];
    mkdirSync(join(folder, 'slides'));
    const slides = [];
    for (const [origin, own] of groupBy(listed, ([, , slide]) => slide)) {
      // Complex stroma holds tumour cells, and background is no tissue.
      const draw = (kinds, count) => {
        const pool = shuffled(
          own.filter(([, kind]) => kinds.test(kind)),
          random,
        );
        return range(count).map((at) => pool[at % pool.length]);
      };
      for (const copy of range(4)) {
        const tumour = (copy % 2) * (TILES / 10);
        const tiles = shuffled(
          [...draw(/^tumour/, tumour), ...draw(/^(?!tumour|complex|background)/, TILES - tumour)],
          random,
        );
        const decoded = [];
        for (const [name] of tiles)
          decoded.push(
            (
              await decodeImage(readFileSync(join(source, 'images', name)), {
                width: SIDE,
                height: SIDE,
                size: 'force',
              })
            ).picture,
          );
        const name = `${slides.length}.svs`;
        const size = {
          width: ACROSS * SIDE,
          height: (TILES / ACROSS) * SIDE,
          side: SIDE,
          levels: 1,
          micronsPerPixel: 0.5,
        };
        await writeSlide(join(folder, 'slides', name), {
          ...size,
          tileAt: (column, row) => decoded[row * ACROSS + column],
        });
        slides.push({ name, origin, tiles, label: tumour > 0 ? 'tumour' : 'benign' });
      }
    }
    const labels = join(folder, 'labels.csv');
    writeFileSync(
      labels,
      ['image,diagnosis,patient', ...slides.map(({ name, label, origin }) => [name, label, origin])].join(
        '\n',
      ),
    );
    const table = extracted(join(folder, 'slides'), labels, '--tile-size', SIDE);
    const result = consiliumJson('run', table, '--repeats', 1);

    // Each half of the source slides is drawn by a model of the other half.
    const heat = [];
    for (const half of [0, 1]) {
      const isHeld = ({ origin }) => Number(origin.slice(-2)) % 2 === half;
      const lines = readFileSync(table, 'utf8').trim().split('\n');
      const held = new Set(slides.filter(isHeld).map(({ name }) => name));
      const [training, model, maps] = ['training.csv', 'model.json', `maps${half}`].map((name) =>
        join(folder, name),
      );
      writeFileSync(training, lines.filter((line) => !held.has(line.split(',')[0])).join('\n'));
      consiliumJson('run', training, '--repeats', 1, '--folds', 2, '--save-model', model, '--with-cases');
      for (const { id, row } of consiliumJson('predict', model, table, '--save-tiles', maps).predictions) {
        const slide = slides.find(({ name }) => name === id);
        if (!held.has(id) || slide.label === 'benign') continue;
        const { features } = JSON.parse(readFileSync(join(maps, `${row} ${id}.geojson`), 'utf8'));
        const scored = features.map(({ geometry, properties }) => {
          const [x, y] = geometry.coordinates[0][0];
          return {
            isTumour: slide.tiles[(y / SIDE) * ACROSS + x / SIDE][1] === 'tumour',
            score: Object.values(properties.measurements)[0],
          };
        });
        const [tumour, others] = [true, false].map((side) =>
          scored.filter(({ isTumour }) => isTumour === side),
        );
        heat.push(
          mean(
            tumour.flatMap(({ score }) => others.map((other) => (1 + Math.sign(score - other.score)) / 2)),
          ),
        );
      }
    }
    show('Kather slides', {
      ...figures(result),
      groups: result.data.groups,
      heatMap: mean(heat),
      positives: heat.length,
    });
    expect(result.metrics.auc.value).toBeGreaterThanOrEqual(0.95);
    expect(mean(heat)).toBeGreaterThanOrEqual(0.95);
  });
});

test('a default run on 1,000 slides', async () => {
  const path = join(scratchFolder(), 'tiles.csv');
  await writeCohort(path, generatedCohort());
  const { result, wallSeconds, cpuSeconds, peakMegabytes } = measureCommand('run', path, '--workers', 2);
  show('1,000 slides', {
    ...figures(result),
    wallSeconds: rounded(wallSeconds),
    cpuSeconds: rounded(cpuSeconds),
    peakMegabytes,
  });
  expect(result.byPatient.patients).toBe(1000);
  expect(peakMegabytes).toBeLessThan(4096);
});
