import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { extractorStamp, textColumn } from '@core/data/dataset';
import { DINOV2, IMAGENET_NORMALISATION } from '@core/data/network';
import { selectForTask } from '@core/experiment/fitting/task';
import { EXTRACTOR_COLUMN, stampedOrigin } from '@core/formats/export-columns';
import { describePicture } from '@core/imaging/embedding/describe';
import { overlaps } from '@core/imaging/embedding/overlap';
import { sketchOf } from '@core/imaging/embedding/sketch';
import { chooseExtractor } from '@core/imaging/extractors';
import { range, sum } from '@core/numbers';
import { decodeImage } from '../../../main/codecs/decode';
import { OnnxGraph } from '../../../main/codecs/network/onnx-graph';
import { identifyOwnNetwork, openNetwork } from '../../../main/codecs/network/open-network';
import { paint } from '../../support/images';
import { cropOf, grainyLesion, hasWeights, WEIGHTS } from '../../support/networks';
import { blobs, finalTask } from '../methods/tables';

const fixture = (name) => readFileSync(join('tests/fixtures/network', name));
const decoded = async (name) =>
  (await decodeImage(fixture(name), { width: 512, height: 512, size: 'down' })).picture;
const cosine = (a, b) => sum(a.map((value, i) => value * b[i])) / Math.hypot(...a) / Math.hypot(...b);

test.skipIf(!hasWeights)("DINOv2's features agree with PyTorch's", { timeout: 60_000 }, async () => {
  const { expected } = JSON.parse(fixture('dinov2.json').toString());
  const { run, close } = await openNetwork(DINOV2, readFileSync(WEIGHTS));
  const mask = await decoded('spot-mask.png');
  const lesion = { ...mask, inside: mask.rgb.filter((_, i) => i % 3 === 0).map((level) => level >> 7) };
  for (const name of ['clouds', 'checks', 'spot']) {
    const { features: ours } = await describePicture(
      DINOV2,
      run,
      await decoded(`${name}.png`),
      name === 'spot' ? lesion : undefined,
    );
    expect(cosine(ours, expected[name]), name).toBeGreaterThan(0.999);
  }
  expect(cosine(expected.clouds, expected.spot)).toBeLessThan(0.95);
  await close();
});

test('other weights than the pinned ones are refused', async () => {
  await expect(openNetwork(DINOV2, new Uint8Array(100))).rejects.toThrow(/not that of the DINOv2-small/);
});

describe("the user's own network", () => {
  function passingThrough(shape) {
    const graph = new OnnxGraph();
    return graph.encode(graph.apply('Identity', [graph.input('image', shape)]));
  }
  const settings = { mean: [0.5, 0.25, 0], sd: [0.5, 0.25, 2] };

  test.each([
    ['channels first', [1, 3, 40, 48], [1, -0.2, 0.2]],
    ['channels last', ['batch', 40, 48, 3], [1, -0.2, 0.2]],
    ['grey', [1, 1, 40, 48], [0.299 - 0.2 * 0.587 + 0.2 * 0.114]],
  ])('is shown normalised colours: %s', async (_, shape, expected) => {
    const file = passingThrough(shape);
    const network = await identifyOwnNetwork(file, settings);
    expect(network).toMatchObject({ width: 48, height: 40, features: expected.length });
    const { run } = await openNetwork(network, file);
    const { features } = await describePicture(
      network,
      run,
      paint(90, 70, () => [255, 51, 102]),
    );
    expect(features).toEqual(expected.map((value) => expect.closeTo(value, 4)));
  });

  test.each([
    [new TextEncoder().encode('not a model'), {}, /not an ONNX model/],
    [passingThrough([1, 100]), {}, /a batch of pictures/],
    [passingThrough([1, 3, 'height', 'width']), {}, /leaves its input size open/],
    [passingThrough([1, 3, 64, 64]), { side: 224 }, /takes 64 × 64 pixels, not 224/],
  ])('is refused with the cause, %#', async (file, more, message) => {
    await expect(identifyOwnNetwork(file, { ...IMAGENET_NORMALISATION, ...more })).rejects.toThrow(message);
  });
});

test.each(['measures', 'network', 'both'])('a table keeps its extractor: %s', (by) => {
  const extractor = chooseExtractor('photo', by, { ...DINOV2, name: 'own', mean: [-1, 0, 1e-7] });
  expect(stampedOrigin([textColumn(EXTRACTOR_COLUMN, 'metadata', [extractorStamp(extractor)])])).toEqual({
    extractor,
  });
});

test('crops of one photograph overlap, and a similar lesion does not', () => {
  const whole = grainyLesion('nevus', 1);
  const left = sketchOf(cropOf(whole, 5, 10, 190, 160));
  const right = sketchOf(cropOf(whole, 31, 21, 200, 150));
  expect(overlaps(sketchOf(whole), left)).toBe(true);
  expect(overlaps(right, left)).toBe(true);
  expect(overlaps(sketchOf(whole), sketchOf(grainyLesion('nevus', 2)))).toBe(false);
  const blank = sketchOf(paint(100, 100, () => [240, 240, 240]));
  expect(overlaps(blank, blank)).toBe(false);
});

test("selection keeps a network's features together", () => {
  const table = blobs({ rows: 200, features: 30, gap: 3 });
  const columns = table.columns.map((column, at) =>
    at < 20 ? { ...column, info: { block: 'network' } } : column,
  );
  const selected = (dataset) => selectForTask(finalTask(dataset, { selector: 'fisher' }).task).selected;
  expect(selected(table)).not.toEqual(expect.arrayContaining(range(20)));
  expect(selected({ ...table, columns })).toEqual(expect.arrayContaining(range(20)));
});
