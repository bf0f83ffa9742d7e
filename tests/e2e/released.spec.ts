import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { migrations } from '../../main/store/migrations';
import { consiliumJson } from '../support/cli';
import { expect, test } from './support/app';
import { shownCases, workspaceContents } from './support/contents';
import { TRAINING } from './support/experiments';
import { quitIntact } from './support/survival';

const formats = readdirSync('tests/fixtures/released').map(Number).filter(Number.isInteger);

/** Settings that are gone, and what is now said in other words. */
const RESTATED = new Set([
  'duplicates',
  'sizeRule',
  'mixesFairSample',
  'verdicts',
  'warnings',
  'laterNotes',
  'model',
  'finishedTasks',
]);
/** A comparator's risks were once left unmeasured. */
const MEASURED_SINCE = new Set(['brier', 'calibration', 'decision']);
const isRestated = (key, value) =>
  RESTATED.has(key) ||
  (MEASURED_SINCE.has(key) && value === null) ||
  (key.endsWith('Version') && typeof value === 'number');

/** Formats 1 and 2 were recorded with three lists of predictions, and with errors as places in the first. */
function inOneList({ predictions, suggestions, errors, test, ...figures }) {
  const { predictions: ofTest = [], ...testFigures } = test ?? {};
  return {
    ...figures,
    ...(test && { test: testFigures }),
    predictions: [...predictions, ...suggestions, ...ofTest].sort((a, b) => a.row - b.row),
    errors: expect.arrayContaining(errors.map((place) => predictions[place].row)),
  };
}

for (const format of formats) {
  const fixture = (name) => join('tests/fixtures/released', String(format), name);
  const expected = () =>
    JSON.parse(gunzipSync(readFileSync(fixture('expected.json.gz'))).toString(), (key, value) => {
      if (isRestated(key, value) || (key === 'cautions' && typeof value === 'number')) return undefined;
      if (key === 'cautions') return value.map((one) => (typeof one === 'string' ? { text: one } : one));
      // A measure is described in today's words.
      if (key === 'info' && value.meaning) return { family: value.family };
      return key === 'result' && value.suggestions ? inOneList(value) : value;
    });

  test(`a workspace of format ${format} opens whole, and its interrupted run finishes`, async ({ app }) => {
    const path = join(app.folder, 'old.consilium');
    copyFileSync(fixture('workspace.consilium'), path);
    const page = await app.start([path]);
    const contents = await workspaceContents(app);
    // A test set hides its accepted suggestions until it is unlocked.
    for (const dataset of contents.datasets.filter(({ testSet }) => testSet)) {
      await app.call('testSets/unlock', { datasetId: dataset.info.id });
      Object.assign(dataset, await shownCases(app, dataset.info));
    }
    expect(contents).toMatchObject(expected().contents);
    expect(existsSync(`${path}.before-version-${migrations.length}.bak`)).toBe(format < migrations.length);

    await page.getByRole('link', { name: 'Generated lesions' }).click();
    await expect
      .poll(() =>
        page
          .locator('main img')
          .first()
          .evaluate((image) => image.naturalWidth),
      )
      .toBe(256);
    const run = {
      experimentId: contents.experiments.find(({ info }) => info.status === 'interrupted').info.id,
    };
    await app.call('experiments/resume', run);
    await expect.poll(async () => (await app.call('experiments/get', run)).status, TRAINING).toBe('done');
    await quitIntact(app, path);
  });

  test(`the model files saved with format ${format} predict as they did`, () => {
    for (const [name, predictions] of Object.entries(expected().predictions)) {
      expect(
        consiliumJson('predict', fixture(`${name}.model.json`), fixture('cases.csv')).predictions,
      ).toMatchObject(
        predictions.map(({ predicted, score }) => ({ predicted, score: expect.closeTo(score, 5) })),
      );
    }
  });
}
