import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { cellValue, textColumn } from '@core/data/dataset';
import { SURROUNDINGS_COLUMN, surroundingsColumn } from '@core/data/surroundings';
import { trainingCases } from '@core/data/training-cases';
import { runTask } from '@core/experiment/fitting/run-task';
import { planExperiment } from '@core/experiment/planning/plan';
import { resolveSpec } from '@core/experiment/planning/spec';
import { combineResults } from '@core/experiment/results/combine';
import { shortcutExamples } from '@core/experiment/results/shortcut';
import { assembleImageDataset, withMeasurements } from '@core/folders/assemble';
import { planFolderUpdate } from '@core/folders/update-images';
import { writeDataset } from '@core/formats/write-table';
import { measureOutside } from '@core/imaging/dermoscopy/outside';
import { findExtractor, newestExtractor } from '@core/imaging/extractors';
import { fileTraits } from '@core/imaging/file-traits';
import { range } from '@core/numbers';
import { createRandom } from '@core/random';
import { verdictOf } from '@core/report/sections/verdict';
import { readTable } from '@core/tables/read-table';
import { withVips } from '../../../main/codecs/vips';
import { analyseImage } from '../../../main/jobs/analyse-image';
import { lesionPicture } from '../../support/images';
import { MARKS, overlaid } from '../../support/marks';

const encoded = ({ rgb, width, height }, format = '.png') =>
  withVips((vips, keep) =>
    keep(vips.Image.newFromMemory(rgb, width, height, 3, vips.BandFormat.uchar)).writeToBuffer(format),
  );

/** 16 pictures, of which the odd ones are called melanomas, by way of a CSV file. */
async function study(kind, fileOf) {
  const extractor = newestExtractor(kind);
  const images = [];
  for (const i of range(16)) {
    const analysis = await analyseImage({ source: { bytes: await fileOf(i) }, extractor, copies: false });
    images.push({ ...analysis, path: `${i % 2 ? 'melanoma' : 'nevus'}/${i}.png` });
  }
  const { dataset } = assembleImageDataset({ extractor, images, labelSource: 'folders' });
  return (await readTable(await writeDataset(dataset, 'images', 'csv'), 'images.csv')).dataset;
}

function run(dataset, settings = {}) {
  const spec = resolveSpec({ learner: 'logistic', selector: 'none', folds: 2, repeats: 1, ...settings });
  const plan = planExperiment(dataset, spec);
  const tasks = plan.splits.map((split) => runTask({ dataset, spec, outcome: plan.outcome, split }));
  return combineResults({ dataset, spec, plan }, tasks);
}

const lesion = (i) => lesionPicture(i % 2 ? 'melanoma' : 'nevus', i);
const codesOf = ({ cautions }) => cautions.map(({ code }) => code);
const checkOf = ({ crossValidation }) => crossValidation.comparators.find(({ key }) => key === 'shortcut');

describe('the shortcut check', { timeout: 120_000 }, () => {
  test('leads the verdict where ink marks one class, and its column is no predictor', async () => {
    const inked = await study('dermoscopy', (i) =>
      encoded(i % 2 ? MARKS.ink(lesion(i), createRandom(i)) : lesion(i)),
    );
    const result = run(inked);
    expect(codesOf(result)[0]).toBe('shortcut');
    expect(verdictOf(result)).toMatch(/^This may be a shortcut.*without seeing the lesion/);
    expect(shortcutExamples(result, 3).map((rows) => rows.map((row) => inked.labels[row]))).toEqual([
      [0, 0, 0],
      [1, 1, 1],
    ]);
    expect(JSON.stringify([result.features, result.model.pipeline])).not.toContain(SURROUNDINGS_COLUMN);
    expect(() => run(inked, { predictors: [SURROUNDINGS_COLUMN] })).toThrow(/cannot be a predictor/);
    const promoted = { ...inked, columns: inked.columns.map((column) => ({ ...column, role: 'feature' })) };
    expect(trainingCases(promoted, []).columns.map(({ name }) => name)).not.toContain(SURROUNDINGS_COLUMN);

    // As where images were added to a dataset of an earlier release.
    const columns = inked.columns.map((column) =>
      column.name === SURROUNDINGS_COLUMN
        ? surroundingsColumn(range(16).map((row) => (row % 2 ? column.levels[column.codes[row]] : null)))
        : column,
    );
    const unchecked = run({ ...inked, columns });
    expect(checkOf(unchecked)).toBeUndefined();
    expect(unchecked.cautions.map(({ text }) => text).join()).toContain('No check for shortcuts');
  });

  test('comes to an earlier dataset with an update from its folder, and follows a new outline', async () => {
    const folder = await study('dermoscopy', (i) => encoded(lesion(i)));
    const dataset = { ...folder, columns: folder.columns.filter(({ name }) => name !== SURROUNDINGS_COLUMN) };
    const known = range(16).map((i) => {
      const digest = createHash('sha256').update(String(i)).digest('hex');
      return { path: String(cellValue(folder.columns[0], i)), sha256: digest, hash: digest };
    });
    const curated = { dataset, readRows: [], discarded: [], edits: [] };
    const { table } = planFolderUpdate({ curated, known, choices: {} }, folder, known);
    expect(checkOf(run({ ...dataset, columns: table.columns }))).toEqual(checkOf(run(folder)));
    expect(checkOf(run(folder))).toBeDefined();

    const redrawn = [{ row: 3, features: [], surroundings: 'outside/1 7' }];
    const column = withMeasurements(table.columns, newestExtractor('dermoscopy'), redrawn).at(-1);
    expect([2, 3].map((row) => cellValue(column, row))).toEqual([
      cellValue(table.columns.at(-1), 2),
      'outside/1 7',
    ]);
  });

  test('is silent where the lesions alone differ', async () => {
    const result = run(await study('dermoscopy', (i) => encoded(lesion(i))));
    expect(result.crossValidation.metrics.auc.value).toBeGreaterThan(0.9);
    expect(checkOf(result).title).toBe('Outside the lesion only');
    expect(codesOf(result)).not.toContain('shortcut');
  });

  test('of pictures without an outline sees what wrote the file, and a column that names the source', async () => {
    const resaved = await study('photo', (i) => encoded(lesion(i), i % 2 ? '.jpg[Q=70]' : '.jpg[Q=90]'));
    expect(codesOf(run(resaved))).toContain('shortcut');
    const alike = await study('photo', (i) => encoded(lesion(i), '.jpg'));
    expect(checkOf(run(alike))).toBeUndefined();
    const scanner = textColumn(
      'scanner',
      'metadata',
      range(16).map((row) => 'AB'[alike.labels[row]]),
    );
    const [worst] = run({ ...alike, columns: [...alike.columns, scanner] }).cautions;
    expect(worst).toEqual({ code: 'shortcut', text: expect.stringContaining('“scanner”') });
  });
});

test('a file that is cut short in its header has traits all the same', () => {
  for (const file of [
    [0xff, 0xd8, 0xff],
    [0xff, 0xd8, 0xff, 0xdb, 0, 67],
    [0xff, 0xd8, 0xff, 0xe1, 0, 0],
  ])
    expect(fileTraits(Uint8Array.from(file), { width: 40, height: 30 }).every(Number.isFinite)).toBe(true);
});

describe('within one outline', async () => {
  const picture = lesionPicture('melanoma', 1, 512);
  const { measure } = findExtractor(newestExtractor('dermoscopy'));
  const { mask } = await measure(picture);

  test.each(Object.keys(MARKS))(
    '%s changes the surroundings, and hardly the features or what the network is shown',
    async (mark) => {
      const marked = MARKS[mark](picture, createRandom(1));
      const [before, after] = [await measure(picture, mask), await measure(marked, mask)];
      expect(
        Math.max(...after.features.map((value, j) => Math.abs(value - before.features[j]))),
      ).toBeLessThan(0.1);
      const isLeft = (level, i) => !mask.inside[Math.floor(i / 3)] && Math.abs(level - picture.rgb[i]) > 25;
      expect(after.unmarked.rgb.filter(isLeft)).toHaveLength(0);
      expect(measureOutside(marked, mask)).not.toEqual(measureOutside(picture, mask));
    },
  );

  test('what the lesion shows does not change the surroundings', () => {
    const isLesion = (x, y) => mask.inside[Math.round(512 * y) * 512 + Math.round(512 * x)] === 1;
    const repainted = overlaid(picture, (x, y) => isLesion(x, y) && [10, 60, 10]);
    expect(measureOutside(repainted, mask)).toEqual(measureOutside(picture, mask));
  });
});
