import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { encode } from '@core/data/encoding';
import { withRecipe } from '@core/data/recipe';
import { tableColumn, tableRow } from '@core/data/table';
import { scoreCases } from '@core/experiment/model/trained-model';
import { leafOf } from '@core/learners/forest/model';
import { learnerName } from '@core/learners/registry';
import { measureAgreement } from '@core/models/case-free/copy';
import { NO_MAPPING } from '@core/models/mapping';
import { modelFileOf, readModelFile } from '@core/models/model-file';
import { trainingTableOf } from '@core/models/new-cases';
import { describeOverlap } from '@core/models/overlap';
import { shareModel } from '@core/models/share';
import { groupBy } from '@core/group-by';
import { range } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { applied, datasetOfFile, datasetOfText, QUICK, runInProcess } from '../../support/experiment';

const [key, otherKey] = [1, 2].map((byte) => new Uint8Array(32).fill(byte));
const MEASURES = ['a', 'b', 'c', 'd', 'e', 'f'];

/** Three rows a patient. One ward has six rows but two patients, and one patient alone has `tick`. */
function csv(seed, rows = 180) {
  const random = createRandom(seed, 'share');
  const lines = range(rows).map((row) => {
    const patient = Math.floor(row / 3);
    const measures = [2.5, 1.5, 1, 0, 0, 0].map((gap) =>
      normal(random, 500 + 40 * gap * (patient % 2), 40).toFixed(6),
    );
    const ward = patient < 2 ? 'Zanzibar' : patient % 3 ? 'north' : 'south';
    const label = row >= 150 ? '' : ['benign', 'malignant'][patient % 2];
    return [
      `case-${seed}-${row}`,
      `p-${seed}-${patient}`,
      ...measures,
      ward,
      Number(patient === 7),
      label,
    ].join();
  });
  return [`id,patient,${MEASURES},ward,tick,label`, ...lines].join('\n');
}
const reading = { id: 'id', group: 'patient' };
const [table, fresh] = await Promise.all([1, 2].map((seed) => datasetOfText(csv(seed), reading)));
const rows = range(table.rows);
const measured = table.columns.filter(({ name }) => MEASURES.includes(name));

const SETTINGS = { ...QUICK, selector: 'none', features: 'auto', folds: 2, trees: 40, hiddenUnits: 2 };
const trained = (settings, on = table) =>
  modelFileOf(runInProcess(on, { ...SETTINGS, ...settings }).result, 'Model');
const read = ({ text }) => readModelFile(Buffer.from(text));
const numbersIn = (value) =>
  typeof value === 'number'
    ? [value]
    : value && typeof value === 'object'
      ? Object.values(value).flatMap(numbersIn)
      : [];

/** The patients' values that a model spells out: in its encoders as they are, and in its curves and vectors as scaled. */
function valuesIn({ pipeline: { encoders, model }, profiles }) {
  const plain = numbersIn([
    encoders,
    profiles,
    encoders.map(({ offset, unit }) => [offset + unit, offset - unit]),
  ]);
  const scaled = [model.vectors, model.svm?.vectors].flatMap((vectors) => vectors ?? []);
  const x = encode(encoders, table, rows);
  const isRow = (vector) =>
    rows.some((row) => tableRow(x, row).every((value, j) => Math.abs(value - vector[j]) < 0.05));
  const cells = measured.flatMap(({ values }) => [...values]);
  // A blend's curves are on the scaled values, of which the ends of an encoder's own curve are shared by several.
  const knots = (model.curves ?? []).flatMap(({ values }, j) =>
    values.filter((knot) => tableColumn(x, j).filter((value) => value === knot).length === 1),
  );
  return [
    ...cells.filter((cell) => plain.some((value) => Math.abs(value - cell) < 1e-6)),
    ...scaled.filter(isRow),
    ...knots,
  ];
}

const METHODS = [
  // A score on paper holds no case to begin with, and has its own tests.
  ...learnerName.exclude(['card']).options.map((learner) => ({ learner })),
  { learner: 'semi-advised', adviseAtPrediction: true, fallback: false },
  ...['svm', 'logistic', 'forest'].map((learner) => ({ learner, scale: 'zero-one' })),
  ...['mlp', 'blend'].map((learner) => ({ learner, scale: 'symmetric' })),
];

describe.each(METHODS)('the default file of %o', (settings) => {
  const file = trained(settings);

  it.each([
    ['with', table],
    ['without', undefined],
  ])('holds no case and agrees on new ones, made %s the table', (_, given) => {
    const shared = shareModel(file, { key, table: given });
    const { model } = read(shared);
    expect(valuesIn(model)).toEqual([]);
    expect(shared.text).not.toMatch(/case-1|p-1|advisers/);
    expect(model.familiarity.factor).toBeNull();
    const { sameClass, correlation, riskGap } = measureAgreement(file.model, model, fresh);
    expect(sameClass).toBeGreaterThan(0.93);
    expect(correlation).toBeGreaterThan(0.93);
    expect(riskGap).toBeLessThan(0.05);
    // Six rows look like enough, unless the table says that they are two patients.
    expect(shared.text.includes('Zanzibar')).toBe(!given);
    expect(model.pipeline.encoders.some(({ name }) => name === 'tick')).toBe(!given);
  });

  it.skipIf(settings.learner === 'logistic' && !settings.scale)(
    'hides what the exact model gives away',
    () => {
      expect(valuesIn(read(shareModel(file, { withCases: true })).model)).not.toEqual([]);
    },
  );
});

it('leaves five patients in every leaf, and cuts at round numbers', () => {
  const patientOf = (row) => Math.floor(row / 3);
  function traits({ pipeline: { encoders, model } }) {
    const x = encode(encoders, table, rows);
    const leaves = model.trees.flatMap((tree) => [...groupBy(rows, (row) => leafOf(tree, x, row)).values()]);
    return {
      fewest: Math.min(...leaves.map((own) => new Set(own.map(patientOf)).size)),
      isRound: model.trees.every(({ cuts }) => cuts.every((cut) => cut === Number(cut.toFixed(2)))),
    };
  }
  const file = trained({ learner: 'forest' });
  expect(traits(file.model)).toEqual({ fewest: 1, isRound: false });
  expect(traits(read(shareModel(file, { key, table })).model)).toEqual({ fewest: 5, isRound: true });
});

it('does not show how far out the most extreme patient lies', () => {
  const curveWith = (value) => {
    const [first] = measured;
    const top = first.values.indexOf(Math.max(...first.values));
    const columns = table.columns.map((one) =>
      one === first ? { ...one, values: one.values.with(top, value) } : one,
    );
    const own = { ...table, columns };
    const { model } = read(shareModel(trained({ learner: 'mlp' }, own), { key, table: own }));
    return model.pipeline.encoders.find(({ name }) => name === first.name);
  };
  expect(curveWith(720)).toEqual(curveWith(723));
});

it('makes nothing from the test set', () => {
  const file = trained({ learner: 'svm', testWhere: 'ward=south' });
  const ward = table.columns.find(({ name }) => name === 'ward');
  const labels = table.labels.map((label, row) => (ward.levels[ward.codes[row]] === 'south' ? -2 : label));
  const [whole, without] = [table, { ...table, labels }].map((own) =>
    read(shareModel(file, { key, table: own })),
  );
  expect(whole).toEqual(without);
});

describe('a copy', () => {
  const file = trained({ learner: 'svm' });
  const shared = shareModel(file, { key, table });
  const copy = read(shared);

  it('is the same each time, says whose figures it has, and is passed on as it is', () => {
    expect(shareModel(file, { key, table }).text).toBe(shared.text);
    expect(copy.notice).toContain(shared.description.join(' '));
    expect(copy.notice).toContain('1 category and 1 feature (tick)');
    expect(copy.training.cautions.map(({ text }) => text).join()).toContain('figures are the exact model’s');
    expect(read(shareModel(copy, { key: otherKey }))).toEqual(copy);
  });

  it('recognises training cases and patients only with its key', async () => {
    const returning = csv(2)
      .split('\n')
      .slice(1, 4)
      .map((line) => line.replace('p-2-0', 'p-1-30'));
    const text = [...csv(1).split('\n').slice(0, 31), ...returning, ...csv(3).split('\n').slice(1)].join(
      '\n',
    );
    const cases = await datasetOfText(text, { like: trainingTableOf(copy.model) });
    const applyWith = (own, model = copy.model) => applied(model, cases, NO_MAPPING, own);
    expect(applyWith(key)).toMatchObject({
      overlap: 30,
      patientOverlap: 3,
      checks: { ids: true, values: true },
    });
    expect(applyWith(key).predictions[0].unusualReason).toContain('rare or absent in training');
    for (const elsewhere of [applyWith(otherKey), applyWith(undefined)]) {
      expect(elsewhere).toMatchObject({
        overlap: 0,
        patientOverlap: 0,
        checks: { ids: false, values: false },
      });
      for (const said of [elsewhere.warnings.join(), describeOverlap(elsewhere)])
        expect(said).toMatch(/could not be checked.*the key/);
    }
    // Nor do its marks answer to the unkeyed hash.
    const unkeyed = { ...file.model, seen: copy.model.seen };
    expect(applyWith(undefined, unkeyed)).toMatchObject({ overlap: 0, patientOverlap: 0 });
  });

  it('keeps how to read a file, and nothing that quotes a case', () => {
    const origin = withRecipe(file.model.origin, {
      options: {
        skipRows: 2,
        unheardOf: 'Zanzibar',
        missingIn: [
          ['a', '999'],
          ['patient', 'Zanzibar'],
        ],
      },
      units: [
        ['a', 'mm'],
        ['id', 'Zanzibar'],
      ],
      classSpellings: [['Zanzibar fever', 'benign']],
    });
    const training = { ...file.training, spec: { ...file.training.spec, testWhere: 'ward=Zanzibar' } };
    const own = shareModel({ ...file, training, model: { ...file.model, origin } }, { key, table });
    expect(own.text).not.toContain('Zanzibar');
    expect(read(own).model.origin.recipe).toMatchObject({
      options: { skipRows: 2, missingIn: [['a', '999']] },
      units: [['a', 'mm']],
    });
  });

  it('is refused where the model is little but its cases', () => {
    const { text, description } = shareModel(trained({ learner: 'svm', gamma: 20 }), { key, table });
    expect(text).toBeNull();
    expect(description.join(' ')).toMatch(/agrees too poorly.*logistic regression/);
  });

  it('is refused where every feature is one patient’s', () => {
    const { text, description } = shareModel(trained({ learner: 'logistic', predictors: ['tick', 'a'] }), {
      key,
      table: { ...table, labels: table.labels.map((label, row) => (row < 12 ? label : -2)) },
    });
    expect([text, description[0]]).toEqual([null, expect.stringContaining('under five patients')]);
  });
});

const released = ['1', '2'].flatMap((format) =>
  readdirSync(`tests/fixtures/released/${format}`).flatMap((name) =>
    name.endsWith('.model.json') ? [[format, name]] : [],
  ),
);

it.each(released)('copies a file of format %s: %s', async (format, name) => {
  const file = readModelFile(readFileSync(`tests/fixtures/released/${format}/${name}`));
  const { model } = read(shareModel(file, { key }));
  const cases = await datasetOfFile(`tests/fixtures/released/${format}/cases.csv`, {
    like: trainingTableOf(file.model),
  });
  expect(scoreCases(model.pipeline, cases)).not.toEqual(scoreCases(file.model.pipeline, cases));
  expect(measureAgreement(file.model, model, cases).sameClass).toBeGreaterThan(0.9);
});
