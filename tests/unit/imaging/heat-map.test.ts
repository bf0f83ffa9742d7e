import { describe, expect, test } from 'vitest';
import { DINOV2 } from '@core/data/network';
import { fitPipeline } from '@core/experiment/fitting/task';
import { chooseExtractor, findExtractor } from '@core/imaging/extractors';
import { learnerName } from '@core/learners/registry';
import { heatMap } from '@core/models/heat-map';
import { argMax, mean, range } from '@core/numbers';
import { createRandom } from '@core/random';
import { paint } from '../../support/images';
import { datasetOf, finalTask } from '../methods/tables';

const [WIDTH, HEIGHT] = [96, 64];
const SPOT = { x: 0.625, y: 0.375 };

/** Odd cases have a red spot. */
function picture(index: number) {
  const random = createRandom(index);
  const grey = 110 + 20 * random();
  const inSpot = (x, y) => Math.abs(x / WIDTH - SPOT.x) < 0.1 && Math.abs(y / HEIGHT - SPOT.y) < 0.1;
  return paint(WIDTH, HEIGHT, (x, y) =>
    (index % 2 && inSpot(x, y) ? [220, 60, 60] : [grey, grey, grey]).map((level) => level + 20 * random()),
  );
}

/** A network of 8 × 8 patches, whose state is each one's colour. */
const PATCHY = { ...DINOV2, width: 8, height: 8, features: 6 };
const byPatch = async (planes) => range(planes.length).map((i) => planes[(i % 3) * 64 + Math.floor(i / 3)]);

async function mapper(by, settings, network = PATCHY, run = byPatch) {
  const extractor = findExtractor(chooseExtractor('photo', by, network));
  const measured = await Promise.all(range(24).map((i) => extractor.measure(picture(i), undefined, run)));
  const rows = measured.map(({ features }, i) => [...features, 40 + (i % 2) + (i % 7)]);
  const table = datasetOf(
    rows,
    range(24).map((i) => i % 2),
  );
  const columns = table.columns.map((column, j) => {
    const { name = 'age', ...info } = extractor.features[j] ?? {};
    return { ...column, name, ...(info.block && { info }) };
  });
  const { pipeline } = fitPipeline(finalTask({ ...table, columns }, { selector: 'none', ...settings }).task);
  const unseen = await extractor.measure(picture(101), undefined, run);
  return (label = 1) => heatMap({ pipeline, label, values: { age: 44 } }, extractor, picture(101), unseen);
}

function expectHottestOnSpot({ side, values }) {
  const cell = argMax(values);
  expect(Math.abs(((cell % side) + 0.5) / side - SPOT.x)).toBeLessThan(0.1);
  expect(Math.abs((Math.floor(cell / side) + 0.5) / side - SPOT.y)).toBeLessThan(0.1);
  expect(values[cell]).toBeGreaterThan(3 * mean(values.map(Math.abs)));
}

describe('a heat map', () => {
  // A score on paper has no network's features.
  test.each(learnerName.exclude(['card']).options)(
    'is hottest where the class is decided: %s',
    async (learner) => {
      const map = await (await mapper('network', { learner }))();
      expect(map).toMatchObject({ of: 'network', isPartial: false, side: 8 });
      expectHottestOnSpot(map);
    },
  );

  test('has the other sign for the other class, and says that it leaves out named measures', async () => {
    const mapOf = await mapper('both', { learner: 'logistic' });
    const [against, towards] = [await mapOf(0), await mapOf(1)];
    expect(against.values).toEqual(towards.values.map((value) => expect.closeTo(-value, 9)));
    expect(towards.isPartial).toBe(true);
  });

  test('of named measures comes from painting regions over', async () => {
    const map = await (await mapper('measures', { learner: 'logistic' }))();
    expect(map).toMatchObject({ of: 'measures', side: 4 });
    expectHottestOnSpot(map);
  });

  test('is not made for a network without patches, or a model that ignores the picture', async () => {
    const own = { ...PATCHY, name: 'own', features: 192 };
    expect(await (await mapper('both', { learner: 'logistic' }, own))()).toBeNull();
    expect(await (await mapper('both', { learner: 'logistic', predictors: ['age'] }))()).toBeNull();
  });
});
