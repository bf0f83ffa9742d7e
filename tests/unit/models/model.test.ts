import { describe, expect, it } from 'vitest';
import { tableFromRows } from '@core/data/table';
import { InputError } from '@core/errors';
import { fitApplicabilityDomain, mahalanobis } from '@core/experiment/model/applicability';
import { modelFileOf, readModelFile, writeModelFile } from '@core/models/model-file';
import { trainingTableOf } from '@core/models/new-cases';
import { range } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { numbered } from '../../../main/cli/run-json';
import { applied, datasetOfText, QUICK, runInProcess, syntheticCsv } from '../../support/experiment';

const training = await datasetOfText(syntheticCsv());
const { result, json } = runInProcess(training);
const { model } = result;
const applyTo = async (text, own = model) =>
  applied(own, await datasetOfText(text, { like: trainingTableOf(own) }));

describe('a model file', () => {
  const file = modelFileOf(result, 'trial');
  const text = writeModelFile(file);
  const read = (contents) => readModelFile(new TextEncoder().encode(contents));
  const edited = (edit) => {
    const stored = JSON.parse(text);
    edit(stored);
    return JSON.stringify(stored);
  };

  it('reads back as written, also after reformatting', () => {
    expect(read(text)).toEqual(file);
    const reordered = edited(
      (stored) => (stored.model = Object.fromEntries(Object.entries(stored.model).reverse())),
    );
    expect(read(`\uFEFF${JSON.stringify(JSON.parse(reordered), null, 2)}`)).toEqual(file);
  });

  it('reads back a very long file, and names in any script', () => {
    const unusual = { ...file, name: 'x'.repeat(17e6), model: { ...model, labelName: 'é\u200B診断' } };
    expect(read(writeModelFile(unusual)).model).toEqual(unusual.model);
  });

  it.each([
    ['cut short', text.slice(0, 500), /not valid JSON/],
    ['of another kind', '{"seed": 1}', /not a Consilium model/],
    ['newer', edited((stored) => (stored.version = 99)), /newer version/],
    [
      'short of a vector',
      edited(({ model }) => model.pipeline.model.vectors.pop()),
      /damaged at "model.pipeline"/,
    ],
    [
      'of an extreme γ',
      writeModelFile({
        ...file,
        model: {
          ...model,
          pipeline: { ...model.pipeline, model: { ...model.pipeline.model, gamma: 1e300 } },
        },
      }),
      /damaged at "model.pipeline"/,
    ],
    ['of a class too many', edited(({ model }) => (model.positive = 2)), /do not fit/],
    ['changed in one number', edited(({ model }) => (model.pipeline.model.gamma += 0.01)), /checksum/],
  ])('is refused when %s', (_, contents, message) => {
    expect(() => read(contents)).toThrow(InputError);
    expect(() => read(contents)).toThrow(message);
  });
});

describe('applying a model', () => {
  it("repeats the run's suggestions, and gives no figures for its own table", () => {
    const { predictions, warnings, validation } = applied(model, training);
    expect(validation).toBeNull();
    expect(predictions.slice(90).map(numbered)).toMatchObject(json.predictions.slice(90));
    expect(warnings.join()).toContain('no figures are given');
  });

  it('validates on new labelled cases, of which it flags few', async () => {
    const { validation, predictions, warnings } = await applyTo(
      syntheticCsv({ seed: 2, rows: 400, unlabelled: 0 }).replaceAll('\nc', '\nnew'),
    );
    const right = predictions.filter(({ predicted, truth }) => predicted === truth);
    expect(validation.metrics.accuracy.value).toBe(right.length / 400);
    expect(right.length).toBeGreaterThan(340);
    expect(predictions.filter(({ unusual }) => unusual).length).toBeLessThan(20);
    expect(warnings).toEqual([]);
  });

  it('names what drove a prediction, and flags far and empty cases', async () => {
    const { predictions, validation } = await applyTo('id,weak,strong\na,0.5,3\nb,0.5,40\nc,,\n');
    expect(validation).toBeNull();
    expect(predictions[0]).toMatchObject({ predicted: 'malignant', unusual: false });
    expect(predictions[0].drivers[0]).toMatchObject({ feature: 'strong', value: 3 });
    expect(predictions.map((one) => one.unusualReason)).toEqual([
      null,
      'Far from the training cases',
      '2 of 2 features missing',
    ]);
  });

  it('flags a category that it never saw', async () => {
    const all = runInProcess(training, { ...QUICK, selector: 'none', features: 'auto' }).result.model;
    const { predictions } = await applyTo(
      'strong,weak,noise1,noise2,site\n1,1,0,0,north\n1,1,0,0,east\n',
      all,
    );
    expect(predictions.map((one) => one.unusualReason)).toEqual([null, expect.stringContaining('"site"')]);
  });

  it('leaves unknown classes out of the metrics', async () => {
    const { validation, warnings } = await applyTo('strong,weak,label\n3,1,Malignant\n0,0,cyst\n');
    expect(validation.metrics).toMatchObject({ sensitivity: { value: 1 }, specificity: null });
    expect(warnings.join()).toContain('1 case labelled "cyst"');
  });

  it('names the columns that are missing', async () => {
    await expect(applyTo('noise1,noise2\n1,2\n')).rejects.toThrow('"strong", "weak"');
  });

  it('refuses image features from another extractor version', () => {
    const from = (version) => ({ origin: { extractor: { modality: 'dermoscopy', version } } });
    expect(applied({ ...model, ...from(1) }, { ...training, ...from(1) }).predictions).toHaveLength(120);
    expect(() => applied({ ...model, ...from(1) }, { ...training, ...from(2) })).toThrow(
      /version 1.*version 2/,
    );
  });
});

it('finds a case unlike the training data by its combination of ordinary values', () => {
  const random = createRandom(1);
  const twins = range(300)
    .map(() => normal(random))
    .map((value) => [value, normal(random, value, 0.1)]);
  const cloud = fitApplicabilityDomain(tableFromRows(twins));
  expect(mahalanobis(cloud, [1.5, 1.5])).toBeLessThan(cloud.limit);
  expect(mahalanobis(cloud, [1, -1])).toBeGreaterThan(cloud.limit);
});
