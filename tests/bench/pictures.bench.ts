// The heat maps' and the shortcut check's figures in docs/results.md.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cellValue } from '@core/data/dataset';
import { fitPipeline } from '@core/experiment/fitting/task';
import { scoreCases } from '@core/experiment/model/trained-model';
import { chooseExtractor, findExtractor } from '@core/imaging/extractors';
import { poolPatches } from '@core/imaging/embedding/describe';
import { planeOf } from '@core/imaging/raster';
import { smooth } from '@core/imaging/smooth';
import { heatMap } from '@core/models/heat-map';
import { descendingOrder, mean, range } from '@core/numbers';
import { createRandom, shuffled } from '@core/random';
import { decodeImage } from '../../main/codecs/decode';
import { heldNetwork } from '../../main/jobs/analyse-image';
import { consiliumJson, scratchFolder } from '../support/cli';
import { externalPath, hasExternalData } from '../support/data';
import { measuredExtract } from '../support/extract';
import { paint, writePicture } from '../support/images';
import { MARKS, overlaid } from '../support/marks';
import { hasWeights, WEIGHTS } from '../support/networks';
import { finalTask, keepLabels, readDataset } from '../unit/methods/tables';

const isic = (...parts: string[]) => externalPath('images', 'isic-dermoscopy', ...parts);
const read = async (name: string) =>
  (await decodeImage(readFileSync(isic('images', name)), { width: 512, height: 512, size: 'both' })).picture;
const nevi = (count: number) =>
  shuffled(readFileSync(isic('labels.csv'), 'utf8').match(/^\S+(?=,nevus)/gm), createRandom(1)).slice(
    0,
    count,
  );

const extractor = findExtractor(chooseExtractor('dermoscopy', 'both'));
const measure = async (picture, mask?) =>
  extractor.measure(picture, mask, await heldNetwork(extractor.network, WEIGHTS));
const tableOf = (rows: number[][]) => ({
  rows: rows.length,
  columns: extractor.features.map(({ name, ...info }, j) => ({
    ...{ name, info, role: 'feature', type: 'numeric' },
    values: Float64Array.from(rows, (row) => row[j]),
  })),
});
const trained = (dataset, settings = {}) => fitPipeline(finalTask(dataset, settings).task).pipeline;

/** The cell of a map at a point, in shares of the width; or −1. */
function cellAt({ box, side }, { width, height }, x: number, y: number): number {
  const at = [(x - box.left) / box.width, ((y * width) / height - box.top) / box.height];
  const [column, row] = at.map((share) => Math.floor(side * share));
  return at.every((share) => share >= 0 && share < 1) ? row * side + column : -1;
}
const hottestTenth = ({ values }) => descendingOrder(values).slice(0, Math.round(values.length / 10));

/** With the mean colour of the lesion or of the skin, and a soft edge. */
function paintedOver(picture, { inside }, covers) {
  const { width, height, rgb } = picture;
  const pixels = range(inside.length);
  const colours = [0, 1]
    .map((part) => pixels.filter((i) => inside[i] === part))
    .map((own) => range(3).map((band) => mean(own.map((i) => rgb[3 * i + band]))));
  const cover = smooth(
    smooth(planeOf(picture, (i) => Number(covers((i % width) / width, Math.floor(i / width) / width)))),
    2,
  ).values;
  return paint(width, height, (x, y) => {
    const i = y * width + x;
    return colours[inside[i]].map((level, band) => cover[i] * level + (1 - cover[i]) * rgb[3 * i + band]);
  });
}

describe.skipIf(!hasExternalData || !hasWeights)('pictures', () => {
  test('a planted patch is found', async () => {
    const cases = [];
    for (const [i, name] of nevi(70).entries()) {
      const plain = await read(name);
      const { mask } = await extractor.measure(plain, undefined, async () => new Float32Array(384));
      const inside = range(mask.inside.length).filter((pixel) => mask.inside[pixel]);
      const [centre] = shuffled(inside, createRandom(i));
      const [x, y] = [centre % plain.width, Math.floor(centre / plain.width)].map((at) => at / plain.width);
      const half = (0.1 * Math.sqrt(inside.length)) / plain.width;
      const isPlanted = i >= 40 || i % 2 === 1;
      const inPatch = (a, b) => isPlanted && Math.max(Math.abs(a - x), Math.abs(b - y)) < half;
      const picture = overlaid(plain, (a, b) => inPatch(a, b) && [70, 130, 150]);
      const points = [-0.9, 0, 0.9].flatMap((a) => [-0.9, 0, 0.9].map((b) => [x + a * half, y + b * half]));
      cases.push({ picture, points, measured: await measure(picture, mask) });
    }
    const dataset = {
      ...tableOf(cases.slice(0, 40).map(({ measured }) => measured.features)),
      ...{ classes: ['plain', 'planted'], labels: Int32Array.from(range(40), (i) => i % 2), origin: {} },
    };
    const named = extractor.features.flatMap(({ name, block }) => (block === 'measures' ? name : []));
    const models = [
      {},
      { learner: 'logistic' },
      { learner: 'forest' },
      { learner: 'mlp' },
      { predictors: named },
    ];
    for (const settings of models) {
      const pipeline = trained(dataset, settings);
      const [tenth, hottest, milliseconds] = [[], [], []];
      for (const { picture, points, measured } of cases.slice(40)) {
        const before = process.cpuUsage();
        const map = await heatMap({ pipeline, label: 1, values: {} }, extractor, picture, measured);
        milliseconds.push(process.cpuUsage(before).user / 1000);
        const covered = map ? points.map(([x, y]) => cellAt(map, picture, x, y)) : [];
        const hot = map ? hottestTenth(map) : [];
        tenth.push(Number(hot.some((cell) => covered.includes(cell))));
        hottest.push(Number(covered.includes(hot[0])));
      }
      console.info(pipeline.learner, pipeline.encoders.length, ...[tenth, hottest, milliseconds].map(mean));
      if (!settings.predictors) expect.soft(mean(tenth)).toBeGreaterThanOrEqual(0.9);
    }
  });

  test('removing the hottest patches moves the score most', async () => {
    const flags = ['--labels', isic('labels.csv'), '--describe', 'both'];
    const { table } = measuredExtract('dermoscopy', isic('images'), ...flags);
    const whole = await readDataset(table);
    const unseen = shuffled(range(whole.rows), createRandom(1)).slice(0, 30);
    const pipeline = trained(
      keepLabels(whole, (row) => !unseen.includes(row)),
      { family: 'image', learner: 'svm' },
    );
    const label = whole.classes.indexOf('melanoma');
    const scoreOf = ({ features }) => scoreCases(pipeline, tableOf([features]))[0][label];
    const falls = { pooled: [], painted: [] };
    for (const row of unseen) {
      const picture = await read(String(cellValue(whole.columns[0], row)));
      const measured = await measure(picture);
      const { mask, patches, features } = measured;
      const map = await heatMap({ pipeline, label, values: {} }, extractor, picture, measured);
      const cells = range(map.values.length);
      const hot = hottestTenth(map);
      const cold = hottestTenth({ values: map.values.map((value) => -value) });
      // Random patches are of the lesion, or they would be too easy to beat.
      const ofLesion = cells.filter((cell) => patches.weights[cell] > 0.5);
      const sets = [hot, shuffled(ofLesion, createRandom(row)).slice(0, hot.length), cold];
      const [pooled, painted] = [[], []];
      for (const set of sets) {
        const rest = poolPatches(
          patches,
          cells.map((cell) => Number(!set.includes(cell))),
        );
        pooled.push(scoreOf(measured) - scoreOf({ features: [...features.slice(0, -rest.length), ...rest] }));
        const without = paintedOver(picture, mask, (x, y) => set.includes(cellAt(map, picture, x, y)));
        painted.push(scoreOf(measured) - scoreOf(await measure(without, mask)));
      }
      falls.pooled.push(pooled);
      falls.painted.push(painted);
    }
    for (const [how, own] of Object.entries(falls)) {
      const [signed, far] = [Number, Math.abs].map((size) =>
        range(3).map((set) => mean(own.map((one) => size(one[set])))),
      );
      console.info(`Fall when ${how}, for hottest, random and coldest:`, signed, 'Either way:', far);
      if (how === 'pooled') expect.soft(far[0]).toBeGreaterThan(2 * far[1]);
      expect.soft(signed[0]).toBeGreaterThan(signed[1]);
      expect.soft(signed[1]).toBeGreaterThan(signed[2]);
    }
  });

  test.each(['ink', 'ruler', 'corner'])('%s on half of 40 nevi gives chance or the caution', async (mark) => {
    const folder = mark === 'ink' ? externalPath('faults', '53-ink', 'ink') : scratchFolder();
    for (const [i, name] of nevi(mark === 'ink' ? 0 : 40).entries()) {
      const picture = i % 2 ? MARKS[mark](await read(name), createRandom(i)) : await read(name);
      await writePicture(join(folder, i % 2 ? 'melanoma' : 'nevus', name), picture);
    }
    for (const version of [1, 2]) {
      const flags = ['--describe', 'both', '--extractor-version', String(version)];
      const { table } = measuredExtract('dermoscopy', folder, ...flags);
      const { metrics, shortcut, verdict } = consiliumJson('run', table, '--repeats', 2);
      console.info(mark, version, metrics.auc, shortcut.metrics.auc, verdict);
      expect.soft(verdict).toMatch(/^This may be a shortcut|not shown to be better than chance/);
    }
  });
});
